//! Gives the bytes of each file to the reader for it, and says which bytes that wants next.

use std::ops::Range;

use super::intake::{Intake, OpenFile, Reader};
use super::{Content, Given, ReadOptions, Skipped};
use crate::dataset::listing;
use crate::error::{Code, Error, Result};
use crate::read::declared::{Choices, TextReader};
use crate::read::parquet::FooterReader;
use crate::read::probe::{Footer, Probe, Step};
use crate::read::sniff;

const TEXT_CHUNK_BYTES: u64 = 1 << 20;

impl Intake {
    /// Returns the bytes to supply, or `None` once the file is done with.
    pub fn open(&mut self, index: usize, size: u64) -> Option<Range<u64>> {
        let path = std::mem::take(self.paths.get_mut(index)?);
        if let Some((duty, audit)) = self.size_duty(index).zip(self.audit.as_mut()) {
            audit.add_size(duty, path, size);
            return None;
        }
        self.side.bytes = self.side.bytes.saturating_add(size);
        let reader = match Probe::new(size) {
            Err(error) if self.tolerates(&path) => Ok(self.set_aside(&path, error)),
            probe => probe.map(|probe| Some(Reader::Probe(probe))),
        };
        self.proceed(index, path, size, reader)
    }

    /// Takes the bytes that were asked for, and returns the next ones to supply. After a file's first read they
    /// may come in pieces, and an empty piece says that the rest is missing.
    pub fn supply(&mut self, index: usize, bytes: impl AsRef<[u8]>) -> Option<Range<u64>> {
        let bytes = bytes.as_ref();
        let OpenFile { path, size, reader } = self.open.remove(&index)?;
        let (range, length) = (reader.range(), bytes.len() as u64);
        let wanted = range.end - range.start;
        let least = if matches!(reader, Reader::Probe(_)) { wanted } else { 1 };
        self.side.bytes_read += length;
        let next = match reader {
            _ if !(least..=wanted).contains(&length) => Err(Error::new(
                Code::Unreadable,
                "The file changed size while it was being read. Check it again.",
            )),
            Reader::Text(reader, _) => self.read_text(reader, bytes, range.start + length, size),
            Reader::Footer(mut reader, mut footer) => {
                footer.unread.start += length;
                let to_come = usize::try_from(wanted - length).unwrap_or(0) + footer.end.len();
                reader.push(bytes, to_come, &mut self.schemas);
                self.read_footer(reader, footer, &path, size)
            }
            Reader::Probe(probe) => probe.supply(bytes).and_then(|step| match step {
                Step::Read(probe) => Ok(Some(Reader::Probe(probe))),
                Step::Footer(footer) => {
                    let scanners = match &self.audit {
                        Some(audit) => self.side.scans.scanners_in_table(audit, &path),
                        None => self.side.scans.scanners(|| self.collector.partition(&path)),
                    };
                    self.read_footer(Box::new(FooterReader::scanning(scanners)), footer, &path, size)
                }
                Step::Head(head) => self.read_head(&path, &head, size),
            }),
        };
        self.proceed(index, path, size, next)
    }

    fn proceed(
        &mut self,
        index: usize,
        path: String,
        size: u64,
        next: Result<Option<Reader>>,
    ) -> Option<Range<u64>> {
        let reader = next.map_err(|error| self.side.errors.push(error.in_file(&path))).ok()??;
        let range = reader.range();
        self.open.insert(index, OpenFile { path, size, reader });
        Some(range)
    }

    fn read_footer(
        &mut self,
        reader: Box<FooterReader>,
        footer: Footer,
        path: &str,
        size: u64,
    ) -> Result<Option<Reader>> {
        if !footer.unread.is_empty() {
            return Ok(Some(Reader::Footer(reader, footer)));
        }
        let (metadata, scans) = reader.finish_scanning(&footer.end, footer.offset, &mut self.schemas)?;
        self.side.scans.add(scans);
        let stored = &self.schemas.stored;
        match &mut self.audit {
            Some(audit) => audit.add_file(&mut self.collector, path, size, metadata, stored),
            None => self.collector.add_file(path, size, metadata, stored),
        }
        Ok(None)
    }

    fn read_head(&mut self, path: &str, head: &[u8], size: u64) -> Result<Option<Reader>> {
        if let Some(error) = sniff::broken_parquet(head) {
            Err(error)
        } else if self.tolerates(path) {
            Ok(self.set_aside(path, sniff::unrecognized(head)))
        } else if self.side.given != Given::File
            || listing::is_named_parquet(path)
            || !sniff::may_be_text(head)
        {
            Err(sniff::unrecognized(head))
        } else {
            let ReadOptions { schema_format: format, dialect, table, .. } = self.options.clone();
            let reader = TextReader::new(listing::file_name(path), Choices { format, dialect, table });
            self.read_text(Box::new(reader), head, head.len() as u64, size)
        }
    }

    fn read_text(
        &mut self,
        mut reader: Box<TextReader>,
        chunk: &[u8],
        end: u64,
        size: u64,
    ) -> Result<Option<Reader>> {
        if self.options.every_table == Some(true) && self.text.len() <= crate::limits::TEXT_BYTES {
            self.text.extend_from_slice(chunk);
        }
        let Some(declared) = reader.push(chunk, end == size)? else {
            return Ok(Some(Reader::Text(reader, end..size.min(end + TEXT_CHUNK_BYTES))));
        };
        self.side.content = Content::Declared(Box::new(declared));
        Ok(None)
    }

    /// Among other files, one that does not claim to be Parquet need not be.
    fn tolerates(&self, path: &str) -> bool {
        let may_be_other = match self.side.given {
            Given::File => false,
            Given::Listed => listing::is_bookkeeping(path),
            Given::Files | Given::Folder | Given::FilteredFolder => true,
        };
        may_be_other && self.audit.is_none() && !listing::is_named_parquet(path)
    }

    fn set_aside(&mut self, path: &str, error: Error) -> Option<Reader> {
        self.collector.add_directory(&format!("{}/", listing::directory(path)));
        if listing::is_bookkeeping(path) {
            self.side.skipped.push(Skipped { file: path.to_owned(), reason: "a job's marker" });
        } else {
            self.strays.push(error.in_file(path));
        }
        None
    }
}

impl Reader {
    fn range(&self) -> Range<u64> {
        match self {
            Self::Probe(probe) => probe.range(),
            Self::Footer(_, Footer { unread: range, .. }) | Self::Text(_, range) => range.clone(),
        }
    }
}
