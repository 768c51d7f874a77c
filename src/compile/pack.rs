//! Compresses blocks in parallel, and caches the results so that a rebuild packs only what has
//! changed.

use super::{Context, Stage};
use crate::media::zx0;
use std::collections::{BTreeSet, HashMap};

/// Packs each input as a ZX0 stream, and returns the streams in the same order.
pub fn pack_all(inputs: &[Vec<u8>], context: &Context) -> Vec<Vec<u8>> {
    let cache = &context.caches.packed;
    let distinct = Vec::from_iter(BTreeSet::from_iter(inputs));
    let streams = context.run_stage(Stage::Packing, &distinct, |&input| {
        cache.get(input).unwrap_or_else(|| {
            let stream = zx0::pack(input);
            cache.insert(input.clone(), stream.clone());
            stream
        })
    });
    let packed: HashMap<_, _> = distinct.into_iter().zip(streams).collect();
    inputs.iter().map(|input| packed[input].clone()).collect()
}
