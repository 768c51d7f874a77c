//! Names the assemblers whose source can be read.

use std::fmt;
use std::str::FromStr;

/// The language of one assembler. The same line may give other bytes in another dialect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Dedale,
    Rasm,
    /// Maxam's language, with WinAPE's additions.
    Maxam,
    Sjasmplus,
    Pasmo,
}

impl Dialect {
    pub const FOREIGN: [Self; 4] = [Self::Rasm, Self::Maxam, Self::Sjasmplus, Self::Pasmo];

    pub fn is_foreign(self) -> bool {
        self != Self::Dedale
    }

    /// The dialect that a source names in a comment line, such as `; dialect: rasm` or
    /// `;#dialect=RASM`. Being a comment, that line does not trouble the other assembler.
    pub fn named_in(source: &str) -> Option<Self> {
        source.lines().find_map(|line| {
            let comment = line.trim_start().strip_prefix(';')?;
            let (key, name) = comment.split_once([':', '='])?;
            let key = key.trim_start_matches([';', '#']).trim();
            (key.eq_ignore_ascii_case("dialect")).then(|| name.trim().parse().ok())?
        })
    }
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "dedale" => Self::Dedale,
            "rasm" => Self::Rasm,
            "maxam" | "winape" => Self::Maxam,
            "sjasmplus" => Self::Sjasmplus,
            "pasmo" => Self::Pasmo,
            _ => return Err("the dialects are dedale, rasm, maxam, winape, sjasmplus and pasmo"),
        })
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Dedale => "dedale",
            Self::Rasm => "rasm",
            Self::Maxam => "maxam",
            Self::Sjasmplus => "sjasmplus",
            Self::Pasmo => "pasmo",
        })
    }
}
