//! Decides which of a struct's old fields is which of its new ones. Every pass is a lookup, never a search
//! over all pairs, so that 10,000 renamed columns take no longer than 10,000 kept ones.

use std::collections::{HashMap, HashSet};

use super::names::{letters, similar, visible};
use super::place::places;
use super::{Guidance, Kind, Pairing, Place};
use crate::schema::{Field, Segment, Type};

#[derive(Clone, Copy)]
pub struct Match {
    pub source: usize,
    /// `None` when the name is the same.
    pub renaming: Option<Kind>,
}

struct Matcher<'p, 'a> {
    sources: &'p [Place<'a>],
    targets: &'p [Place<'a>],
    taken: Vec<bool>,
    matches: Vec<Option<Match>>,
}

/// What two fields must share to be paired. `None` leaves a field out of the pass.
type Key<'k> = &'k dyn Fn(&Place) -> Option<String>;

/// For each target, the source that it continues.
pub fn pair(sources: &[Place], targets: &[Place], guidance: Guidance) -> Vec<Option<Match>> {
    if guidance.goes_by_id(sources.iter().map(|old| old.field), targets.iter().map(|new| new.field)) {
        return by_id(sources, targets);
    }
    let same_names = sources.iter().map(|old| &old.field.name).eq(targets.iter().map(|new| &new.field.name));
    if same_names && guidance.renames.is_empty() {
        return (0..sources.len()).map(|source| Some(Match { source, renaming: None })).collect();
    }
    let mut matcher =
        Matcher { sources, targets, taken: vec![false; sources.len()], matches: vec![None; targets.len()] };
    let name: Key = &|place| Some(place.field.name.clone());
    let folded: Key = &|place| Some(place.field.name.to_lowercase());
    let id: Key = &|place| place.field.id.map(|id| id.to_string());
    let alike: Key = &|place| letters(&place.field.name).map(|name| name + " " + &outer_type(place.field));
    // A declared rename that is still open after its pass is a move, which no guess may take away.
    let guessable = |old: &Place| !(guidance.ignored)(&old.path) && !guidance.renames.contains_key(&old.path);

    if !guidance.renames.is_empty() {
        let new_name: Key = &|old| match guidance.renames.get(&old.path)?.0.split_last()? {
            (Segment::Name(name), parent) if *name != old.field.name => {
                let new_parent = targets.first()?.path.parent();
                (parent == old.path.parent() || parent == new_parent).then(|| name.clone())
            }
            _ => None,
        };
        // A folder that was renamed partway has both names, and the new one continues itself.
        matcher.pass(
            &|old| name(old).filter(|_| old.field.observed.rows_lacking > 0 && guessable(old)),
            name,
            None,
        );
        matcher.pass(new_name, name, Some(Kind::Renamed(Pairing::Policy)));
    }
    matcher.pass(name, name, None);
    matcher.pass(folded, folded, Some(Kind::CaseChanged));
    matcher.aliases();
    let seen: Key = &|place| Some(visible(&place.field.name).to_lowercase());
    matcher.pass(&|old| seen(old).filter(|_| guessable(old)), seen, Some(Kind::Renamed(Pairing::Likely)));
    matcher.pass(&|old| id(old).filter(|_| guessable(old)), id, Some(Kind::Renamed(Pairing::FieldId)));
    matcher.pass(&|old| alike(old).filter(|_| guessable(old)), alike, Some(Kind::Renamed(Pairing::Likely)));
    matcher.neighbours(&guessable);
    matcher.matches
}

/// A column that was dropped and added again is another, though its name is the same.
fn by_id(sources: &[Place], targets: &[Place]) -> Vec<Option<Match>> {
    let positions: HashMap<Option<i32>, usize> = sources.iter().map(|old| old.field.id).zip(0..).collect();
    let found = |new: &Place| {
        let source = *positions.get(&new.field.id)?;
        let (old, new) = (&sources[source].field.name, &new.field.name);
        let kind = if old.to_lowercase() == new.to_lowercase() {
            Kind::CaseChanged
        } else {
            Kind::Renamed(Pairing::FieldId)
        };
        Some(Match { source, renaming: (old != new).then_some(kind) })
    };
    targets.iter().map(found).collect()
}

impl Matcher<'_, '_> {
    /// Pairs the fields still open whose keys are equal; repeated keys pair off in order.
    fn pass(&mut self, source_key: Key, target_key: Key, renaming: Option<Kind>) {
        let mut waiting: HashMap<String, Vec<usize>> = HashMap::new();
        for source in (0..self.sources.len()).rev().filter(|source| !self.taken[*source]) {
            if let Some(key) = source_key(&self.sources[source]) {
                waiting.entry(key).or_default().push(source);
            }
        }
        if waiting.is_empty() {
            return;
        }
        for (target, found) in self.targets.iter().zip(&mut self.matches).filter(|(_, found)| found.is_none())
        {
            if let Some(source) = target_key(target).and_then(|key| waiting.get_mut(&key)?.pop()) {
                self.taken[source] = true;
                *found = Some(Match { source, renaming });
            }
        }
    }

    /// Pairs a new field with the old one that it names as an alias.
    fn aliases(&mut self) {
        let open = self.sources.iter().zip(0..).filter(|(_, source)| !self.taken[*source]);
        let mut by_name: HashMap<&String, usize> =
            open.map(|(old, source)| (&old.field.name, source)).collect();
        for (target, found) in self.targets.iter().zip(&mut self.matches).filter(|(_, found)| found.is_none())
        {
            if let Some(source) =
                target.field.details().aliases.iter().find_map(|alias| by_name.remove(alias))
            {
                self.taken[source] = true;
                *found = Some(Match { source, renaming: Some(Kind::Renamed(Pairing::Policy)) });
            }
        }
    }

    /// Pairs a new field with the old one that stood in its place, if name and type are alike.
    fn neighbours(&mut self, guessable: &dyn Fn(&Place) -> bool) {
        let mut source = 0;
        for (target, found) in self.targets.iter().zip(&mut self.matches) {
            if let Some(found) = found {
                source = found.source + 1;
            } else if let Some(old) = self.sources.get(source).filter(|_| !self.taken[source]) {
                if old.field.ty == target.field.ty
                    && similar(&old.field.name, &target.field.name)
                    && guessable(old)
                {
                    self.taken[source] = true;
                    *found = Some(Match { source, renaming: Some(Kind::Renamed(Pairing::Likely)) });
                }
                source += 1;
            }
        }
    }
}

/// For a folder that was renamed partway: by target, the other names that a policy gives it. A column counts only
/// if no file has it beside the target's other sources, since one of the two would then be lost.
pub fn other_names(
    sources: &[Place],
    targets: &[Place],
    matches: &[Option<Match>],
    guidance: Guidance,
) -> HashMap<usize, Vec<usize>> {
    let mut others: HashMap<usize, Vec<usize>> = HashMap::new();
    if guidance.renames.is_empty() {
        return others;
    }
    let taken: HashSet<usize> = matches.iter().flatten().map(|found| found.source).collect();
    let by_path: HashMap<String, usize> =
        targets.iter().map(|target| target.path.to_string()).zip(0..).collect();
    let groups =
        |source: usize| sources[source].field.observed.presence.as_ref().map(|presence| &presence.groups);
    let are_apart = |left: usize, right: usize| {
        let both = groups(left).zip(groups(right));
        both.is_some_and(|(left, right)| left.iter().all(|group| right.binary_search(group).is_err()))
    };
    for (source, old) in sources.iter().enumerate().filter(|(source, _)| !taken.contains(source)) {
        let target = guidance.renames.get(&old.path).and_then(|path| by_path.get(&path.to_string()));
        let Some((target, found)) = target.and_then(|target| Some((*target, matches[*target]?))) else {
            continue;
        };
        let known = others.entry(target).or_default();
        if known.iter().chain([&found.source]).all(|other| are_apart(source, *other)) {
            known.push(source);
        }
    }
    others
}

/// The type, without what is inside a struct.
pub fn outer_type(field: &Field) -> String {
    if matches!(field.ty, Type::Struct(_)) { String::new() } else { field.ty.label() }
}

/// Marks the most targets that kept their order, so that one moved column is one change.
pub fn longest_ordered_run(matches: &[Option<Match>]) -> Vec<bool> {
    // For each length, the (source, target) with the lowest source that ends a run so long.
    let mut ends: Vec<(usize, usize)> = Vec::new();
    let mut previous = vec![None; matches.len()];
    for (target, found) in matches.iter().enumerate() {
        let Some(found) = found else { continue };
        let length = ends.partition_point(|(source, _)| *source < found.source);
        previous[target] = length.checked_sub(1).map(|shorter| ends[shorter].1);
        match ends.get_mut(length) {
            Some(end) => *end = (found.source, target),
            None => ends.push((found.source, target)),
        }
    }
    let mut in_order = vec![false; matches.len()];
    for target in std::iter::successors(ends.last().map(|end| end.1), |target| previous[*target]) {
        in_order[target] = true;
    }
    in_order
}

/// Each field whose name an earlier sibling has.
pub fn duplicates<'a>(fields: &'a [Field], parent: Option<&Place>) -> Vec<Place<'a>> {
    let is_named = parent.is_none_or(|parent| matches!(parent.field.ty, Type::Struct(_)));
    let (mut found, mut names) = (Vec::new(), HashSet::with_capacity(fields.len()));
    // Places cost a path each, which a wide, flat, sound schema need not pay.
    if fields.iter().all(|field| !field.ty.is_nested() && names.insert(&field.name)) {
        return found;
    }
    names.clear();
    for place in places(fields, parent) {
        found.extend(duplicates(place.field.ty.children(), Some(&place)));
        if is_named && !names.insert(&place.field.name) {
            found.push(place);
        }
    }
    found
}
