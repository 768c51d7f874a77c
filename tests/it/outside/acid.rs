//! Kevin Thacker's tests of the processor, the PPI, the Gate Array and the disc controller.

use super::*;
use dedale::cpc::CrtcType;

const DONE: &str = "Done. Press";
/// What BASIC says after a reset.
const RESTARTED: &str = "Ready";

/// How many tests passed and failed, and whether the program came to its end.
fn verdicts(file: &[u8], crtc: CrtcType) -> (usize, usize, bool) {
    let mut session = start(disc_of(file), &Setup { crtc, ..amstrad() });
    read_until(&mut session, &[RESTARTED], 5);
    let mut text = String::new();
    // It waits for a key at its start, and after each screenful of a failure.
    for _ in 0..2000 {
        session.run_for(SECOND);
        text += &session.take_text();
        if text.contains(DONE) || text.contains(RESTARTED) {
            break;
        }
        if text.ends_with("Press a key to start") || text.contains("-FAIL") {
            session.type_text(" ");
        }
    }
    eprintln!("CRTC {crtc}\n{text}");
    let count = |word| text.matches(word).count();
    (count("-PASS"), count("-FAIL"), text.contains(DONE))
}

#[test]
#[ignore]
fn cpu_inout_and_ppi_pass_needs_cpc_tests() {
    for (name, tests) in [("cpu", 8), ("inout", 8), ("ppi", 23)] {
        let file = bytes(&format!("cpcacid_{name}.bin"));
        assert_eq!(verdicts(&file, CrtcType::Type0), (tests, 0, true), "{name}");
    }
}

/// Its last test stores BC, which it never set, in the operand of a `call`. Without that store
/// the call reaches a `ret`, as the author's unused routine would have.
#[test]
#[ignore]
fn cpctest_passes_but_for_its_stray_call_needs_cpc_tests() {
    const STORE: [u8; 4] = [0xED, 0x43, 0x5C, 0x8B];
    let mut file = bytes("cpcacid_cpctest.bin");
    assert_eq!(verdicts(&file, CrtcType::Type0), (4, 0, false));

    let at = file.windows(4).position(|bytes| bytes == STORE).unwrap();
    file[at..][..4].fill(0);
    assert_eq!(verdicts(&file, CrtcType::Type0), (5, 0, true));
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
