//! Packs on every core, and remembers the results: a rebuild packs only what has changed.

use super::progress::{Stage, in_parallel};
use crate::media::zx0;
use std::collections::{BTreeSet, HashMap};
use std::sync::{LazyLock, Mutex};

/// Several of the largest games, in about 24 MB.
const MAX_REMEMBERED: usize = 8192;

/// Each input as a ZX0 stream.
pub fn pack_all(inputs: &[Vec<u8>]) -> Vec<Vec<u8>> {
    static KNOWN: LazyLock<Mutex<HashMap<Vec<u8>, Vec<u8>>>> = LazyLock::new(Mutex::default);
    let known = || KNOWN.lock().expect("nothing panics under this lock");
    let recall = |input| Some((input, known().get(input)?.clone()));
    let distinct: BTreeSet<_> = inputs.iter().map(Vec::as_slice).collect();
    let pack = |input| recall(input).unwrap_or_else(|| (input, zx0::pack(input)));
    let packed = HashMap::<_, _>::from_iter(in_parallel(Stage::Packing, distinct, pack));
    let mut known = known();
    if known.len() > MAX_REMEMBERED {
        known.clear();
    }
    known.extend(
        packed
            .iter()
            .map(|(&input, stream)| (input.to_vec(), stream.clone())),
    );
    inputs
        .iter()
        .map(|input| packed[&input[..]].clone())
        .collect()
}
