//! Names as keys of a map, without regard to case and without allocating.

use std::hash::{Hash, Hasher};

pub type NameMap<'a, T> = rustc_hash::FxHashMap<Key<'a>, T>;

#[derive(Clone, Copy, Debug, Eq)]
pub struct Key<'a>(pub &'a str);

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Setting the bit that tells a letter's case also joins some other characters, which `eq` tells apart.
        for chunk in self.0.as_bytes().chunks(size_of::<u64>()) {
            state.write_u64(chunk.iter().fold(0, |word, byte| word << u8::BITS | u64::from(byte | 0x20)));
        }
    }
}
