//! Sets of UTF-16 code units. A pattern knows nothing of surrogate pairs.

use std::sync::LazyLock;

use smallvec::SmallVec;

/// Inclusive ranges, in order, with gaps between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Set(SmallVec<[(u16, u16); 4]>);

/// What stands for a character when case is ignored. As in JScript, nothing outside ASCII has a capital inside.
pub(super) fn capital(small: u16) -> u16 {
    let Some(mut capitals) = char::from_u32(small.into()).map(char::to_uppercase) else { return small };
    let capital = capitals.next().filter(|capital| capital.is_ascii() == (small < 0x80) && capitals.len() == 0);
    capital.and_then(|capital| u16::try_from(capital).ok()).unwrap_or(small)
}

/// Every unit outside ASCII that has a different capital, with that capital.
static CAPITALS: LazyLock<Vec<(u16, u16)>> = LazyLock::new(|| {
    (0x80..=u16::MAX).map(|small| (small, capital(small))).filter(|(small, capital)| small != capital).collect()
});

const WORD: [(u8, u8); 4] = [(b'0', b'9'), (b'A', b'Z'), (b'_', b'_'), (b'a', b'z')];

#[inline]
pub(super) fn is_word(unit: u16) -> bool {
    WORD.iter().fold(false, |is_word, &(first, last)| is_word | (first.into()..=last.into()).contains(&unit))
}

impl FromIterator<(u16, u16)> for Set {
    fn from_iter<I: IntoIterator<Item = (u16, u16)>>(ranges: I) -> Set {
        let mut ranges: SmallVec<[(u16, u16); 4]> = ranges.into_iter().collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Set(ranges)
    }
}

impl Set {
    pub fn of(unit: u16) -> Set {
        Set(smallvec::smallvec![(unit, unit)])
    }

    pub fn ascii(ranges: &[(u8, u8)]) -> Set {
        ranges.iter().map(|&(first, last)| (first.into(), last.into())).collect()
    }

    pub fn word() -> Set {
        Set::ascii(&WORD)
    }

    pub fn ranges(&self) -> &[(u16, u16)] {
        &self.0
    }

    pub fn contains(&self, unit: u16) -> bool {
        self.0.get(self.0.partition_point(|&(_, last)| last < unit)).is_some_and(|&(first, _)| first <= unit)
    }

    pub fn complement(&self) -> Set {
        let firsts = [Some(0)].into_iter().chain(self.0.iter().map(|&(_, last)| last.checked_add(1)));
        let lasts = self.0.iter().map(|&(first, _)| first.checked_sub(1)).chain([Some(u16::MAX)]);
        Set(firsts.zip(lasts).filter_map(|(first, last)| first.zip(last)).collect())
    }

    /// Adds every unit that has the same capital as a member.
    pub fn ignoring_case(&self) -> Set {
        let letters = (b'A'..=b'Z').map(|capital| (u16::from(capital.to_ascii_lowercase()), u16::from(capital)));
        let is_ascii = self.0.last().is_none_or(|&(_, last)| last < 0x80);
        let pairs = letters.chain(if is_ascii { &[][..] } else { &CAPITALS }.iter().copied());
        let with = |set: &Set, has: fn((u16, u16)) -> (u16, u16)| -> Set {
            let added = pairs.clone().map(has).filter(|&(member, _)| set.contains(member));
            set.0.iter().copied().chain(added.map(|(_, other)| (other, other))).collect()
        };
        with(&with(self, |pair| pair), |(small, capital)| (capital, small))
    }
}
