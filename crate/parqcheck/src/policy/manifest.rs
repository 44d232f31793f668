//! Findings where the source is not as its manifest says.

use super::files::Namer;
use super::{Draft, Files, Rule, Voice, listed};
use crate::build::require_full;
use crate::error::{Code, Error, Result};
use crate::manifest::{self, Manifest, PartitionCount};
use crate::schema::Path;
use crate::side::{Role, Side};
use crate::words::{counted, grouped};

/// `judged` is the side, or the part of it since a date. Outside that, only what is listed counts.
pub fn drafts(manifest: &Manifest, whole: &Side, judged: &Side) -> Result<Vec<Draft>> {
    require_full();
    match (whole.dataset(), whole.declared()) {
        (None, Some(_)) => {
            return Err(Error::new(
                Code::InvalidManifest,
                "A manifest describes files, and the source is a schema. Give the data as the source.",
            ));
        }
        (None, None) if whole.table.is_some() => {
            return Err(Error::new(
                Code::InvalidManifest,
                "A manifest describes files, and none of this table's was read.",
            ));
        }
        (None, None) => return Ok(Vec::new()),
        (Some(_), _) => {}
    }
    if manifest.has_paths {
        return Ok(listed::drafts(
            &manifest::discrepancies(manifest, whole)?,
            judged.dataset(),
            Role::Source,
        ));
    }
    let (Some(all), Some(recent)) = (whole.dataset(), judged.dataset()) else { return Ok(Vec::new()) };
    let mut files_by_name = std::collections::HashMap::<&str, Vec<usize>>::new();
    for (index, file) in recent.files.iter().enumerate() {
        files_by_name.entry(&recent.slices[file.partition].partition.name).or_default().push(index);
    }
    let namer = Namer::new(recent, Role::Source);
    let draft = |count: PartitionCount| {
        let slices = || count.slices.iter().map(|slice| &all.slices[*slice]);
        let files: Vec<usize> = slices()
            .filter_map(|slice| files_by_name.get(&*slice.partition.name))
            .flatten()
            .copied()
            .collect();
        let name = if count.name.is_empty() { "The data" } else { &count.name };
        let (rule, message) = match (count.listed, count.found) {
            (Some(listed @ 1..), None) => (
                Rule::FileMissing,
                format!("{name} is in the manifest with {}, and is not there.", counted(listed, "row")),
            ),
            _ if slices().any(|slice| slice.unread > 0) => return None,
            (None, Some(found @ 1..)) if !files.is_empty() => (
                Rule::FileUnlisted,
                format!("{name} has {}, and is not in the manifest.", counted(found, "row")),
            ),
            (Some(listed), Some(found)) if listed != found => (
                Rule::CountMismatch,
                format!("{name} has {}, but the manifest says {}.", counted(found, "row"), grouped(listed)),
            ),
            _ => return None,
        };
        let mut files = if files.is_empty() { Files::default() } else { namer.files(files) };
        // Moving a table's live files away would break it.
        files.blamed.take_if(|_| all.is_table());
        Some(Draft {
            files,
            aside: all.is_table().then(|| "Either count may be the stale one.".into()),
            subject: Some(count.name.clone()),
            side: Some(Role::Source),
            voice: Voice::Audit,
            ..Draft::new(rule, Path::default(), message)
        })
    };
    Ok(manifest::partition_counts(manifest, all)?.into_iter().filter_map(draft).collect())
}
