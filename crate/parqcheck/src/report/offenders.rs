//! The files to quarantine: exactly those that a finding of coercible or worse blames, with the unreadable and the
//! unexpected.

use serde::Serialize;

use crate::build::are_several;
use crate::policy::{Culprits, Finding, Rule, Verdict};
use crate::side::{Role, Side};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
pub struct Offenders {
    pub count: usize,
    /// Why they are listed, worst first: the titles of rules, or that a file is unreadable.
    pub causes: Vec<&'static str>,
    /// The data files oldest first, then the others.
    #[serde(skip)]
    pub paths: Vec<String>,
}

impl Offenders {
    /// `findings` come worst first.
    pub fn new(side: &Side, role: Role, strays: &[String], findings: &[Finding]) -> Self {
        // Moving a file of a table's log away would lose the table's data.
        let unreadable = side
            .errors
            .iter()
            .filter(|_| !side.has_unread_log)
            .map(|error| error.file.as_str())
            .filter(|file| *file != side.name);
        let mut others: Vec<&str> = unreadable.collect();
        let mut causes: Vec<&str> = others.first().map(|_| "Unreadable file").into_iter().collect();
        let mut paths = Vec::new();
        if let Some(dataset) = side.dataset() {
            let (mut files, mut groups) = (Vec::new(), vec![false; dataset.groups.len()]);
            for finding in findings.iter().filter(|finding| finding.grade >= Verdict::CoercibleMismatch) {
                match finding.blamed.as_ref().filter(|(blamed, _)| *blamed == role) {
                    Some((_, Culprits::Files(blamed))) => files.extend(blamed),
                    Some((_, Culprits::Groups { among, except })) => {
                        for group in among.iter().filter(|group| except.binary_search(group).is_err()) {
                            groups[*group] = true;
                        }
                    }
                    Some((_, Culprits::Absent(_))) | None => continue,
                }
                if !causes.contains(&finding.title) {
                    causes.push(finding.title);
                }
            }
            let blamed_groups = dataset.groups.iter().zip(groups).filter(|(_, is_blamed)| *is_blamed);
            files.extend(blamed_groups.flat_map(|(group, _)| &group.files));
            if are_several(&dataset.files) {
                files.sort_unstable_by_key(|file: &usize| dataset.time_order(*file));
            }
            files.dedup();
            paths.extend(files.into_iter().map(|file| &*dataset.files[file].path));
        }
        for finding in findings.iter().filter(|finding| finding.grade >= Verdict::CoercibleMismatch) {
            if let Some((_, Culprits::Absent(absent))) =
                finding.blamed.as_ref().filter(|(blamed, _)| *blamed == role)
            {
                others.extend(absent.iter().map(String::as_str));
                causes.extend(Some(finding.title).filter(|title| !causes.contains(title)));
            }
        }
        causes.extend(strays.first().map(|_| Rule::UnexpectedFile.record().title));
        others.extend(strays.iter().map(String::as_str));
        paths.extend(others);
        Self { count: paths.len(), causes, paths: paths.into_iter().map(String::from).collect() }
    }
}
