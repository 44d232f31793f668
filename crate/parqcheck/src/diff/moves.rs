//! Pairs a removal in one struct with an addition in another.

use std::collections::{HashMap, HashSet};

use super::align::Aligner;
use super::names::letters;
use super::pairing::outer_type;
use super::{Change, Diff, Guidance, Kind, Nulls, Pairing, Place};
use crate::schema::{Segment, Type};

/// Replaces each removal and addition that are one column by a move, and by what else changed in it.
pub fn pair_moves<'a>(changes: &mut Vec<Change<'a>>, guidance: Guidance) {
    let places = |kind: Kind| -> Vec<Place<'a>> {
        let of_kind = changes.iter().filter(|change| change.kind == kind);
        of_kind.filter_map(|change| change.source.clone().or_else(|| change.target.clone())).collect()
    };
    let (removed, added) = (places(Kind::Removed), places(Kind::Added));
    if removed.is_empty() || added.is_empty() {
        return;
    }
    let mut mover = Mover {
        aligner: Aligner { diff: Diff::default(), guidance, superset: None },
        arrivals: HashMap::new(),
        departed: HashSet::new(),
        arrived: HashSet::new(),
    };
    for place in &added {
        mover.index(place);
    }
    for place in &removed {
        mover.follow(place);
    }
    changes.retain(|change| match (change.kind, &change.source, &change.target) {
        (Kind::Removed, Some(place), _) => !accounted_for(place, &mover.departed),
        (Kind::Added, _, Some(place)) => !accounted_for(place, &mover.arrived),
        _ => true,
    });
    changes.append(&mut mover.aligner.diff.changes);
}

struct Mover<'a, 'h> {
    aligner: Aligner<'a, 'h>,
    /// Added fields by each key that a removed one may know them by; `None` where two share the key.
    arrivals: HashMap<String, Option<Place<'a>>>,
    departed: HashSet<usize>,
    arrived: HashSet<usize>,
}

impl<'a> Mover<'a, '_> {
    fn index(&mut self, place: &Place<'a>) {
        let declared = (!self.aligner.guidance.renames.is_empty()).then(|| format!("path {}", place.path));
        for key in declared.into_iter().chain(guesses(place).into_iter().flatten().map(|(key, _)| key)) {
            self.arrivals
                .entry(key)
                .and_modify(|shared| *shared = None)
                .or_insert_with(|| Some(place.clone()));
        }
        for member in &members(place) {
            self.index(member);
        }
    }

    fn follow(&mut self, source: &Place<'a>) {
        let guidance = self.aligner.guidance;
        let declared =
            guidance.renames.get(&source.path).map(|path| (format!("path {path}"), Pairing::Policy));
        let guessed = guesses(source).into_iter().flatten().filter(|_| !(guidance.ignored)(&source.path));
        let found = declared.into_iter().chain(guessed).find_map(|(key, pairing)| {
            let target = self.arrivals.get(&key)?.as_ref()?;
            let mut nodes = target.node..target.node + target.field.node_count();
            let free = !nodes.any(|node| self.arrived.contains(&node));
            (free && target.path.parent() != source.path.parent()).then(|| (target.clone(), pairing))
        });
        let Some((target, pairing)) = found else {
            return members(source).iter().for_each(|member| self.follow(member));
        };
        self.departed.insert(source.node);
        self.arrived.extend(target.node..target.node + target.field.node_count());
        self.aligner.record(Kind::Moved(pairing), source, &target);
        // A required field that leaves a nullable struct takes that struct's nulls with it.
        if source.may_be_absent && !(source.field.nullable || target.field.nullable || target.may_be_absent) {
            let nulls = match source.field.observed.nulls_here_or_above {
                0 => Nulls::Unknown,
                count => Nulls::AtLeast(count),
            };
            self.aligner.record(Kind::Tightened(nulls), source, &target);
        }
        self.aligner.counterparts(source, &target);
    }
}

/// The keys that a column may be known by elsewhere: by field id, by the whole path (`address.zip` and `address_zip`), then by the name alone.
pub fn guesses(place: &Place) -> [Option<(String, Pairing)>; 3] {
    let names = place.path.0.iter().filter_map(|segment| match segment {
        Segment::Name(name) => Some(name.as_str()),
        Segment::Part { .. } => None,
    });
    let likely = |kind: &str, name: &str| {
        letters(name).map(|name| (format!("{kind} {name} {}", outer_type(place.field)), Pairing::Likely))
    };
    let by_id = place.field.id.map(|id| (format!("id {id}"), Pairing::FieldId));
    [by_id, likely("flat", &names.collect::<String>()), likely("name", &place.field.name)]
}

fn members<'a>(place: &Place<'a>) -> Vec<Place<'a>> {
    if matches!(place.field.ty, Type::Struct(_)) { place.children() } else { Vec::new() }
}

/// Whether the field moved, or is a struct whose every member did.
fn accounted_for(place: &Place, moved: &HashSet<usize>) -> bool {
    moved.contains(&place.node) || {
        let members = members(place);
        !members.is_empty() && members.iter().all(|member| accounted_for(member, moved))
    }
}
