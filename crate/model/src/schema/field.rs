use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Details, Refinements, Type};

/// A column, or a part of one. Two fields are equal when their names, types and nullability are.
#[derive(Clone, Debug, Eq)]
pub struct Field {
    /// Empty for a list element, a map key and a map value.
    pub name: String,
    pub ty: Type,
    pub nullable: bool,
    /// The writer's field id, which pairs a renamed column with its old self.
    pub id: Option<i32>,
    pub spelling: Spelling,
    pub observed: Observed,
    /// Boxed, as most fields have none.
    pub details: Option<Box<Details>>,
}

/// How the input wrote a type, before that was erased.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spelling {
    /// Parquet's physical type, or a declared type as it was written.
    pub physical: Cow<'static, str>,
    pub annotation: Cow<'static, str>,
}

/// What the data proves about a field. The default proves nothing.
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Observed {
    /// At least this many values are null while their parent is present.
    pub own_nulls: u64,
    /// At least this many values are null, here or in an ancestor. Zero inside a list or map, where an empty
    /// one counts as a null too.
    pub nulls_here_or_above: u64,
    pub never_null: bool,
    /// Some row has a value, and so has each of the field's ancestors.
    pub has_value: bool,
    /// There is a row, and no row has a value.
    pub always_null: bool,
    /// The rows of the files that have the field's parent, but not the field.
    pub rows_lacking: u64,
    /// The least and greatest whole part of the numbers seen, for a type that is left open.
    pub integers: Option<Box<(i128, i128)>>,
    /// The most digits that a path value has after its point, be it a number's or a second's.
    pub fraction_digits: u8,
    /// Some path value states its offset from UTC.
    pub has_offset: bool,
    /// The distinct values that paths give it.
    pub path_values: Option<Arc<BTreeSet<Box<str>>>>,
    /// Some value does not fit in 64 bits as nanoseconds.
    pub exceeds_nanoseconds: bool,
    /// Set on a dataset's field that only some of its files have.
    pub presence: Option<Box<Presence>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Presence {
    /// The groups of files that have the field, in ascending order.
    pub groups: Vec<usize>,
    pub rows: u64,
}

impl Observed {
    pub fn path_values(&self) -> impl Iterator<Item = &str> {
        self.path_values.iter().flat_map(|values| values.iter()).map(|value| &**value)
    }

    /// A path value such as `00123`, which a number would not spell so.
    pub fn padded_number(&self) -> Option<&str> {
        let is_padded = |text: &&str| {
            text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
        };
        self.path_values().find(is_padded)
    }
}

impl Field {
    pub fn new(name: impl Into<String>, ty: Type, nullable: bool) -> Self {
        Self {
            name: name.into(),
            ty,
            nullable,
            id: None,
            spelling: Spelling::default(),
            observed: Observed::default(),
            details: None,
        }
    }

    pub fn spelled(mut self, written: impl Into<String>) -> Self {
        self.spelling.physical = Cow::Owned(written.into());
        self
    }

    pub fn details(&self) -> &Details {
        static NONE: Details = Details::NONE;
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    pub fn refinements(&self) -> &Refinements {
        &self.details().refinements
    }

    pub fn refinements_mut(&mut self) -> &mut Refinements {
        &mut self.details_mut().refinements
    }

    /// This field and all below it.
    pub fn node_count(&self) -> usize {
        1 + self.ty.children().iter().map(Self::node_count).sum::<usize>()
    }
}

/// Siblings with their nodes, of which the first's is `first`.
pub fn numbered(siblings: &[Field], first: usize) -> impl Iterator<Item = (usize, &Field)> {
    siblings
        .iter()
        .scan(first, |next, field| Some((std::mem::replace(next, *next + field.node_count()), field)))
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.nullable == other.nullable && self.ty == other.ty
    }
}

impl std::fmt::Display for Spelling {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let space = if self.physical.is_empty() || self.annotation.is_empty() { "" } else { " " };
        write!(out, "{}{space}{}", self.physical, self.annotation)
    }
}
