//! Kevin Thacker's tests of the processor, the PPI, the Gate Array and the disc controller.

use super::*;

const ASKS_FOR_A_KEY: &str = "Press a key to start";
const DONE: &str = "Done. Press";
/// What BASIC says after a reset.
const RESTARTED: &str = "Ready";

/// What it prints until its end, a failure or a reset.
fn output(file: &[u8]) -> String {
    let mut session = start(disc_of(file), &amstrad());
    read_until(&mut session, &[RESTARTED], 5);
    let text = read_until(
        &mut session,
        &[ASKS_FOR_A_KEY, DONE, RESTARTED, "-FAIL"],
        2000,
    );
    if !text.contains(ASKS_FOR_A_KEY) {
        return text;
    }
    session.type_text(" ");
    read_until(&mut session, &[DONE, "-FAIL"], 2000)
}

fn assert_passes(text: &str, tests: usize, ending: &str) {
    assert_eq!(text.matches("-PASS").count(), tests, "{text}");
    assert!(text.contains(ending) && !text.contains("-FAIL"), "{text}");
}

#[test]
#[ignore]
fn cpu_inout_and_ppi_pass_needs_cpc_tests() {
    for (name, tests) in [("cpu", 8), ("inout", 8), ("ppi", 23)] {
        let file = bytes(&format!("cpcacid_{name}.bin"));
        assert_passes(&output(&file), tests, DONE);
    }
}

/// Its last test stores BC, which it never set, in the operand of a `call`. Without that store
/// the call reaches a `ret`, as the author's unused routine would have.
#[test]
#[ignore]
fn cpctest_passes_but_for_its_stray_call_needs_cpc_tests() {
    const STORE: [u8; 4] = [0xED, 0x43, 0x5C, 0x8B];
    let mut file = bytes("cpcacid_cpctest.bin");
    assert_passes(&output(&file), 4, RESTARTED);

    let at = file.windows(4).position(|bytes| bytes == STORE).unwrap();
    file[at..][..4].fill(0);
    assert_passes(&output(&file), 5, DONE);
}

#[test]
#[ignore]
fn fdctest_passes_needs_cpc_tests() {
    let mut session = start(disc("fdctest.dsk"), &amstrad());
    let choose = |session: &mut Session, choice| {
        read_until(session, &["2. DO TEST"], 200);
        session.type_text(choice);
        read_until(session, &["DRIVE (0 or 1)?"], 5);
        session.type_text("0");
    };
    choose(&mut session, "1");
    choose(&mut session, "2");
    let text = read_until(&mut session, &["COMPLETE!", "FAIL"], 2000);
    assert_eq!(text.matches("PASS").count(), 88, "{text}");
}
