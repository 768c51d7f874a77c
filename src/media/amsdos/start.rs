//! Works out the command that starts an unknown disc, as a person would from its catalogue.

use super::{Entry, Header, get, list};
use crate::media::dsk::Disc;

/// The extensions that `RUN"` tries, in its order.
const EXTENSIONS: [&str; 3] = ["", "BAS", "BIN"];
const USUAL_NAMES: [&str; 3] = ["DISC", "DISK", "MENU"];
/// `|CPM` loads this sector of track 0.
const BOOT_SECTOR: u8 = 0x41;

struct Program {
    name: String,
    is_hidden: bool,
    /// The index of the file's extension in [`EXTENSIONS`]. Any other extension ranks last.
    rank: usize,
}

/// The command to type, or `None` if there is no program, or no clear choice among several.
pub fn start_command(disc: &Disc) -> Option<String> {
    let entries = list(disc).unwrap_or_default();
    let boot = disc.sector(0, BOOT_SECTOR).unwrap_or_default();
    let cpm = (boot.iter().any(|&byte| byte != boot[0])).then(|| "|cpm".to_owned());
    let has_system = |entry: &Entry| {
        let name = entry.name.bare();
        name.ends_with(".COM") || name.ends_with(".EMS")
    };
    if cpm.is_some() && entries.iter().any(has_system) {
        return cpm;
    }
    let programs: Vec<_> = entries.iter().filter_map(|it| program(disc, it)).collect();
    let obvious = obvious(&programs).map(|it| format!("run\"{}", it.name.to_lowercase()));
    obvious.or(cpm)
}

fn program(disc: &Disc, entry: &Entry) -> Option<Program> {
    let name = entry.name.to_string();
    let (stem, extension) = name.split_once('.').unwrap_or((&name, ""));
    let rank = EXTENSIONS.iter().position(|known| *known == extension);
    let starts = match Header::read(&get(disc, &entry.name).ok()?) {
        Some(header) => header.kind_name().ends_with("BASIC") || header.entry != 0,
        None => extension == "BAS",
    };
    // A `:` marks another user's file, and a `%` a character that cannot be typed.
    (starts && !name.contains([':', '%'])).then(|| Program {
        name: if rank.is_some() { stem } else { &name }.to_owned(),
        is_hidden: entry.attributes.hidden,
        rank: rank.unwrap_or(EXTENSIONS.len()),
    })
}

/// The program that has one of the usual names. Failing that, the best-ranked one, unless there is
/// a tie. Visible files rank before hidden ones.
fn obvious(programs: &[Program]) -> Option<&Program> {
    let named = |name| programs.iter().find(|program| program.name == name);
    USUAL_NAMES.into_iter().find_map(named).or_else(|| {
        let kind = |program: &Program| (program.is_hidden, program.rank);
        let best = programs.iter().min_by_key(|program| kind(program))?;
        let peers = programs.iter().filter(|it| kind(it) == kind(best));
        (peers.count() == 1).then_some(best)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::amsdos::{Attributes, binary, put};

    fn command(mut disc: Disc, files: &[(&str, u16)]) -> Option<String> {
        for &(name, entry) in files {
            let name = name.parse().unwrap();
            let file = binary(&name, 0x4000, entry, &[0xC9]).unwrap();
            put(&mut disc, &name, &file, Attributes::default()).unwrap();
        }
        start_command(&disc)
    }

    #[test]
    fn only_a_program_that_stands_out_is_started() {
        let cases: [(&[(&str, u16)], _); 6] = [
            (&[], None),
            (&[("WUNDER.BAR", 1)], Some("run\"wunder.bar")),
            (
                &[("GAME.BIN", 1), ("FONT.BIN", 0), ("TITLE.SCR", 1)],
                Some("run\"game"),
            ),
            (&[("A.BIN", 1), ("B.BIN", 1)], None),
            (&[("A.BIN", 1), ("B.BAS", 1)], Some("run\"b")),
            (&[("A.BAS", 1), ("DISC.BIN", 1)], Some("run\"disc")),
        ];
        for (files, expected) in cases {
            assert_eq!(command(Disc::data_format(), files).as_deref(), expected);
        }
    }

    #[test]
    fn a_system_disc_is_booted_if_it_has_a_boot_sector() {
        let mut disc = Disc::system_format();
        assert_eq!(start_command(&disc), None);
        disc.sector_mut(0, BOOT_SECTOR).unwrap()[0] = 0xF3;
        assert_eq!(
            command(disc, &[("A.BAS", 1), ("PIP.COM", 0)]).unwrap(),
            "|cpm"
        );
    }
}
