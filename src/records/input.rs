//! A file as bytes that can be looked ahead in, holding only the part still needed.

use alloc::{format, vec, vec::Vec};
use core::{fmt, ops::Range};
use std::io::{Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memchr2, memchr2_iter};

use super::{Error, archives};

/// The smallest and the largest read. Reads start small because most files hold one short game, and
/// the room for a read has to be zeroed first.
const CHUNKS: (usize, usize) = (2 << 10, 32 << 10);

/// How many bytes may be needed at once, and what to call them.
pub(super) type Limit = (usize, &'static str);

/// Offsets count from the start of the file, after any byte order mark. UTF-16 arrives as UTF-8.
pub(super) struct Buffered<R: ?Sized> {
    buffer: Vec<u8>,
    /// The offset of `buffer[0]`.
    base: usize,
    /// The bytes before this offset are no longer needed.
    kept_from: usize,
    pub(super) limit: Limit,
    /// The line last asked for, and offsets known to lie on it.
    line: usize,
    on_line: Range<usize>,
    ended: bool,
    failure: Option<Error>,
    pub(super) is_unicode: bool,
    /// How many bytes were handed out, for the tests of linear time.
    #[cfg(test)]
    pub(super) work: core::cell::Cell<usize>,
    source: R,
}

pub(super) type Decoded<R> = Buffered<DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>>;

/// Any source, so that the parsers are compiled once.
pub(super) type Input<'a> = Buffered<dyn Read + 'a>;

impl<R: Read> Decoded<R> {
    pub(super) fn new(mut source: R, limit: Limit) -> Self {
        let mut start = Vec::new();
        let read = source.by_ref().take(archives::SIGNATURE_LENGTH as u64).read_to_end(&mut start);
        let failure = read.err().map(Error::new).or_else(|| archives::by_content(&start));
        let encoding = match start[..] {
            // Without a mark, UTF-16 still shows in the zero half of each ASCII character.
            [b'\t'..=b'\r' | b' '..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
            [0, b'\t'..=b'\r' | b' '..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
            _ => Encoding::for_bom(&start).map(|(encoding, _)| encoding),
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding.filter(|&found| found != encoding_rs::UTF_8));
        decoder.utf8_passthru(true).strip_bom(true);
        // The decoder needs its buffer for UTF-16 only.
        let source = decoder.build_with_buffer(Cursor::new(start).chain(source), vec![0; 256]);
        Self {
            source: source.expect("a buffer of 4 bytes or more"),
            buffer: Vec::new(),
            base: 0,
            kept_from: 0,
            limit,
            line: 1,
            on_line: 0..1,
            ended: failure.is_some(),
            failure,
            is_unicode: encoding.is_some(),
            #[cfg(test)]
            work: 0.into(),
        }
    }
}

impl<R: Read + ?Sized> Buffered<R> {
    /// `None` at the end of the input, which a [failure](Self::take_failure) also brings about.
    #[inline]
    pub(super) fn get(&mut self, offset: usize) -> Option<u8> {
        self.count_work(1);
        self.buffer.get(offset - self.base).copied().or_else(|| self.read_up_to(offset))
    }

    /// The `N` bytes from `offset` on, if there are so many.
    #[inline]
    pub(super) fn array<const N: usize>(&mut self, offset: usize) -> Option<[u8; N]> {
        self.get(offset + N - 1)?;
        self.slice(offset..offset + N).try_into().ok()
    }

    #[cold]
    fn read_up_to(&mut self, offset: usize) -> Option<u8> {
        while !self.ended && offset - self.base >= self.buffer.len() {
            let (most, name) = self.limit;
            if offset - self.kept_from > most {
                let cause = format!("{name} is longer than the limit of {} MiB", most >> 20);
                self.failure = Some(Error::at(self.line(self.kept_from), cause));
            } else {
                let chunk = (self.base + self.buffer.len()).clamp(CHUNKS.0, CHUNKS.1);
                self.buffer.reserve(chunk + 1);
                let read = (&mut self.source).take(chunk as u64).read_to_end(&mut self.buffer);
                self.ended = read.as_ref().is_ok_and(|&length| length < chunk);
                self.failure = read.err().map(Error::new);
            }
            self.ended |= self.failure.is_some();
        }
        self.buffer.get(offset - self.base).copied()
    }

    /// The first offset from `offset` on whose byte fails the test.
    #[inline]
    pub(super) fn skip(&mut self, mut offset: usize, passes: impl Fn(u8) -> bool) -> usize {
        while self.get(offset).is_some() {
            let rest = &self.buffer[offset - self.base..];
            let passed = rest.iter().position(|&byte| !passes(byte));
            self.count_work(passed.unwrap_or(rest.len()));
            match passed {
                Some(passed) => return offset + passed,
                None => offset += rest.len(),
            }
        }
        offset
    }

    /// The offset of the next line break, or of the end of the input.
    pub(super) fn line_end(&mut self, offset: usize) -> usize {
        self.skip(offset, |byte| !matches!(byte, b'\r' | b'\n'))
    }

    /// Bytes that have already been looked at.
    #[inline]
    pub(super) fn slice(&self, range: Range<usize>) -> &[u8] {
        self.count_work(range.len());
        &self.buffer[range.start - self.base..range.end - self.base]
    }

    /// As much from `offset` on as has been read, which may be nothing.
    #[inline]
    pub(super) fn buffered(&self, offset: usize) -> &[u8] {
        self.buffer.get(offset - self.base..).unwrap_or_default()
    }

    /// The line of a byte. It takes time in proportion to the distance from the last one asked for.
    #[inline]
    pub(super) fn line(&mut self, offset: usize) -> usize {
        if !self.on_line.contains(&offset) {
            self.count_lines(offset);
        }
        self.line
    }

    fn count_lines(&mut self, offset: usize) {
        let index = (offset - self.base).min(self.buffer.len());
        let (first, last) = (self.on_line.start - self.base, self.on_line.end - 1 - self.base);
        if index < first {
            self.line -= self.breaks(index..first);
        } else if index > last {
            self.line += self.breaks(last..index);
        }
        let ahead = &self.buffer[index..self.buffer.len().min(index + 1024)];
        let length = memchr2(b'\r', b'\n', ahead).unwrap_or(ahead.len());
        self.on_line = self.base + index..self.base + index + length + 1;
    }

    fn breaks(&self, indices: Range<usize>) -> usize {
        self.count_work(indices.len());
        let ends_crlf = |at: usize| self.buffer[..=at].ends_with(b"\r\n");
        let found = memchr2_iter(b'\r', b'\n', &self.buffer[indices.clone()]);
        found.filter(|at| !ends_crlf(indices.start + at)).count()
    }

    /// Lets go of everything before `offset`, which has been looked at.
    pub(super) fn release(&mut self, offset: usize) {
        let offset = offset.min(self.base + self.buffer.len());
        self.line(offset);
        (self.kept_from, self.on_line.start) = (offset, offset);
        // One byte stays, to tell whether a line feed follows a carriage return.
        let unneeded = (offset - self.base).saturating_sub(1);
        if unneeded > self.buffer.len() / 2 {
            self.buffer.drain(..unneeded);
            self.base += unneeded;
        }
    }

    /// What ended the input early, if anything did: a read error, compression or the limit.
    pub(super) fn take_failure(&mut self) -> Option<Error> {
        self.failure.take().map(Error::fatal)
    }

    #[inline]
    fn count_work(&self, _bytes: usize) {
        #[cfg(test)]
        self.work.set(self.work.get() + _bytes);
    }
}

impl<R: ?Sized> fmt::Debug for Buffered<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("line", &self.line).finish_non_exhaustive()
    }
}
