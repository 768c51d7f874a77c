use super::*;

fn irregular_disc() -> Disc {
    let mut disc = Disc::unformatted();
    let mut track = Track::blank(0, &[1, 2, 3]);
    track.sectors[0].data.truncate(100);
    track.sectors[1].data.extend([7; 512]);
    track.sectors[2].rewrite(vec![9; 512], true);
    disc.set_track(0, 0, track);
    disc.set_track(2, 1, Track::blank(2, &Vec::from_iter(0..32)));
    disc
}

#[test]
fn a_data_disc_is_a_standard_image_with_interleaved_sectors() {
    let bytes = Disc::data_format().to_bytes();
    assert_eq!(bytes.len(), 194_816);
    assert!(bytes.starts_with(b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n"));
    assert_eq!(bytes[0x30..0x34], [40, 1, 0x00, 0x13]);
    let track = &bytes[0x100 + 3 * 0x1300..];
    assert_eq!(track[0x10..0x18], [3, 0, 0, 0, 2, 9, 0x52, 0xE5]);
    let records: Vec<u8> = (0..9).map(|n| track[0x1A + 8 * n]).collect();
    assert_eq!(
        records,
        [0xC1, 0xC6, 0xC2, 0xC7, 0xC3, 0xC8, 0xC4, 0xC9, 0xC5]
    );
}

#[test]
fn data_and_crc_errors_survive_a_standard_image() {
    let mut disc = Disc::data_format();
    disc.sector_mut(39, 0xC5).unwrap()[511] = 42;
    assert!(disc.set_crc_error(1, 0xC2, true));
    assert!(!disc.set_crc_error(40, 0xC2, true));
    let bytes = disc.to_bytes();
    assert_eq!((bytes[0], bytes.last()), (b'M', Some(&42)));
    assert_eq!(Disc::parse(&bytes), Ok(disc));
}

#[test]
fn an_irregular_disc_survives_an_extended_image() {
    let disc = irregular_disc();
    let bytes = disc.to_bytes();
    assert!(bytes.starts_with(b"EXTENDED"));
    assert_eq!(bytes[0x30..0x3A], [3, 2, 0, 0, 8, 0, 0, 0, 0, 66]);
    assert_eq!(disc.track(0, 0).unwrap().sectors[1].copies(), 2);
    assert_eq!(Disc::parse(&bytes), Ok(disc));
}

#[test]
fn writing_to_a_clone_leaves_the_original() {
    let original = Disc::data_format();
    original.clone().sector_mut(0, 0xC1).unwrap().fill(0);
    assert_eq!(original.sector(0, 0xC1), Some(&[0xE5; 512][..]));
}

#[test]
fn a_cut_image_names_the_track() {
    let error = Disc::parse(&Disc::data_format().to_bytes()[..10_000]).unwrap_err();
    assert_eq!(
        error.english(),
        "at byte 9984: track 2 of side 0 is cut short, as the image ends at byte 10000"
    );
}

#[test]
fn a_damaged_image_is_refused_or_kept_whole() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut regular = Disc::unformatted();
    regular.set_track(0, 0, Track::blank(0, &[1, 2]));
    for image in [regular.to_bytes(), irregular_disc().to_bytes()] {
        for _ in 0..3000 {
            let mut bytes = image.clone();
            for _ in 0..random.usize(1..4) {
                let place = [0x30, 0x110, 0x120][random.usize(..3)] + random.usize(..16);
                bytes[place] = random.u8(..) >> random.u8(..8);
            }
            if random.u8(..8) == 0 {
                bytes.truncate(random.usize(..bytes.len()));
            }
            if let Ok(disc) = Disc::parse(&bytes) {
                assert_eq!(Disc::parse(&disc.to_bytes()), Ok(disc));
            }
        }
    }
}
