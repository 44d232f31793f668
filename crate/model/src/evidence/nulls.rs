//! What null counts prove about each field.
//!
//! A stored column counts a null for every value that is missing at any level above it, and for every empty
//! list. So its count is a ceiling on each ancestor's nulls, and its own nulls are only those beyond what its
//! ancestors could explain.

use super::levels::Histogram;
use super::{Levels, Tally};
use crate::schema::{Field, Observed, Type};

/// How often a field, or something above it, is absent.
#[derive(Clone, Copy)]
struct Absences {
    least: u64,
    most: u64,
}

/// Fills in each field's [`Observed`]. `tallies` are by node, and those of nested fields are not read.
pub fn observe(fields: &mut [Field], tallies: &[Tally], rows: u64) {
    let (observer, mut next) = (Observer { tallies, rows }, 0);
    for field in fields {
        observer.observe(field, &mut next, 0, false);
    }
}

/// Sharpens what [`observe`] found: a histogram says at which level each null is. `levels` are by node too.
pub fn observe_levels(fields: &mut [Field], tallies: &[Tally], levels: &Levels) {
    let mut next = 0;
    for field in fields {
        sharpen(field, &mut next, 0, tallies, levels);
    }
}

/// Counts the field as the `next` node, and returns that node if the field is a leaf.
fn take_leaf(field: &Field, next: &mut usize) -> Option<usize> {
    *next += 1;
    (!field.ty.is_nested()).then_some(*next - 1)
}

/// `above` is the level at which the field's parent has a place for it. Returns the best histogram below the field,
/// and whether that covers every value.
fn sharpen<'l>(
    field: &mut Field,
    next: &mut usize,
    above: usize,
    tallies: &[Tally],
    levels: &'l Levels,
) -> Option<(Histogram<'l>, bool)> {
    let own = above + usize::from(field.nullable);
    let inside = own + usize::from(matches!(field.ty, Type::List(_) | Type::Map(_)));
    let stored = take_leaf(field, next).and_then(|node| {
        let (histogram, tally) = (levels.of(node, own)?, tallies.get(node)?);
        (histogram.total() <= tally.values)
            .then(|| (histogram, histogram.total() == tally.values && tally.all_counted))
    });
    let below =
        field.ty.children_mut().iter_mut().filter_map(|child| sharpen(child, next, inside, tallies, levels));
    let (histogram, is_whole) = below.chain(stored).max_by_key(|(_, is_whole)| *is_whole)?;
    if field.nullable {
        let (observed, nulls) = (&mut field.observed, histogram.at(above));
        observed.own_nulls = observed.own_nulls.max(nulls);
        observed.never_null = observed.own_nulls == 0 && (observed.never_null || is_whole);
    }
    Some((histogram, is_whole))
}

struct Observer<'t> {
    tallies: &'t [Tally<'t>],
    rows: u64,
}

impl Observer<'_> {
    /// `excused` is the most absences that the field's ancestors could account for.
    fn observe(&self, field: &mut Field, next: &mut usize, excused: u64, in_list: bool) {
        let Absences { least, most } = self.absences(field, &mut { *next });
        let tally = take_leaf(field, next).and_then(|node| self.tallies.get(node));
        let slots = if in_list { tally.map_or(u64::MAX, |tally| tally.values) } else { self.rows };
        let counted = tally.is_none_or(|tally| tally.all_counted) || field.ty == Type::Null;
        field.observed = Observed {
            own_nulls: if field.nullable { least.saturating_sub(excused) } else { 0 },
            nulls_here_or_above: if in_list { 0 } else { least },
            never_null: !field.nullable || most == 0 || self.rows == 0,
            always_null: self.rows > 0 && counted && least >= slots.max(self.rows),
            has_value: field.ty != Type::Null
                && tally.is_some_and(|tally| tally.all_counted && tally.nulls < tally.values),
            ..Observed::default()
        };
        let repeats = !matches!(field.ty, Type::Struct(_));
        // An empty list is an absence too, so a list is bounded by its contents even when it is required.
        let excused = if field.nullable || repeats { most } else { most.min(excused) };
        for child in field.ty.children_mut() {
            self.observe(child, next, excused, in_list || repeats);
            field.observed.has_value |= child.observed.has_value;
        }
    }

    fn absences(&self, field: &Field, next: &mut usize) -> Absences {
        if let Some(tally) = take_leaf(field, next).and_then(|node| self.tallies.get(node)) {
            return match field.ty {
                Type::Null => Absences { least: tally.values.max(self.rows), most: u64::MAX },
                _ => Absences {
                    least: tally.nulls,
                    most: if tally.all_counted { tally.nulls } else { u64::MAX },
                },
            };
        }
        let is_struct = matches!(field.ty, Type::Struct(_));
        field.ty.children().iter().fold(Absences { least: 0, most: u64::MAX }, |known, child| {
            let below = self.absences(child, next);
            // A required member is absent exactly when its struct is.
            let least = if is_struct && !child.nullable { below.least } else { 0 };
            Absences { least: known.least.max(least), most: known.most.min(below.most) }
        })
    }
}
