//! The time from saving a file to its change on the screen, and the memory that rewinding takes.
//!
//! Other scripts may be named on the command line. Each is copied with the files of its folder.

use cpu_time::ProcessTime;
use dedale::internals::cpc::Output;
use dedale::internals::files::{Files, HostFiles, MemoryFiles};
use dedale::internals::game::Game;
use dedale::internals::host::HostStudio;
use dedale::internals::session::{SECOND, Session, Setup, Software, words};
use dedale::internals::studio::{History, Reload};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const EDITS: usize = 11;
const PATIENCE: Duration = Duration::from_secs(60);
/// Rewrites all the RAM above itself, several times a second.
const SCRIBBLER: &str = "
        org &100
        di
again:  inc a
        ld hl,&200
        ld de,&201
        ld bc,&FDFF
        ld (hl),a
        ldir
        jr again
";

fn main() {
    let flagship = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/ys/ys.avg");
    let named = std::env::args().skip(1).filter(|it| it.ends_with(".avg"));
    for script in [flagship.clone()]
        .into_iter()
        .chain(named.map(PathBuf::from))
    {
        reloads(&script);
    }
    let files = MemoryFiles::default().with("a.asm", SCRIBBLER);
    let program = Software::open("a.asm".as_ref(), &files).unwrap();
    // Both are kept to the end, so that the second does not reuse the memory of the first.
    let game = HostStudio::of_script(&flagship, None, &Setup::default()).unwrap();
    let _game = rewind("the flagship, typed at", game.session);
    rewind(
        "a program that rewrites 64K",
        Session::new(program, &Setup::default()).unwrap(),
    );
}

fn reloads(original: &Path) {
    let folder = tempfile::tempdir().unwrap();
    copy(original.parent().unwrap(), folder.path());
    let name = original.file_name().unwrap().to_string_lossy();
    let mut studio =
        HostStudio::of_script(&folder.path().join(&*name), None, &Setup::default()).unwrap();
    studio.session.run_to_prompt().unwrap();
    let game: Game = studio.session.compiled().unwrap().game.clone();
    let state = studio.session.state();
    let view = &game.views[&state.rooms[&state.room].view.unwrap()];

    let (span, label) = (&game.texts[view.label.0].span, words(&game, view.label));
    let first_word = label.split(' ').next().unwrap();
    let (before, rest) = span.source().text().split_at(span.range().start);
    time(&format!("{name}, a text"), &mut studio, |round| {
        let mark = format!("Retouche{round}");
        let text =
            before.to_owned() + &rest.replacen(first_word, &format!("{mark} {first_word}"), 1);
        (span.path().to_owned(), text.into(), Some(mark))
    });

    let Some(asset) = view.picture.as_ref().map(|picture| &picture.asset) else {
        return;
    };
    let mut picture = image::load_from_memory(&asset.bytes).unwrap().to_rgb8();
    let mut random = fastrand::Rng::with_seed(1);
    time(&format!("{name}, a picture"), &mut studio, |_| {
        let (width, height) = picture.dimensions();
        let before = picture.clone();
        while picture == before {
            let stroke = *picture.get_pixel(random.u32(..width), random.u32(..height));
            let row = random.u32(..height);
            (0..width).for_each(|x| picture.put_pixel(x, row, stroke));
        }
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        (asset.path.clone(), png.into_inner(), None)
    });
}

/// `edit` gives a file, its new contents, and a word that the screen must then show.
fn time(
    title: &str,
    studio: &mut HostStudio,
    mut edit: impl FnMut(usize) -> (PathBuf, Vec<u8>, Option<String>),
) {
    let (mut clock, mut cpu) = (Vec::new(), Vec::new());
    for round in 0..EDITS {
        let (path, contents, mark) = edit(round);
        let before = studio.session.screenshot();
        let start = (Instant::now(), ProcessTime::now());
        std::fs::write(path, contents).unwrap();
        let reload = studio.reload(PATIENCE).expect("the edit changes the discs");
        assert!(
            matches!(reload, Reload::Done { .. }),
            "{}",
            dedale::internals::terminal::account(&reload)
        );
        let after = studio.session.screenshot();
        clock.push(start.0.elapsed().as_millis());
        cpu.push(start.1.elapsed().as_millis());
        assert!(
            after != before && mark.is_none_or(|it| studio.session.screen_text().contains(&it))
        );
    }
    let spread = |mut times: Vec<u128>| {
        times.sort();
        format!(
            "{} ms ({} to {})",
            times[EDITS / 2],
            times[0],
            times[EDITS - 1]
        )
    };
    println!("{title}: {}; CPU {}", spread(clock), spread(cpu));
}

fn rewind(title: &str, mut session: Session) -> History {
    let (mut history, start, before) = (History::default(), session.micros(), resident_megabytes());
    let mut lines = ["nord\n", "regarder\n", "sud\n"].into_iter().cycle();
    while session.micros() < start + 600 * SECOND {
        if session.has_engine() && !session.is_typing() {
            session.type_text(lines.next().unwrap());
        }
        session.run_frame(&mut Output::default());
        session.take_text();
        history.record(&session);
    }
    let growth = before
        .zip(resident_megabytes())
        .map(|(before, after)| after - before);
    let growth = growth.map_or("?".into(), |growth| format!("{growth:.0}"));
    let estimate = history.bytes() / 1_000_000;
    println!(
        "ten minutes of {title}: the process grew by {growth} MB; the history counts {estimate} MB"
    );
    history
}

/// Only Linux tells.
fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for path in HostFiles.list(from) {
        let copied = to.join(path.file_name().unwrap());
        match path.is_dir() {
            true => copy(&path, &copied),
            false => std::fs::write(copied, std::fs::read(path).unwrap()).unwrap(),
        }
    }
}
