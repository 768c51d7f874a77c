//! `test --bless`

use crate::run::ECHO;
use crate::support::{Folder, stdout};

const REPLAY: &str = "load echo.asm\n> a\nexpect transcript refs/a.txt\nexpect screen refs/a.png\n";

fn blessed() -> Folder {
    let folder = Folder::new()
        .with("echo.asm", ECHO)
        .with("a.replay", REPLAY);
    folder.run("test a.replay --bless");
    folder
}

fn edited(folder: Folder) -> Folder {
    folder.with("echo.asm", ECHO.replace("\"]\"", "\")\""))
}

#[test]
fn screens_and_transcripts_are_written_then_renewed() {
    let folder = edited(blessed());
    let transcript = |folder: &Folder| String::from_utf8(folder.read("refs/a.txt")).unwrap();
    assert!(
        transcript(&folder).ends_with("\nHello there\n\n> a\n[a][]\n"),
        "{}",
        transcript(&folder)
    );
    let output = stdout(folder.dedale(&["test", "a.replay"]).code(1));
    assert!(
        output.contains(r#"after `> a`, "[a][]" has become "[a)[)""#),
        "{output}"
    );

    assert_eq!(
        folder.run("test a.replay --bless").matches("wrote").count(),
        2
    );
    assert!(transcript(&folder).ends_with("[a)[)\n"));
    assert!(!folder.run("test a.replay --bless").contains("wrote"));
    assert_eq!(folder.read("a.replay"), REPLAY.as_bytes());
}

#[test]
fn what_a_person_wrote_is_left_alone() {
    let mut artwork = std::io::Cursor::new(Vec::new());
    (image::RgbImage::new(320, 200).write_to(&mut artwork, image::ImageFormat::Png)).unwrap();
    let cases = [
        ("expect transcript own.txt", "own.txt"),
        ("expect screen own.png", "own.png"),
        (
            "expect screen refs/a.png\nexpect text \"[a]\"",
            "refs/a.png",
        ),
        ("expect not screen absent.png", "refs/a.png"),
    ];
    let mut folder = edited(blessed())
        .with("own.txt", "Hello there\r\n\r\n> a\r\n[a][]\r\n")
        .with("own.png", artwork.into_inner());
    for (expectations, file) in cases {
        let replay = format!("load echo.asm\n> a\n{expectations}");
        folder = folder.with("b.replay", &replay);
        let before = folder.read(file);
        folder.dedale(&["test", "b.replay", "--bless"]).code(1);
        assert_eq!(
            (folder.read(file), folder.read("b.replay")),
            (before, replay.into())
        );
    }
    assert!(!folder.path("absent.png").exists());

    let own = "load echo.asm\n> a\nexpect transcript own.txt";
    (folder.with("echo.asm", ECHO).with("b.replay", own)).run("test b.replay");
}
