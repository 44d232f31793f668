//! The files of a log, as its reader sees them. The reader is an `async fn` that waits here for bytes, and the host
//! drives it by supplying them.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;
use std::task::Poll;

use crate::limits::{self, LOG_BYTES, PIECE_BYTES};
use parqcheck_model::error::{Code, Error, Result};

/// Holds all of most files.
const TAIL_BYTES: u64 = 256 << 10;
/// How much of a long file is asked for at once.
const CHUNK_BYTES: u64 = 2 << 20;
const FILES_AHEAD: usize = 12;

/// A file has one read under way at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read {
    /// A position in the listing.
    pub file: usize,
    pub part: Part,
    /// Whether another read of the file is sure to follow.
    pub is_followed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Tail(u64),
    Range(Range<u64>),
}

/// A file of the log: its position in the listing, and its path from the table's root.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub index: usize,
    pub path: &'a str,
}

pub struct File {
    index: usize,
    pub size: u64,
    tail: Vec<u8>,
}

type Answer = Result<(u64, Vec<u8>)>;

#[derive(Default)]
pub struct Store {
    asked: RefCell<VecDeque<Read>>,
    arrived: RefCell<HashMap<usize, Answer>>,
    upcoming: RefCell<VecDeque<usize>>,
    /// Asked for, and not yet opened.
    ahead: RefCell<HashSet<usize>>,
    spent: Cell<u64>,
    bytes_read: Cell<u64>,
    bytes_opened: Cell<u64>,
    opened: Cell<usize>,
}

impl Store {
    pub fn next_read(&self) -> Option<Read> {
        self.asked.borrow_mut().pop_front()
    }

    pub fn supply(&self, file: usize, answer: Answer) {
        self.arrived.borrow_mut().insert(file, answer);
    }

    /// The files that were opened, and all that are known to be wanted.
    pub fn progress(&self) -> (usize, usize) {
        (self.opened.get(), self.opened.get() + self.ahead.borrow().len() + self.upcoming.borrow().len())
    }

    /// The bytes that were read, and the size of their files.
    pub fn bytes(&self) -> (u64, u64) {
        (self.bytes_read.get(), self.bytes_opened.get())
    }

    /// Announces the files that will be opened next, in order, so that they can be fetched ahead.
    pub fn expect<'a>(&self, entries: impl DoubleEndedIterator<Item = Entry<'a>>) {
        let mut upcoming = self.upcoming.borrow_mut();
        entries.rev().for_each(|entry| upcoming.push_front(entry.index));
    }

    /// Accounts for bytes that were read or unpacked.
    pub fn spend(&self, bytes: usize) -> Result<()> {
        self.spent.set(self.spent.get() + bytes as u64);
        if self.spent.get() > LOG_BYTES { Err(limits::log_too_long()) } else { Ok(()) }
    }

    pub async fn open(&self, Entry { index, .. }: Entry<'_>) -> Result<File> {
        self.ask_for_tails(index);
        let answer = self.arrival(index).await;
        self.ahead.borrow_mut().remove(&index);
        let (size, tail) = answer?;
        self.opened.set(self.opened.get() + 1);
        self.bytes_opened.set(self.bytes_opened.get().saturating_add(size));
        if tail.len() as u64 == size.min(TAIL_BYTES) {
            Ok(File { index, size, tail })
        } else {
            Err(changed())
        }
    }

    pub async fn whole(&self, entry: Entry<'_>) -> Result<Vec<u8>> {
        let file = self.open(entry).await?;
        self.read(&file, 0..file.size).await
    }

    /// `range` lies within the file.
    pub async fn read(&self, file: &File, range: Range<u64>) -> Result<Vec<u8>> {
        self.fetch(file, range, false).await
    }

    /// The next bytes of a file that is read from start to end.
    pub async fn chunk(&self, file: &File, start: u64) -> Result<Vec<u8>> {
        let end = file.size.min(start + CHUNK_BYTES);
        self.fetch(file, start..end, end < file.tail_start()).await
    }

    async fn fetch(&self, file: &File, range: Range<u64>, is_followed: bool) -> Result<Vec<u8>> {
        if range.end - range.start > PIECE_BYTES as u64 {
            return Err(limits::piece_too_long());
        }
        let (unread, mut bytes) = (range.start..range.end.min(file.tail_start()), Vec::new());
        if !unread.is_empty() {
            let part = Part::Range(unread.clone());
            self.asked.borrow_mut().push_back(Read { file: file.index, part, is_followed });
            let size;
            (size, bytes) = self.arrival(file.index).await?;
            if (size, bytes.len() as u64) != (file.size, unread.end - unread.start) {
                return Err(changed());
            }
        }
        let in_tail = |at: u64| usize::try_from(at.saturating_sub(file.tail_start())).unwrap_or(usize::MAX);
        bytes.extend_from_slice(file.tail.get(in_tail(range.start)..in_tail(range.end)).ok_or_else(changed)?);
        Ok(bytes)
    }

    fn ask_for_tails(&self, first: usize) {
        let (mut ahead, mut upcoming) = (self.ahead.borrow_mut(), self.upcoming.borrow_mut());
        if upcoming.front() == Some(&first) {
            upcoming.pop_front();
        }
        let room = FILES_AHEAD.saturating_sub(ahead.len()).min(upcoming.len());
        for file in [first].into_iter().chain(upcoming.drain(..room)) {
            if ahead.insert(file) {
                self.asked.borrow_mut().push_back(Read {
                    file,
                    part: Part::Tail(TAIL_BYTES),
                    is_followed: false,
                });
            }
        }
    }

    async fn arrival(&self, file: usize) -> Answer {
        let take = || self.arrived.borrow_mut().remove(&file);
        let (size, bytes) = std::future::poll_fn(|_| take().map_or(Poll::Pending, Poll::Ready)).await?;
        self.bytes_read.set(self.bytes_read.get() + bytes.len() as u64);
        self.spend(bytes.len()).map(|()| (size, bytes))
    }
}

impl File {
    fn tail_start(&self) -> u64 {
        self.size - self.tail.len() as u64
    }
}

fn changed() -> Error {
    Error::new(Code::Unreadable, "The file changed size while it was being read. Check it again.")
}
