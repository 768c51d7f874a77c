//! Disc images as other tools write them.

use super::{GAME, zipped};
use crate::support::{Folder, red_square};
use dedale::internals::media::dsk::{Disc, Track};

const HEADER: usize = 256;
const TRACK: usize = 256 + 9 * 512;
const CYLINDERS: usize = 0x30;

#[test]
fn the_habits_of_other_tools_change_nothing() {
    let disc = Disc::data_format();
    let changed = |change: fn(&mut Vec<u8>)| {
        let mut image = disc.to_bytes();
        change(&mut image);
        Disc::parse(&image)
    };
    let habits: [fn(&mut Vec<u8>); 4] = [
        |image| image[..34].copy_from_slice(b"MV - CPC format Disk Image (DU54)\0"),
        |image| image[..8].make_ascii_lowercase(),
        |image| image[CYLINDERS] = 42,
        |image| image.extend(b"Offset-Info\r\n"),
    ];
    for habit in habits {
        assert!(changed(habit) == Ok(disc.clone()));
    }
    let blank_track = changed(|image| image[HEADER + 39 * TRACK..].fill(0)).unwrap();
    assert_eq!(blank_track.track(39, 0), Some(&Track::default()));
    let cut = changed(|image| image.truncate(HEADER + 39 * TRACK)).unwrap_err();
    assert!(cut.english().contains("track 39 of side 0 is cut short"));
}

#[test]
fn what_is_taken_for_a_disc_is_named_and_left_alone() {
    let mut pcw = Disc::unformatted();
    (0..40).for_each(|track| {
        pcw.set_track(track, 0, Track::blank(track, &[1, 2, 3, 4, 5, 6, 7, 8, 9]))
    });
    let archive = zipped(&[
        ("._a.dsk", b"twin"),
        ("a.dsk", &Disc::data_format().to_bytes()),
    ]);
    for (name, bytes, cause) in [
        ("a.dsk", b"HXCPICFE".to_vec(), "an HFE image"),
        ("a.dsk", vec![0xE5; 184_320], "bare sectors"),
        ("a.dsk", pcw.to_bytes(), "none of AMSDOS's formats"),
        ("a.zip", archive, "unpack it first"),
    ] {
        let folder = Folder::new().with(name, &bytes).with("text", "a");
        folder.refuses(&format!("disc put {name} text"), 1, cause);
        assert!(folder.read(name) == bytes);
    }
}

#[test]
fn sides_whose_names_came_back_in_capitals_stay_together() {
    let folder = Folder::new()
        .with("a.avg", format!("{GAME}#IMAGE 1,1,a.png"))
        .with("a.png", red_square());
    folder.run("build a.avg");
    for name in ["a-1.dsk", "a-2.dsk"] {
        std::fs::rename(folder.path(name), folder.path(&name.to_uppercase())).unwrap();
    }
    folder
        .with("a.replay", "load A-1.DSK\ninsert side 2")
        .run("test a.replay");
}

#[test]
#[ignore = "needs cpmtools and libdsk"]
fn discs_that_libdsk_formats_are_read_and_written_needs_tools() {
    for kind in ["dsk", "edsk"] {
        for format in ["cpcdata", "cpcsys"] {
            let folder = Folder::new()
                .with("theirs", [7; 20_001])
                .with("ours", [9; 300]);
            folder.tool(&format!("dskform -type {kind} -format {format} a.dsk"));
            folder.tool(&format!("cpmcp -f {format} -T {kind} a.dsk theirs 0:"));
            folder.run("disc get a.dsk theirs -o back");
            folder.run("disc put a.dsk ours");
            folder.tool(&format!("cpmcp -f {format} -T {kind} a.dsk 0:ours forth"));
            assert!(folder.read("back") == [7; 20_001] && folder.read("forth") == [9; 300]);
        }
    }
}
