//! `dedale asm`

use crate::support::Folder;
use dedale::internals::media::amsdos::Header;

const SOURCE: &str = " org &4000\n db VALUE\nstart: ret\n run start\n";

#[test]
fn it_writes_the_binary_the_symbols_and_the_listing() {
    let folder = Folder::new().with("a.asm", SOURCE);
    let said = folder.run("asm a.asm -D VALUE -D VALUE=-0x10 --symbols a.sym --listing a.lst");
    assert_eq!(said, "a.bin: 2 bytes, &4000 to &4001\n");
    assert_eq!(folder.read("a.bin"), [0xF0, 0xC9]);
    let symbols = String::from_utf8(folder.read("a.sym")).unwrap();
    let (symbols, comment) = symbols.split_once(';').unwrap();
    assert_eq!(symbols, "start equ &4001\nVALUE equ -&0010\n");
    assert_eq!(comment.lines().count(), 1);
    let listing = String::from_utf8(folder.read("a.lst")).unwrap();
    let words: Vec<_> = listing.split_whitespace().collect();
    assert_eq!(
        words.join(" "),
        "4000 F0 a.asm:2 db VALUE 4001 C9 a.asm:3 ret"
    );
}

#[test]
fn it_adds_a_header_or_puts_the_program_on_a_disc() {
    let folder = Folder::new().with("a.asm", SOURCE);
    folder.run("asm a.asm -D VALUE --header -o a.out");
    let header = Header::read(&folder.read("a.out")).unwrap();
    assert_eq!(
        (header.load, header.entry, header.length),
        (0x4000, 0x4001, 2)
    );
    folder.run("asm a.asm -D VALUE=9 -o a.dsk");
    folder.run("asm a.asm -D VALUE=9 -o a.dsk --name other");
    folder.run("asm a.asm -D VALUE -o a.dsk");
    folder.run("disc get a.dsk disc.bin");
    assert_eq!(folder.read("DISC.BIN"), folder.read("a.out"));
    assert!(folder.run("disc list a.dsk").contains("2 files"));
}

#[test]
fn a_refusal_overwrites_nothing() {
    let folder = Folder::new()
        .with("font.asm", " incbin \"font.bin\"\n nop")
        .with("font.bin", "data")
        .with("notes.dsk", "text")
        .with("bad.asm", " nop\n ld a,b,c")
        .with("empty.asm", "");
    for (call, cause) in [
        ("asm font.asm", "font.bin: this command already reads"),
        ("asm font.asm -o x --listing ./font.asm", "already reads"),
        ("asm font.asm -o x --symbols x", "already reads or writes"),
        ("asm font.asm -o notes.dsk", "notes.dsk: not a DSK image"),
        ("asm bad.asm -o font.bin", "bad.asm:2:5"),
        ("asm empty.asm", "empty.asm: this makes no bytes"),
        ("asm absent.asm", "absent.asm: "),
    ] {
        folder.refuses(call, 1, cause);
    }
    folder.refuses("asm font.asm -D hl", 2, "cannot have that name");
    folder.refuses("asm font.asm -D x=y", 2, "not a number");
    assert_eq!(
        [folder.read("font.bin"), folder.read("notes.dsk")],
        [b"data", b"text"]
    );
}
