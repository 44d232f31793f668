//! Walks two trees in step, recording each row and each change.

use super::pairing::{self, Match};
use super::place::places;
use super::{Change, Diff, Guidance, Kind, Nulls, Origin, Pairing, Place, Refining, Retyping, refining};
use crate::schema::{Field, Schema, Type};

/// A field and its counterpart, each with its position in [`Schema::walk`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub depth: usize,
    pub source: Option<(usize, &'a Field)>,
    pub target: Option<(usize, &'a Field)>,
}

pub struct Aligner<'a, 'h> {
    pub diff: Diff<'a>,
    pub guidance: Guidance<'h>,
    /// The target, if only the namesakes of the source's fields are to be looked at.
    pub superset: Option<&'h dyn Namesakes<'a>>,
}

pub trait Namesakes<'a> {
    /// The children of `parent` that are named as one of `sources` is, in any case.
    fn namesakes(&self, sources: &[Place], parent: Option<usize>) -> Vec<Place<'a>>;
}

pub fn align<'a>(source: &'a Schema, target: &'a Schema, guidance: Guidance) -> Diff<'a> {
    let mut aligner = Aligner { diff: Diff::default(), guidance, superset: None };
    aligner.siblings(&places(&source.fields, None), &places(&target.fields, None));
    aligner.diff
}

impl<'a> Aligner<'a, '_> {
    /// Rows follow the target's order, with a removed column after the one it used to follow.
    pub fn siblings(&mut self, sources: &[Place<'a>], targets: &[Place<'a>]) {
        let matches = pairing::pair(sources, targets, self.guidance);
        let in_order = pairing::longest_ordered_run(&matches);
        let mut kept = vec![false; sources.len()];
        for found in matches.iter().flatten() {
            kept[found.source] = true;
        }
        let other_names = pairing::other_names(sources, targets, &matches, self.guidance);
        let others_of = |target: usize| other_names.get(&target).map_or(&[][..], Vec::as_slice);
        for other in (0..targets.len()).flat_map(others_of) {
            kept[*other] = true;
        }
        self.removed_from(0, sources, &kept);
        for (index, target) in targets.iter().enumerate() {
            let Some(Match { source: old, renaming }) = matches[index] else {
                self.diff.changes.push(Change::of(Kind::Added, None, Some(target.clone())));
                self.one_sided(target, false);
                continue;
            };
            for kind in renaming.into_iter().chain((!in_order[index]).then_some(Kind::Reordered)) {
                self.record(kind, &sources[old], target);
            }
            let held = |source: &usize| {
                sources[*source].field.observed.presence.as_ref().map_or(0, |held| held.rows)
            };
            let rows = others_of(index).iter().chain([&old]).map(held).fold(0, u64::saturating_add);
            self.pair_up(&sources[old], target, rows - held(&old));
            for other in others_of(index) {
                self.record(Kind::Renamed(Pairing::Policy), &sources[*other], target);
                self.pair_up(&sources[*other], target, rows - held(other));
            }
            self.removed_from(old + 1, sources, &kept);
        }
    }

    fn removed_from(&mut self, start: usize, sources: &[Place<'a>], kept: &[bool]) {
        for (source, _) in sources[start..].iter().zip(&kept[start..]).take_while(|(_, kept)| !**kept) {
            self.diff.changes.push(Change::of(Kind::Removed, Some(source.clone()), None));
            self.one_sided(source, true);
        }
    }

    pub fn counterparts(&mut self, source: &Place<'a>, target: &Place<'a>) {
        self.pair_up(source, target, 0);
    }

    /// `supplied` rows lack the source, but have the column under another name.
    fn pair_up(&mut self, source: &Place<'a>, target: &Place<'a>, supplied: u64) {
        let (old, new) = (source.field, target.field);
        let depth = target.path.0.len() - 1;
        self.diff.rows.push(Row {
            depth,
            source: Some((source.node, old)),
            target: Some((target.node, new)),
        });
        match (old.nullable, new.nullable) {
            (false, true) => self.record(Kind::Relaxed, source, target),
            (true, false) => {
                self.record(Kind::Tightened(nulls_in(source, target, supplied)), source, target);
            }
            _ => {}
        }
        for refining in refining::compare(old, new, self.guidance.origins == [Origin::Parquet; 2]) {
            self.record(Kind::Refined(refining), source, target);
        }
        if refining::are_geometries(old, new) {
            self.geometries(source, target);
        } else if !old.ty.nests_like(&new.ty) {
            if old.ty != new.ty {
                let retyping =
                    self.object_and_map(source, target).unwrap_or_else(|| Retyping::between(old, &new.ty));
                self.record(Kind::Retyped(retyping), source, target);
                source.children().iter().for_each(|child| self.one_sided(child, true));
                target.children().iter().for_each(|child| self.one_sided(child, false));
            }
        } else if matches!(old.ty, Type::Struct(_)) {
            let sources = source.children();
            let targets = self
                .superset
                .map_or_else(|| target.children(), |all| all.namesakes(&sources, Some(target.node)));
            self.siblings(&sources, &targets);
        } else {
            for (source, target) in source.children().iter().zip(&target.children()) {
                self.counterparts(source, target);
            }
        }
    }

    /// A sample's object may be a map, if each of its members suits the map's values.
    fn object_and_map(&self, source: &Place<'a>, target: &Place<'a>) -> Option<Retyping> {
        let mut trial = Aligner { diff: Diff::default(), guidance: self.guidance, superset: None };
        let has_text_keys = |entry: &[Field; 2]| matches!(entry[0].ty, Type::String | Type::Enum);
        match (&source.field.ty, &target.field.ty, self.guidance.origins) {
            (Type::Struct(_), Type::Map(entry), [Origin::Sample, _]) if has_text_keys(entry) => {
                let value = target.children().pop()?;
                source.children().iter().for_each(|member| trial.counterparts(member, &value));
            }
            (Type::Map(entry), Type::Struct(_), [_, Origin::Sample]) if has_text_keys(entry) => {
                let value = source.children().pop()?;
                target.children().iter().for_each(|member| trial.counterparts(&value, member));
            }
            _ => return None,
        }
        trial.diff.changes.iter().all(Change::keeps_values).then_some(Retyping::Unspecified)
    }

    fn geometries(&mut self, source: &Place<'a>, target: &Place<'a>) {
        let (old, new) = (source.field, target.field);
        if refining::system_conflicts(old, new) && !old.observed.always_null {
            self.record(Kind::Refined(Refining::ReferenceSystem), source, target);
        } else if old.ty != new.ty || refining::reference_system(old) != refining::reference_system(new) {
            self.record(Kind::Retyped(Retyping::Annotation), source, target);
        }
    }

    fn one_sided(&mut self, place: &Place<'a>, in_source: bool) {
        let node = Some((place.node, place.field));
        let (source, target) = if in_source { (node, None) } else { (None, node) };
        self.diff.rows.push(Row { depth: place.path.0.len() - 1, source, target });
        place.children().iter().for_each(|child| self.one_sided(child, in_source));
    }

    pub fn record(&mut self, kind: Kind, source: &Place<'a>, target: &Place<'a>) {
        self.diff.changes.push(Change::of(kind, Some(source.clone()), Some(target.clone())));
    }
}

fn nulls_in(source: &Place, target: &Place, supplied: u64) -> Nulls {
    let observed = &source.field.observed;
    // An ancestor's nulls are its own finding, unless the field has left it or it is not known whose they are.
    let is_innocent = observed.never_null && source.path.parent() == target.path.parent();
    let unexcused = if target.may_be_absent || is_innocent { 0 } else { observed.nulls_here_or_above };
    match observed.own_nulls.max(unexcused).saturating_sub(supplied) {
        0 if observed.rows_lacking > supplied => Nulls::Lacking,
        0 if observed.never_null => Nulls::Absent,
        0 => Nulls::Unknown,
        count => Nulls::AtLeast(count),
    }
}
