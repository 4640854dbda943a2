//! Reads text in constant memory, beyond the longest piece that is asked for.

use std::io::{ErrorKind, Read};
use std::path::PathBuf;

use vbsc_bundle::CodePage;
use vbsc_runtime::{ErrorCode, Result};

use super::{Encoding, UTF_16_MARK, find_line_feed, flush_all};
use crate::errors::{about_path, from_io};

/// The most bytes that are read at once.
const CHUNK: usize = 32 * 1024;
/// Many files are shorter than this, and clearing a whole chunk would take longer than reading them.
const FIRST_CHUNK: usize = 2 * 1024;

/// Where bytes come from, which decides what their end means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// It may grow after its end has been reached.
    File,
    Console,
    /// A child's output. Reading all of nothing is not an error.
    Child,
}

pub struct Input {
    reader: Box<dyn Read>,
    source: Source,
    name: PathBuf,
    encoding: Encoding,
    /// Whether a UTF-16 byte-order mark overrides `encoding`.
    obeys_mark: bool,
    /// Called on the first byte that is invalid in the encoding.
    on_invalid: Option<Box<dyn FnOnce()>>,
    bytes: Vec<u8>,
    /// How many of `bytes` begin an unfinished character.
    undecoded: usize,
    units: Vec<u16>,
    /// How many of `units` have been taken.
    taken: usize,
    has_started: bool,
    has_ended: bool,
}

impl Input {
    pub fn new(reader: impl Read + 'static, source: Source, name: impl Into<PathBuf>, encoding: Encoding) -> Input {
        Input {
            reader: Box::new(reader),
            source,
            name: name.into(),
            encoding,
            obeys_mark: false,
            on_invalid: None,
            bytes: vec![0; FIRST_CHUNK],
            undecoded: 0,
            units: Vec::new(),
            taken: 0,
            has_started: false,
            has_ended: false,
        }
    }

    pub fn obeying_mark(self, obeys_mark: bool) -> Input {
        Input { obeys_mark, ..self }
    }

    pub fn on_invalid(self, warn: impl FnOnce() + 'static) -> Input {
        Input { on_invalid: Some(Box::new(warn)), ..self }
    }

    #[inline]
    fn waiting(&self) -> &[u16] {
        &self.units[self.taken..]
    }

    #[inline]
    fn advance(&mut self, len: usize) -> &[u16] {
        self.taken += len;
        &self.units[self.taken - len..self.taken]
    }

    /// The next unit, unless the input has ended.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u16>> {
        if self.waiting().is_empty() {
            self.fill()?;
        }
        Ok(self.waiting().first().copied())
    }

    #[inline]
    fn expect_more(&mut self) -> Result<()> {
        self.peek()?.map(drop).ok_or_else(|| about_path(ErrorCode::INPUT_PAST_END, &self.name))
    }

    /// `len` units, or all that there are.
    pub fn take(&mut self, len: usize) -> Result<&[u16]> {
        if len > 0 {
            self.expect_more()?;
        }
        while self.waiting().len() < len && self.fill()? {}
        Ok(self.advance(len.min(self.waiting().len())))
    }

    pub fn take_all(&mut self) -> Result<&[u16]> {
        if self.source == Source::Child && self.peek()?.is_none() { Ok(&[]) } else { self.take(usize::MAX) }
    }

    /// The rest of the line, with its line feed if it has one.
    #[inline]
    pub fn take_line(&mut self) -> Result<&[u16]> {
        self.expect_more()?;
        let mut searched = 0;
        loop {
            if let Some(found) = find_line_feed(&self.waiting()[searched..]) {
                return Ok(self.advance(searched + found + 1));
            }
            searched = self.waiting().len();
            if !self.fill()? {
                return Ok(self.advance(searched));
            }
        }
    }

    /// Adds at least one unit, unless the input has ended.
    fn fill(&mut self) -> Result<bool> {
        self.units.drain(..std::mem::take(&mut self.taken));
        let before = self.units.len();
        while self.units.len() == before && !self.has_ended {
            let has_room = before < vbsc_runtime::Str::MAX_BYTES / 2
                && self.units.try_reserve(self.bytes.len() + FIRST_CHUNK).is_ok();
            if !has_room {
                return Err(about_path(ErrorCode::OUT_OF_STRING_SPACE, &self.name));
            }
            // What we wait for may be the answer to what we wrote.
            flush_all();
            let count = match self.reader.read(&mut self.bytes[self.undecoded..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result.map_err(|error| from_io(&error, &self.name))?,
            };
            let len = self.undecoded + count;
            self.decode(len, count == 0);
            if len == self.bytes.len() {
                self.bytes.resize(CHUNK, 0);
            }
            if count == 0 {
                self.has_ended = self.source != Source::File;
                break;
            }
        }
        Ok(self.units.len() > before)
    }

    fn decode(&mut self, len: usize, is_last: bool) {
        let bytes = &self.bytes[..len];
        if !self.has_started && self.obeys_mark && bytes.starts_with(&UTF_16_MARK) {
            self.encoding = Encoding::Utf16;
        }
        let consumed = match self.encoding {
            Encoding::Utf16 => {
                self.units.extend(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)));
                len & !1
            }
            Encoding::Ansi(code_page) => {
                let progress = code_page.decode(bytes, is_last, &mut self.units);
                if let Some(warn) = self.on_invalid.take_if(|_| progress.had_invalid) {
                    warn();
                }
                progress.consumed
            }
        };
        self.bytes.copy_within(consumed..len, 0);
        self.undecoded = len - consumed;
        if !self.has_started && !self.units.is_empty() {
            self.has_started = true;
            let is_unicode = [Encoding::Utf16, Encoding::Ansi(CodePage::UTF_8)].contains(&self.encoding);
            if is_unicode && self.units[0] == 0xFEFF {
                self.units.remove(0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a slow pipe might.
    struct Trickle(std::vec::IntoIter<u8>);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Ok(self.0.next().map(|byte| buffer[0] = byte).map_or(0, |()| 1))
        }
    }

    #[test]
    fn characters_and_marks_may_arrive_in_pieces() {
        let text = "\u{FEFF}é😀\r\n\u{FEFF}z";
        let wide = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (bytes, encoding) in [(Vec::from(text), Encoding::Ansi(CodePage::UTF_8)), (wide, Encoding::Utf16)] {
            let mut input = Input::new(Trickle(bytes.into_iter()), Source::Console, "", encoding);
            for line in ["é😀\r\n", "\u{FEFF}z"] {
                assert_eq!(String::from_utf16(input.take_line().unwrap()).unwrap(), line);
            }
            assert_eq!(input.take_line().unwrap_err().code, ErrorCode::INPUT_PAST_END);
        }
    }

    #[test]
    fn reading_lines_keeps_no_more_than_a_chunk_or_two() {
        let text = std::io::Cursor::new("a line\n".repeat(100_000));
        let mut input = Input::new(text, Source::File, "", Encoding::Ansi(CodePage::UTF_8));
        while input.peek().unwrap().is_some() {
            assert_eq!(input.take_line().unwrap().len(), 7);
        }
        assert!(input.units.capacity() <= 4 * CHUNK);
    }
}
