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
    #[expect(clippy::inline_always, reason = "called twice for each column chunk")]
    #[inline(always)]
    pub fn accepts(self, bytes: &[u8]) -> bool {
        match self {
            Self::Bytes => true,
            Self::Int32 | Self::Uint32 => bytes.len() == 4,
            Self::Int64 | Self::Uint64 => bytes.len() == 8,
            Self::Float16 | Self::Float32 | Self::Float64 => {
                self.float(bytes).is_some_and(|value| !value.is_nan())
            }
            _ => self.integer(bytes).is_some(),
        }
    }

    pub fn compare(self, left: &[u8], right: &[u8]) -> Ordering {
        match (self, left.first_chunk(), right.first_chunk()) {
            (Self::Bytes, ..) => left.cmp(right),
            // The commonest, without the detour through 128 bits.
            (Self::Int64, Some(left), Some(right)) => {
                i64::from_le_bytes(*left).cmp(&i64::from_le_bytes(*right))
            }
            (Self::Float16 | Self::Float32 | Self::Float64, ..) => {
                self.float(left).partial_cmp(&self.float(right)).unwrap_or(Ordering::Equal)
            }
            _ => self.integer(left).cmp(&self.integer(right)),
        }
    }

    #[inline]
    pub fn integer(self, bytes: &[u8]) -> Option<i128> {
        Some(match self {
            Self::Bool => u8::from_le_bytes(bytes.try_into().ok()?).min(1).into(),
            Self::Int32 => i32::from_le_bytes(bytes.try_into().ok()?).into(),
            Self::Int64 => i64::from_le_bytes(bytes.try_into().ok()?).into(),
            Self::Uint32 => u32::from_le_bytes(bytes.try_into().ok()?).into(),
            Self::Uint64 => u64::from_le_bytes(bytes.try_into().ok()?).into(),
            Self::BigEndian => big_endian(bytes)?,
            _ => return None,
        })
    }

    /// Zero has no sign here: writers widen a zero bound to -0 or +0 as they please.
    #[inline]
    pub fn float(self, bytes: &[u8]) -> Option<f64> {
        let value = match self {
            Self::Float16 => half::f16::from_le_bytes(bytes.try_into().ok()?).to_f64(),
            Self::Float32 => f32::from_le_bytes(bytes.try_into().ok()?).into(),
            Self::Float64 => f64::from_le_bytes(bytes.try_into().ok()?),
            _ => return None,
        };
        Some(value + 0.0)
    }
}

/// `None` beyond 128 bits, which is 38 digits.
fn big_endian(bytes: &[u8]) -> Option<i128> {
    let (first, rest) = bytes.split_first()?;
    let shift_in =
        |value: i128, byte: &u8| (value << 8 >> 8 == value).then_some(value << 8 | i128::from(*byte));
    rest.iter().try_fold(first.cast_signed().into(), shift_in)
}
