//! The names that an engine knows columns by, and those that SQL cannot use.

use std::collections::HashMap;

use super::links::member;
use crate::dialect::Dialect;
use crate::schema::{Field, Path, Type};
use crate::side::SchemaFormat;
use crate::side::Side;

/// How a side's names are found in the engine's catalog.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Naming {
    /// The side is no DDL.
    #[default]
    AsGiven,
    /// The DDL was read in the remedy's dialect, so its reader knows.
    Stored,
    /// The DDL was read in another dialect, and is taken to have been run in this one without quotes.
    Folded(Dialect),
}

impl Naming {
    pub fn of(dialect: Dialect, side: &Side) -> Self {
        match side.declared().filter(|declared| declared.format == SchemaFormat::Sql) {
            None => Self::AsGiven,
            Some(declared) if declared.dialect == Some(dialect) => Self::Stored,
            Some(_) => Self::Folded(dialect),
        }
    }

    pub fn field(self, field: &Field) -> String {
        match self {
            Self::AsGiven => field.name.clone(),
            Self::Stored => field.details().stored_name.as_ref().unwrap_or(&field.name).clone(),
            Self::Folded(dialect) => folded(dialect, &field.name),
        }
    }
}

/// What the dialect stores for `name` if it is written without quotes, where it can be.
pub fn folded(dialect: Dialect, name: &str) -> String {
    match dialect {
        Dialect::Postgres if is_plain(name) => name.to_ascii_lowercase(),
        Dialect::Snowflake if is_plain(name) => name.to_ascii_uppercase(),
        _ => name.to_owned(),
    }
}

pub fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Whether quoted names that differ in case are different names.
pub fn minds_case(dialect: Dialect) -> bool {
    matches!(dialect, Dialect::Postgres | Dialect::Snowflake)
}

/// Each field, at any depth, that has no name or shares it with a sibling, and what to do about it.
pub fn unusable(schemas: &[&[Field]]) -> Vec<(Path, &'static str)> {
    let mut found = Vec::new();
    for columns in schemas {
        unusable_members(&Path::default(), columns, &mut found);
    }
    found.sort();
    found.dedup();
    found
}

fn unusable_members(parent: &Path, fields: &[Field], found: &mut Vec<(Path, &'static str)>) {
    let mut first_spelling = HashMap::with_capacity(fields.len());
    for field in fields {
        let problem = match first_spelling.insert(field.name.to_lowercase(), &field.name) {
            _ if field.name.is_empty() => {
                Some("SQL cannot name a column that has no name. Give it one first.")
            }
            Some(other) if *other == field.name => {
                Some("SQL cannot tell two columns of one name apart. Rename one first.")
            }
            Some(_) => Some(
                "another column's name differs only in case, so one is read for the other. Rename one first.",
            ),
            None => None,
        };
        found.extend(problem.map(|problem| (member(parent, field), problem)));
        if field.ty.is_nested() {
            unusable_inside(&member(parent, field), &field.ty, found);
        }
    }
}

fn unusable_inside(path: &Path, ty: &Type, found: &mut Vec<(Path, &'static str)>) {
    if let Type::Struct(fields) = ty {
        return unusable_members(path, fields, found);
    }
    for (index, part) in ty.children().iter().enumerate() {
        unusable_inside(&path.join(ty.segment(index)), &part.ty, found);
    }
}
