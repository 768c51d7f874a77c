//! The programs that the emulator is measured on, each as a snapshot.

use crate::{flagship, outside, repository};
use dedale::internals::cpc::{Machine, Output};
use dedale::internals::files::HostFiles;
use dedale::internals::host::rom_folder;
use dedale::internals::session::{Compiled, SECOND, Session, Setup, Software};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const SCROLLING: &str = "10 i=i+1:print i;\"the quick brown fox\":goto 10\nrun\n";

pub struct Scene {
    pub name: &'static str,
    pub machine: Machine,
    /// The folder of Amstrad's ROMs, if it runs on them.
    pub roms: Option<PathBuf>,
}

/// Those whose material is there.
pub static SCENES: LazyLock<Vec<Scene>> = LazyLock::new(|| {
    let mut scenes = Vec::new();
    if let Some(roms) = outside("DEDALE_ROMS", "", "BASIC and the demo") {
        scenes.push(basic("the BASIC prompt", "", "Ready", &roms));
        scenes.push(basic("BASIC scrolling", SCROLLING, "brown fox", &roms));
        if let Some(demo) = outside("DEDALE_SUITES", "dtc.sna", "the demo") {
            scenes.push(program("`dtc.sna`", &demo, Some(roms)));
        }
    }
    let busy = repository("benches/speed/busy.asm");
    scenes.extend([flagship_with_music(), program("`busy.asm`", &busy, None)]);
    scenes
});

impl Scene {
    fn new(name: &'static str, session: &Session, roms: Option<PathBuf>) -> Self {
        let machine = session.machine().clone();
        Self {
            name,
            machine,
            roms,
        }
    }

    pub fn write_snapshot(&self, folder: &Path) -> PathBuf {
        let path = folder.join("scene.sna");
        std::fs::write(&path, self.machine.snapshot().to_bytes()).unwrap();
        path
    }

    /// What makes `dedale` draw every frame and record the sound.
    pub fn arguments(&self, frames: u64, folder: &Path) -> Vec<OsString> {
        let mut arguments = vec!["run".into(), self.write_snapshot(folder).into()];
        arguments
            .extend(["--render-all", "--frames", &frames.to_string(), "--wav"].map(Into::into));
        arguments.push(folder.join("scene.wav").into());
        arguments.extend(self.roms.iter().flat_map(|it| ["--roms".into(), it.into()]));
        arguments
    }
}

fn start(subject: Software, roms: Option<PathBuf>) -> Session {
    let setup = Setup {
        roms: roms.map(rom_folder),
        ..Setup::default()
    };
    Session::new(subject, &setup).unwrap()
}

fn basic(name: &'static str, typed: &str, shown: &str, roms: &Path) -> Scene {
    let mut session = start(Software::Bare, Some(roms.to_owned()));
    session.type_text(typed);
    session.run_for(20 * SECOND);
    assert!(
        session.screen_text().contains(shown),
        "{name} has not started"
    );
    Scene::new(name, &session, Some(roms.to_owned()))
}

fn program(name: &'static str, path: &Path, roms: Option<PathBuf>) -> Scene {
    let mut session = start(Software::open(path, &HostFiles).unwrap(), roms.clone());
    session.run_for(SECOND);
    Scene::new(name, &session, roms)
}

fn flagship_with_music() -> Scene {
    let game = Compiled::load(&flagship(), &HostFiles).unwrap();
    let mut session = Session::at_first_prompt(&game, &Setup::default()).unwrap();
    let mut samples = Vec::new();
    let mut output = Output {
        frame: None,
        samples: Some(&mut samples),
    };
    (0..50).for_each(|_| session.run_frame(&mut output));
    assert!(
        samples.iter().any(|it| it[0].abs() > 1000),
        "the first room is silent"
    );
    Scene::new("L'Horloge d'Ys, with music", &session, None)
}
