//! Discs, snapshots, archives, pictures, fonts, songs, and what `play` stores.

use super::machine::run_for_a_while;
use super::{damage, trials};
use crate::inputs::{stored::stored, zipped};
use crate::music::{rig::Rig, sks};
use crate::support::{Folder, compiled, outside, repository};
use dedale::internals::diagnostic::{Diagnostic, Diagnostics};
use dedale::internals::files::{Files, HostFiles, MemoryFiles};
use dedale::internals::host::HostStudio;
use dedale::internals::media::amsdos::{self, Attributes};
use dedale::internals::media::music::Song;
use dedale::internals::media::sna::Snapshot;
use dedale::internals::media::zx0;
use dedale::internals::session::{Compiled, SECOND, Session, Setup, Software};
use fastrand::Rng;
use image::ImageFormat;

const SNA_HEADER: usize = 0x100;
const SNA_CHUNKS: usize = SNA_HEADER + 0x2_0000;

fn moulin() -> String {
    String::from_utf8(stored("moulin.avg")).unwrap()
}

fn start(name: &str, bytes: Vec<u8>) -> Result<Session, Diagnostics> {
    let subject = Software::open(name.as_ref(), &MemoryFiles::default().with(name, bytes))?;
    let setup = Setup {
        warns: true,
        ..Setup::default()
    };
    Ok(Session::new(subject, &setup)?)
}

#[test]
fn a_damaged_disc_is_refused_or_listed_changed_and_booted() {
    let mut disc = compiled(MemoryFiles::default(), &moulin()).build.sides[0].clone();
    let standard = disc.to_bytes();
    disc.set_track(41, 0, Default::default());
    let images = [standard, disc.to_bytes()];
    // The image's header, the first track's, the directory, and the loader with the engine.
    let ranges = [0x30..0x60, 0x110..0x160, 0x200..0x280, 0x200..0x8000];
    trials(25, |rng| {
        let mut session = start(
            "a.dsk",
            damage::bytes(rng.choice(&images).unwrap(), &ranges, rng),
        )?;
        let Software::Discs(discs) = session.software() else {
            unreachable!()
        };
        let (mut disc, name) = (discs[0].clone(), "NEW".parse().unwrap());
        for entry in amsdos::list(&disc).unwrap_or_default() {
            let _ = amsdos::get(&disc, &entry.name);
        }
        if amsdos::put(&mut disc, &name, b"text", Attributes::default()).is_ok() {
            assert_eq!(amsdos::get(&disc, &name).unwrap(), b"text");
        }
        session.run_for(6 * SECOND);
        run_for_a_while(&mut session, rng);
        Ok::<_, Diagnostics>(())
    });
}

#[test]
fn a_damaged_snapshot_is_refused_or_runs() {
    // In the middle of loading, so that the disc controller has something to say.
    let mut loading = start(
        "a.dsk",
        amsdos::bootable(0x1000, 0x1000, &[0; 20_000])
            .unwrap()
            .to_bytes(),
    )
    .unwrap();
    loading.run_for(2 * SECOND);
    let sound = [
        stored("counter.sna"),
        loading.machine().snapshot().to_bytes(),
    ];
    trials(100, |rng| {
        let sound = rng.choice(&sound).unwrap();
        let ranges = [
            0x10..0x6E,
            0x9C..0xB5,
            SNA_CHUNKS..sound.len().min(SNA_CHUNKS + 250),
        ];
        let mut session = start("a.sna", damage::bytes(sound, &ranges, rng))?;
        run_for_a_while(&mut session, rng);
        Ok::<_, Diagnostics>(())
    });
}

#[test]
fn a_damaged_archive_is_refused_or_opened() {
    let disc = &amsdos::bootable(0x1000, 0x1000, &[0xC9])
        .unwrap()
        .to_bytes()[..];
    let sound = zipped(&[("b/é.dsk", disc), ("read.me", b"text")]);
    let ranges = [0..60, sound.len() - 150..sound.len(), 0..sound.len()];
    trials(100, |rng| {
        start("a.zip", damage::bytes(&sound, &ranges, rng)).map(drop)
    });
}

/// Builds a game that uses the file in one of the ways that suit it.
fn build_with(file: Vec<u8>, uses: &[&str], rng: &mut Rng) -> Result<(), Diagnostics> {
    let script = moulin() + rng.choice(uses).unwrap();
    let files = MemoryFiles::default().with("a.avg", script).with("b", file);
    Compiled::load("a.avg".as_ref(), &files).map(drop)
}

const PICTURE_USES: [&str; 3] = [
    "#IMAGE 1,1,b",
    "#SPRITE 1,0,0,b\n#SALLE 3\n#CHGT_VUE 1\n#ACTION 1,ACT_AFF_SPT,1",
    "#INTRO_AVECIMAGE\n#INTRO_NOM_IMAGE b",
];

#[test]
fn a_damaged_picture_is_refused_or_built() {
    let picture =
        image::RgbImage::from_fn(9, 5, |x, y| image::Rgb([x as u8 * 28, y as u8 * 60, 128]));
    let encoded = |format| {
        let mut file = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    let mut sound = [
        ImageFormat::Png,
        ImageFormat::Jpeg,
        ImageFormat::Gif,
        ImageFormat::Bmp,
    ]
    .map(encoded)
    .to_vec();
    sound.extend([
        [&[0x5A; 6][..], &[0, 24, 0, 2, 0]].concat(),
        [&b"MJH\x00\x10"[..], &[1, 0, 0x5A].repeat(16)]
            .concat()
            .repeat(4),
        [
            &b"PKSL\x01"[..],
            &[2; 16],
            &[0xFE, 7, 0x10, 0, 255],
            &[1; 6],
            &[0xFF, 1, 1, 1, 1, 1, 1, 1, 1].repeat(7),
            &[1, 0],
        ]
        .concat(),
        zx0::pack(&Vec::from_iter(
            (0..16_336).map(|at: u32| (at * at / 97) as u8),
        )),
    ]);
    trials(30, |rng| {
        build_with(
            damage::bytes(rng.choice(&sound).unwrap(), &[], rng),
            &PICTURE_USES,
            rng,
        )
    });
}

#[test]
fn a_damaged_font_or_palette_is_refused_or_built() {
    let headed = |bytes: &[u8]| amsdos::binary(&amsdos::FileName::DISC, 0, 0, bytes).unwrap();
    let script =
        moulin() + "#INTRO_AVECTEXTE\n#INTRO_TEXTE>Été\n#INTRO_TXTFONT a.fnt\n#IMAGE 1,1,a.win";
    let files = MemoryFiles::default()
        .with("a.avg", script)
        .with("a.win", [0x5A, 0, 8, 0, 1, 0]);
    trials(10, |rng| {
        let font = damage::bytes(&headed(&[0x3C; 768]), &[], rng);
        let palette = damage::bytes(&headed(&[1; 239]), &[128..140, 128..367], rng);
        let files = files.clone().with("a.fnt", font).with("a.pal", palette);
        Compiled::load("a.avg".as_ref(), &files).map(drop)
    });
}

fn play_song(bytes: &[u8]) -> Result<(), Diagnostic> {
    Rig::playing(&Song::read(bytes, "a".as_ref())?).ticks(100);
    Ok(())
}

#[test]
fn a_damaged_starkos_song_is_refused_or_plays() {
    let tune = HostFiles
        .bytes(&repository("examples/ys/musique/titre.mus"))
        .unwrap();
    let rows: [&[u8]; 3] = [
        &[0x80, 0x0C],
        &[0xB8, 0x1F, 9, 1, 2, 3, 4],
        &[0x1A, 0x45, 0, 1],
    ];
    let sound = [
        Song::read(&tune, "a".as_ref()).unwrap().relocated(0x4000),
        sks::source(&rows, &sks::NOTE),
    ];
    trials(200, |rng| {
        play_song(&damage::bytes(rng.choice(&sound).unwrap(), &[], rng))
    });
}

#[test]
#[ignore = "needs DEDALE_SAMPLES"]
fn damaged_real_files_are_refused_or_used_needs_samples() {
    let folders = HostFiles.list(&outside("DEDALE_SAMPLES"));
    let paths: Vec<_> = folders
        .iter()
        .flat_map(|folder| HostFiles.list(folder))
        .collect();
    trials(60, |rng| {
        let path = rng.choice(&paths).unwrap();
        let bytes = damage::bytes(&HostFiles.bytes(path)?, &[], rng);
        match path.to_string_lossy().contains("starkos") {
            true => Ok(play_song(&bytes)?),
            false => build_with(bytes, &PICTURE_USES, rng),
        }
    });
}

#[test]
fn damaged_saves_are_refused_or_loaded() {
    // An edit, so that the saved games are read through their legends.
    let script = moulin().replace("#VARIABLE sacs", "#VARIABLE neuve\n#VARIABLE sacs");
    let by_lines = |json: &[u8], rng: &mut Rng| {
        let lines = String::from_utf8_lossy(json).replace(',', ",\n");
        damage::text(&lines, &[], rng).into_bytes()
    };
    trials(20, |rng| {
        let [mut disc, mut legends, mut quick] =
            ["moulin-saves.dsk", "moulin-saves.json", "moulin-quick1.sna"].map(stored);
        match rng.u8(..3) {
            0 => disc = damage::bytes(&disc, &[0x100..0x280, 0x1400..0x1700], rng),
            1 => legends = by_lines(&legends, rng),
            _ => {
                let mut snapshot = Snapshot::parse(&quick).unwrap();
                let state = &mut snapshot.chunks.last_mut().unwrap().data;
                *state = by_lines(state, rng);
                quick = snapshot.to_bytes();
            }
        }
        let folder = (Folder::new()
            .with("a.avg", &script)
            .with("a-saves.dsk", disc))
        .with("a-saves.json", legends)
        .with("a-quick1.sna", quick);
        let mut studio = HostStudio::of_script(&folder.path("a.avg"), None, &Setup::default())?;
        studio.session.run_to_prompt().unwrap();
        studio.session.command("charger 2")?;
        studio.session.command("regarder")?;
        studio.load_quick(1)?;
        studio.session.command("prendre tout").unwrap();
        studio.keep()?;
        Ok::<_, Diagnostics>(())
    });
}
