//! Tells the gender of a French noun from its ending.

/// The endings, without their accents, that show gender reliably, and whether each list is feminine.
const ENDINGS: [(&str, bool); 2] = [
    ("TTE LLE TION URE NCE ISE IERE ADE INE CLEF", true),
    ("ET EAU ON IER OIR ENT ANT AL IN OU EIL AIL ARD OT", false),
];

/// Whether a singular noun, in capitals without accents, is feminine. It is `None` if the ending
/// does not tell.
pub fn is_feminine(noun: &str) -> Option<bool> {
    let has_one = |endings: &str| endings.split(' ').any(|it| noun.ends_with(it));
    (ENDINGS.iter()).find_map(|&(endings, feminine)| has_one(endings).then_some(feminine))
}
