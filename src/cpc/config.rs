//! The choices that make one CPC differ from another: its model, its type of CRTC and its ROMs.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc};

pub const ROM_SIZE: usize = 0x4000;

/// Every model has a disc drive: the 464 through its DDI-1 interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Model {
    Cpc464,
    Cpc664,
    #[default]
    Cpc6128,
}

impl Model {
    pub const ALL: [Self; 3] = [Self::Cpc464, Self::Cpc664, Self::Cpc6128];

    pub fn ram_size(self) -> usize {
        match self {
            Self::Cpc464 | Self::Cpc664 => 0x1_0000,
            Self::Cpc6128 => 0x2_0000,
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Cpc464 => "464",
            Self::Cpc664 => "664",
            Self::Cpc6128 => "6128",
        })
    }
}

impl FromStr for Model {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL
            .into_iter()
            .find(|model| model.to_string() == name);
        found.ok_or("the models are 464, 664 and 6128")
    }
}

/// The variant of the 6845 video controller. Amstrad fitted whichever it could buy, and they behave
/// differently. The numbers are the ones that CPC programmers use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CrtcType {
    /// Hitachi HD6845S and UMC UM6845.
    #[default]
    Type0,
    /// UMC UM6845R.
    Type1,
    /// Motorola MC6845.
    Type2,
    /// Inside the ASIC of the Plus range, none of whose other features is emulated.
    Type3,
    /// Inside the ASIC of the last 464s and 6128s.
    Type4,
}

impl CrtcType {
    pub const ALL: [Self; 5] = [
        Self::Type0,
        Self::Type1,
        Self::Type2,
        Self::Type3,
        Self::Type4,
    ];

    /// Whether the CRTC is part of one of Amstrad's custom chips, which also hold the Gate Array.
    #[inline(always)]
    pub(super) fn is_asic(self) -> bool {
        matches!(self, Self::Type3 | Self::Type4)
    }
}

impl fmt::Display for CrtcType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl FromStr for CrtcType {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|crtc| crtc.to_string() == name);
        found.ok_or("the CRTC types are 0 to 4")
    }
}

pub type Rom = Arc<[u8; ROM_SIZE]>;

/// Makes a ROM from `bytes`, padded with &FF. Returns `None` if they are longer than 16K.
pub fn rom(bytes: &[u8]) -> Option<Rom> {
    let mut image = [0xFF; ROM_SIZE];
    image.get_mut(..bytes.len())?.copy_from_slice(bytes);
    Some(Arc::new(image))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roms {
    /// The firmware, at &0000.
    pub lower: Rom,
    /// The ROMs that can be selected at &C000, by slot: BASIC is 0 and the disc ROM 7. Selecting an
    /// empty slot gives slot 0.
    pub upper: BTreeMap<u8, Rom>,
}

impl Default for Roms {
    /// A blank lower ROM, and no other.
    fn default() -> Self {
        Self {
            lower: Arc::new([0xFF; ROM_SIZE]),
            upper: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    pub model: Model,
    pub crtc: CrtcType,
    pub roms: Roms,
}
