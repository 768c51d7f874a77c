//! ZX0 packing. It is slow, so it runs on every core and its results are kept.

use crate::files::{Files, HostFiles};
use crate::media::zx0::{Version, unpack};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

/// Each input as a forward ZX0 version 2 stream. ZX0 has no empty stream: an empty input gives no bytes.
pub fn pack_all(inputs: &[Vec<u8>]) -> Vec<Vec<u8>> {
    static PACKER: LazyLock<Packer> = LazyLock::new(|| {
        let folder = dirs::cache_dir().map(|folder| folder.join("dedale").join("zx0"));
        Packer {
            folder: folder.inspect(|folder| trim(folder, MAX_ENTRIES)),
            known: Mutex::default(),
        }
    });
    PACKER.pack_all(inputs)
}

/// Several of the largest games, in about 32 MB.
const MAX_ENTRIES: usize = 8192;

/// Drops the older half of a cache that has outgrown `limit`.
fn trim(folder: &Path, limit: usize) {
    let mut entries = HostFiles.list(folder);
    if entries.len() > limit {
        entries.sort_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok());
        for entry in &entries[..entries.len() - limit / 2] {
            // Another build may have been quicker.
            let _ = std::fs::remove_file(entry);
        }
    }
}

struct Packer {
    folder: Option<PathBuf>,
    known: Mutex<HashMap<Vec<u8>, Vec<u8>>>,
}

impl Packer {
    fn pack_all(&self, inputs: &[Vec<u8>]) -> Vec<Vec<u8>> {
        let known = || self.known.lock().expect("nothing panics under this lock");
        let new: BTreeSet<_> = inputs
            .iter()
            .filter(|input| !known().contains_key(*input))
            .collect();
        let packed: Vec<_> = new
            .into_par_iter()
            .map(|input| (input.clone(), self.pack(input)))
            .collect();
        let mut known = known();
        known.extend(packed);
        inputs.iter().map(|input| known[input].clone()).collect()
    }

    fn pack(&self, input: &[u8]) -> Vec<u8> {
        if input.is_empty() {
            return Vec::new();
        }
        let Some(folder) = &self.folder else {
            return zx0::compress(input);
        };
        let entry = folder.join(format!("{:08x}-{}", crc32fast::hash(input), input.len()));
        recall(&entry, input).unwrap_or_else(|| {
            let packed = zx0::compress(input);
            let contents = [&checksum(&packed)[..], &packed].concat();
            // A failed or torn write costs only time, since `recall` checks what it finds.
            let _ = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&entry, contents));
            packed
        })
    }
}

/// Unpacking catches another input's entry; the checksum catches damage to bits that unpacking ignores.
fn recall(entry: &Path, input: &[u8]) -> Option<Vec<u8>> {
    let contents = std::fs::read(entry).ok()?;
    let (sum, packed) = contents.split_first_chunk()?;
    let sound = *sum == checksum(packed) && unpack(packed, Version::Two, input.len())? == input;
    sound.then(|| packed.to_vec())
}

fn checksum(packed: &[u8]) -> [u8; 4] {
    crc32fast::hash(packed).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack_with(folder: Option<&Path>) -> Vec<Vec<u8>> {
        let packer = Packer {
            folder: folder.map(Path::to_owned),
            known: Mutex::default(),
        };
        packer.pack_all(&inputs())
    }

    fn inputs() -> Vec<Vec<u8>> {
        vec![
            b"abcab".repeat(40),
            vec![7],
            b"xyzzy".repeat(40),
            vec![7],
            vec![],
        ]
    }

    #[test]
    fn streams_come_in_order_and_unpack_to_their_inputs() {
        let packed = pack_with(None);
        for (packed, input) in packed.iter().zip(&inputs()[..4]) {
            assert_eq!(unpack(packed, Version::Two, 200).as_ref(), Some(input));
        }
        assert!(packed[0].len() < 15);
        assert!(packed[4].is_empty());
    }

    #[test]
    fn the_state_of_the_cache_never_changes_a_result() {
        let expected = pack_with(None);
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(pack_with(Some(folder.path())), expected);
        let entries = HostFiles.list(folder.path());
        assert_eq!(entries.len(), 3);
        let recalled = entries
            .iter()
            .filter_map(|entry| recall(entry, &inputs()[0]));
        assert_eq!(recalled.collect::<Vec<_>>(), expected[..1]);

        let sound = std::fs::read(&entries[0]).unwrap();
        for damage in [&[][..], &sound[..6], &[&sound[..], &[0]].concat(), &sound] {
            for entry in &entries {
                std::fs::write(entry, damage).unwrap();
            }
            assert_eq!(pack_with(Some(folder.path())), expected);
        }
        let under_a_file = entries[0].join("cache");
        assert_eq!(pack_with(Some(&under_a_file)), expected);
    }

    #[test]
    fn the_cache_does_not_grow_for_ever() {
        let folder = tempfile::tempdir().unwrap();
        pack_with(Some(folder.path()));
        for (limit, left) in [(3, 3), (2, 1)] {
            trim(folder.path(), limit);
            assert_eq!(HostFiles.list(folder.path()).len(), left);
        }
    }
}
