//! Findings about files that are not as a log or a manifest lists them.

use std::collections::HashMap;

use super::files::Namer;
use super::{Culprits, Draft, Files, Rule, Voice};
use crate::build::require_full;
use crate::dataset::Dataset;
use crate::dataset::expected::{Discrepancy, Fault, Lister};
use crate::schema::Path;
use crate::side::Role;
use crate::words::{counted, grouped};

/// So many files have a finding each, by rule. The others share one.
const TOLD_APART: usize = 20;

/// An unlisted file outside `dataset` is out of scope: a day's manifest need not list the days before `--since`.
pub fn drafts(discrepancies: &[Discrepancy], dataset: Option<&Dataset>, role: Role) -> Vec<Draft> {
    let Some(first) = discrepancies.first() else { return Vec::new() };
    require_full();
    let paths = dataset.iter().flat_map(|dataset| &dataset.files).map(|file| &*file.path);
    let by_path: HashMap<&str, usize> = paths.zip(0..).collect();
    let namer = dataset.map(|dataset| Namer::new(dataset, role));
    let mut drafts = Vec::new();
    for rule in [Rule::FileMissing, Rule::CountMismatch, Rule::FileUnlisted] {
        let in_scope =
            |it: &&Discrepancy| !matches!(it.fault, Fault::Unlisted(_)) || by_path.contains_key(&*it.path);
        let all: Vec<&Discrepancy> =
            discrepancies.iter().filter(|it| rule_of(it.fault) == rule).filter(in_scope).collect();
        let draft = |some: &[&Discrepancy], message| {
            let paths = some.iter().map(|it| it.path.as_str());
            let files = match &namer {
                Some(namer) if paths.clone().all(|path| by_path.contains_key(path)) => {
                    namer.files(paths.map(|path| by_path[path]).collect())
                }
                _ => Files {
                    blamed: Some((role, Culprits::Absent(paths.clone().map(String::from).collect()))),
                    ..Files::new(paths, some.len())
                },
            };
            Draft {
                files,
                side: Some(role),
                voice: Voice::Audit,
                ..Draft::new(rule, Path::default(), message)
            }
        };
        let (apart, others) = all.split_at(all.len().min(TOLD_APART));
        // Accepting one file's finding accepts no other's.
        drafts.extend(
            apart.iter().map(|it| Draft { subject: Some(it.path.clone()), ..draft(&[it], message(it)) }),
        );
        if !others.is_empty() {
            let more = counted(others.len() as u64, "more file");
            drafts.push(draft(
                others,
                format!("The same holds for {more} against the {}.", noun(first.lister)),
            ));
        }
    }
    drafts
}

fn rule_of(fault: Fault) -> Rule {
    match fault {
        Fault::Missing(_) => Rule::FileMissing,
        Fault::Miscounted { .. } => Rule::CountMismatch,
        Fault::Unlisted(_) => Rule::FileUnlisted,
    }
}

fn noun(lister: Lister) -> &'static str {
    match lister {
        Lister::Log => "table's log",
        Lister::Manifest => "manifest",
    }
}

fn message(Discrepancy { path, lister, fault }: &Discrepancy) -> String {
    let list = noun(*lister);
    match *fault {
        Fault::Missing(rows) => {
            let rows = rows.map(|rows| format!(" with {}", counted(rows, "row"))).unwrap_or_default();
            format!("{path} is in the {list}{rows}, and is not there.")
        }
        Fault::Unlisted(rows) => format!("{path} has {}, and is not in the {list}.", counted(rows, "row")),
        Fault::Miscounted { rows, bytes } => {
            let counts =
                || [(rows, "row"), (bytes, "byte")].into_iter().filter_map(|(n, unit)| Some((n?, unit)));
            let found: Vec<String> = counts().map(|([_, found], unit)| counted(found, unit)).collect();
            let listed: Vec<String> = counts().map(|([listed, _], _)| grouped(listed)).collect();
            format!("{path} has {}, but the {list} says {}.", found.join(" in "), listed.join(" in "))
        }
    }
}
