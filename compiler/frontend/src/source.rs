//! Source text and places in it.

use std::ops::Range;

/// A range of bytes in a [`Source`]'s text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The empty span at `offset`.
    pub const fn at(offset: u32) -> Self {
        Self::new(offset, offset)
    }

    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self::new(self.start, last.end.max(self.end))
    }

    /// Whether a cursor at `offset` is inside the span or at either edge.
    pub fn touches(self, offset: u32) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The text of a script.
///
/// Text made at run time may hold unpaired surrogates, which a `str` cannot. Each is U+FFFD in [`Source::text`], and
/// is restored in string literals.
#[derive(Clone, Debug, Default)]
pub struct Source {
    text: String,
    /// The offset and value of each unpaired surrogate, in order.
    surrogates: Vec<(usize, u16)>,
}

impl Source {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), surrogates: Vec::new() }
    }

    pub fn from_utf16(units: &[u16]) -> Self {
        if units.iter().fold(0, |bits, unit| bits | unit) < 0x80
            && let Ok(text) = String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
        {
            return Self::new(text);
        }
        let mut source = Self::new(String::with_capacity(units.len()));
        for decoded in char::decode_utf16(units.iter().copied()) {
            let character = decoded.unwrap_or_else(|error| {
                source.surrogates.push((source.text.len(), error.unpaired_surrogate()));
                char::REPLACEMENT_CHARACTER
            });
            source.text.push(character);
        }
        source
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The UTF-16 that `span` was made from.
    pub fn utf16(&self, span: Span) -> Vec<u16> {
        let Range { mut start, end } = span.range();
        let mut units = Vec::with_capacity(end - start);
        let first = self.surrogates.partition_point(|&(offset, _)| offset < start);
        for &(offset, surrogate) in self.surrogates[first..].iter().take_while(|&&(offset, _)| offset < end) {
            units.extend(self.text[start..offset].encode_utf16());
            units.push(surrogate);
            start = offset + char::REPLACEMENT_CHARACTER.len_utf8();
        }
        units.extend(self.text[start..end].encode_utf16());
        units
    }
}

/// A line and a column, both from 1. Columns count UTF-16 units, as cscript's and the editor protocol's do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Converts between byte offsets and positions in logarithmic time. CR, LF and CRLF each end a line.
#[derive(Clone, Debug)]
pub struct LineIndex {
    /// Each line, without its terminator.
    lines: Vec<Span>,
    /// For each non-ASCII character, the offset of its end in bytes and in UTF-16 units.
    wide: Vec<(u32, u32)>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let (mut lines, mut wide) = (Vec::new(), Vec::new());
        let (mut start, mut surplus) = (0, 0);
        for (index, byte) in text.bytes().enumerate() {
            let offset = index as u32;
            match byte {
                b'\n' if text[..index].ends_with('\r') => start = offset + 1,
                b'\r' | b'\n' => {
                    lines.push(Span::new(start, offset));
                    start = offset + 1;
                }
                // ASCII, or not the first byte of its character.
                ..0xC0 => {}
                _ => {
                    let len = byte.leading_ones();
                    let end = offset + len;
                    surplus += len - if len == 4 { 2 } else { 1 };
                    wide.push((end, end - surplus));
                }
            }
        }
        lines.push(Span::new(start, text.len() as u32));
        Self { lines, wide }
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.lines.partition_point(|line| line.start <= offset);
        let column = self.units_before(offset).saturating_sub(self.units_before(self.lines[line - 1].start)) + 1;
        Position { line: line as u32, column }
    }

    /// The offset of `position`, or of the end of its line or of the text if it lies beyond them.
    pub fn offset(&self, position: Position) -> u32 {
        let line = self.line_span(position.line);
        let units = self.units_before(line.start).saturating_add(position.column.saturating_sub(1));
        let passed = self.wide.partition_point(|&(_, end)| end <= units);
        let (bytes, before) = self.wide[..passed].last().copied().unwrap_or_default();
        bytes.saturating_add(units - before).min(line.end)
    }

    /// The text of a line, without its terminator; past the last line, the empty span at the end.
    pub fn line_span(&self, line: u32) -> Span {
        let end = self.lines.last().map_or(0, |last| last.end);
        self.lines.get(line.saturating_sub(1) as usize).copied().unwrap_or(Span::at(end))
    }

    fn units_before(&self, offset: u32) -> u32 {
        let passed = self.wide.partition_point(|&(end, _)| end <= offset);
        let (bytes, units) = self.wide[..passed].last().copied().unwrap_or_default();
        units + (offset - bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_after_every_kind_of_line_end() {
        let text = "a\r\né😀x\ry\nz";
        let index = LineIndex::new(text);
        for (needle, line, column) in [('a', 1, 1), ('x', 2, 4), ('y', 3, 1), ('z', 4, 1)] {
            let offset = text.find(needle).unwrap() as u32;
            assert_eq!(index.position(offset), Position { line, column });
            assert_eq!(index.offset(Position { line, column }), offset);
        }
        assert_eq!(&text[index.line_span(2).range()], "é😀x");
        assert_eq!(index.offset(Position { line: 1, column: 99 }), 1);
        assert_eq!(index.offset(Position { line: 9, column: 1 }), text.len() as u32);
    }

    #[test]
    fn unpaired_surrogates_survive() {
        let units = [0xDC00, 0x61, 0xFFFD, 0xD83D, 0xDE00, 0, 0xD800];
        let source = Source::from_utf16(&units);
        assert_eq!(source.utf16(Span::new(0, source.text().len() as u32)), units);
        assert_eq!(source.utf16(Span::new(3, 7)), [0x61, 0xFFFD]);
    }
}
