//! A file as bytes that can be looked ahead in, holding only the part still needed.

use alloc::{format, vec::Vec};
use core::{fmt, ops::Range};
use std::io::{Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Error;

const CHUNK: u64 = 16 << 10;

/// Offsets count from the start of the file, after any byte order mark. UTF-16 arrives as UTF-8.
pub(super) struct Buffered<R: ?Sized> {
    buffer: Vec<u8>,
    /// The offset of `buffer[0]`.
    base: usize,
    /// The bytes before this offset are no longer needed.
    kept_from: usize,
    /// How many bytes may be needed at once, and what to call them.
    limit: (usize, &'static str),
    /// An offset and its line, from which the next line number is counted.
    counted: (usize, usize),
    ended: bool,
    failure: Option<Error>,
    pub(super) is_unicode: bool,
    /// Bytes that a reader looked at in vain, which it keeps in proportion to those it has used.
    pub(super) wasted: usize,
    source: R,
}

pub(super) type Decoded<R> = Buffered<DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>>;

/// Any source, so that the parsers are compiled once.
pub(super) type Input<'a> = Buffered<dyn Read + 'a>;

impl<R: Read> Decoded<R> {
    pub(super) fn new(mut source: R, limit: (usize, &'static str)) -> Self {
        let mut start = Vec::new();
        let failure = source.by_ref().take(4).read_to_end(&mut start).err().map(Error::new);
        let encoding = match start[..] {
            // Without a mark, UTF-16 still shows in the zero half of each ASCII character.
            [1..0x80, 0, 1..0x80, 0] => Some(UTF_16LE),
            [0, 1..0x80, 0, 1..0x80] => Some(UTF_16BE),
            _ => Encoding::for_bom(&start).map(|(encoding, _)| encoding),
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding.filter(|&found| found != encoding_rs::UTF_8));
        decoder.utf8_passthru(true).strip_bom(true);
        Self {
            source: decoder.build(Cursor::new(start).chain(source)),
            wasted: 0,
            buffer: Vec::new(),
            base: 0,
            kept_from: 0,
            limit,
            counted: (0, 1),
            ended: failure.is_some(),
            failure,
            is_unicode: encoding.is_some(),
        }
    }
}

impl<R: Read + ?Sized> Buffered<R> {
    /// `None` at the end of the input, which a [failure](Self::take_failure) also brings about.
    #[inline]
    pub(super) fn get(&mut self, offset: usize) -> Option<u8> {
        self.buffer.get(offset - self.base).copied().or_else(|| self.read_up_to(offset))
    }

    #[cold]
    fn read_up_to(&mut self, offset: usize) -> Option<u8> {
        while !self.ended && offset - self.base >= self.buffer.len() {
            let (most, name) = self.limit;
            if offset - self.kept_from > most {
                let cause = format!("{name} is longer than the limit of {} MiB", most >> 20);
                self.failure = Some(Error::at(self.line(self.kept_from), cause));
            } else {
                let read = (&mut self.source).take(CHUNK).read_to_end(&mut self.buffer);
                self.ended = matches!(read, Ok(0));
                self.failure = read.err().map(Error::new);
            }
            self.ended |= self.failure.is_some();
        }
        self.buffer.get(offset - self.base).copied()
    }

    /// The first offset from `offset` on whose byte fails the test.
    #[inline]
    pub(super) fn skip(&mut self, mut offset: usize, passes: impl Fn(u8) -> bool) -> usize {
        while self.get(offset).is_some_and(&passes) {
            offset += 1;
        }
        offset
    }

    /// Bytes that have already been looked at.
    pub(super) fn slice(&self, range: Range<usize>) -> &[u8] {
        &self.buffer[range.start - self.base..range.end - self.base]
    }

    /// The line of a byte. Asking in rising order takes linear time in all.
    pub(super) fn line(&mut self, offset: usize) -> usize {
        let (from, line) = self.counted;
        let end = self.base + self.buffer.len();
        let breaks = |range: Range<usize>| {
            let before = |at: usize| at.checked_sub(self.base + 1).map(|at| self.buffer[at]);
            let breaks_at = |&at: &usize| match self.buffer[at - self.base] {
                b'\n' => before(at) != Some(b'\r'),
                byte => byte == b'\r',
            };
            (range.start..range.end.min(end)).filter(breaks_at).count()
        };
        let line = line + breaks(from..offset) - breaks(offset..from);
        self.counted = (offset.min(end), line);
        line
    }

    /// Lets go of everything before `offset`, which has been looked at.
    pub(super) fn release(&mut self, offset: usize) {
        self.line(offset);
        self.kept_from = offset;
        // One byte stays, to tell whether a line feed follows a carriage return.
        let unneeded = (offset - self.base).saturating_sub(1);
        if unneeded > self.buffer.len() / 2 {
            self.buffer.drain(..unneeded);
            self.base += unneeded;
        }
    }

    /// What ended the input early, if anything did: a read error or the limit.
    pub(super) fn take_failure(&mut self) -> Option<Error> {
        self.failure.take().map(|error| Error { is_fatal: true, ..error })
    }
}

impl<R: ?Sized> fmt::Debug for Buffered<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("line", &self.counted.1).finish_non_exhaustive()
    }
}
