//! A slow function of one code unit, made fast by tabulating it.

use std::sync::OnceLock;

/// Each page of 256 units is computed when it is first used, so only the alphabets that a script meets cost anything.
pub struct UnitMap<T = u16> {
    function: fn(u16) -> T,
    pages: [OnceLock<Box<[T; 256]>>; 256],
}

impl<T: Copy> UnitMap<T> {
    pub const fn new(function: fn(u16) -> T) -> UnitMap<T> {
        UnitMap { function, pages: [const { OnceLock::new() }; _] }
    }

    #[inline]
    pub fn get(&self, unit: u16) -> T {
        let [page, offset] = unit.to_be_bytes();
        self.page(page)[usize::from(offset)]
    }

    /// Fills `results` with what [`UnitMap::get`] gives for `units`.
    #[inline]
    pub fn map(&self, units: &[u16], results: &mut [T]) {
        // Spaces, digits and punctuation are on the first page, whatever the alphabet.
        let first = self.page(0);
        for (result, &unit) in results.iter_mut().zip(units) {
            *result = first.get(usize::from(unit)).copied().unwrap_or_else(|| self.get(unit));
        }
    }

    #[inline]
    fn page(&self, page: u8) -> &[T; 256] {
        let fill = || Box::new(std::array::from_fn(|offset| (self.function)(u16::from_be_bytes([page, offset as u8]))));
        self.pages[usize::from(page)].get_or_init(fill)
    }
}
