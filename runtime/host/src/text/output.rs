//! Writes text through a buffer, and sees that nothing written is lost without a word.
//!
//! Every open output is listed for the whole process, so that another thread can flush them on Ctrl-C or a timeout.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use vbsc_bundle::Unmappable;
use vbsc_runtime::value::bytes_of;
use vbsc_runtime::{Error, ErrorCode, Halt, Result};

use super::Encoding;
use crate::errors::{about_path, from_io};
use crate::platform;

const CAPACITY: usize = 64 * 1024;
/// What a shell reports for a process that `SIGPIPE` ended.
const CLOSED_PIPE_STATUS: i32 = 141;

static OPEN: Mutex<Vec<Weak<Mutex<Buffer>>>> = Mutex::new(Vec::new());
/// The failures that no script was there to be told of.
static LOST: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub enum Sink {
    File(File),
    /// Standard output or error. If its reader goes away, the program ends quietly.
    Console(Box<dyn Write + Send>),
}

#[derive(Clone)]
pub struct Output(Arc<Mutex<Buffer>>);

struct Buffer {
    /// Absent once closed.
    sink: Option<Sink>,
    name: PathBuf,
    encoding: Encoding,
    newline: &'static [u16],
    bytes: Vec<u8>,
    /// Whether someone could be watching, so that each write must go out at once.
    is_prompt: bool,
    /// The first half of a pair, whose second half the next write may bring.
    high_surrogate: Option<u16>,
    /// A failed flush that the script has yet to hear of.
    failure: Option<io::Error>,
}

#[inline]
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Output {
    pub fn new(sink: Sink, name: PathBuf, encoding: Encoding, newline: &'static [u16], is_prompt: bool) -> Output {
        let (sink, bytes) = (Some(sink), Vec::new());
        let buffer = Buffer { sink, name, encoding, newline, bytes, is_prompt, high_surrogate: None, failure: None };
        let buffer = Arc::new(Mutex::new(buffer));
        let mut open = lock(&OPEN);
        open.retain(|other| other.strong_count() > 0);
        open.push(Arc::downgrade(&buffer));
        Output(buffer)
    }

    #[inline]
    pub fn write(&self, text: &[u16], ends_line: bool) -> Result<()> {
        let mut buffer = lock(&self.0);
        // A long string goes in pieces, so that the buffer stays small.
        for piece in text.chunks(CAPACITY) {
            buffer.push(piece)?;
            if buffer.bytes.len() >= CAPACITY {
                buffer.flush();
            }
        }
        if ends_line {
            buffer.end_line()?;
        }
        if buffer.is_prompt || buffer.bytes.len() >= CAPACITY {
            buffer.flush();
        }
        buffer.check()
    }

    /// Writes out the buffer. A failure is raised by the next write or close.
    pub fn flush(&self) {
        lock(&self.0).flush();
    }

    /// Flushes, and closes a file. The console stays open for `Echo`.
    pub fn close(&self) -> Result<()> {
        let mut buffer = lock(&self.0);
        buffer.close();
        buffer.check()
    }
}

impl Buffer {
    #[inline]
    fn push(&mut self, text: &[u16]) -> Result<()> {
        if let Some(high) = self.high_surrogate.take() {
            return self.push_after(high, text);
        }
        match (self.encoding, text) {
            (Encoding::Ansi(_), [rest @ .., high @ 0xD800..0xDC00]) => {
                self.encode(rest)?;
                self.high_surrogate = Some(*high);
                Ok(())
            }
            _ => self.encode(text),
        }
    }

    #[inline]
    fn end_line(&mut self) -> Result<()> {
        if self.encoding == Encoding::Utf16 || self.high_surrogate.is_some() {
            return self.push(self.newline);
        }
        self.newline.iter().for_each(|&unit| self.bytes.push(unit as u8));
        Ok(())
    }

    #[cold]
    fn push_after(&mut self, high: u16, text: &[u16]) -> Result<()> {
        self.push(&[&[high], text].concat())
    }

    #[inline]
    fn encode(&mut self, text: &[u16]) -> Result<()> {
        match (self.encoding, &self.sink) {
            (Encoding::Utf16, _) => self.bytes.extend_from_slice(bytes_of(text)),
            (Encoding::Ansi(code_page), Some(Sink::Console(_))) => code_page.encode_lossy(text, &mut self.bytes),
            (Encoding::Ansi(code_page), _) => {
                return code_page.encode(text, &mut self.bytes).map_err(|Unmappable(character)| {
                    let subject = format!("{} is in {code_page}, which has no {character}", self.name.display());
                    about_path(ErrorCode::INVALID_CALL, subject.as_ref())
                });
            }
        }
        Ok(())
    }

    fn flush(&mut self) {
        let result = match &mut self.sink {
            _ if self.bytes.is_empty() => return,
            Some(Sink::File(file)) => file.write_all(&self.bytes),
            Some(Sink::Console(console)) => console.write_all(&self.bytes).and_then(|()| console.flush()),
            None => Ok(()),
        };
        self.bytes.clear();
        let Err(error) = result else { return };
        // A script that ignores errors must not hide this one from whoever waits for its output.
        if matches!(self.sink, Some(Sink::Console(_))) {
            self.record_loss(&error);
        }
        self.failure.get_or_insert(error);
    }

    #[inline]
    fn check(&mut self) -> Result<()> {
        let Some(error) = self.failure.take() else { return Ok(()) };
        Err(match self.sink {
            Some(Sink::Console(_)) if error.kind() == ErrorKind::BrokenPipe => {
                Error::halt(Halt::Quit(CLOSED_PIPE_STATUS))
            }
            _ => from_io(&error, &self.name),
        })
    }

    fn close(&mut self) {
        if let (Some(high), Encoding::Ansi(code_page)) = (self.high_surrogate.take(), self.encoding) {
            code_page.encode_lossy(&[high], &mut self.bytes);
        }
        self.flush();
        if let Some(Sink::File(file)) = self.sink.take_if(|sink| matches!(sink, Sink::File(_)))
            && let Err(error) = platform::files::close(file)
        {
            self.failure.get_or_insert(error);
        }
    }

    fn finish(&mut self) {
        self.close();
        if let Some(error) = self.failure.take() {
            self.record_loss(&error);
        }
    }

    fn record_loss(&self, error: &io::Error) {
        let message = format!("cannot write to {}: {error}", self.name.display());
        let mut lost = lock(&LOST);
        if error.kind() != ErrorKind::BrokenPipe && !lost.contains(&message) {
            lost.push(message);
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.finish();
    }
}

/// Visits the newest output first. That puts files before the console, whose reader may have stalled.
fn for_each_open(visit: impl Fn(&mut Buffer)) {
    // The list is not held during a write, which may stall, nor copied, since memory may have run out. An output only ever
    // moves towards its start, so none is missed.
    let count = lock(&OPEN).len();
    let open = (0..count).rev().filter_map(|index| lock(&OPEN).get(index)?.upgrade());
    open.for_each(|buffer| visit(&mut lock(&buffer)));
}

/// Writes out everything that scripts have written. Any thread may call it.
pub fn flush_all() {
    for_each_open(Buffer::flush);
}

/// Lets the file system see what has been written, without slowing a script that also prints.
pub fn flush_files() {
    for_each_open(|buffer| {
        if matches!(buffer.sink, Some(Sink::File(_))) {
            buffer.flush();
        }
    });
}

/// Finishes every output, and gives a message for each that lost text.
pub fn take_lost() -> Vec<String> {
    for_each_open(Buffer::finish);
    std::mem::take(&mut lock(&LOST))
}
