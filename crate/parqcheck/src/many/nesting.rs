//! Sides that hold tables of their own, though they were taken for one.

use super::names;
use crate::dataset::{NamedTables, named_tables};
use crate::error::{Code, Error};
use crate::side::{Given, Side};

pub fn holds_tables(error: &Error) -> bool {
    match error.code {
        Code::SeveralTables => true,
        Code::TableFormat => error.choices.is_some(),
        _ => false,
    }
}

fn tables_in(side: &Side) -> Option<NamedTables> {
    named_tables(side.loose_files().filter(|_| side.given != Given::File && !side.is_plain_folder)?)
}

/// Tables with the same columns show only by their names. A lone file's name says nothing.
pub fn are_databases(sides: [&Side; 2]) -> bool {
    let [Some(old), Some(new)] = sides.map(tables_in) else { return false };
    let (shares_a_name, has_several) =
        (!old.names.is_disjoint(&new.names), old.names.len().max(new.names.len()) > 1);
    // A name with a digit may be a batch's or a run's, so only its loss beside a kept one tells.
    if old.names.union(&new.names).any(|name| name.contains(|letter: char| letter.is_ascii_digit())) {
        return shares_a_name && !old.names.is_subset(&new.names);
    }
    if shares_a_name { has_several } else { old.are_folders && new.are_folders }
}

/// Each member would be checked against all of `whole` merged, where one that is gone would pass for its neighbour.
pub fn unsplit_counterpart(members: &[(&str, &Side)], whole: &Side) -> Option<Error> {
    let tables = tables_in(whole)?;
    let (name, _) = members.iter().find(|(name, side)| {
        side.loose_files().is_some() && tables.names.contains(&names::bare(name).to_lowercase())
    })?;
    let message = format!(
        "This folder holds {name} too. Pair the tables by name (--each), or check each against all its files merged \
         (--plain-folder)."
    );
    Some(Error::new(Code::SeveralTables, message).in_file(&whole.name))
}
