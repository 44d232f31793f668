//! Reads a chunk as writers lay one out: the known fields in the order of their ids, all of them short. That is
//! much faster than [`Chunk::read`], to which it leaves all else, damage included.

#![expect(clippy::inline_always, reason = "this is the one hot loop, and must stay in registers")]

use super::chunk::{Chunk, Statistics, is_telling};
use super::thrift::{BINARY, FALSE, I32, I64, LIST, STRUCT, TRUE};
use parqcheck_model::evidence::Storage;

/// A struct of three `i32`s below 64, as a count of pages is, and the bits that show it.
const PAGE_COUNT: u64 = 0x0000_0015_0015_0015;
const PAGE_COUNT_MASK: u64 = 0x00ff_80ff_80ff_80ff;

/// Takes a chunk off the front of `bytes`.
#[inline(always)]
pub fn chunk<'a>(bytes: &mut &'a [u8]) -> Option<Chunk<'a>> {
    let (mut reader, mut chunk) = (Reader { rest: bytes, last: 0 }, Chunk::default());
    reader.integer(2, I64);
    reader.field(3, STRUCT)?;
    reader.last = 0;
    reader.metadata(&mut chunk)?;
    reader.last = 3;
    if reader.end().is_none() {
        let offset_index = reader.integer(4, I64);
        reader.integer(5, I32);
        chunk.is_indexed = reader.integer(6, I64).or(offset_index).is_some();
        reader.integer(7, I32);
        reader.end()?;
    }
    *bytes = reader.rest;
    Some(chunk)
}

/// A method for one field leaves the reader where it was if another comes next. A field that it declines is then
/// found where the struct's end should be.
struct Reader<'a> {
    rest: &'a [u8],
    /// The id of the struct's last field.
    last: u8,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn metadata(&mut self, chunk: &mut Chunk<'a>) -> Option<()> {
        self.integer(1, I32)?;
        for _ in 0..self.list(2, I32)? {
            chunk.encodings |= Storage::bit(self.small()?);
        }
        for _ in 0..self.list(3, BINARY)? {
            let length = self.byte().filter(|length| *length < 0x80)?;
            self.take(length.into())?;
        }
        self.field(4, I32)?;
        chunk.codecs = Storage::bit(self.small()?);
        chunk.values = Some(self.integer(5, I64)?.count()?);
        self.integer(6, I64)?;
        chunk.bytes = self.integer(7, I64)?.count()?;
        chunk.data_page_offset = self.integer(9, I64)?.count()?;
        self.integer(11, I64);
        if self.field(12, STRUCT).is_some() {
            self.last = 0;
            chunk.statistics = self.statistics()?;
            self.last = 12;
        }
        for _ in 0..self.list(13, STRUCT).unwrap_or(0) {
            (self.word()? & PAGE_COUNT_MASK == PAGE_COUNT).then_some(())?;
            self.take(7)?;
        }
        if self.end().is_some() {
            return Some(());
        }
        self.integer(14, I64);
        self.integer(15, I32);
        if self.field(16, STRUCT).is_some() {
            self.last = 0;
            chunk.histogram = self.histogram()?;
        }
        self.end()
    }

    #[inline(always)]
    fn statistics(&mut self) -> Option<Statistics<'a>> {
        let (legacy_max, legacy_min) = (self.binary(1), self.binary(2));
        let nulls = self.integer(3, I64).and_then(Zigzag::count);
        self.integer(4, I64);
        let (max, min) = (self.binary(5), self.binary(6));
        let (is_max_exact, is_min_exact) = (self.boolean(7), self.boolean(8));
        self.end()?;
        Some(Statistics {
            nulls,
            bounds: [min, max],
            legacy_bounds: [legacy_min, legacy_max],
            exact: [is_min_exact, is_max_exact],
        })
    }

    /// Reads size statistics.
    #[inline(always)]
    fn histogram(&mut self) -> Option<&'a [u8]> {
        self.integer(1, I64);
        let repetition_levels = self.list(2, I64).unwrap_or(0);
        self.skip_integers(repetition_levels)?;
        let (start, levels) = (self.rest.get(1..)?, self.list(3, I64).unwrap_or(0));
        self.skip_integers(levels)?;
        self.end()?;
        Some(if is_telling(levels.into()) { start } else { &[] })
    }

    #[inline(always)]
    fn skip_integers(&mut self, count: u8) -> Option<()> {
        for _ in 0..count {
            while self.byte()? >= 0x80 {}
        }
        Some(())
    }

    #[inline(always)]
    fn header(&self, id: u8, kind: u8) -> u8 {
        id.wrapping_sub(self.last) << 4 | kind
    }

    /// Takes only the header.
    #[inline(always)]
    fn field(&mut self, id: u8, kind: u8) -> Option<()> {
        let [header, rest @ ..] = self.rest else { return None };
        (*header == self.header(id, kind)).then(|| (self.rest, self.last) = (rest, id))
    }

    #[inline(always)]
    fn end(&mut self) -> Option<()> {
        let [0, rest @ ..] = self.rest else { return None };
        self.rest = rest;
        Some(())
    }

    #[inline(always)]
    fn boolean(&mut self, id: u8) -> Option<bool> {
        if self.field(id, TRUE).is_some() { Some(true) } else { self.field(id, FALSE).map(|()| false) }
    }

    #[inline(always)]
    fn integer(&mut self, id: u8, kind: u8) -> Option<Zigzag> {
        let [header, bytes @ ..] = self.rest.first_chunk::<8>()?;
        if *header != self.header(id, kind) {
            return None;
        }
        // A processor guesses these branches and runs ahead, which beats working the length out from the word.
        let (mut zigzag, mut at) = (0, 0);
        while at < bytes.len() {
            zigzag |= u64::from(bytes[at] & 0x7f) << (7 * at);
            if bytes[at] < 0x80 {
                self.take(at + 2)?;
                self.last = id;
                return Some(Zigzag(zigzag));
            }
            at += 1;
        }
        None
    }

    #[inline(always)]
    fn binary(&mut self, id: u8) -> Option<&'a [u8]> {
        let [header, length @ ..0x80, rest @ ..] = self.rest else { return None };
        if *header != self.header(id, BINARY) {
            return None;
        }
        let (bytes, rest) = rest.split_at_checked((*length).into())?;
        (self.rest, self.last) = (rest, id);
        Some(bytes)
    }

    /// Takes only the headers, and returns the length.
    #[inline(always)]
    fn list(&mut self, id: u8, element: u8) -> Option<u8> {
        let [header, sized @ ..0xf0, rest @ ..] = self.rest else { return None };
        if *header != self.header(id, LIST) || sized & 0x0f != element {
            return None;
        }
        (self.rest, self.last) = (rest, id);
        Some(sized >> 4)
    }

    /// A number from 0 to 63.
    #[inline(always)]
    fn small(&mut self) -> Option<i64> {
        let zigzag = self.byte()?;
        (zigzag & 0x81 == 0).then_some((zigzag >> 1).into())
    }

    #[inline(always)]
    fn byte(&mut self) -> Option<u8> {
        let [byte, rest @ ..] = self.rest else { return None };
        self.rest = rest;
        Some(*byte)
    }

    #[inline(always)]
    fn word(&self) -> Option<u64> {
        self.rest.first_chunk().map(|bytes| u64::from_le_bytes(*bytes))
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> Option<()> {
        self.rest = self.rest.get(length..)?;
        Some(())
    }
}

/// An integer with its sign in the lowest bit.
#[derive(Clone, Copy)]
struct Zigzag(u64);

impl Zigzag {
    /// `None` if it is negative.
    #[inline(always)]
    fn count(self) -> Option<u64> {
        (self.0 & 1 == 0).then_some(self.0 >> 1)
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::Chunk;
    use crate::thrift::Cursor;

    fn is_of_a_common_writer(file: &[u8]) -> bool {
        let text = String::from_utf8_lossy(file);
        ["parquet-cpp-arrow", "parquet-mr", "DuckDB", "Polars"].iter().any(|writer| text.contains(writer))
    }

    /// The last bytes of real writers' files, where their chunks are.
    fn tails() -> Vec<(PathBuf, Vec<u8>)> {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/parquet");
        let inside =
            |folder: PathBuf| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        let tail = |path: PathBuf| {
            let file = std::fs::read(&path).ok().filter(|file| is_of_a_common_writer(file))?;
            Some((path, file[file.len().saturating_sub(20_000)..].to_vec()))
        };
        inside(fixtures).flat_map(inside).filter_map(tail).collect()
    }

    /// The length of the usual chunk that `bytes` start with, which must be what the other reader finds.
    fn agreed_length(bytes: &[u8]) -> Option<usize> {
        let (mut rest, mut cursor) = (bytes, Cursor::new(bytes));
        assert_eq!(super::chunk(&mut rest)?, Chunk::read(&mut cursor), "{bytes:02x?}");
        assert!(cursor.finish().is_ok() && cursor.rest().len() == rest.len(), "{bytes:02x?}");
        Some(bytes.len() - rest.len())
    }

    #[test]
    fn it_reads_as_the_general_reader_does_whatever_bit_is_wrong() {
        let (tails, mut unusual) = (tails(), Vec::new());
        for (path, tail) in &tails {
            let mut chunks = 0;
            for start in 0..tail.len() {
                let Some(length) = agreed_length(&tail[start..]) else { continue };
                let mut bytes = tail[start..tail.len().min(start + length + 16)].to_vec();
                for bit in 0..8 * length {
                    bytes[bit / 8] ^= 1 << (bit % 8);
                    agreed_length(&bytes);
                    bytes[bit / 8] ^= 1 << (bit % 8);
                }
                assert!((0..length).all(|cut| agreed_length(&bytes[..cut]).is_none()));
                chunks += 1;
            }
            unusual.extend((chunks == 0).then_some(path));
        }
        // Its chunks have geospatial statistics.
        unusual.retain(|path| !path.ends_with("refined/native.parquet"));
        assert!(tails.len() > 30 && unusual.is_empty(), "{unusual:?}");
    }
}
