//! A cursor over Thrift's compact protocol that allocates nothing.
//!
//! The first fault puts the cursor beyond the end, after which every read yields zero and so every loop ends. Callers
//! check once, with [`Cursor::finish`], which keeps error handling out of the row-group walk.

use parqcheck_model::error::{Code, Error, Result};
use parqcheck_model::limits;

pub const TRUE: u8 = 1;
pub const FALSE: u8 = 2;
pub const BYTE: u8 = 3;
const I16: u8 = 4;
pub const I32: u8 = 5;
pub const I64: u8 = 6;
pub const DOUBLE: u8 = 7;
pub const BINARY: u8 = 8;
pub const LIST: u8 = 9;
pub const SET: u8 = 10;
pub const MAP: u8 = 11;
pub const STRUCT: u8 = 12;
pub const UUID: u8 = 13;

/// Parquet's own structures nest fewer than ten deep.
const SKIP_DEPTH: u8 = 32;

/// Each fault is a position beyond any end, so that a cursor is a slice and one number.
const MALFORMED: usize = usize::MAX - 2;
const TOO_LONG: usize = usize::MAX - 1;
const TOO_DEEP: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

pub fn corrupt(cause: &str) -> Error {
    Error::new(Code::CorruptFooter, format!("The footer is damaged: {cause}. Write or fetch the file again."))
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }

    /// What was read since [`Self::rest`] returned `earlier`.
    pub fn since(&self, earlier: &'a [u8]) -> &'a [u8] {
        &earlier[..earlier.len() - self.rest().len()]
    }

    /// Moves to where a copy has got to.
    pub fn catch_up(&mut self, copy: &Cursor) {
        self.at = copy.at;
    }

    pub fn finish(&self) -> Result<()> {
        let beyond_limits = |what| {
            let message =
                format!("The footer {what}. It is almost surely damaged: write or fetch the file again.");
            Err(Error::new(Code::LimitExceeded, message))
        };
        match self.at {
            MALFORMED => Err(corrupt("its structure breaks off")),
            TOO_LONG => beyond_limits("declares more elements than the largest footer can hold"),
            TOO_DEEP => beyond_limits("nests deeper than the format allows"),
            _ => Ok(()),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.at >= MALFORMED
    }

    fn fail(&mut self, fault: usize) {
        if !self.has_failed() {
            self.at = fault;
        }
    }

    fn byte(&mut self) -> u8 {
        if self.at < self.bytes.len() {
            self.at += 1;
            return self.bytes[self.at - 1];
        }
        self.fail(MALFORMED);
        0
    }

    fn left(&self) -> u64 {
        self.bytes.len().saturating_sub(self.at) as u64
    }

    #[expect(clippy::cast_possible_truncation, reason = "the length is within the buffer's")]
    pub fn take(&mut self, length: u64) -> &'a [u8] {
        if length > self.left() || self.at > self.bytes.len() {
            self.fail(MALFORMED);
            return &[];
        }
        let start = self.at;
        self.at += length as usize;
        &self.bytes[start..self.at]
    }

    pub fn varint(&mut self) -> u64 {
        let first = self.byte();
        if first < 0x80 {
            return first.into();
        }
        let (mut value, mut shift) = (u64::from(first & 0x7f), 7_u32);
        loop {
            let byte = self.byte();
            // Bits beyond the 64th wrap. That makes a wrong number of a damaged one, which any varint may be.
            value |= u64::from(byte & 0x7f).wrapping_shl(shift);
            if byte < 0x80 {
                return value;
            }
            shift = shift.wrapping_add(7);
        }
    }

    pub fn integer(&mut self) -> i64 {
        let zigzag = self.varint();
        (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed()
    }

    /// An integer; `None` if it is negative.
    pub fn count(&mut self) -> Option<u64> {
        self.integer().try_into().ok()
    }

    pub fn binary(&mut self) -> &'a [u8] {
        let length = self.varint();
        self.take(length)
    }

    /// The next field's id and type, or `None` at the struct's end. `id` starts at zero in each struct.
    pub fn field(&mut self, id: &mut i64) -> Option<(i64, u8)> {
        let header = self.byte();
        let (delta, kind) = (header >> 4, header & 0x0f);
        if kind == 0 {
            return None;
        }
        *id = if delta == 0 { self.integer() } else { id.wrapping_add(delta.into()) };
        Some((*id, kind))
    }

    /// A list's declared length and the type of its elements.
    pub fn list_header(&mut self) -> (u64, u8) {
        let header = self.byte();
        (if header >> 4 == 0x0f { self.varint() } else { (header >> 4).into() }, header & 0x0f)
    }

    /// The length of a list of structs.
    pub fn structs(&mut self) -> u64 {
        let (length, kind) = self.list_header();
        let length = self.plausible(length);
        // fastparquet writes an empty list without an element type.
        if kind != STRUCT && length > 0 {
            self.fail(MALFORMED);
            return 0;
        }
        length
    }

    /// Each element takes a byte at least, so a length is never trusted beyond the bytes that are left.
    pub fn plausible(&mut self, length: u64) -> u64 {
        if length <= self.left() {
            return length;
        }
        self.fail(if length > limits::FOOTER_BYTES { TOO_LONG } else { MALFORMED });
        0
    }

    pub fn skip(&mut self, kind: u8) {
        self.skip_within(kind, SKIP_DEPTH);
    }

    /// `depth` is how many levels the value may have.
    fn skip_within(&mut self, kind: u8, depth: u8) {
        let Some(depth) = depth.checked_sub(1) else { return self.fail(TOO_DEEP) };
        match kind {
            TRUE | FALSE => {}
            BYTE => _ = self.byte(),
            I16..=I64 => while self.byte() >= 0x80 {},
            DOUBLE => _ = self.take(8),
            UUID => _ = self.take(16),
            BINARY => _ = self.binary(),
            LIST | SET => {
                let (length, element) = self.list_header();
                for _ in 0..self.plausible(length) {
                    self.skip_within(as_element(element), depth);
                }
            }
            MAP => {
                let length = self.varint();
                let kinds = if length == 0 { 0 } else { self.byte() };
                for _ in 0..self.plausible(length) {
                    self.skip_within(as_element(kinds >> 4), depth);
                    self.skip_within(as_element(kinds & 0x0f), depth);
                }
            }
            STRUCT => {
                while let Some((_, kind)) = self.field(&mut 0) {
                    self.skip_within(kind, depth);
                }
            }
            _ => self.fail(MALFORMED),
        }
    }
}

/// A boolean lives in a field's header, but takes a byte of its own in a collection.
fn as_element(kind: u8) -> u8 {
    if matches!(kind, TRUE | FALSE) { BYTE } else { kind }
}
