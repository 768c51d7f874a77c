//! A file beyond each limit. The test and the benchmark of the limits share them.

use std::io::{Cursor, Write};

type Files = Vec<(String, Vec<u8>)>;

pub struct Case {
    pub name: &'static str,
    pub command: &'static str,
    pub refusal: &'static str,
    pub files: fn() -> Files,
}

const MB: usize = 1 << 20;
const ROOM: &str = "#LIBELLE A,a\n#VUE 1,1,A\n#SALLE 1\n#CHGT_VUE 1\n#SUD 1\n";

#[rustfmt::skip]
pub const ALL: &[Case] = &[
    case("a file", "disc list a.dsk", "larger than 64 MB", || file("a.dsk", vec![0; 64 * MB + 1])),
    case("a text", "check a.avg", "at most 2 MB", || file("a.avg", vec![0xE9; 2 * MB + 1])),
    case("errors in a script", "check a.avg", "more than 500", || file("a.avg", filled("#X\n"))),
    case("errors in a replay", "test a.replay", "more than 500", || file("a.replay", filled("x\n"))),
    case("included bytes", "check a.avg", "too much is included", || script(&"#INCLURE b\n".repeat(9), filled("; b\n"))),
    case("included files", "check a.avg", "too much is included", || chain(12, 9)),
    case("depth of includes", "check a.avg", "too much is included", || chain(33, 1)),
    case("depth of an expression", "check a.avg", "48 operations deep", || script(&format!("#ENTREE\n#SI {}", filled("(")), "")),
    case("depth of a scenario", "check a.yaml", "nested too deeply", || file("a.yaml", filled("["))),
    case("aliases", "check a.yaml", "repeat too much", || file("a.yaml", aliases(30))),
    case("pixels", "check a.avg", "64 megapixels", || script("#IMAGE 1,1,b", png(9000, 9000))),
    case("a picture's side", "check a.avg", "16384 a side", || script("#IMAGE 1,1,b", png(1, 16_385))),
    case("a replay's picture", "test a.replay", "no part of the screen", || [file("a.replay", "expect screen b"), file("b", png(11_000, 11_000))].concat()),
    case("notes", "check a.avg", "too many notes", || script("#MUSIQUE_JEU 0,b", "A: (((c)*255)*255)*255")),
    case("depth of macros", "asm a.asm", "nested 64 deep", || file("a.asm", "macro m\n m\n m\nendm\n m")),
    case("an endless loop", "asm a.asm", "expands to more than", || file("a.asm", " while 1\n wend")),
    case("a growing macro", "asm a.asm", "expands to more than", || file("a.asm", "macro m x\n m x+x+x+x\nendm\n m 1")),
    case("Z80 source", "asm a.asm", "2 MB in all", || [file("a.asm", " include \"b\"\n include \"c\""), file("b", filled(":")), file("c", filled(":"))].concat()),
    case("unpacked bytes", "disc list a.zip", "64 MB are unpacked", || file("a.zip", zipped(&[("a.dsk", &vec![0; 64 * MB + 1])]))),
    case("files in an archive", "disc list a.zip", "10000 files", || file("a.zip", b"PK\x01\x02".repeat(10_001))),
    case("chunks", "run --headless a.sna", "1000 chunks", || file("a.sna", [snapshot(), b"NAME\x01\0\0\0x".repeat(MB)].concat())),
];

const fn case(
    name: &'static str,
    command: &'static str,
    refusal: &'static str,
    files: fn() -> Files,
) -> Case {
    Case {
        name,
        command,
        refusal,
        files,
    }
}

fn file(name: &str, contents: impl Into<Vec<u8>>) -> Files {
    vec![(name.into(), contents.into())]
}

/// `a.avg`, and a file `b` that its lines may name.
fn script(lines: &str, b: impl Into<Vec<u8>>) -> Files {
    [file("a.avg", format!("{ROOM}{lines}")), file("b", b)].concat()
}

/// Nearly as much as a text may hold.
fn filled(part: &str) -> String {
    part.repeat((2 * MB - 1000) / part.len())
}

/// Files that each include the next, several times.
fn chain(depth: usize, times: usize) -> Files {
    let link = |level: usize| {
        file(
            &level.to_string(),
            format!("#INCLURE {}\n", level + 1).repeat(times),
        )
    };
    let ends = [script("#INCLURE 0", ""), file(&depth.to_string(), ";")];
    (0..depth).map(link).chain(ends).flatten().collect()
}

/// Lists that each repeat the one before twice.
fn aliases(depth: usize) -> String {
    let link = |level: usize| format!("a{0}: &a{0} [*a{level}, *a{level}]\n", level + 1);
    format!("a0: &a0 x\n{}", String::from_iter((0..depth).map(link)))
}

/// It stops after its header, which is all that should be read.
fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height)
        .write_header()
        .unwrap();
    writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
    drop(writer);
    bytes
}

/// Of version 3, with 64K of RAM.
fn snapshot() -> Vec<u8> {
    let mut bytes = b"MV - SNA".to_vec();
    bytes.resize(0x100 + 0x1_0000, 0);
    (bytes[0x10], bytes[0x6B]) = (3, 64);
    bytes
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(*name, options).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
