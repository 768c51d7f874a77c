//! Amstrad's ROMs, found in a folder by their checksums, whatever their files are called.

use super::{Firmware, Layout, Maker};
use crate::cpc::{self, Config, Machine, Model, Output, ROM_SIZE, Rom, Roms};
use crate::diagnostic::Diagnostic;
use crate::media::amsdos::strip_header;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const BASIC_SLOT: u8 = 0;
const AMSDOS_SLOT: u8 = 7;
/// A file holds one ROM, or the firmware, BASIC and perhaps AMSDOS end to end.
const MOST_IN_A_FILE: usize = 4;

/// The address of the operand of the KM READ KEY entry. The entry is a restart followed by its
/// routine's address, whose top two bits select the ROMs.
const READ_KEY_OPERAND: u16 = 0xBB1C;
/// The jump block is in RAM well before this many microseconds from power-on.
const JUMP_BLOCK_READY: u64 = 200_000;

const AMSDOS: u32 = 0x1FE2_2ECD;

/// The CRC-32 of each firmware and of the BASIC sold with it, in order of preference.
const SYSTEMS: [(Model, Layout, u32, u32); 7] = [
    (Model::Cpc464, Layout::British, 0x8157_52DF, 0x7D9A_3BAC),
    (Model::Cpc464, Layout::French, 0x874F_D0C1, 0x6F8D_661E),
    (Model::Cpc464, Layout::Spanish, 0x09F2_AB2B, 0x7D9A_3BAC),
    (Model::Cpc664, Layout::British, 0x3F5A_6DC4, 0x32FE_E492),
    (Model::Cpc6128, Layout::British, 0x0219_BB74, 0xCA6A_F63D),
    (Model::Cpc6128, Layout::French, 0xCDB8_6700, 0x4FF8_190C),
    (Model::Cpc6128, Layout::Spanish, 0xA993_7F75, 0xB6E4_ACD2),
];

/// The ROM images that the files of a folder hold, by their CRC-32.
#[derive(Debug)]
pub struct RomFolder {
    path: PathBuf,
    is_empty: bool,
    images: BTreeMap<u32, Rom>,
}

impl RomFolder {
    /// `files` gives the contents of each entry of the folder.
    pub fn new(path: &Path, files: impl ExactSizeIterator<Item = Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            is_empty: files.len() == 0,
            images: files.flat_map(|file| images(&file)).collect(),
        }
    }
}

impl Firmware {
    pub fn amstrad(model: Model, roms: &RomFolder) -> Result<Self, Diagnostic> {
        let (folder, found) = (&roms.path, &roms.images);
        if roms.is_empty {
            let hint =
                "give the folder that holds Amstrad's ROMs, or none to use dedale's firmware";
            return Err(Diagnostic::in_file(
                "missing-roms",
                folder,
                "this is not a folder, or it is empty",
            )
            .hint(hint));
        }
        let lack = |what: &str, crc: u32| {
            Diagnostic::in_file("missing-roms", folder, format!("no file here holds {what}")).hint(format!(
                "ROMs are recognised by their contents: this one has 16K and the CRC-32 {crc:08X}"
            ))
        };

        let systems = || SYSTEMS.into_iter().filter(|it| found.contains_key(&it.2));
        let of_model = systems().filter(|it| it.0 == model);
        let Some((_, layout, lower, basic)) = of_model.min_by_key(|it| !found.contains_key(&it.3))
        else {
            let british = SYSTEMS.iter().find(|it| it.0 == model).map_or(0, |it| it.2);
            let error = lack(&format!("the firmware of the CPC {model}"), british);
            return Err(match systems().next() {
                Some((other, ..)) => {
                    error.hint(format!("the {other}'s is here: try `--model {other}`"))
                }
                None => error,
            });
        };
        let take = |what: &str, crc| found.get(&crc).cloned().ok_or_else(|| lack(what, crc));
        let upper = [
            (
                BASIC_SLOT,
                take(&format!("the BASIC of the {layout:?} CPC {model}"), basic)?,
            ),
            (AMSDOS_SLOT, take("AMSDOS, the disc ROM", AMSDOS)?),
        ];
        let roms = Roms {
            lower: found[&lower].clone(),
            upper: upper.into(),
        };
        Ok(Self {
            maker: Maker::Amstrad,
            read_key: find_read_key(model, &roms),
            roms,
            layout,
            starts_disc: false,
            stop: None,
        })
    }
}

fn find_read_key(model: Model, roms: &Roms) -> u16 {
    let mut machine = Machine::new(Config {
        model,
        roms: roms.clone(),
        ..Config::default()
    });
    machine.run(JUMP_BLOCK_READY, &mut Output::default(), &mut ());
    let operand = [0, 1].map(|at| machine.peek(READ_KEY_OPERAND + at));
    u16::from_le_bytes(operand) % ROM_SIZE as u16
}

fn images(file: &[u8]) -> Vec<(u32, Rom)> {
    let images = strip_header(file)
        .chunks_exact(ROM_SIZE)
        .take(MOST_IN_A_FILE);
    images
        .filter_map(|image| Some((crc32fast::hash(image), cpc::rom(image)?)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_without_the_roms_is_refused_by_name() {
        let refusal = |path: &str, files: Vec<Vec<u8>>| {
            let folder = RomFolder::new(path.as_ref(), files.into_iter());
            Firmware::amstrad(Model::Cpc6128, &folder).unwrap_err()
        };
        assert_eq!(
            refusal("roms", vec![vec![1; 2 * ROM_SIZE]])
                .message
                .english(),
            "roms: no file here holds the firmware of the CPC 6128"
        );
        assert_eq!(
            refusal("else", vec![]).message.english(),
            "else: this is not a folder, or it is empty"
        );
    }
}
