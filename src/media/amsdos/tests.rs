use super::*;

fn name(text: &str) -> FileName {
    text.parse().unwrap()
}

fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.u8(..)).collect()
}

fn store(disc: &mut Disc, text: &str, file: &[u8]) -> Result<(), String> {
    put(disc, &name(text), file, Attributes::default()).map_err(|why| why.english())
}

#[test]
fn a_header_has_its_fields_where_amsdos_reads_them() {
    let file = binary(&name("ab.c"), 0x4000, 0x4001, &[7, 8, 9]).unwrap();
    assert_eq!(
        file[..28],
        *b"\0AB      C  \0\0\0\0\0\0\x02\0\0\0\x40\0\x03\0\x01\x40"
    );
    let sum: u16 = 0x41 + 0x42 + 0x43 + 8 * 0x20 + 2 + 0x40 + 3 + 1 + 0x40 + 3;
    assert_eq!(file[64..69], [3, 0, 0, sum as u8, (sum >> 8) as u8]);
    assert_eq!(strip_header(&[&file[..], &[0x1A; 9]].concat()), [7, 8, 9]);
    assert_eq!(strip_header(&file[..130]), [7, 8]);
    assert!(binary(&name("a"), 0xFFFE, 0, &[0; 3]).is_err());
}

#[test]
fn zeros_and_noise_are_no_header() {
    for file in [vec![0; 300], noise(300), vec![]] {
        assert_eq!(strip_header(&file), file);
    }
}

#[test]
fn names_read_back_and_print_safely() {
    for text in [
        "A",
        "DISC.BIN",
        "15:ABCDEFGH.XYZ",
        "%1B%2F%20X.%2E",
        "%20.A",
    ] {
        assert_eq!(name(text).to_string(), text);
    }
    assert_eq!(name("disc.bin"), FileName::DISC);
    for text in [
        "",
        ".A",
        "ABCDEFGHI",
        "A.BCDE",
        "A.B.C",
        "É",
        "A B",
        "16:A",
        "A:B",
        "%FF",
        "*",
    ] {
        assert!(text.parse::<FileName>().is_err(), "{text}");
    }
}

#[test]
fn files_of_every_awkward_length_come_back_whole() {
    for mut disc in [Disc::data_format(), Disc::system_format()] {
        let lengths = [0, 1, 127, 128, 129, 1024, 16383, 16384, 16385, 50_000];
        for length in lengths {
            store(&mut disc, &format!("F{length}"), &noise(length)).unwrap();
        }
        for length in lengths {
            assert_eq!(get(&disc, &name(&format!("F{length}"))), Ok(noise(length)));
        }
        assert_eq!(list(&disc).unwrap().len(), lengths.len());
    }
}

#[test]
fn blank_discs_have_the_room_that_amstrad_states() {
    assert_eq!(free_bytes(&Disc::data_format()), Ok(178 << 10));
    assert_eq!(free_bytes(&Disc::system_format()), Ok(169 << 10));
}

#[test]
fn the_lowest_blank_blocks_go_first() {
    let mut disc = Disc::data_format();
    store(&mut disc, "A", &[1; 1024]).unwrap();
    store(&mut disc, "B", &[2; 1024]).unwrap();
    remove(&mut disc, &name("A")).unwrap();
    store(&mut disc, "C", &[3; 2048]).unwrap();
    let first_bytes = [0xC5, 0xC7, 0xC9].map(|id| disc.sector(0, id).unwrap()[0]);
    assert_eq!(first_bytes, [1, 2, 3]);
}

#[test]
fn a_refusal_leaves_the_disc_as_it_was() {
    let mut disc = Disc::data_format();
    let locked = Attributes {
        read_only: true,
        hidden: false,
    };
    put(&mut disc, &name("LOCKED"), b"x", locked).unwrap();
    store(&mut disc, "OLD", b"y").unwrap();
    disc.set_crc_error(9, 0xC1, true);
    let before = disc.clone();
    let mut refusal = |text, length| store(&mut disc, text, &noise(length)).unwrap_err();
    assert!(refusal("LOCKED", 1).contains("read-only"));
    assert!(refusal("OLD", 178 << 10).contains("needs 178K, and the disc has 177K free"));
    assert!(refusal("OLD", 100 << 10).contains("&C1 of track 9 has a CRC error"));
    assert_eq!(disc, before);
    for number in 2..64 {
        store(&mut disc, &format!("F{number}"), b"").unwrap();
    }
    assert!(
        store(&mut disc, "MORE", b"")
            .unwrap_err()
            .contains("64 entries")
    );
}

#[test]
fn damage_is_told_and_never_misread() {
    let mut whole = Disc::data_format();
    store(&mut whole, "A", &noise(40_000)).unwrap();
    // The second extent erased, too many records, a hole, a block beyond the last track.
    for (offset, byte) in [(32, 0xE5), (15, 0x81), (17, 0), (17, 250)] {
        let mut disc = whole.clone();
        disc.sector_mut(0, 0xC1).unwrap()[offset] = byte;
        let refusal = get(&disc, &name("A")).unwrap_err().english();
        assert!(refusal.starts_with("A is damaged"), "{refusal}");
    }
    assert!(list(&Disc::unformatted()).is_err());
}

#[test]
fn a_directory_of_noise_lists_only_plain_text() {
    for seed in 0..100 {
        let mut disc = Disc::data_format();
        let sector = disc.sector_mut(0, 0xC1).unwrap();
        sector.copy_from_slice(&noise(512 + seed)[..512]);
        sector.iter_mut().step_by(32).for_each(|user| *user &= 31);
        for entry in list(&disc).unwrap() {
            let text = entry.name.to_string();
            assert!(text.bytes().all(|it| it.is_ascii_graphic() && it != b'/'));
            assert_eq!(name(&text), entry.name);
            let _ = get(&disc, &entry.name);
        }
        store(&mut disc, "NEW", b"text").unwrap();
        assert_eq!(get(&disc, &name("NEW")).unwrap(), b"text");
    }
}
