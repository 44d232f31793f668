//! A manifest as JSON: a list of entries, an object that holds one, an object keyed by path, or an entry a line.

use serde_json::{Map, Value};

use super::grid::{Grid, Place, invalid};
use super::header::is_header;
use crate::error::{Code, Error, Result};
use parqcheck_model::json;

pub fn read(text: &str) -> Result<Grid> {
    let lines = || text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    if lines().nth(1).is_some() && lines().next().is_some_and(|(line, _)| json::parse(line).is_ok()) {
        let entry = |(line, number)| {
            let place = Place::Line(number);
            Ok((place, json::parse(line).map_err(|_| place.error("This is not valid JSON."))?))
        };
        return grid(&lines().map(entry).collect::<Result<Vec<_>>>()?);
    }
    let document = json::parse(text).map_err(|error| Error { code: Code::InvalidManifest, ..error })?;
    let inner = document.as_object().into_iter().flat_map(Map::values);
    let mut lists: Vec<Grid> =
        inner.filter_map(|value| grid(&numbered(value.as_array()?.clone())).ok()).collect();
    let scalars = document
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_array() && !value.is_object());
    let facts = scalars.map(|(name, value)| [name.clone(), text_of(value)]).collect();
    match (lists.pop(), lists.is_empty(), document) {
        (Some(list), true, _) => Ok(Grid { facts, ..list }),
        (Some(_), false, _) => Err(invalid(
            "The manifest holds more than one list with counts. Keep the one that describes the data.",
        )),
        (None, _, Value::Array(entries)) => grid(&numbered(entries)),
        (None, _, document) => match by_path(&document["files"]) {
            Some(entries) => Ok(Grid { facts, ..grid(&numbered(entries))? }),
            None => grid(&numbered(by_path(&document).unwrap_or_else(|| vec![document]))),
        },
    }
}

fn numbered(entries: Vec<Value>) -> Vec<(Place, Value)> {
    (1..).map(Place::Entry).zip(entries).collect()
}

/// `{"a.parquet": {"rows": 3}}`. A bare number could be rows or bytes, so it is not read.
fn by_path(document: &Value) -> Option<Vec<Value>> {
    let entry = |(path, counts): (&String, &Value)| {
        let mut entry = counts.as_object()?.clone();
        entry.insert("path".into(), path.as_str().into());
        Some(Value::Object(entry))
    };
    document.as_object()?.iter().map(entry).collect()
}

/// The members of an entry's own objects count as its own, as `meta.record_count` does in Redshift's manifests.
fn cells(entry: &Value) -> Vec<(&String, String)> {
    let members = |value| Value::as_object(value).into_iter().flatten();
    let flat = members(entry)
        .flat_map(|(name, value)| members(value).chain((!value.is_object()).then_some((name, value))));
    flat.map(|(name, value)| (name, text_of(value))).collect()
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn grid(entries: &[(Place, Value)]) -> Result<Grid> {
    const MOST_COLUMNS: usize = 200;
    let mut grid = Grid::default();
    for (place, entry) in entries {
        let mut row = vec![String::new(); grid.header.len()];
        for (name, cell) in cells(entry) {
            match grid.header.iter().position(|known| known == name) {
                Some(at) if row[at].is_empty() || row[at] == cell => row[at] = cell,
                Some(_) => return Err(place.error(&format!("\"{name}\" has two values. Keep one."))),
                None if grid.header.len() == MOST_COLUMNS => {
                    return Err(
                        place.error("The entries have more than 200 different keys, which is the limit.")
                    );
                }
                None => {
                    grid.header.push(name.clone());
                    row.push(cell);
                }
            }
        }
        grid.rows.push((*place, row));
    }
    if is_header(&grid.header) {
        Ok(grid)
    } else {
        Err(invalid(
            "No list of entries was found. Each needs a count (rows, records or bytes), beside a path or the partition keys.",
        ))
    }
}
