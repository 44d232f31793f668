//! Each member's share of the policy and of the manifest, by its name in lower case.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use super::names;
use crate::error::{Code, Error, Result};
use crate::manifest::{Entry, Manifest};
use crate::policy::Policy;
use crate::words::suggestion;

pub struct Members<'a> {
    names: Vec<&'a str>,
    keys: HashSet<String>,
}

impl<'a> Members<'a> {
    pub fn new(names: Vec<&'a str>) -> Self {
        Self { keys: names.iter().map(|name| name.to_lowercase()).collect(), names }
    }

    pub fn key_of(&self, name: &str) -> Option<String> {
        [name, names::bare(name)].into_iter().map(str::to_lowercase).find(|key| self.keys.contains(key))
    }

    /// A misspelt name would leave its member under the looser, shared policy.
    pub fn of_policy(&self, policy: &Policy) -> Result<HashMap<String, Value>> {
        let part = |(name, part): (&String, &Value)| {
            let unknown = || {
                let hint = suggestion(name, self.names.iter().copied());
                let message =
                    format!("The policy has a part for \"{name}\", and no member has that name.{hint}");
                Error::new(Code::InvalidPolicy, message)
            };
            Ok((self.key_of(name).ok_or_else(unknown)?, part.clone()))
        };
        policy.members().map(part).collect()
    }

    /// An entry is of the table that its column names, or else of the member that its path leads through. A table that
    /// is no member keeps its name as written.
    pub fn of_manifest(&self, manifest: &Manifest) -> Result<BTreeMap<String, Manifest>> {
        manifest.split(|entry: &Entry| match (&entry.table, &entry.path) {
            (Some(table), _) => self.key_of(table).or_else(|| Some(table.clone())),
            (None, path) => {
                let segments: Vec<&str> = path.as_ref()?.split(['/', '\\']).collect();
                let in_database = segments
                    .windows(2)
                    .find_map(|names| self.key_of(&names.join(".")).filter(|key| key.contains('.')));
                let alone = || segments.iter().find_map(|name| self.key_of(name));
                in_database.or_else(alone).or_else(|| segments.first().copied().map(String::from))
            }
        })
    }
}
