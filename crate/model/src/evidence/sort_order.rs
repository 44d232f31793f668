#![expect(clippy::inline_always, reason = "called for each column chunk, in a crate optimized for size")]

use std::cmp::Ordering;

/// How a column's bounds are encoded, and so how they sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Bool,
    Int32,
    Int64,
    Uint32,
    Uint64,
    Float16,
    Float32,
    Float64,
    /// Unsigned, byte by byte.
    Bytes,
    /// A two's-complement number of any length, as decimals are stored.
    BigEndian,
    Undefined,
}

impl Order {
    pub fn is_signed_number(self) -> bool {
        matches!(self, Self::Bool | Self::Int32 | Self::Int64 | Self::Float32 | Self::Float64)
    }

    /// Whether the bytes are a usable bound: of the right length, and not NaN.
    #[inline(always)]
    pub fn accepts(self, bytes: &[u8]) -> bool {
        match self {
            Self::Bytes => true,
            Self::Int32 | Self::Uint32 => bytes.len() == 4,
            Self::Int64 | Self::Uint64 => bytes.len() == 8,
            Self::Float64 => matches!(bytes.try_into(), Ok(bytes) if !f64::from_le_bytes(bytes).is_nan()),
            Self::Float32 => matches!(bytes.try_into(), Ok(bytes) if !f32::from_le_bytes(bytes).is_nan()),
            Self::Float16 => self.float(bytes).is_some_and(|value| !value.is_nan()),
            _ => self.integer(bytes).is_some(),
        }
    }

    /// A bound without the zero bytes that most numbers have: an integer's highest, or a float's lowest. It compares
    /// and decodes as before.
    pub fn trimmed(self, mut bytes: &[u8]) -> &[u8] {
        match self {
            Self::Int32 | Self::Int64 | Self::Uint32 | Self::Uint64 => {
                while let [rest @ .., 0] = bytes {
                    bytes = rest;
                }
            }
            Self::Float32 | Self::Float64 => {
                while let [0, rest @ ..] = bytes {
                    bytes = rest;
                }
            }
            Self::Bool | Self::Float16 | Self::Bytes | Self::BigEndian | Self::Undefined => {}
        }
        bytes
    }

    #[inline(always)]
    pub fn compare(self, left: &[u8], right: &[u8]) -> Ordering {
        // The commonest orders, without a call or the detour through 128 bits.
        if let (Some(left), Some(right)) = (left.first_chunk(), right.first_chunk()) {
            if self == Self::Int64 {
                return i64::from_le_bytes(*left).cmp(&i64::from_le_bytes(*right));
            } else if self == Self::Float64 {
                return f64::from_le_bytes(*left)
                    .partial_cmp(&f64::from_le_bytes(*right))
                    .unwrap_or(Ordering::Equal);
            }
        }
        match (self, left.first_chunk(), right.first_chunk()) {
            (Self::Bytes, ..) => left.iter().cmp(right),
            (Self::Int32, Some(left), Some(right)) => {
                i32::from_le_bytes(*left).cmp(&i32::from_le_bytes(*right))
            }
            _ => self.compare_numbers(left, right),
        }
    }

    #[inline(never)]
    fn compare_numbers(self, left: &[u8], right: &[u8]) -> Ordering {
        match self {
            Self::Float16 | Self::Float32 | Self::Float64 => {
                self.float(left).partial_cmp(&self.float(right)).unwrap_or(Ordering::Equal)
            }
            _ => self.integer(left).cmp(&self.integer(right)),
        }
    }

    #[inline]
    pub fn integer(self, bytes: &[u8]) -> Option<i128> {
        Some(match self {
            Self::Bool => u8::from_le_bytes(bytes.try_into().ok()?).min(1).into(),
            Self::Int32 => i32::from_le_bytes(with_high_zeros(bytes)?).into(),
            Self::Int64 => i64::from_le_bytes(with_high_zeros(bytes)?).into(),
            Self::Uint32 => u32::from_le_bytes(with_high_zeros(bytes)?).into(),
            Self::Uint64 => u64::from_le_bytes(with_high_zeros(bytes)?).into(),
            Self::BigEndian => big_endian(bytes)?,
            _ => return None,
        })
    }

    /// Zero has no sign here: writers widen a zero bound to -0 or +0 as they please.
    #[inline]
    pub fn float(self, bytes: &[u8]) -> Option<f64> {
        let value = match self {
            Self::Float16 => half::f16::from_le_bytes(bytes.try_into().ok()?).to_f64(),
            Self::Float32 => f32::from_le_bytes(with_low_zeros(bytes)?).into(),
            Self::Float64 => f64::from_le_bytes(with_low_zeros(bytes)?),
            _ => return None,
        };
        Some(value + 0.0)
    }
}

fn with_high_zeros<const WIDTH: usize>(bytes: &[u8]) -> Option<[u8; WIDTH]> {
    (bytes.len() <= WIDTH).then(|| std::array::from_fn(|at| *bytes.get(at).unwrap_or(&0)))
}

fn with_low_zeros<const WIDTH: usize>(bytes: &[u8]) -> Option<[u8; WIDTH]> {
    let zeros = WIDTH.checked_sub(bytes.len())?;
    Some(std::array::from_fn(|at| at.checked_sub(zeros).map_or(0, |at| bytes[at])))
}

/// `None` beyond 128 bits, which is 38 digits.
fn big_endian(bytes: &[u8]) -> Option<i128> {
    let (first, rest) = bytes.split_first()?;
    let shift_in =
        |value: i128, byte: &u8| (value << 8 >> 8 == value).then_some(value << 8 | i128::from(*byte));
    rest.iter().try_fold(first.cast_signed().into(), shift_in)
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn trimmed_numbers_decode_and_compare_as_whole_ones() {
        let integers =
            [0, 1, -1, 128, 255, 256, -256, 1 << 24, 1 << 31, 1 << 32, 1 << 56, i64::MIN, i64::MAX];
        let floats = [0.0, -0.0, 1.0, -2.5, 0.1, f64::MIN_POSITIVE, 5e-324, f64::INFINITY];
        let words: Vec<[u8; 8]> =
            integers.map(i64::to_le_bytes).into_iter().chain(floats.map(f64::to_le_bytes)).collect();
        let narrow = [Order::Int32, Order::Uint32, Order::Float32].map(|order| (order, 4));
        let wide = [Order::Int64, Order::Uint64, Order::Float64, Order::Bytes, Order::BigEndian];
        for (order, width) in narrow.into_iter().chain(wide.map(|order| (order, 8))) {
            let bounds =
                || words.iter().flat_map(|word| word.chunks(width)).filter(|bytes| order.accepts(bytes));
            for whole in bounds() {
                let trimmed = order.trimmed(whole);
                assert_eq!(
                    (order.integer(trimmed), order.float(trimmed)),
                    (order.integer(whole), order.float(whole))
                );
                for other in bounds() {
                    let found = [other, order.trimmed(other)].map(|other| order.compare(trimmed, other));
                    assert_eq!(found, [order.compare(whole, other); 2], "{order:?} {whole:?} {other:?}");
                }
            }
        }
        assert_eq!(Order::Int64.trimmed(&300_i64.to_le_bytes()), [44, 1]);
    }

    #[test]
    fn a_writer_may_not_trim_a_bound() {
        for order in
            [Order::Int32, Order::Int64, Order::Uint32, Order::Uint64, Order::Float32, Order::Float64]
        {
            assert!(!order.accepts(&[1, 1]), "{order:?}");
        }
    }
}
