//! Takes footers as they arrive, in any order, and keeps only what the report needs of each.

use std::collections::HashMap;

use super::partition::{Partition, Scheme, contradicts};
use super::{DataFile, listing, stored_key};
use crate::evidence::{ColumnEvidence, Levels, Packed};
use crate::schema::numbered;
use crate::stored::{FileMetadata, StoredSchema};

/// Files without keys each get their own place on the timeline, up to this many.
pub(crate) const FILES_SHOWN_APART: usize = 1000;

/// How many bytes of tallies may wait to be summed.
const WAITING_BYTES: usize = 64 << 10;

/// The statistics of all files in one partition that share one stored schema.
#[derive(Clone, Debug)]
pub struct Cell {
    pub schema: usize,
    pub rows: u64,
    pub tallies: Packed,
    pub levels: Levels,
}

#[derive(Default)]
pub struct Collector {
    /// `None` for a file given alone, whose path says nothing of it.
    scheme: Option<Scheme>,
    files_apart: bool,
    by_name: HashMap<Box<str>, usize>,
    files: Vec<DataFile>,
    partitions: Vec<(Partition, Vec<Cell>)>,
    /// The partition of each file that could not be read.
    unread: Vec<usize>,
    writers: Vec<String>,
    by_writer: HashMap<Box<[u8]>, usize>,
    waiting: Waiting,
}

/// The tallies of the latest files, all of one cell. Summing them together spares packing the cell for each.
#[derive(Default)]
struct Waiting {
    partition: usize,
    schema: usize,
    tallies: Vec<Packed>,
    bytes: usize,
}

/// What a [`Collector`] was given.
pub(super) struct Collected {
    pub files: Vec<DataFile>,
    pub partitions: Vec<(Partition, Vec<Cell>)>,
    pub unread: Vec<usize>,
    pub writers: Vec<String>,
}

impl Collector {
    pub fn new(scheme: Option<Scheme>, listed: usize) -> Self {
        Self { scheme, files_apart: listed <= FILES_SHOWN_APART, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Notes a directory, so that a partition with no file in it is known.
    pub fn add_directory(&mut self, path: &str) {
        let partition = self.partition(path);
        if !partition.values.is_empty() {
            self.intern(partition);
        }
    }

    /// Notes a file that could not be read, so that its partition is not taken for empty.
    pub fn add_unread(&mut self, path: &str) {
        self.add_unread_in(self.partition(path));
    }

    pub fn add_unread_in(&mut self, partition: Partition) {
        if !partition.values.is_empty() {
            let partition = self.intern(partition);
            self.unread.push(partition);
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.path)
    }

    /// `stored` are the side's schemas so far.
    pub fn add_file(&mut self, path: &str, size: u64, metadata: FileMetadata, stored: &[StoredSchema]) {
        let partition = self.place(path);
        let contradicted =
            contradicted_keys(&self.partitions[partition].0, &metadata, &stored[metadata.schema]);
        self.add(path, size, metadata, stored, partition).contradicted = contradicted;
    }

    /// The position of the partition that a file's path names.
    fn place(&mut self, path: &str) -> usize {
        let is_by_directory = self.scheme.as_ref().is_some_and(|scheme| scheme.file_names.is_empty());
        let sibling = self.files.last().filter(|last| {
            is_by_directory
                && listing::directory(&last.path) == listing::directory(path)
                && !self.partitions[last.partition].0.values.is_empty()
        });
        match sibling {
            Some(last) => last.partition,
            None => self.intern_for(path, self.partition(path)),
        }
    }

    fn intern_for(&mut self, path: &str, mut partition: Partition) -> usize {
        if partition.values.is_empty() {
            let directory = listing::directory(path);
            partition.name = if directory.is_empty() && self.files_apart { path } else { directory }.into();
        }
        self.intern(partition)
    }

    /// A table's log gives the partition, and how many rows are deleted.
    pub fn add_live_file(
        &mut self,
        path: &str,
        size: u64,
        metadata: FileMetadata,
        stored: &[StoredSchema],
        partition: Partition,
        deleted: Option<u64>,
    ) {
        let partition = self.intern_for(path, partition);
        self.add(path, size, metadata, stored, partition).deleted = deleted;
    }

    fn add(
        &mut self,
        path: &str,
        size: u64,
        metadata: FileMetadata,
        stored: &[StoredSchema],
        partition: usize,
    ) -> &mut DataFile {
        let cells = &mut self.partitions[partition].1;
        let position = cells.partition_point(|cell| cell.schema < metadata.schema);
        if cells.get(position).is_none_or(|cell| cell.schema != metadata.schema) {
            // Most partitions never have a second.
            cells.reserve_exact(usize::from(cells.is_empty()));
            cells.insert(
                position,
                Cell {
                    schema: metadata.schema,
                    rows: 0,
                    tallies: Packed::default(),
                    levels: Levels::default(),
                },
            );
        }
        let cell = &mut cells[position];
        cell.rows = cell.rows.saturating_add(metadata.rows);
        cell.levels.add(&metadata.levels);
        let is_same_cell = (self.waiting.partition, self.waiting.schema) == (partition, metadata.schema);
        if !is_same_cell || self.waiting.bytes > WAITING_BYTES {
            self.sum_waiting(stored);
        }
        (self.waiting.partition, self.waiting.schema) = (partition, metadata.schema);
        self.waiting.bytes += metadata.tallies.size() + size_of::<Packed>();
        self.waiting.tallies.push(metadata.tallies);

        let writer = self.writer(&metadata.writer);
        let FileMetadata { schema, rows, storage, oddity, .. } = metadata;
        let position = self.files.len();
        self.files.push(DataFile {
            path: path.into(),
            size,
            rows,
            storage,
            oddity,
            writer,
            schema,
            partition,
            deleted: Some(0),
            contradicted: Box::default(),
        });
        &mut self.files[position]
    }

    fn writer(&mut self, name: &[u8]) -> usize {
        let last =
            self.files.last().map(|file| file.writer).filter(|last| self.writers[*last].as_bytes() == name);
        last.or_else(|| self.by_writer.get(name).copied()).unwrap_or_else(|| {
            self.by_writer.insert(name.into(), self.writers.len());
            self.writers.push(String::from_utf8_lossy(name).into_owned());
            self.writers.len() - 1
        })
    }

    fn sum_waiting(&mut self, stored: &[StoredSchema]) {
        let Waiting { partition, schema, tallies, .. } = std::mem::take(&mut self.waiting);
        if !tallies.is_empty() {
            let cells = &mut self.partitions[partition].1;
            let position = cells.partition_point(|cell| cell.schema < schema);
            cells[position].tallies.add_all(&tallies, &stored[schema].orders);
        }
    }

    /// Makes room for this many files. Growing by steps would leave gaps as large as the list.
    pub fn reserve(&mut self, files: usize) {
        self.files.reserve_exact(files);
    }

    pub(super) fn finish(mut self, stored: &[StoredSchema]) -> Collected {
        self.sum_waiting(stored);
        Collected {
            files: self.files,
            partitions: self.partitions,
            unread: self.unread,
            writers: self.writers,
        }
    }

    pub fn partition(&self, path: &str) -> Partition {
        self.scheme.as_ref().map(|scheme| scheme.partition(path)).unwrap_or_default()
    }

    fn intern(&mut self, partition: Partition) -> usize {
        self.by_name.get(&partition.name).copied().unwrap_or_else(|| {
            self.by_name.insert(partition.name.clone(), self.partitions.len());
            self.partitions.push((partition, Vec::new()));
            self.partitions.len() - 1
        })
    }
}

fn contradicted_keys(
    partition: &Partition,
    metadata: &FileMetadata,
    stored: &StoredSchema,
) -> Box<[Box<str>]> {
    let fields = &stored.schema.fields;
    let is_contradicted = |key: &str, value: Option<&str>| {
        let column = stored_key(fields, key)?;
        let (node, _) = numbered(fields, 0).find(|(_, field)| field.name == column.name)?;
        let chunk = stored.chunks[node]?;
        let evidence =
            ColumnEvidence::decode(&metadata.tallies.tallies()[chunk], stored.orders[chunk], &column.ty);
        Some(contradicts(value, &evidence, &column.ty))
    };
    let keys =
        partition.values.iter().filter(|(key, value)| is_contradicted(key, value.as_deref()) == Some(true));
    keys.map(|(key, _)| key.clone()).collect()
}
