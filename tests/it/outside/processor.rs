//! The exercisers of the Z80, whose checksums were taken on real ones.

use super::*;
use crate::support::Folder;
use dedale::internals::files::HostFiles;

const ZEXALL_TESTS: usize = 67;
const ZEXALL_SECONDS: u64 = 20_000;

/// As much of CP/M as zexall uses: the top of its memory, and two ways to print.
const ZEXALL_UNDER_A_SMALL_BDOS: &str = r#"
TXT_OUTPUT  equ &BB5A
PRINT_TEXT  equ 9
            org &100
            incbin "zexall.com"
            org &9000
bdos:       ld a,c : cp PRINT_TEXT : ld a,e : jp nz,TXT_OUTPUT
.next:      ld a,(de) : cp "$" : ret z
            call TXT_OUTPUT : inc de : jr .next
start:      ld a,&C3 : ld (5),a : ld hl,bdos : ld (6),hl
            jp &100
            end start
"#;

#[test]
#[ignore]
fn z80full_passes_needs_cpc_tests() {
    let mut session = start(disc_of(&bytes("z80full.bin")), &amstrad());
    let has_result = |session: &Session| session.screen_text().contains("Result");
    let mut seconds = (0..100).map(|_| {
        session.run_for(10 * SECOND);
        has_result(&session)
    });
    assert!(seconds.any(|is_done| is_done), "{}", session.screen_text());
    session.run_for(SECOND);
    let screen = session.screen_text();
    assert!(screen.contains("all tests passed"), "{screen}");
}

#[test]
#[ignore]
fn zexall_passes_needs_cpc_tests() {
    let folder = Folder::new()
        .with("zexall.com", bytes("zexall.com"))
        .with("zexall.asm", ZEXALL_UNDER_A_SMALL_BDOS);
    let subject = Software::open(&folder.path("zexall.asm"), &HostFiles).unwrap();
    let mut session = Session::new(subject, &Setup::default()).unwrap();
    let text = read_until(&mut session, &["complete", "ERROR"], ZEXALL_SECONDS);
    assert_eq!(text.matches("OK").count(), ZEXALL_TESTS, "{text}");
}

/// The machine state that each test starts from, and the checksum that it expects.
fn vectors(program: &[u8], origin: usize, table: usize) -> Vec<(&[u8], &[u8])> {
    let (addresses, _) = program[table - origin..].as_chunks();
    let vector = |&address| {
        let test = &program[usize::from(u16::from_le_bytes(address)) - origin..];
        (&test[1..21], &test[61..65])
    };
    addresses[..ZEXALL_TESTS].iter().map(vector).collect()
}

/// This port was assembled &70 bytes higher, and kept the checksums of the original. They cover
/// the registers that point to the operand, so no Z80 can pass a test in which one does.
#[test]
#[ignore]
fn zexall_on_disc_fails_only_where_its_operand_was_moved_needs_cpc_tests() {
    let disc = disc("zexall.dsk");
    let file = amsdos::get(&disc, &"ZEXALL.BIN".parse().unwrap()).unwrap();
    let original = bytes("zexall.com");
    let ported = vectors(amsdos::strip_header(&file), 0x170, 0x1A6);
    let pairs = ported.into_iter().zip(vectors(&original, 0x100, 0x13A));
    let was_moved = pairs.map(|((state, checksum), (original_state, original_checksum))| {
        assert_eq!(checksum, original_checksum);
        // The first four bytes are the instruction, which the checksum leaves out.
        state[4..] != original_state[4..]
    });

    let mut session = start(disc_of(&file), &amstrad());
    let text = read_until(&mut session, &["complete"], ZEXALL_SECONDS);
    let verdicts = text.split_whitespace().filter_map(|word| match word {
        "OK" => Some(false),
        "ERROR" => Some(true),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(verdicts),
        Vec::from_iter(was_moved),
        "{text}"
    );
}
