//! Many Parquet files as one table. One file is a dataset too.
//!
//! - [`listing`] says which files count, and a [`Collector`] takes their footers.
//! - A [`Dataset`] has [`Group`]s of files with one schema, the schema that `merge` makes of those, and a
//!   [`PartitionData`] for each [`partition`].
//! - Its [`Axis`] puts the partitions in time, and a [`survey`] says what the groups have in each column.
//! - [`parity`] compares two datasets' evidence, and [`parts`] pairs their subfolders.

mod axis;
mod collector;
mod columns;
pub mod expected;
mod groups;
mod keys;
pub mod listing;
mod logical;
mod merge;
pub mod parity;
pub mod partition;
pub mod parts;
mod several;
mod since;
pub mod survey;

use std::collections::HashSet;

pub use axis::{Axis, Grain, Period};
use collector::Collected;
pub(crate) use collector::FILES_SHOWN_APART;
pub use collector::{Cell, Collector};
pub use columns::Gathered;
pub use groups::Group;
pub use keys::{enclosing_column, stored_key};
pub use logical::Logical;
use merge::{Member, total};
use partition::{Flaw, FlawKind, Key, Partition};
pub use several::{NamedTables, named_tables, several_tables};
pub use since::Since;

use crate::build::{are_several, require_full};
use crate::error::Result;
use crate::evidence::Storage;
use crate::schema::Schema;
use crate::stored::{Oddity, StoredSchema};
use parqcheck_model::natural::natural_order;

#[derive(Clone, Debug)]
pub struct DataFile {
    pub path: Box<str>,
    pub size: u64,
    pub rows: u64,
    /// How many of those a table has deleted; `None` if that is not known.
    pub deleted: Option<u64>,
    pub storage: Storage,
    pub oddity: Option<Oddity>,
    /// Indices into the dataset's writers, stored schemas and slices.
    pub writer: usize,
    pub schema: usize,
    pub partition: usize,
    /// The keys whose path values its statistics contradict.
    contradicted: Box<[Box<str>]>,
}

/// A slice of a dataset: one partition, and what it holds.
#[derive(Debug)]
pub struct PartitionData {
    pub partition: Partition,
    pub cells: Vec<Cell>,
    pub files: usize,
    /// Files that could not be read, which are not among the others.
    pub unread: usize,
    pub rows: u64,
    /// How many of those a table has deleted; `None` if that is not known.
    pub deleted: Option<u64>,
}

/// The first name of [`PartitionData`].
pub type Slice = PartitionData;

/// Nothing in it depends on the order in which the files were listed or read, bar the meaning of indices.
#[derive(Debug)]
pub struct Dataset {
    /// The files' columns, then the keys that only paths hold.
    pub schema: Schema,
    /// How many of the schema's columns are in files.
    pub stored_columns: usize,
    /// In natural order, as the slices are.
    pub files: Vec<DataFile>,
    pub slices: Vec<PartitionData>,
    /// Commonest first.
    pub groups: Vec<Group>,
    pub keys: Vec<Key>,
    /// `None` unless the keys spell a date.
    pub axis: Option<Axis>,
    /// Each with the indices of its files.
    pub flaws: Vec<Flaw>,
    pub writers: Vec<String>,
    pub stored: Vec<StoredSchema>,
    /// By stored schema.
    pub group_of: Vec<usize>,
    layout: columns::Layout,
    /// Set for a table's live files, whose stored schemas are then under its names.
    logical: Option<Logical>,
}

impl Dataset {
    /// `stored` are the schemas that the collector's files refer to.
    pub fn new(collector: Collector, stored: Vec<StoredSchema>) -> Result<Self> {
        Self::of(collector.finish(&stored), stored, None)
    }

    pub fn of_table(collector: Collector, stored: Vec<StoredSchema>, logical: Logical) -> Result<Self> {
        Self::of(collector.finish(&stored), stored, Some(logical))
    }

    pub fn is_table(&self) -> bool {
        self.logical.is_some()
    }

    /// Whether a table's log declares the key a string, so that `007` and `7` are two partitions.
    pub fn is_text_key(&self, key: &str) -> bool {
        let column = self.logical.as_ref().and_then(|logical| stored_key(&logical.schema.fields, key));
        column.is_some_and(|column| column.ty == crate::schema::Type::String)
    }

    /// The dataset that the chosen slices make by themselves; `None` if they have no file.
    pub fn only(&self, is_chosen: impl Fn(usize) -> bool) -> Option<Self> {
        require_full();
        let mut files: Vec<DataFile> =
            self.files.iter().filter(|file| is_chosen(file.partition)).cloned().collect();
        let chosen: Vec<usize> = (0..self.slices.len()).filter(|slice| is_chosen(*slice)).collect();
        let mut schemas: Vec<usize> = files.iter().map(|file| file.schema).collect();
        schemas.sort_unstable();
        schemas.dedup();
        let renumbered = |old: usize, kept: &[usize]| kept.partition_point(|other| *other < old);
        for file in &mut files {
            (file.schema, file.partition) =
                (renumbered(file.schema, &schemas), renumbered(file.partition, &chosen));
        }
        let slices = || chosen.iter().map(|slice| &self.slices[*slice]);
        let cell = |cell: &Cell| Cell { schema: renumbered(cell.schema, &schemas), ..cell.clone() };
        let partitions =
            slices().map(|slice| (slice.partition.clone(), slice.cells.iter().map(cell).collect())).collect();
        let unread: Vec<usize> =
            slices().enumerate().flat_map(|(at, slice)| vec![at; slice.unread]).collect();
        let stored = schemas.iter().map(|schema| self.stored[*schema].clone()).collect();
        files.first()?;
        let collected = Collected { files, partitions, unread, writers: self.writers.clone() };
        Self::of(collected, stored, self.logical.clone()).ok()
    }

    fn of(collected: Collected, stored: Vec<StoredSchema>, logical: Option<Logical>) -> Result<Self> {
        let Collected { mut files, partitions, unread, writers } = collected;
        if are_several(&files) {
            files.sort_unstable_by(|left, right| {
                natural_order(&left.path, &right.path).then(left.size.cmp(&right.size))
            });
        }
        let slices = slices(partitions, &mut files, &unread);
        let populated = slices.iter().enumerate().filter(|(_, slice)| slice.files > 0);
        let populated: Vec<_> =
            populated.map(|(index, slice)| (index, &slice.partition, slice.files)).collect();
        let (mut keys, mut flaws) = partition::audit(&populated);
        if let Some(logical) = &logical {
            require_full();
            // A log's values are typed, and its layout may change.
            flaws.clear();
            keys.sort_by_key(|key| {
                logical.keys.iter().position(|own| *own == key.name).unwrap_or(usize::MAX)
            });
        }
        let mut flaws = blame_files(flaws, &keys, &files);

        let (mut groups, group_of) = groups::group(&files, &stored, &slices);
        let path_keys = if logical.is_some() { &[] } else { &keys[..] };
        keys::share_stored_keys(&mut groups, path_keys, &slices);
        let members: Vec<Member> = groups
            .iter()
            .enumerate()
            .map(|(at, group)| Member { fields: &group.schema.fields, rows: group.rows, group: at })
            .collect();
        let mut fields = merge::merge(&members);
        if let Some(logical) = &logical {
            fields = logical.observed(&fields, &keys, &slices);
        }
        let stored_columns = fields.len();
        for key in path_keys {
            require_full();
            match stored_key(&fields[..stored_columns], &key.name) {
                Some(column) => flaws.extend(keys::outgrown(key, column, &files, &slices, &stored)),
                None => fields.push(keys::path_column(key, &slices)),
            }
        }
        let schema = Schema::new(fields)?;
        let key_names: Vec<&str> = keys.iter().map(|key| key.name.as_str()).collect();
        let layout = columns::Layout::new(&stored, &schema, stored_columns, &key_names);
        Ok(Self {
            axis: Axis::find(&key_names, slices.iter().map(|slice| &slice.partition)),
            schema,
            stored_columns,
            files,
            slices,
            groups,
            keys,
            flaws,
            writers,
            stored,
            group_of,
            layout,
            logical,
        })
    }

    pub fn rows(&self) -> u64 {
        total(self.groups.iter().map(|group| group.rows))
    }

    /// The position on the axis of a file's partition.
    pub fn period_of(&self, file: usize) -> Option<usize> {
        self.axis.as_ref()?.period_of(self.files[file].partition)
    }

    /// Sorts files by time, and by name where time does not decide.
    pub fn time_order(&self, file: usize) -> (usize, usize) {
        (self.period_of(file).unwrap_or(usize::MAX), file)
    }

    /// The groups that have files in a slice, commonest first.
    pub fn groups_in(&self, slice: &PartitionData) -> Vec<usize> {
        let mut groups: Vec<usize> = slice.cells.iter().map(|cell| self.group_of[cell.schema]).collect();
        groups.sort_unstable();
        groups.dedup();
        groups
    }
}

/// Puts the partitions in natural order, without those directories that only lead to others.
fn slices(
    mut partitions: Vec<(Partition, Vec<Cell>)>,
    files: &mut [DataFile],
    unread: &[usize],
) -> Vec<PartitionData> {
    let names = partitions.iter().map(|(partition, _)| &*partition.name);
    let parents: HashSet<Box<str>> = names.filter_map(|name| Some(name.rsplit_once('/')?.0.into())).collect();
    let mut position = vec![None; partitions.len()];
    let is_kept =
        |index: &usize| !partitions[*index].1.is_empty() || !parents.contains(&partitions[*index].0.name);
    let mut order: Vec<usize> = (0..partitions.len()).filter(is_kept).collect();
    if are_several(&order) {
        order.sort_unstable_by(|left, right| {
            natural_order(&partitions[*left].0.name, &partitions[*right].0.name)
        });
    }
    let slice = |(at, index): (usize, usize)| {
        let (partition, cells) = std::mem::take(&mut partitions[index]);
        position[index] = Some(at);
        PartitionData {
            partition,
            rows: total(cells.iter().map(|cell| cell.rows)),
            cells,
            files: 0,
            unread: 0,
            deleted: Some(0),
        }
    };
    let mut slices: Vec<PartitionData> = order.into_iter().enumerate().map(slice).collect();
    for file in files {
        file.partition = position[file.partition].unwrap_or(0);
        let slice = &mut slices[file.partition];
        slice.files += 1;
        slice.deleted = slice.deleted.zip(file.deleted).map(|(before, own)| before.saturating_add(own));
    }
    for at in unread.iter().filter_map(|partition| position[*partition]) {
        slices[at].unread += 1;
    }
    slices
}

/// Turns the partitions at fault into their files, and adds the files that contradict their paths.
fn blame_files(mut flaws: Vec<Flaw>, keys: &[Key], files: &[DataFile]) -> Vec<Flaw> {
    let select = |test: &dyn Fn(&DataFile) -> bool| {
        (0..files.len()).filter(|index| test(&files[*index])).collect::<Vec<_>>()
    };
    for flaw in &mut flaws {
        flaw.culprits = select(&|file| flaw.culprits.binary_search(&file.partition).is_ok());
    }
    for key in keys {
        let culprits = select(&|file| file.contradicted.iter().any(|name| **name == *key.name));
        if !culprits.is_empty() {
            flaws.push(Flaw { kind: FlawKind::Contradicted, key: key.name.clone(), culprits });
        }
    }
    flaws
}
