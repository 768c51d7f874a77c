use super::*;

/// Each byte of the header holds its own offset.
fn file(version: u8, kilobytes: u16) -> Vec<u8> {
    let mut bytes: Vec<u8> = (0..=255).collect();
    bytes[..8].copy_from_slice(b"MV - SNA");
    bytes[0x10] = version;
    bytes[0x6B..0x6D].copy_from_slice(&kilobytes.to_le_bytes());
    bytes.resize(256 + usize::from(kilobytes) * 1024, 0x55);
    bytes
}

fn chunk(name: &[u8], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes(), data].concat()
}

fn error(bytes: &[u8]) -> String {
    Snapshot::parse(bytes).unwrap_err().english()
}

#[test]
fn each_version_adds_its_fields() {
    let [first, second, third] = [1, 2, 3].map(|v| Snapshot::parse(&file(v, 64)).unwrap());
    assert_eq!(first.cpu.main, [0x1211, 0x1413, 0x1615, 0x1817]);
    assert_eq!((first.cpu.pc, first.cpu.alternate[3]), (0x2423, 0x2D2C));
    assert_eq!((first.inks[16], first.psg_registers[15]), (0x3F, 0x6A));
    assert_eq!(
        (first.machine_type, second.machine_type),
        (UNKNOWN_MACHINE, 0x6D)
    );
    assert_eq!(second.counters, None);
    assert_eq!(third.counters.unwrap().interrupt, 0xB4);
}

#[test]
fn ram_may_come_in_chunks_packed_or_not() {
    let packed = [
        &[1, 0xE5, 0],
        &[0xE5, 0xFE, 7].repeat(258)[..],
        &[0xE5, 2, 0xE5],
    ]
    .concat();
    let chunks = [
        chunk(b"MEM1", &[0xE5; BANK]),
        chunk(b"ELSE", b"?"),
        chunk(b"MEM0", &packed),
    ];
    let snapshot = Snapshot::parse(&[file(3, 0), chunks.concat()].concat()).unwrap();
    assert_eq!(snapshot.ram[..3], [1, 0xE5, 7]);
    assert_eq!(snapshot.ram[BANK - 3], 7);
    assert_eq!(snapshot.ram[BANK - 2..], [0xE5; BANK + 2]);
    assert_eq!(snapshot.chunks.len(), 1);
    assert_eq!(Snapshot::parse(&snapshot.to_bytes()), Ok(snapshot));
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_cause() {
    assert!(error(b"MV - CPC").starts_with("not a CPC snapshot"));
    assert_eq!(
        error(&file(3, 64)[..99]),
        "at byte 99: the snapshot ends inside its header"
    );
    assert_eq!(
        error(&file(3, 64)[..999]),
        "at byte 999: the snapshot ends inside its RAM"
    );
    assert_eq!(
        error(&file(4, 64)),
        "at byte 16: snapshots have versions 1 to 3, not 4"
    );
    assert_eq!(
        error(&file(2, 63)),
        "at byte 107: the snapshot holds less than 64K of RAM"
    );
    let with = |tail: &[u8]| error(&[&file(3, 0), tail].concat());
    assert_eq!(
        with(b"MEM0\xFF\xFF\xFF\xFF"),
        "at byte 256: the snapshot ends inside a chunk"
    );
    for packed in [&[1, 2, 3][..], &[0xE5], &[0xE5, 0xFF, 0].repeat(999)] {
        let cause = "at byte 256: this chunk of RAM does not unpack to 64K";
        assert_eq!(with(&chunk(b"MEM0", packed)), cause);
    }
}
