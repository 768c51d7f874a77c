//! The self-checks of Longshot's SHAKER 2.6.

use super::*;
use crate::support::{dedale, stdout};

/// SHAKER does not update the expectation on this line: see `docs/accuracy.md`.
const MISPRINT: &str = "R4=0/C4=0/C9=1 > R7=0 on C0io=2 : PPI.B0=#5F (Exp #xE)";

/// How many are right, and the lines that are wrong.
fn self_checks(crtc: u8) -> (usize, Vec<String>) {
    let script = |module| {
        path(&format!(
            "Shaker/MODULE {module}/SHAKE26{module}-{crtc}.CSL"
        ))
    };
    let mut command = dedale();
    command.arg("csl").args(('A'..='E').map(script));
    let report = stdout(command.arg("--roms").arg(outside("DEDALE_ROMS")).assert());
    let (mut right, mut wrong) = (0, Vec::new());
    for line in report.lines().filter(|line| !line.contains("not run:")) {
        match line.split_once(" pages, ") {
            Some((_, counts)) => {
                right += counts.split(' ').next().unwrap().parse::<usize>().unwrap()
            }
            None => wrong.push(line.trim().split_once("  ").unwrap().1.to_owned()),
        }
    }
    (right, wrong)
}

#[test]
#[ignore]
fn type_0_needs_cpc_tests() {
    assert_eq!(self_checks(0), (84, vec![MISPRINT.to_owned()]));
}

#[test]
#[ignore]
fn type_1_needs_cpc_tests() {
    assert_eq!(self_checks(1), (67, vec![]));
}

#[test]
#[ignore]
fn type_2_needs_cpc_tests() {
    assert_eq!(self_checks(2), (63, vec![]));
}

#[test]
#[ignore]
fn type_3_needs_cpc_tests() {
    assert_eq!(self_checks(3), (85, vec![]));
}

#[test]
#[ignore]
fn type_4_needs_cpc_tests() {
    assert_eq!(self_checks(4), (84, vec![]));
}
