//! Finds the self-checks in the text of SHAKER's pages: the lines that give a verdict, or an
//! expected value in brackets after the measured one. SHAKER writes hexadecimal numbers after `#`.

use super::Page;
use crate::cpc::CrtcType;

#[derive(Debug, PartialEq, Eq)]
pub struct Check<'a> {
    pub line: &'a str,
    pub is_right: bool,
}

pub fn self_checks(page: &Page) -> impl Iterator<Item = Check<'_>> {
    page.rows.iter().filter_map(|row| {
        let is_right = judge(&row.to_uppercase(), page.crtc)?;
        Some(Check {
            line: row.trim(),
            is_right,
        })
    })
}

/// Whether a line, in capitals, reports success. Returns `None` if it is not a self-check.
fn judge(line: &str, crtc: CrtcType) -> Option<bool> {
    // Such a line only tells a person what to look for on the screen.
    if line.contains("MUST BE") {
        return None;
    }
    if line.contains("WRONG") {
        return Some(false);
    }
    let comparisons = line.match_indices('(').filter_map(|(at, _)| {
        let (before, after) = line.split_at(at);
        let bracket = after[1..].split(')').next()?;
        if bracket.contains(" OR ") {
            return is_among(before.rsplit_once(':')?.1, bracket);
        }
        let expected = expectation(bracket, crtc)?;
        let measured = digits(before.rsplit_once('#')?.1)?;
        Some(match expected.strip_prefix('X') {
            Some(low_digits) => measured.ends_with(low_digits),
            None => measured.trim_start_matches('0') == expected.trim_start_matches('0'),
        })
    });
    let verdict = comparisons.reduce(|all, next| all && next);
    verdict.or_else(|| {
        (line.contains(" OK") || line.contains(":GOOD") || line.contains("GOOD JOB"))
            .then_some(true)
    })
}

/// Whether the measured values are one of several that real machines give. For example, `#C2,#C5`
/// is among `C2/C2 OR C2/C5`.
fn is_among(values: &str, choices: &str) -> Option<bool> {
    let measured = values.trim().strip_prefix('#')?.replace(",#", "/");
    let mut choices = choices.split(" OR ").filter_map(|it| it.split(' ').next());
    Some(choices.any(|choice| choice.trim_start_matches('#') == measured))
}

/// The expected value in a bracket such as `EXP:#5F`, `XF EXP` or `CRTC 3+4:#58/OTHERS:#59`.
fn expectation(bracket: &str, crtc: CrtcType) -> Option<&str> {
    if bracket.contains("CRTC ") {
        let labels = bracket
            .split(':')
            .filter_map(|part| part.rsplit('/').next());
        let mut cases = labels.zip(bracket.split(':').skip(1));
        let applies = |types: &str| types.contains(&crtc.to_string()) || types.contains("OTHERS");
        let (_, value) = cases.find(|(types, _)| applies(types))?;
        return digits(value.trim_start_matches('#'));
    }
    let masked = || bracket.split(' ').find(|word| word.starts_with('X'));
    let value = bracket.split('#').nth(1).or_else(masked)?;
    digits(value).filter(|_| bracket.contains("EXP"))
}

/// The hexadecimal digits that a text starts with, including any `X`, which stands for any digit.
fn digits(text: &str) -> Option<&str> {
    let mut parts = text.split(|next: char| !next.is_ascii_hexdigit() && next != 'X');
    parts.next().filter(|digits| !digits.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_right_if_every_measure_is_as_expected() {
        let cases = [
            ("R4=#26: #0004 (#04 EXPECTED)", Some(true)),
            ("A=#01 (EXP#01), B=#02 (EXP:#03)", Some(false)),
            ("A=#5F (EXP XF)", Some(true)),
            ("A=#5F (EXP #XE)", Some(false)),
            ("A=#59 (CRTC 3+4:#58/ OTHERS:#59)", Some(true)),
            ("A=#0032 (CRTC 0.3.4:032/CRTC 1.2:23A)", Some(false)),
            ("A=#FF (EXP:CRTC 0:#34 OTHERS:#FF)(REF #01)", Some(true)),
            ("SET (IX):#44 (#40 0/16 OR #44)", Some(true)),
            ("CP (IX):#C5,#C2 (C2/C2 OR C2/C5)", Some(false)),
            ("BIT 1 : OK", Some(true)),
            ("BIT 1 : WRONG AT #0001", Some(false)),
            ("SYNC MUST BE WRONG", None),
            ("R4=#26 (#27)", None),
        ];
        for (line, verdict) in cases {
            assert_eq!(judge(line, CrtcType::Type1), verdict, "{line}");
        }
    }
}
