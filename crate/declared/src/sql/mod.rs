//! `CREATE TABLE`, or a bare list of columns, in ten dialects.
//!
//! - `scan` and `blocks` find the statements, and file them in a `script`.
//! - `definition`, `borrow`, `alter`, `keys`, `layout` and `partitions` replay the chosen table's on a `table`.
//! - `types`, `scalars` and `options` read one column.
//! - A dialect is its rows in `dialects`, `vocabulary` and `grammar`; what only MySQL has is in `mysql`.
//! - Without a chosen dialect, `infer` tries each, and `marks` finds the words that give one away.

mod alter;
mod blocks;
mod borrow;
mod clustering;
mod condition;
mod constraints;
mod definition;
mod dialects;
mod expression;
mod grammar;
mod infer;
mod keys;
mod layout;
mod lines;
mod marks;
mod moves;
mod mysql;
mod names;
mod options;
mod partitions;
mod recognize;
mod scalars;
mod scan;
mod script;
mod sizes;
mod source;
mod statements;
mod table;
mod types;
mod vocabulary;

pub use recognize::{opens_a_script, resembles_sql};
pub use source::Source;
pub use types::range_of;
pub use vocabulary::is_type;

use super::builder::Builder;
use super::tokens::{Cursor, Kind};
use super::{Choices, Declared};
use parqcheck_model::dialect::Dialect;
use parqcheck_model::error::{Code, Error, Result};
use parqcheck_model::schema::{Field, Type};
use script::{Script, TableKind};
use types::TypeReader;
use vocabulary::Meaning;

pub fn read(text: &str, choices: &Choices) -> Result<Declared> {
    let source = Source::new(text);
    let declared = source.read(choices.dialect, choices.table.as_deref())?;
    Ok(Declared { tables: source.tables(&declared), ..declared })
}

/// One type as `dialect` writes it, such as `array<decimal(12,2)>`, perhaps with options such as `NOT NULL`. Call it
/// between [`Builder::enter`] and [`Builder::leave`], so that notes and errors name the column. An error has no
/// place, as only the caller knows where the text is.
pub fn read_type(written: &str, dialect: Dialect, builder: &mut Builder) -> Result<Field> {
    let script = Script::new(dialect);
    let mut cursor = Cursor::new(written, dialects::syntax(dialect));
    match TypeReader::new(&script, None, builder).with_options(&mut cursor) {
        Ok(field) if cursor.kind == Kind::End => Ok(field),
        Err(error) if error.code != Code::Syntax => Err(without_place(error)),
        _ => {
            Err(builder.unknown_type(written, dialect.title(), &vocabulary::names(dialect, TableKind::Plain)))
        }
    }
}

fn without_place(error: Error) -> Error {
    match error.message.split_once(": ").filter(|_| error.line.is_some()) {
        Some((_, message)) => Error::new(error.code, message),
        None => error,
    }
}

/// A type as Spark's JSON names it, which is as its SQL does.
pub fn spark_type(written: &str, builder: &mut Builder) -> Result<Type> {
    let script = Script::new(Dialect::Spark);
    let mut cursor = Cursor::new(written, dialects::syntax(Dialect::Spark));
    let field = TypeReader::new(&script, None, builder).read(&mut cursor);
    match field {
        Ok(field) if cursor.kind == Kind::End || cursor.is("COLLATE") => Ok(field.ty),
        Err(error) if error.code == Code::LimitExceeded => Err(error),
        _ => {
            let known = vocabulary::names(Dialect::Spark, TableKind::Plain).join(" ").to_ascii_lowercase();
            Err(builder.unknown_type(written, "Spark", &known.split(' ').collect::<Vec<_>>()))
        }
    }
}

/// A type as BigQuery's JSON names it, with the sizes that it keeps under other keys.
pub fn bigquery_type(name: &str, sizes: &[u32], builder: &mut Builder) -> Result<Type> {
    const BIGQUERY: Dialect = Dialect::Bigquery;
    match vocabulary::meaning(name, BIGQUERY, TableKind::Plain) {
        Some(Meaning::Scalar(bare, quirk)) => sizes::sized(name, (bare, *quirk), sizes, BIGQUERY, builder),
        Some(Meaning::Geography) => Ok(scalars::geography(Type::DEFAULT_CRS)),
        _ => {
            let mut known = vocabulary::names(BIGQUERY, TableKind::Plain);
            known.retain(|known| *known != "ARRAY");
            known.extend(["RECORD", "FLOAT"]);
            Err(builder.unknown_type(name, "BigQuery", &known))
        }
    }
}
