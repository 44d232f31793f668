//! Pairs the members, and judges each pair.

use std::collections::{BTreeMap, HashMap};

use parqcheck_model::natural::natural_order;
use serde_json::Value;

use super::nesting::{are_databases, holds_tables, unsplit_counterpart};
use super::shares::Members;
use super::{names, summary};
use crate::dataset::listing::file_name;
use crate::error::{Code, Error};
use crate::manifest::Manifest;
use crate::policy::{self, Finding, Policy, Rule};
use crate::report::{
    Errors, JudgeOptions, ManyReport, NamedCheck, Report, Terms, could_hide, lost_layout, worst_first,
};
use crate::side::{Given, Role, Side};

pub enum Split<'a> {
    /// Read once, and checked against each member of the other side.
    Whole(&'a Side),
    /// Each with the name of its file, folder or table.
    Each(Vec<(&'a str, &'a Side)>),
}

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub name: &'a str,
    pub source: &'a Side,
    pub target: Option<&'a Side>,
}

pub struct Run<'a, 'o> {
    /// By name.
    pub pairs: Vec<Pair<'a>>,
    /// For the report to point out. Only the host sees what lies beside the source's members.
    pub unused_manifests: Vec<String>,
    unpaired: Vec<Finding>,
    /// The members without a partner.
    lone: Vec<&'a Side>,
    options: &'o JudgeOptions,
    policy: Policy,
    /// Both are by the member's name in lower case.
    parts: HashMap<String, Value>,
    manifests: BTreeMap<String, Manifest>,
    manifest: Option<Manifest>,
    /// Whether the source is split, and the target.
    splits: [bool; 2],
    errors: Errors,
}

impl<'a> Split<'a> {
    /// A text's tables. Any other side is its own one member.
    pub fn of_one(side: &'a Side) -> Self {
        let name = |side: &'a Side| {
            side.declared().and_then(|declared| declared.table.as_deref()).unwrap_or(file_name(&side.name))
        };
        if side.tables.is_empty() {
            Self::Each(vec![(name(side), side)])
        } else {
            Self::Each(side.tables.iter().map(|(name, table)| (name.as_str(), table)).collect())
        }
    }
}

fn shortened<'a>(members: &[(&'a str, &'a Side)]) -> Vec<(&'a str, &'a Side)> {
    let names: Vec<&str> = members.iter().map(|(name, _)| *name).collect();
    names::short(&names).into_iter().zip(members).map(|(name, (_, side))| (name, *side)).collect()
}

impl<'a, 'o> Run<'a, 'o> {
    pub fn new(source: &Split<'a>, target: Option<&Split<'a>>, options: &'o JudgeOptions) -> Self {
        let Terms { policy, manifest, errors } = Terms::new(options, &[]);
        let splits = [Some(source), target].map(|split| matches!(split, Some(Split::Each(_))));
        let (pairs, unused_manifests, unpaired, lone, parts, manifests) = Default::default();
        let mut run = Self {
            pairs,
            unused_manifests,
            unpaired,
            lone,
            options,
            policy,
            parts,
            manifests,
            manifest,
            splits,
            errors,
        };
        run.pair(source, target);
        run.pairs.sort_by(|left, right| natural_order(&left.name.to_lowercase(), &right.name.to_lowercase()));
        let is_empty = |split: &Split| matches!(split, Split::Each(members) if members.is_empty());
        if is_empty(source) || target.is_some_and(is_empty) {
            run.errors.0.push(Error::new(
                Code::NoDataFiles,
                "A side that was split has no subfolder, file or table to check.",
            ));
        }
        let unsplit = match (source, target) {
            (Split::Each(members), Some(Split::Whole(whole))) => {
                unsplit_counterpart(members, whole).zip(Some(Role::Target))
            }
            (Split::Whole(whole), Some(Split::Each(members))) => {
                unsplit_counterpart(members, whole).zip(Some(Role::Source))
            }
            _ => None,
        };
        run.errors.0.extend(unsplit.map(|(error, role)| Error { side: Some(role), ..error }));
        run.share_out(source, target);
        run
    }

    fn share_out(&mut self, source: &Split<'a>, target: Option<&Split<'a>>) {
        let names = |split: &Split<'a>| match split {
            Split::Each(members) => shortened(members).into_iter().map(|(name, _)| name).collect(),
            Split::Whole(_) => Vec::new(),
        };
        let all = Members::new([Some(source), target].into_iter().flatten().flat_map(names).collect());
        let policy_name = self.options.policy_name.as_deref().unwrap_or("policy");
        self.parts =
            self.errors.or_default(all.of_policy(&self.policy).map_err(|error| error.in_file(policy_name)));

        let Some(manifest) = self.manifest.as_ref().filter(|_| self.splits[0]) else { return };
        let sources = Members::new(names(source));
        let by_table =
            sources.of_manifest(manifest).map_err(|error| error.in_file(self.options.manifest_name()));
        self.manifests = self.errors.or_default(by_table);
        for name in self.manifests.keys().filter(|name| sources.key_of(name).is_none()) {
            let message = format!("The table {name} is in the manifest, and is not there.");
            self.unpaired.push(self.policy.grade(policy::unpaired(Rule::FileMissing, name, message)));
        }
    }

    fn pair(&mut self, source: &Split<'a>, target: Option<&Split<'a>>) {
        let each = |members, pair: &dyn Fn(&'a str, &'a Side) -> Pair<'a>| {
            shortened(members).into_iter().map(|(name, side)| pair(name, side)).collect()
        };
        match (source, target) {
            (Split::Each(sources), Some(Split::Each(targets))) => {
                self.pair_by_name(sources, targets);
            }
            (Split::Each(sources), Some(Split::Whole(target))) => {
                self.pairs = each(sources, &|name, source| Pair { name, source, target: Some(target) });
            }
            (Split::Each(sources), None) => {
                self.pairs = each(sources, &|name, source| Pair { name, source, target: None });
            }
            (Split::Whole(source), Some(Split::Each(targets))) => {
                self.pairs = each(targets, &|name, target| Pair { name, source, target: Some(target) });
            }
            (Split::Whole(source), Some(Split::Whole(target))) => {
                self.pairs.push(Pair { name: &source.name, source, target: Some(target) });
            }
            (Split::Whole(source), None) => {
                self.pairs.push(Pair { name: &source.name, source, target: None });
            }
        }
    }

    fn pair_by_name(&mut self, sources: &[(&'a str, &'a Side)], targets: &[(&'a str, &'a Side)]) {
        let [old, new] =
            [sources, targets].map(|members| members.iter().map(|(name, _)| *name).collect::<Vec<_>>());
        let (sources, targets) = (shortened(sources), shortened(targets));
        let mut is_taken = vec![false; targets.len()];
        for ((name, source), partner) in sources.into_iter().zip(names::partners(&old, &new)) {
            match partner {
                Some(at) => {
                    is_taken[at] = true;
                    self.pairs.push(Pair { name, source, target: Some(targets[at].1) });
                }
                None => self.leave_unpaired(Rule::TableRemoved, name, source, "is missing from the target"),
            }
        }
        for (&(name, target), _) in targets.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken) {
            self.leave_unpaired(Rule::TableAdded, name, target, "is new in the target");
        }
    }

    fn leave_unpaired(&mut self, rule: Rule, name: &str, side: &'a Side, predicate: &str) {
        let part =
            self.policy.members().find(|(own, _)| names::bare(own).eq_ignore_ascii_case(names::bare(name)));
        // A part that cannot be read has made the whole policy an error already.
        let own = self.policy.with_part(part.map(|(_, part)| part)).unwrap_or_default();
        let drafts = own.without_partner(rule, name, predicate);
        self.unpaired.extend(drafts.into_iter().map(|draft| own.grade(draft)));
        self.errors.0.extend(side.errors.iter().cloned());
        self.lone.push(side);
    }

    /// The members that prove to hold tables, as a database does, with their partners. A host splits those further.
    pub fn nested(&self) -> Vec<&'a Side> {
        let is_nested = |side: &Side| side.errors.iter().any(holds_tables);
        let hides_a_loss = |pair: Pair<'a>, sides| {
            could_hide(sides).is_some() && self.check(pair).errors.iter().any(holds_tables)
        };
        let mut nested: Vec<&Side> = self.lone.iter().copied().filter(|side| is_nested(side)).collect();
        for pair in &self.pairs {
            match (self.splits, pair.target) {
                ([true, true], Some(target)) => {
                    let sides = [pair.source, target];
                    let are_folders = sides.iter().all(|side| side.given != Given::File);
                    if are_folders
                        && (sides.into_iter().any(is_nested)
                            || are_databases(sides)
                            || hides_a_loss(*pair, sides))
                    {
                        nested.extend(sides);
                    }
                }
                ([true, _], _) => nested.extend(Some(pair.source).filter(|side| is_nested(side))),
                ([false, _], target) => nested.extend(target.filter(|side| is_nested(side))),
            }
        }
        nested
    }

    /// One member's ordinary report.
    pub fn check(&self, pair: Pair<'a>) -> Report<'a> {
        let (key, mut errors) = (pair.name.to_lowercase(), Errors::default());
        let policy = if self.options.policy.is_some() {
            self.policy.with_part(self.parts.get(&key))
        } else {
            self.options.policy(&[pair.source].into_iter().chain(pair.target).collect::<Vec<_>>())
        };
        let own = |whole: &Manifest| {
            if self.splits[0] {
                self.manifests.get(&key).cloned().unwrap_or_else(|| whole.emptied())
            } else {
                whole.clone()
            }
        };
        let terms =
            Terms { policy: errors.or_default(policy), manifest: self.manifest.as_ref().map(own), errors };
        let mut report = Report::under(terms, pair.source, pair.target, self.options);
        // A list of checks shows no notes.
        let layout = pair.target.and_then(|target| lost_layout(pair.source, target));
        report.caveats.extend(layout.map(|note| note.message));
        report
    }

    pub fn report(mut self) -> ManyReport<'a> {
        worst_first(&mut self.unpaired);
        let checks = self
            .pairs
            .iter()
            .map(|pair| NamedCheck { name: pair.name.to_owned(), report: self.check(*pair) })
            .collect();
        summary::sum_up(
            checks,
            self.unpaired,
            self.errors.0,
            self.policy.document,
            self.unused_manifests,
            self.options,
        )
    }
}
