//! Compresses blocks in parallel, and caches the results so that a rebuild packs only what has
//! changed.

use super::progress::{Stage, in_parallel};
use crate::media::zx0;
use std::collections::{BTreeSet, HashMap};
use std::sync::{LazyLock, Mutex};

/// The cache is emptied past this many entries, which is enough for several of the largest games
/// and takes about 24 MB.
const MAX_CACHED: usize = 8192;

/// Packs each input as a ZX0 stream, and returns the streams in the same order.
pub fn pack_all(inputs: &[Vec<u8>]) -> Vec<Vec<u8>> {
    static CACHE: LazyLock<Mutex<HashMap<Vec<u8>, Vec<u8>>>> = LazyLock::new(Mutex::default);
    let cache = || CACHE.lock().expect("nothing panics under this lock");
    let cached = |input| Some((input, cache().get(input)?.clone()));
    let distinct: BTreeSet<_> = inputs.iter().map(Vec::as_slice).collect();
    let pack = |input| cached(input).unwrap_or_else(|| (input, zx0::pack(input)));
    let packed = HashMap::<_, _>::from_iter(in_parallel(Stage::Packing, distinct, pack));
    let mut cache = cache();
    if cache.len() > MAX_CACHED {
        cache.clear();
    }
    cache.extend(
        packed
            .iter()
            .map(|(&input, stream)| (input.to_vec(), stream.clone())),
    );
    inputs
        .iter()
        .map(|input| packed[&input[..]].clone())
        .collect()
}
