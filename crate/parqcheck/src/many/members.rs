//! A folder's members: its subfolders and its top-level files.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::dataset::listing::{is_bookkeeping, skip_reason};
use crate::manifest;

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Member {
    pub name: String,
    pub is_folder: bool,
}

/// The files at a folder's top that are named as manifests are.
pub fn manifests<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    paths.filter(|path| !path.contains('/') && manifest::may_be_one(path)).collect()
}

/// `manifest` is the name of the one in use, which is no member.
pub fn members<'a>(paths: impl Iterator<Item = &'a str>, manifest: Option<&str>) -> Vec<Member> {
    let is_about_the_others = |name: &str| {
        let lower = name.to_ascii_lowercase();
        ["readme", "license", "licence", "notice"].contains(&lower.split('.').next().unwrap_or_default())
            || lower.rsplit('.').next() == Some("md")
            || manifest.is_some_and(|manifest| manifest::is_named(name, manifest))
            // A file named manifest.json may be dbt's, which is a schema.
            || (lower.contains("manifest") && lower != "manifest.json" && manifest::may_be_one(name))
    };
    let member = |path: &'a str| match path.split_once('/') {
        Some((folder, _)) => (!folder.starts_with(['_', '.'])).then_some((folder, true)),
        None => (skip_reason(path).is_none() && !is_bookkeeping(path) && !is_about_the_others(path))
            .then_some((path, false)),
    };
    let found: BTreeSet<(&str, bool)> = paths.filter_map(member).collect();
    found.into_iter().map(|(name, is_folder)| Member { name: name.to_owned(), is_folder }).collect()
}
