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

impl Packed {
    pub fn new(tallies: &[Tally]) -> Self {
        let mut packer = Packer { bytes: Vec::with_capacity(tallies.len() * 24), values: 0 };
        for tally in tallies {
            packer.push(tally);
        }
        packer.finish()
    }

    pub fn tallies(&self) -> Vec<Tally<'_>> {
        Unpacker { rest: &self.0, values: 0 }.collect()
    }

    pub fn add(&mut self, other: Self, orders: &[Order]) {
        if self.0.is_empty() {
            *self = other;
            return;
        }
        let mut packer = Packer { bytes: Vec::with_capacity(self.0.len() + other.0.len()), values: 0 };
        let [earlier, later] = [&self.0, &other.0].map(|rest| Unpacker { rest, values: 0 });
        for ((mut total, earlier), order) in later.zip(earlier).zip(orders) {
            total.add(&earlier, *order);
            packer.push(&total);
        }
        *self = packer.finish();
    }
}

/// A tally is its nulls with its flags; its values, unless they are the last tally's; and any bounds.
struct Packer {
    bytes: Vec<u8>,
    values: u64,
}

impl Packer {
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
    fn append(&mut self, bound: &[u8]) {
        match bound.len() {
            4 => self.bytes.extend_from_slice(&bound[..4]),
            8 => self.bytes.extend_from_slice(&bound[..8]),
            _ => self.bytes.extend_from_slice(bound),
        }
    }

    /// A copy, as shrinking in place would leave a gap that nothing fills.
    fn finish(self) -> Packed {
        Packed(self.bytes.as_slice().into())
    }
}

fn flag(bit: u64, is_set: bool) -> u64 {
    if is_set { bit } else { 0 }
}

struct Unpacker<'a> {
    rest: &'a [u8],
    values: u64,
}

impl<'a> Unpacker<'a> {
    fn bound(&mut self, form: u64) -> Bound<'a> {
        let bytes = usize::try_from(form >> 1).ok().and_then(|count| self.rest.split_off(..count));
        Bound { bytes: bytes.unwrap_or_default(), exact: form & 1 == 1 }
    }
}

impl<'a> Iterator for Unpacker<'a> {
    type Item = Tally<'a>;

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
