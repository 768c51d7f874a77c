//! `dedale disc`, and what other tools make of its discs.

use crate::support::Folder;

fn noise(length: usize) -> Vec<u8> {
    (0..length).map(|at| (at * 7 % 253) as u8).collect()
}

#[test]
fn files_go_on_are_listed_and_come_back() {
    let folder = Folder::new()
        .with("game.bin", noise(20_000))
        .with("read.me", "Bonjour");
    folder.run("disc new a.dsk");
    folder.run("disc put a.dsk game.bin --load 0x1000 --entry &1234");
    folder.run("disc put a.dsk read.me --name 3:notes --read-only");
    assert_eq!(
        folder.run("disc list a.dsk"),
        "GAME.BIN         20K   20000 bytes  binary, load &1000, entry &1234\n\
         3:NOTES           1K       7 bytes  no header, read-only\n\
         2 files, 157K free, data format\n"
    );
    folder.run("disc get a.dsk game.bin --no-header -o back");
    folder.run("disc get a.dsk 3:notes");
    assert_eq!(folder.read("back"), noise(20_000));
    assert_eq!(folder.read("NOTES"), b"Bonjour");
    folder.run("disc remove a.dsk 3:notes");
    assert!(
        folder
            .run("disc list a.dsk")
            .ends_with("1 file, 158K free, data format\n")
    );
}

#[test]
fn a_refusal_names_its_cause_and_loses_nothing() {
    let folder = Folder::new()
        .with("A", "mine")
        .with("big", noise(200_000))
        .with("long-name.txt", "");
    folder.run("disc new a.dsk");
    folder.run("disc put a.dsk A --read-only");
    let image = folder.read("a.dsk");
    let folder = folder.with("cut.dsk", &image[..9000]);
    for (call, cause) in [
        ("disc new a.dsk", "a.dsk: this already exists"),
        (
            "disc put a.dsk big",
            "a.dsk: BIG needs 196K, and the disc has 177K free",
        ),
        (
            "disc put a.dsk big --load 0",
            "big: 200000 bytes are too many",
        ),
        ("disc put a.dsk A", "A is already there and read-only"),
        ("disc put a.dsk long-name.txt", "`--name`"),
        ("disc put A a.dsk", "A: not a DSK image"),
        ("disc get a.dsk A", "A: this already exists"),
        ("disc get a.dsk A -o a.dsk", "already reads or writes"),
        ("disc get a.dsk B", "there is no B on the disc"),
        ("disc remove a.dsk B", "there is no B on the disc"),
        ("disc list cut.dsk", "cut.dsk: "),
    ] {
        folder.refuses(call, 1, cause);
    }
    folder.refuses("disc put a.dsk A --load 65536", 2, "from 0 to 0xFFFF");
    folder.refuses("disc get a.dsk ../A", 2, "cannot name a file on a disc");
    assert!(folder.read("a.dsk") == image && folder.read("A") == b"mine");
}

#[test]
#[ignore]
fn cpmtools_reads_what_we_write_and_we_what_it_does_needs_tools() {
    for (flag, format) in [("", "cpcdata"), ("--system", "cpcsys")] {
        let folder = Folder::new()
            .with("ours", noise(40_001))
            .with("theirs", noise(33_333))
            .with("empty", "");
        let cpm =
            |tool: &str, rest: &str| folder.tool(&format!("{tool} -f {format} -T dsk {rest}"));
        folder.run(&format!("disc new a.dsk {flag}"));
        folder.run("disc put a.dsk empty");
        folder.run("disc put a.dsk ours --name ours.dat --read-only");
        cpm("cpmcp", "a.dsk theirs 2:theirs.dat");
        folder.run("disc put a.dsk ours --name last.bin --load 0x100");
        cpm("fsck.cpm", "-n a.dsk");
        folder.tool(&format!(
            "dsktrans -itype dsk -otype raw -format {format} a.dsk a.raw"
        ));
        let listing = cpm("cpmls", "-l a.dsk");
        let line = listing.lines().find(|line| line.ends_with("ours.dat"));
        assert!(
            line.is_some_and(|line| line.starts_with("-r--")),
            "{listing}"
        );
        cpm("cpmcp", "a.dsk 0:ours.dat back");
        folder.run("disc get a.dsk 2:theirs.dat");
        assert!(folder.read("back") == noise(40_001));
        assert!(folder.read("THEIRS.DAT") == noise(33_333));
    }
}

#[test]
fn data_that_is_kept_outside_the_files_is_never_overwritten() {
    use dedale::internals::media::dsk::Disc;
    // Track 1 has a part of five blocks. The zeros that end it are data like the rest.
    let mut disc = Disc::data_format();
    for (sector, bytes) in (0xC1..=0xC9).zip([noise(2560), vec![0; 2048]].concat().chunks(512)) {
        disc.sector_mut(1, sector).unwrap().copy_from_slice(bytes);
    }
    let folder = (Folder::new().with("a.dsk", disc.to_bytes()))
        .with("most", noise(173 << 10))
        .with("more", "x");
    // The second time, it takes the blocks of the file that it replaces.
    for _ in 0..2 {
        folder.run("disc put a.dsk most");
    }
    folder.refuses("disc put a.dsk more", 1, "another 5K belong to no file");
    folder.run("disc remove a.dsk most");
    folder.run("disc put a.dsk more");
    let changed = Disc::parse(&folder.read("a.dsk")).unwrap();
    assert!((0xC1..=0xC9).all(|sector| changed.sector(1, sector) == disc.sector(1, sector)));
}

#[test]
fn a_disc_keeps_all_its_room_however_often_its_files_are_replaced() {
    use dedale::internals::media::{amsdos, dsk::Disc};
    let (mut disc, name) = (Disc::data_format(), "A".parse().unwrap());
    for blocks in (0..100).map(|round| 1 + round * 37 % 60).chain([178]) {
        let file = noise(blocks << 10);
        amsdos::put(&mut disc, &name, &file, Default::default()).unwrap();
        assert_eq!(amsdos::get(&disc, &name).unwrap(), file);
    }
}
