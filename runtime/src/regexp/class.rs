//! Sets of code units in the forms that a search tests quickly.

use std::ops::{BitAnd, BitOr};

use wide::bytemuck::cast;
use wide::{u8x16, u16x8};

use super::set::Set;

/// What may come next in a text, erring on the side of yes: one bit for each ASCII character, where NUL also stands for
/// the end of the text, and DEL for everything above it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Guard([u64; 2]);

const DEL: u16 = 0x7F;

impl Guard {
    pub const ANYTHING: Guard = Guard([u64::MAX; 2]);
    pub const END: Guard = Guard([1, 0]);
    pub const LINE_END: Guard = Guard([1 | 1 << b'\r' | 1 << b'\n', 0]);

    pub fn between(first: u16, last: u16) -> Guard {
        let bits = (u128::MAX << first.min(DEL)) & (u128::MAX >> (DEL - last.min(DEL)));
        Guard([bits as u64, (bits >> 64) as u64])
    }

    #[inline(always)]
    fn has(&self, unit: u16) -> bool {
        let bit = unit.min(DEL);
        self.0[usize::from(bit / 64)] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn allows(&self, text: &[u16], at: usize) -> bool {
        self.has(text.get(at).copied().unwrap_or(0))
    }

    pub fn of(set: &Set) -> Guard {
        set.ranges().iter().fold(Guard::default(), |all, &(first, last)| all | Guard::between(first, last))
    }

    pub fn units(&self) -> Set {
        (0..=DEL).filter(|&unit| self.has(unit)).map(|unit| (unit, if unit == DEL { u16::MAX } else { unit })).collect()
    }
}

impl BitOr for Guard {
    type Output = Guard;

    fn bitor(self, other: Guard) -> Guard {
        Guard([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl BitAnd for Guard {
    type Output = Guard;

    fn bitand(self, other: Guard) -> Guard {
        Guard([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

pub(super) struct Class {
    pub set: Set,
    pub guard: Guard,
    table: Option<Table>,
}

const LANES: usize = 8;

/// A set that has all of the units above ASCII or none of them, as a table for testing a block of units at once.
struct Table {
    /// The characters that are unlike those units. The low four bits of one choose a byte, and the others a bit.
    unlike: u8x16,
    flip: u32,
}

/// A bit for each unit of a block.
const ALL: u32 = 0x5555;

/// Without an instruction for it, looking up a block is slower than testing each unit. Runtime images have one.
const HAS_SHUFFLE: bool = cfg!(any(target_feature = "ssse3", target_feature = "neon", test));

impl Table {
    fn of(set: &Set) -> Option<Table> {
        let is_ascii = |set: &Set| set.ranges().last().is_none_or(|&(_, last)| last <= DEL);
        let (unlike, flip) = if is_ascii(set) { (set, 0) } else { (&set.complement(), ALL) };
        (HAS_SHUFFLE && is_ascii(unlike)).then(|| {
            let mut bytes = [0; 16];
            for unit in unlike.ranges().iter().flat_map(|&(first, last)| first..=last) {
                bytes[usize::from(unit % 16)] |= 1 << (unit / 16);
            }
            Table { unlike: u8x16::from(bytes), flip }
        })
    }

    /// The bits of [`ALL`] for the units that are not members.
    #[inline(always)]
    fn strangers(&self, block: &[u16; LANES]) -> u32 {
        let units = u16x8::from(*block).min(u16x8::splat(DEL + 1));
        let bytes = self.unlike.shuffle(cast::<_, u8x16>(units & u16x8::splat(15)));
        let bits = u8x16::from([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0])
            .shuffle(cast::<_, u8x16>(units >> 4_u32));
        ((bytes & bits).simd_eq(u8x16::splat(0)).to_bitmask() & ALL) ^ self.flip
    }
}

impl Class {
    pub fn new(set: Set) -> Class {
        Class { guard: Guard::of(&set), table: Table::of(&set), set }
    }

    #[inline(always)]
    pub fn contains(&self, unit: u16) -> bool {
        if unit < DEL { self.guard.has(unit) } else { self.set.contains(unit) }
    }

    /// Where the run of members that starts at `at` ends, or `limit`, which is within the text, if that is sooner.
    #[inline(always)]
    pub fn run_end(&self, text: &[u16], mut at: usize, limit: usize) -> usize {
        if let Some(table) = &self.table
            && let Some(last) = text.last_chunk()
        {
            while let Some(block) = text[at..].first_chunk() {
                let strangers = table.strangers(block);
                if strangers != 0 {
                    return limit.min(at + strangers.trailing_zeros() as usize / 2);
                }
                at += LANES;
                if at >= limit {
                    return limit;
                }
            }
            let strangers = (table.strangers(last) | 1 << (2 * LANES)) >> (2 * (at + LANES - text.len()));
            return limit.min(at + strangers.trailing_zeros() as usize / 2);
        }
        self.run_end_unit_by_unit(&text[..limit], at)
    }

    #[inline(never)]
    fn run_end_unit_by_unit(&self, text: &[u16], at: usize) -> usize {
        at + text[at..].iter().take_while(|&&unit| self.contains(unit)).count()
    }
}

/// The first place from `at` on where a member of each class of `row` comes in turn.
#[inline(always)]
pub(super) fn find_row(row: &[Class], text: &[u16], mut at: usize) -> Option<usize> {
    let strangers = |at: usize| {
        row.iter().zip(at..).try_fold(0, |strangers, (class, at)| {
            Some(strangers | class.table.as_ref()?.strangers(text.get(at..)?.first_chunk()?))
        })
    };
    while let Some(strangers) = strangers(at) {
        if strangers != ALL {
            return Some(at + (strangers ^ ALL).trailing_zeros() as usize / 2);
        }
        at += LANES;
    }
    let fits = |units: &[u16]| row.iter().zip(units).all(|(class, &unit)| class.guard.has(unit));
    text[at..].windows(row.len()).position(fits).map(|skipped| at + skipped)
}
