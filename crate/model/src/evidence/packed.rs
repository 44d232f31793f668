use super::{Bound, Bounds, Order, Tally};
use crate::varint;

/// A row of tallies in about a third of their size, since a table may have 100,000 partitions.
#[derive(Clone, Debug, Default)]
pub struct Packed(Box<[u8]>);

const ALL_COUNTED: u64 = 1;
const KNOWN: u64 = 2;
const EMPTY: u64 = 4;
const OWN_VALUES: u64 = 8;
const FLAG_BITS: u32 = 4;

// What is `inline` here is compiled with the walk of row groups, for speed.
impl Packed {
    #[inline]
    pub fn new(tallies: &[Tally]) -> Self {
        let mut packer = Packer { bytes: Vec::with_capacity(tallies.len() * 24), values: 0 };
        for tally in tallies {
            packer.push(tally);
        }
        packer.finish()
    }

    #[inline]
    pub fn tallies(&self) -> Vec<Tally<'_>> {
        self.unpacker().collect()
    }

    pub fn add(&mut self, other: Self, orders: &[Order]) {
        self.add_all(&[other], orders);
    }

    /// The sum's numbers are [trimmed](Order::trimmed), since it is kept for as long as its side.
    pub fn add_all(&mut self, others: &[Self], orders: &[Order]) {
        let mut totals = vec![Tally::EMPTY; orders.len()];
        // Its own come last, as trimmed numbers are slower to compare.
        for part in others.iter().chain([&*self]) {
            for ((total, tally), order) in totals.iter_mut().zip(part.unpacker()).zip(orders) {
                total.add(&tally, *order);
            }
        }
        for (total, order) in totals.iter_mut().zip(orders) {
            if let Bounds::Known(min, max) = &mut total.bounds {
                (min.bytes, max.bytes) = (order.trimmed(min.bytes), order.trimmed(max.bytes));
            }
        }
        *self = Self::new(&totals);
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn unpacker(&self) -> Unpacker<'_> {
        Unpacker { rest: &self.0, values: 0 }
    }
}

/// A tally is its nulls with its flags; its values, unless they are the last tally's; and any bounds.
struct Packer {
    bytes: Vec<u8>,
    values: u64,
}

impl Packer {
    #[inline]
    fn push(&mut self, tally: &Tally) {
        let state = match tally.bounds {
            Bounds::Known(..) => KNOWN,
            Bounds::Empty => EMPTY,
            Bounds::Unavailable => 0,
        };
        let has_own_values = std::mem::replace(&mut self.values, tally.values) != tally.values;
        let flags = state | flag(ALL_COUNTED, tally.all_counted) | flag(OWN_VALUES, has_own_values);
        varint::write(tally.nulls.min(u64::MAX >> FLAG_BITS) << FLAG_BITS | flags, &mut self.bytes);
        if has_own_values {
            varint::write(tally.values, &mut self.bytes);
        }
        if let Bounds::Known(min, max) = tally.bounds {
            let (min_form, max_form) = (min.form(), max.form());
            varint::write(min_form << 1 | u64::from(min_form != max_form), &mut self.bytes);
            if min_form != max_form {
                varint::write(max_form, &mut self.bytes);
            }
            self.append(min.bytes);
            self.append(max.bytes);
        }
    }

    /// In wasm, a copy of unknown length is a call out to the engine.
    #[inline]
    fn append(&mut self, bound: &[u8]) {
        if let Ok(number) = <&[u8; 8]>::try_from(bound) {
            return self.bytes.extend_from_slice(number);
        }
        let (words, rest) = bound.as_chunks::<4>();
        for word in words {
            self.bytes.extend_from_slice(word);
        }
        for byte in rest {
            self.bytes.push(*byte);
        }
    }

    /// A copy, as shrinking in place would leave a gap that nothing fills.
    #[inline]
    fn finish(self) -> Packed {
        Packed(self.bytes.as_slice().into())
    }
}

#[inline]
fn flag(bit: u64, is_set: bool) -> u64 {
    if is_set { bit } else { 0 }
}

struct Unpacker<'a> {
    rest: &'a [u8],
    values: u64,
}

impl<'a> Unpacker<'a> {
    #[inline]
    fn bound(&mut self, form: u64) -> Bound<'a> {
        let bytes = usize::try_from(form >> 1).ok().and_then(|count| self.rest.split_off(..count));
        Bound { bytes: bytes.unwrap_or_default(), exact: form & 1 == 1 }
    }
}

impl<'a> Iterator for Unpacker<'a> {
    type Item = Tally<'a>;

    #[inline]
    fn next(&mut self) -> Option<Tally<'a>> {
        self.rest.first()?;
        let head = varint::take(&mut self.rest);
        if head & OWN_VALUES != 0 {
            self.values = varint::take(&mut self.rest);
        }
        let bounds = match head & (KNOWN | EMPTY) {
            KNOWN => {
                let forms = varint::take(&mut self.rest);
                let max_form = if forms & 1 == 1 { varint::take(&mut self.rest) } else { forms >> 1 };
                Bounds::Known(self.bound(forms >> 1), self.bound(max_form))
            }
            EMPTY => Bounds::Empty,
            _ => Bounds::Unavailable,
        };
        Some(Tally {
            values: self.values,
            nulls: head >> FLAG_BITS,
            all_counted: head & ALL_COUNTED != 0,
            bounds,
        })
    }
}
