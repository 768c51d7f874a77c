//! The forms of a French verb that a player types, in capitals without accents.

/// Each ending of an infinitive, with the endings that replace it. The first that matches is used.
#[rustfmt::skip]
const PATTERNS: &[(&str, &[&str])] = &[
    ("ELER", &["ELE", "ELES", "ELLE", "ELLES", "ELEZ"]),
    ("ETER", &["ETE", "ETES", "ETTE", "ETTES", "ETEZ"]),
    ("YER", &["YE", "IE", "IES", "YEZ"]),
    ("ER", &["E", "ES", "EZ"]),
    ("VRIR", &["VRE", "VRES", "VREZ"]),
    ("FFRIR", &["FFRE", "FFRES", "FFREZ"]),
    ("CUEILLIR", &["CUEILLE", "CUEILLES", "CUEILLEZ"]),
    ("DORMIR", &["DORS", "DORT", "DORMEZ"]),
    ("SORTIR", &["SORS", "SORT", "SORTEZ"]),
    ("PARTIR", &["PARS", "PART", "PARTEZ"]),
    ("SENTIR", &["SENS", "SENT", "SENTEZ"]),
    ("MENTIR", &["MENS", "MENT", "MENTEZ"]),
    ("SERVIR", &["SERS", "SERT", "SERVEZ"]),
    ("COURIR", &["COURS", "COURT", "COUREZ"]),
    ("FUIR", &["FUIS", "FUIT", "FUYEZ"]),
    ("TENIR", &["TIENS", "TIENT", "TENEZ"]),
    ("VENIR", &["VIENS", "VIENT", "VENEZ"]),
    ("ASSEOIR", &["ASSIEDS", "ASSOIS", "ASSEYEZ"]),
    ("CEVOIR", &["COIS", "COIT", "CEVEZ"]),
    ("VOIR", &["VOIS", "VOIT", "VOYEZ"]),
    ("IR", &["IS", "IT", "ISSEZ"]),
    ("PRENDRE", &["PRENDS", "PREND", "PRENEZ"]),
    ("INDRE", &["INS", "INT", "IND", "INDS", "IGNEZ"]),
    ("COUDRE", &["COUDS", "COUD", "COUSEZ"]),
    ("DRE", &["DS", "D", "DEZ"]),
    ("TTRE", &["TS", "T", "TTEZ"]),
    ("FAIRE", &["FAIS", "FAIT", "FAITES"]),
    ("TRAIRE", &["TRAIS", "TRAIT", "TRAYEZ"]),
    ("BOIRE", &["BOIS", "BOIT", "BUVEZ"]),
    ("CRIRE", &["CRIS", "CRIT", "CRIVEZ"]),
    ("DIRE", &["DIS", "DIT", "DITES"]),
    ("RIRE", &["RIS", "RIT", "RIEZ"]),
    ("IRE", &["IS", "IT", "ISEZ"]),
    ("IVRE", &["IS", "IT", "IVEZ"]),
    ("PRE", &["PS", "PT", "PEZ"]),
];

/// The present and the imperative, with the vous form last; nothing for a word that is no infinitive.
pub fn conjugate(infinitive: &str) -> Vec<String> {
    let forms = |(ending, forms): &(&str, &[&str])| {
        let stem = infinitive.strip_suffix(ending)?;
        Some(forms.iter().map(|form| format!("{stem}{form}")).collect())
    };
    PATTERNS.iter().find_map(forms).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_group_has_its_je_and_vous_forms() {
        let cases = [
            ("TOURNER", "TOURNE", "TOURNEZ"),
            ("JETER", "JETTE", "JETEZ"),
            ("APPUYER", "APPUIE", "APPUYEZ"),
            ("OUVRIR", "OUVRE", "OUVREZ"),
            ("REMPLIR", "REMPLIS", "REMPLISSEZ"),
            ("ETEINDRE", "ETEINS", "ETEIGNEZ"),
            ("REPRENDRE", "REPRENDS", "REPRENEZ"),
            ("METTRE", "METS", "METTEZ"),
            ("LIRE", "LIS", "LISEZ"),
            ("SUIVRE", "SUIS", "SUIVEZ"),
        ];
        for (infinitive, je, vous) in cases {
            let forms = conjugate(infinitive);
            assert!(
                forms.iter().any(|it| it == je) && forms.iter().any(|it| it == vous),
                "{forms:?}"
            );
        }
        assert!(conjugate("XYZZY").is_empty());
    }
}
