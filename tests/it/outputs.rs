//! No output replaces the user's own work.

use crate::support::Folder;

/// Starts them all, and requires each to succeed.
fn at_once(folder: &Folder, lines: impl Iterator<Item = String>) {
    let children = Vec::from_iter(lines.map(|line| folder.process(&line).spawn().unwrap()));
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
