//! The conversation with the host. The queue hands out requests in batches and takes answers and failures by id,
//! in any order. Any answer may lead to more requests.

use std::collections::VecDeque;
use std::ops::Range;

use parqcheck_tables::LOG_FOLDERS;
use rustc_hash::FxHashMap;

use super::log::{self, LogStage};
use super::request::{After, Part, Request, RequestId};
use super::{Given, Intake, ReadOptions, Side};
use crate::error::{Code, Error};

pub struct Queue {
    name: String,
    given: Given,
    options: ReadOptions,
    stage: Stage,
    /// Asked for, and not yet handed out.
    waiting: VecDeque<Request>,
    /// Each with its file's position in the last listing.
    pending: FxHashMap<RequestId, Request>,
    /// How many paths the listings before that one had.
    passed_over: usize,
    next_id: RequestId,
}

enum Stage {
    /// With the prefixes still to try, the next one last.
    Listing(Vec<&'static str>),
    Log(Box<LogStage>),
    Footers(Box<Footers>),
}

struct Footers {
    intake: Intake,
    /// How many of the wanted files were asked for, and how many are done with.
    begun: usize,
    done: usize,
}

impl Queue {
    pub fn new(name: String, given: Given, options: ReadOptions) -> Self {
        let is_log_only =
            options.log_only == Some(true) && options.plain_folder != Some(true) && given != Given::File;
        let logs = LOG_FOLDERS.into_iter().rev().filter(|_| is_log_only);
        let stage = Stage::Listing([""].into_iter().chain(logs).collect());
        let (waiting, pending, passed_over, next_id) = Default::default();
        let mut queue = Self { name, given, options, stage, waiting, pending, passed_over, next_id };
        queue.list_next();
        queue
    }

    /// Up to `most` requests, those for files that are open first. With none here and none pending, the side is read.
    pub fn requests(&mut self, most: usize) -> Vec<(RequestId, Request)> {
        let mut batch = Vec::new();
        while batch.len() < most
            && let Some(mut request) = self.waiting.pop_front().or_else(|| self.stage.next_file())
        {
            self.next_id = self.next_id.wrapping_add(1);
            self.pending.insert(self.next_id, request.clone());
            if let Request::Read { file, .. } = &mut request {
                *file += self.passed_over;
            }
            batch.push((self.next_id, request));
        }
        batch
    }

    pub fn listed(&mut self, id: RequestId, paths: Vec<String>) {
        let Some(Request::List { prefix }) = self.pending.remove(&id) else { return };
        if let Some(place) = log::place(&paths, self.given, &self.options) {
            self.stage = Stage::Log(Box::new(LogStage::new(place, paths, &self.options)));
            self.advance_log();
        } else if prefix.is_empty() {
            self.begin_footers(Intake::new(self.name.clone(), self.given, paths, self.options.clone()));
        } else {
            self.passed_over += paths.len();
            self.list_next();
        }
    }

    /// Takes the next piece of what was asked for. `size` is the whole file's.
    pub fn answer(&mut self, id: RequestId, size: u64, piece: &[u8]) -> After {
        let Some(Request::Read { file, part }) = self.pending.remove(&id) else { return After::FileIsDone };
        let rest = part.within(size).start + piece.len() as u64..part.within(size).end;
        let after = match &mut self.stage {
            Stage::Listing(_) => After::FileIsDone,
            Stage::Log(log) => {
                let is_last = rest.is_empty() || piece.is_empty();
                log.gather(file, piece, rest.end.saturating_sub(rest.start));
                let is_followed = is_last.then(|| log.deliver(file, Ok(size)));
                self.advance_log();
                is_followed.map_or(After::NextPiece, |is_followed| {
                    if is_followed { After::NextRequest } else { After::FileIsDone }
                })
            }
            Stage::Footers(footers) => match footers.supply(file, &part, size, piece) {
                None => After::FileIsDone,
                Some(_) if !rest.is_empty() => After::NextPiece,
                Some(range) => {
                    self.waiting.push_back(Request::Read { file, part: Part::Range(range) });
                    After::NextRequest
                }
            },
        };
        if after == After::NextPiece {
            self.pending.insert(id, Request::Read { file, part: Part::Range(rest) });
        }
        after
    }

    pub fn fail(&mut self, id: RequestId, error: Error) {
        match (self.pending.remove(&id), &mut self.stage) {
            (Some(Request::Read { file, .. }), Stage::Footers(footers)) => {
                footers.intake.fail(file, error);
                footers.done += 1;
            }
            (Some(Request::Read { file, .. }), Stage::Log(log)) => {
                log.deliver(file, Err(error));
                self.advance_log();
            }
            (Some(Request::List { prefix }), _) if prefix.is_empty() => self.fail_side(error),
            // A store may refuse a prefix under which it has nothing. The last listing shows whether that was all.
            (Some(Request::List { .. }), _) => self.list_next(),
            _ => {}
        }
    }

    /// How many files are done with, and how many are known to be wanted. A table's log is counted first, by itself.
    pub fn progress(&self) -> (usize, usize) {
        match &self.stage {
            Stage::Listing(_) => (0, 0),
            Stage::Log(log) => log.replay.progress(),
            Stage::Footers(footers) => (footers.done, footers.intake.wanted().len()),
        }
    }

    /// What was left unanswered is an error of the side.
    pub fn finish(mut self) -> Side {
        loop {
            let message = match self.stage {
                Stage::Footers(footers) => return footers.intake.finish(),
                Stage::Listing(_) => "The files were not listed. Check again.",
                Stage::Log(_) => "The table's log was not read. Check again.",
            };
            self.fail_side(Error::new(Code::Unreadable, message));
        }
    }

    fn list_next(&mut self) {
        if let Stage::Listing(prefixes) = &mut self.stage {
            self.waiting.extend(prefixes.pop().map(|prefix| Request::List { prefix: prefix.to_owned() }));
        }
    }

    fn advance_log(&mut self) {
        if let Stage::Log(log) = &mut self.stage
            && let Some((paths, audit)) = log.advance(&self.options)
        {
            let side = (self.name.clone(), self.given, self.options.clone());
            let intake = Intake::of_table(side, paths, audit, log.replay.bytes());
            self.begin_footers(intake);
        }
    }

    /// What was fetched ahead for the log is of no more use.
    fn begin_footers(&mut self, intake: Intake) {
        self.pending.clear();
        self.stage = Stage::Footers(Box::new(Footers { intake, begun: 0, done: 0 }));
    }

    fn fail_side(&mut self, error: Error) {
        let mut intake = Intake::new(self.name.clone(), self.given, Vec::new(), self.options.clone());
        intake.fail_whole(error);
        self.begin_footers(intake);
    }
}

impl Stage {
    /// Made only when asked for, as there may be a million.
    fn next_file(&mut self) -> Option<Request> {
        let (file, part) = match self {
            Self::Listing(_) => return None,
            Self::Log(log) => log.next_read()?,
            Self::Footers(footers) => {
                let file = *footers.intake.wanted().get(footers.begun)?;
                footers.begun += 1;
                (file, Part::Tail(footers.intake.tail_bytes(file)))
            }
        };
        Some(Request::Read { file, part })
    }
}

impl Footers {
    /// Returns the bytes that are wanted next.
    fn supply(&mut self, file: usize, part: &Part, size: u64, piece: &[u8]) -> Option<Range<u64>> {
        let wanted = match part {
            Part::Tail(_) => self.intake.open(file, size).and_then(|_| self.intake.supply(file, piece)),
            Part::Range(_) | Part::Whole => self.intake.supply(file, piece),
        };
        self.done += usize::from(wanted.is_none());
        wanted
    }
}

impl Side {
    /// Reads files that are already in memory, each given as its path and its bytes.
    pub fn from_memory(name: &str, given: Given, files: &[(&str, &[u8])], options: ReadOptions) -> Self {
        let (mut queue, mut listed) = (Queue::new(name.to_owned(), given, options), Vec::new());
        while let Some((id, request)) = queue.requests(1).pop() {
            match request {
                Request::List { prefix } => {
                    let found = || files.iter().filter(|(path, _)| path.starts_with(&prefix));
                    listed.extend(found().map(|(_, bytes)| *bytes));
                    queue.listed(id, found().map(|(path, _)| (*path).to_owned()).collect());
                }
                Request::Read { file, part } => {
                    let (bytes, size) = (listed[file], listed[file].len() as u64);
                    let [start, end] = [part.within(size).start, part.within(size).end]
                        .map(|at| usize::try_from(at).unwrap_or(0));
                    queue.answer(id, size, &bytes[start..end]);
                }
            }
        }
        queue.finish()
    }
}
