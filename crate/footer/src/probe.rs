//! Finds a file's footer in one read of its tail. The head is read only when there is no footer.

use std::ops::Range;

use parquet::file::metadata::FooterTail;

use parqcheck_model::error::{Code, Error, Result};
use parqcheck_model::limits;
use parqcheck_model::words::byte_size;

/// Holds the footer of most files, yet costs a huge file no more than a small one.
pub const TAIL_BYTES: u64 = 48 << 10;
/// The footer's length, then the magic.
const TRAILER_BYTES: usize = 8;
const MAGIC_BYTES: u64 = 4;

pub struct Probe {
    size: u64,
    wants_head: bool,
}

pub enum Step {
    Read(Probe),
    Footer(Footer),
    /// The file does not end as Parquet does. These are its first bytes.
    Head(Vec<u8>),
}

pub struct Footer {
    /// Where the footer starts in its file, and so where the data must end.
    pub offset: u64,
    /// The part before `end`; empty unless the footer is long.
    pub unread: Range<u64>,
    /// The part that the tail held.
    pub end: Vec<u8>,
}

impl Probe {
    pub fn new(size: u64) -> Result<Self> {
        if size == 0 {
            let message = "The file is empty (0 bytes). Its writer or its download probably failed: \
                           write or fetch it again, or delete it.";
            return Err(Error::new(Code::EmptyFile, message));
        }
        Ok(Self { size, wants_head: false })
    }

    /// The bytes to hand to [`Self::supply`].
    pub fn range(&self) -> Range<u64> {
        if self.wants_head { 0..TAIL_BYTES } else { self.size.saturating_sub(TAIL_BYTES)..self.size }
    }

    pub fn supply(self, bytes: impl AsRef<[u8]>) -> Result<Step> {
        let bytes = bytes.as_ref();
        if self.wants_head { Ok(Step::Head(bytes.into())) } else { self.read_tail(bytes) }
    }

    fn read_tail(self, tail: &[u8]) -> Result<Step> {
        let size = self.size;
        let trailer = tail.last_chunk().and_then(|trailer| FooterTail::try_new(trailer).ok());
        let room = size.checked_sub(TRAILER_BYTES as u64 + MAGIC_BYTES);
        let (Some(trailer), Some(room)) = (trailer, room) else {
            let whole = size <= TAIL_BYTES;
            return Ok(if whole {
                Step::Head(tail.into())
            } else {
                Step::Read(Self { size, wants_head: true })
            });
        };
        check_trailer(trailer, room)?;
        let length = trailer.metadata_length();
        let offset = MAGIC_BYTES + room - length as u64;
        let tail = &tail[..tail.len() - TRAILER_BYTES];
        let end = tail[tail.len().saturating_sub(length)..].to_vec();
        Ok(Step::Footer(Footer { offset, unread: offset..offset + (length - end.len()) as u64, end }))
    }
}

fn check_trailer(trailer: FooterTail, room: u64) -> Result<()> {
    let length = trailer.metadata_length() as u64;
    if trailer.is_encrypted_footer() {
        let message = "The footer is encrypted, so the schema cannot be read without the key. Check a decrypted \
                       copy, or have the file written with a plaintext footer.";
        Err(Error::new(Code::EncryptedFooter, message))
    } else if length > room {
        let message = format!(
            "The footer claims to be {}, more than the file holds. The file is damaged: write or fetch it again.",
            byte_size(length)
        );
        Err(Error::new(Code::CorruptFooter, message))
    } else if length > limits::FOOTER_BYTES {
        let message = format!(
            "The footer is {}, and the limit is {} MiB. Write the file with fewer row groups, or split it.",
            byte_size(length),
            limits::FOOTER_BYTES >> 20
        );
        Err(Error::new(Code::LimitExceeded, message))
    } else {
        Ok(())
    }
}
