//! No output replaces the user's own work.

use crate::support::{Folder, red_square, stderr, stdout};
use dedale::internals::cpc::Frame;
use dedale::internals::files::HostFiles;
use dedale::internals::host::HostStudio;
use dedale::internals::media::picture;
use dedale::internals::session::{Compiled, Setup};
use std::process::Stdio;

/// Starts them all, and requires each to succeed.
fn at_once(folder: &Folder, lines: impl Iterator<Item = String>) {
    let children = Vec::from_iter(
        lines.map(|line| folder.process(&line).stdout(Stdio::null()).spawn().unwrap()),
    );
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn commands_that_change_one_disc_at_once_all_keep_their_files() {
    let folder = Folder::new().with("a.asm", " org &4000\n ret");
    // The first of these to run has to make the disc.
    let assemble = |number| format!("asm a.asm -o d.dsk --name A{number}");
    at_once(&folder, (0..8).map(assemble));
    let put = |number| format!("disc put d.dsk a.asm --name P{number}");
    at_once(&folder, (0..8).map(put));
    let listing = folder.run("disc list d.dsk");
    assert!(listing.contains("16 files"), "{listing}");
    assert_eq!(folder.names(), ["a.asm", "d.dsk"]);
}

/// The game `g/g.avg` and its replay `g/g.replay`, with a program `a.asm`.
fn project() -> Folder {
    let folder = Folder::new().with("a.asm", " org &4000\nstart: ld a,65\n call &BB5A\n jr $\n");
    folder.run("new g --english");
    folder
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

fn append(folder: &Folder, name: &str, line: &str) {
    std::fs::write(folder.path(name), text(folder, name) + line).unwrap();
}

/// The command must be refused before it prints a result, name the file, and leave it as it was.
fn spares(folder: &Folder, line: &str, name: &str) {
    let before = folder.read(name);
    let output = folder.process(line).stdin(Stdio::null()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{line}: {errors}");
    assert!(
        errors.contains(name) && errors.contains("help"),
        "{line}: {errors}"
    );
    assert!(
        output.stdout.is_empty() && folder.read(name) == before,
        "{line}"
    );
}

#[test]
fn no_output_replaces_a_script_a_source_a_replay_a_picture_or_a_disc() {
    let folder = project()
        .with("art.png", red_square())
        .with("art", red_square());
    folder.run("asm a.asm -o mine.dsk");
    let folder = folder
        .with("b.asm", " org 0\n nop\n")
        .with("notes", "My own notes.\n");
    let commands = [
        "test g/g.replay --junit",
        "test g/g.replay --lcov",
        "solve g/g.avg -o",
        "map g/g.avg --format svg -o",
        "map g/g.avg --format dot -o",
        "asm a.asm -o a.bin --symbols",
        "asm a.asm -o a.bin --listing",
        "disc get mine.dsk DISC.BIN -o",
        "run a.asm --screenshot",
        "run a.asm --wav",
        "run a.asm --save-sna",
        "run a.asm --headless --record",
    ];
    for command in commands {
        for name in [
            "g/g.avg",
            "g/g.replay",
            "a.asm",
            "b.asm",
            "art.png",
            "art",
            "mine.dsk",
            "notes",
        ] {
            spares(&folder, &format!("{command} {name}"), name);
        }
    }
    for name in ["g/g.avg", "b.asm", "art", "notes"] {
        spares(&folder, &format!("asm a.asm -o {name}"), name);
    }
    let folder = folder.with("commands", "screen art.png");
    folder.refuses("debug a.asm --commands commands", 1, "left as it is");
    assert_eq!(folder.read("art.png"), red_square());
}

#[test]
fn raw_bytes_replace_only_what_dedale_wrote_there_whatever_the_extension() {
    let folder = (project().with("read.me", "Read this first.\n"))
        .with("prog.bas", "10 PRINT 1\n")
        .with("NOTES.md", "My own notes.\n")
        .with("tune.akm", [0, 1, 2, 200])
        .with("m.pdf", b"%PDF-1.4\n\0\xFF");
    folder.run("disc new x.dsk");
    folder.run("disc put x.dsk read.me");
    for name in ["prog.bas", "NOTES.md", "tune.akm", "m.pdf"] {
        spares(&folder, &format!("disc get x.dsk READ.ME -o {name}"), name);
        spares(&folder, &format!("asm a.asm -o {name}"), name);
    }
    // These come from a program that kept no checksums. The second has the bytes to be written.
    let folder = folder.with("font.bin", [9, 9]).with("d.rom", [1]);
    spares(&folder, "asm a.asm -o font.bin", "font.bin");
    for value in 1..4 {
        std::fs::write(folder.path("d.asm"), format!(" org 0\n db {value}")).unwrap();
        for name in ["d.fnt", "d.scr", "d.pal", "g/d.map", "d.bin", "d.rom"] {
            folder.run(&format!("asm d.asm -o {name}"));
            assert_eq!(folder.read(name), [value]);
        }
    }
    assert_eq!(text(&folder, "g/.dedale-outputs").lines().count(), 2);
    let folder = folder.with("d.fnt", [7]).with("copy.pal", [3]);
    spares(&folder, "asm a.asm -o d.fnt", "d.fnt");
    spares(&folder, "asm a.asm -o copy.pal", "copy.pal");
}

#[test]
fn symbols_replace_no_list_that_a_person_wrote() {
    let folder = (project().with("firm.asm", "km_wait equ &BB06\ntxt_output equ &BB5A\n"))
        .with("unsealed.asm", "start equ &1234\n")
        .with("none.asm", " org 0\n nop")
        .with("user.asm", " org 0\n include \"s.asm\"\n dw start");
    spares(&folder, "asm a.asm --symbols firm.asm", "firm.asm");
    folder.run("asm a.asm --symbols unsealed.asm");
    folder.run("asm none.asm --symbols s.asm");
    folder.run("asm a.asm --symbols s.asm");
    folder.run("asm user.asm");
    assert_eq!(folder.read("user.bin"), [0x00, 0x40]);
    append(&folder, "s.asm", "zone equ &8000\n");
    spares(&folder, "asm a.asm --symbols s.asm", "s.asm");
}

#[test]
fn only_a_quick_save_replaces_a_games_quick_save() {
    let folder = project();
    let mut play = folder.command(&["play", "g/g.avg", "--terminal"]);
    let play = play.write_stdin("/save 1\neast\n/save 1\n").assert();
    assert!(!stderr(play.success()).contains("left as it is"));
    let line = "run a.asm --save-sna g/g-quick1.sna";
    spares(&folder, line, "g/g-quick1.sna");
}

#[test]
fn a_walkthrough_never_replaces_an_included_script() {
    let folder = (Folder::new().with("a.avg", "#SALLE 1\n#SUD 2\n#INCLURE rest\n"))
        .with("rest", "#SALLE 2\n#ARRIVEE 2\n");
    spares(&folder, "solve a.avg -o rest", "rest");
    folder.refuses("solve a.avg -o rest", 1, "already reads or writes");
}

#[test]
fn a_picture_of_differences_goes_round_the_users_file() {
    let folder = (project().with("f.diff.png", red_square()))
        .with(
            "f.replay",
            "load a.asm\nwait 9 frames\nexpect screen blank.png",
        )
        .with("blank.png", Frame::new().to_png());
    for _ in 0..2 {
        let arguments = ["test", "f.replay", "--failures", "."];
        folder.dedale(&arguments).code(1);
    }
    assert_eq!(folder.read("f.diff.png"), red_square());
    assert!(folder.path("f-2.diff.png").exists() && !folder.path("f-3.diff.png").exists());
}

#[test]
fn no_output_replaces_an_input_under_any_name_or_another_output() {
    let folder = project().with("b.asm", " org &4000\n jr $\n incbin \"a.bin\"\n");
    folder.run("run a.asm --frames 1 --save-sna a.sna");
    folder.run("asm a.asm");
    std::fs::hard_link(folder.path("a.sna"), folder.path("link.sna")).unwrap();
    spares(&folder, "run a.sna --save-sna link.sna", "link.sna");
    spares(&folder, "run a.sna --save-sna g/../a.sna", "a.sna");
    spares(&folder, "asm b.asm -o a.bin", "a.bin");
    folder.refuses(
        "run a.asm --wav x --screenshot g/../x",
        1,
        "already reads or writes",
    );
    folder.refuses("test g --junit x --lcov x", 1, "already reads or writes");
}

#[test]
fn every_output_is_renewed_without_a_flag() {
    let folder = project();
    let mut rounds = Vec::new();
    for frames in [20, 30] {
        for line in [
            "build g/g.avg",
            "test g --junit j.xml --lcov l.info --screenshots shots",
            "solve g/g.avg -o s.replay --replays wins",
            "map g/g.avg -o m.svg",
            "map g/g.avg -o m.dot",
            "asm a.asm --symbols s.asm --listing a.lst",
            "asm a.asm -o a.dsk",
            "disc get a.dsk DISC.BIN -o got",
            &format!(
                "run a.asm --frames {frames} --screenshot a.png --wav a.wav --save-sna a.sna --record r.replay"
            ),
        ] {
            folder.run(line);
        }
        let changing = [
            "g-1.dsk", "m.svg", "a.bin", "s.asm", "got", "a.png", "a.wav", "r.1.png",
        ];
        rounds.push((folder.names(), changing.map(|name| folder.read(name))));
        for (name, old, new) in [
            ("a.asm", "start: ld a,65", " nop\nstart: ld a,66"),
            ("g/g.avg", "Sleep", "Weep"),
        ] {
            std::fs::write(folder.path(name), text(&folder, name).replace(old, new)).unwrap();
        }
    }
    assert_eq!(rounds[0].0, rounds[1].0);
    assert!(
        rounds[0]
            .1
            .iter()
            .zip(&rounds[1].1)
            .all(|(old, new)| old != new)
    );
    // Their readers pass over the checksums.
    image::load_from_memory(&folder.read("a.png")).unwrap();
    assert!(
        hound::WavReader::open(folder.path("a.wav"))
            .unwrap()
            .samples::<i16>()
            .all(|it| it.is_ok())
    );
    folder.run("test s.replay r.replay");
}

#[test]
fn outputs_that_have_no_checksum_are_renewed_if_they_show_no_change() {
    let folder = project();
    let compiled = Compiled::load(&folder.path("g/g.avg"), &HostFiles).unwrap();
    let map = folder.run("map g/g.avg");
    folder.run("solve g/g.avg -o s.replay");
    let solution = text(&folder, "s.replay");
    let (unsealed, _) = solution.trim_end().rsplit_once('\n').unwrap();
    let folder = (folder.with("g-1.dsk", compiled.build.sides[0].to_bytes()))
        .with("a.png", Frame::new().to_png())
        .with("m.svg", map)
        .with("s.replay", unsealed)
        .with("edited.replay", format!("{unsealed}\nexpect has 1\n"));
    folder.run("build g/g.avg --pack");
    folder.run("run a.asm --frames 9 --screenshot a.png");
    folder.run("map g/g.avg -o m.svg");
    folder.run("solve g/g.avg -o s.replay");
    assert_eq!(text(&folder, "s.replay"), solution);
    folder.refuses("solve g/g.avg -o edited.replay", 1, "left as it is");
}

#[test]
fn an_output_that_a_person_has_changed_is_their_work() {
    let folder = project();
    let record = "run a.asm --frames 9 --record r.replay";
    for (line, name) in [
        (record, "r.replay"),
        ("solve g/g.avg -o s.replay", "s.replay"),
        ("map g/g.avg -o m.dot", "m.dot"),
    ] {
        folder.run(line);
        // Version control may change its line ends.
        std::fs::write(folder.path(name), text(&folder, name).replace('\n', "\r\n")).unwrap();
        folder.run(line);
        append(&folder, name, "# Mine.\n");
        spares(&folder, line, name);
    }
    folder.run("run a.asm --frames 9 --record played.replay");
    spares(&folder, "solve g/g.avg -o played.replay", "played.replay");

    folder.run("run a.asm --frames 9 --screenshot a.png");
    let mut painted = image::open(folder.path("a.png")).unwrap().into_rgb8();
    painted[(0, 0)] = image::Rgb([255, 0, 0]);
    painted.save(folder.path("a.png")).unwrap();
    spares(&folder, "run a.asm --screenshot a.png", "a.png");

    folder.run("build g/g.avg");
    let mut patched = folder.read("g-1.dsk");
    folder.run("disc remove g-1.dsk DISC.BIN");
    folder.run("disc put g-1.dsk a.asm --name DISC.BIN --read-only");
    spares(&folder, "build g/g.avg", "g-1.dsk");
    *patched.last_mut().unwrap() ^= 1;
    spares(&folder.with("g-1.dsk", patched), "build g/g.avg", "g-1.dsk");
}

#[test]
fn files_that_dedale_names_go_round_those_of_the_user() {
    let folder = project()
        .with("r.1.png", red_square())
        .with("fails.png", red_square());
    // A screenshot of dedale's, which no recording of this name brought.
    folder.run("run --frames 1 --screenshot r.2.png");
    let screenshot = folder.read("r.2.png");
    for _ in 0..2 {
        folder.run("run a.asm --frames 9 --record r.replay");
        assert!(text(&folder, "r.replay").contains("expect screen r.3.png"));
    }
    folder.run("test r.replay");
    let folder = (folder.with("fails.replay", "expect text \"never\"")).with(
        "r.2.replay",
        "load a.asm\nwait 9 frames\nexpect screen r.2.png",
    );
    folder
        .dedale(&["test", "fails.replay", "r.2.replay", "--failures", "."])
        .code(1);
    assert!(folder.path("fails-2.png").exists() && folder.path("r.2-2.png").exists());
    assert_eq!(folder.read("r.2.png"), screenshot);
    assert_eq!(
        [folder.read("r.1.png"), folder.read("fails.png")],
        [red_square(), red_square()]
    );
}

#[test]
fn a_recording_that_is_edited_during_play_goes_on_under_another_name() {
    let folder = project();
    let mut studio =
        HostStudio::of_program(Some(&folder.path("a.asm")), &Setup::default(), "").unwrap();
    let recording = studio.record_to(&folder.path("r.replay")).unwrap();
    append(&folder, "r.replay", "# Mine.\n");
    studio.session.run_frame(&mut Default::default());
    let told = recording.finish(&studio.session).unwrap();
    assert!(told.contains("r-2.replay"), "{told}");
    assert!(text(&folder, "r.replay").ends_with("# Mine.\n"));
    folder.run("test r-2.replay");
}

#[cfg(unix)]
#[test]
fn generated_replays_can_name_any_script() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    let folder = project();
    let mut names =
        Vec::from([" a", "«b»", "c\\d", "\"e\" #f", "g:h", "i\tj\u{200b}\n"].map(str::as_bytes));
    // macOS refuses a name that is not UTF-8.
    names.extend(cfg!(target_os = "linux").then_some(&b"caf\xE9"[..]));
    for name in names {
        let [script, replay] = [".avg", ".replay"]
            .map(|end| OsStr::from_bytes(&[name, end.as_bytes()].concat()).to_owned());
        std::fs::copy(folder.path("g/g.avg"), folder.path("").join(&script)).unwrap();
        folder
            .command(&["solve", "-o", "s.replay"])
            .arg(&script)
            .assert()
            .success();
        let mut play = folder.command(&["play", "--terminal", "--record"]);
        play.args([&replay, &script])
            .write_stdin("save\n")
            .assert()
            .success();
        folder
            .command(&["test", "s.replay"])
            .arg(&replay)
            .assert()
            .success();
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_headless_run_with_all_its_files() {
    use std::io::Read;
    let folder = project();
    for signal in ["INT", "TERM", "HUP"] {
        let outputs = format!(
            "--screenshot {signal}.png --wav {signal}.wav --save-sna {signal}.sna --record {signal}.replay"
        );
        let mut run = folder.process(&format!("run a.asm --frames 180000 {outputs}"));
        let mut child = crate::keeping::process::heed_signals(&mut run)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        crate::keeping::process::kill(signal, child.id());
        assert_eq!(child.wait().unwrap().code(), Some(1));
        image::open(folder.path(&format!("{signal}.png"))).unwrap();
        assert!(
            hound::WavReader::open(folder.path(&format!("{signal}.wav")))
                .unwrap()
                .len()
                > 0
        );
        folder.run(&format!("run {signal}.sna --frames 1"));
        assert!(text(&folder, &format!("{signal}.replay")).contains("expect screen"));
    }
}

#[cfg(unix)]
#[test]
fn a_headless_run_that_a_signal_ends_keeps_what_it_wrote_to_a_disc() {
    use std::io::{BufRead, BufReader};
    let folder = project();
    folder.run("build g/g.avg");
    for (slot, signal) in [(1, "INT"), (2, "TERM"), (3, "HUP")] {
        let mut run = folder.process("run g-1.dsk --frames 200000 --type");
        run.arg(format!("\\nsave {slot}\\n\\n\\n\\n"));
        run.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = crate::keeping::process::heed_signals(&mut run)
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("is saved")));
        crate::keeping::process::kill(signal, child.id());
        assert_eq!(child.wait().unwrap().code(), Some(1));
        let mut load = folder.command(&["run", "g-1.dsk", "--terminal"]);
        let said = stdout(load.write_stdin(format!("load {slot}\n")).assert());
        assert!(said.contains(&format!("Game {slot} is loaded")), "{said}");
    }
}

#[test]
fn a_program_with_no_symbols_does_not_write_them_over_a_picture() {
    let picture = crate::support::red_square();
    let folder = (Folder::new().with("n.asm", " org 0\n nop\n")).with("art.png", &picture);
    folder.refuses("asm n.asm --symbols art.png", 1, "your own work");
    assert_eq!(folder.read("art.png"), picture);
}

#[test]
fn a_headless_run_writes_its_discs_as_it_goes() {
    let folder = project();
    folder.run("build g/g.avg");
    let blank = folder.read("g-saves.dsk");
    let mut run = folder.process("run g-1.dsk --frames 200000 --type \\nsave\\n\\n\\n\\n");
    let mut child = run.stdout(Stdio::null()).spawn().unwrap();
    while folder.read("g-saves.dsk") == blank && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let is_running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    assert!(is_running && !child.wait().unwrap().success());
}

#[test]
fn junit_holds_nothing_that_xml_forbids() {
    let folder = Folder::new().with("a.replay", "expect text \"a\u{ffff}b\u{fffe}c\u{1}\"");
    folder
        .dedale(&["test", "a.replay", "--junit", "j.xml"])
        .code(1);
    let xml = text(&folder, "j.xml");
    assert!(xml.contains("a\u{fffd}b\u{fffd}c"), "{xml}");
    assert!(!xml.contains(['\u{ffff}', '\u{fffe}', '\u{1}']));
}

#[test]
fn in_lcov_a_rule_that_was_tried_is_a_hit_line() {
    let rule = "#CHAQUE_TOUR\n#SI n > 9\n#FAIRE n = 0\n";
    let script = format!(
        "#VARIABLE n\n#SALLE 1\n#SUD 2\n{rule}#SALLE 2\n#NORD 1\n#SALLE 3\n{rule}#ARRIVEE 3\n"
    );
    let folder =
        (Folder::new().with("g.avg", script)).with("g.replay", "game g.avg\n> sud\n> nord\n> sud");
    folder.run("test g.replay --lcov l.info");
    let lcov = text(&folder, "l.info");
    let script = lcov.split("end_of_record").next().unwrap();
    assert!(
        script.contains("BRDA:4,0,0,0\n") && script.contains("\nDA:4,"),
        "{script}"
    );
    assert!(!script.contains("\nDA:4,0\n"), "{script}");
    assert!(
        script.contains("BRDA:10,0,0,-\nBRDA:10,0,1,-\n") && script.contains("\nDA:10,0\n"),
        "{script}"
    );
}

#[test]
fn a_jpeg_may_have_a_fill_byte_before_its_first_marker() {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(8, 8)
        .write_to(&mut file, image::ImageFormat::Jpeg)
        .unwrap();
    let mut file = file.into_inner();
    let plain = picture::read(&file, false).unwrap();
    file.insert(2, 0xFF);
    assert_eq!(picture::read(&file, false).unwrap(), plain);
}
