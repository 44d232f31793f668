//! Prepares a footer's schema for the `parquet` crate.
//!
//! The crate recurses as deep as the file says and copies each column's whole path, so the limits are enforced
//! here first. It also refuses a column whose legacy annotation disagrees with its logical type, where the
//! format says that the logical type wins; so the legacy one is left out.

use parqcheck_model::error::{Code, Error, Result};
use parqcheck_model::limits;
use parqcheck_row_groups::thrift::{BINARY, Cursor, I32, LIST, STRUCT, corrupt};

/// A list or a map takes two levels in Parquet.
const STORED_DEPTH: usize = 2 * limits::DEPTH + 1;
const ELEMENTS: u64 = 5 * limits::COLUMNS as u64;
/// What all columns' paths may take in the crate's memory, each name counted with its header.
const PATH_BYTES: usize = 64 << 20;
const NAME_OVERHEAD: usize = 24;

const REPETITION: usize = 3;
const NAME: usize = 4;
const CHILDREN: usize = 5;
const CONVERTED_TYPE: usize = 6;
const SCALE: usize = 7;
const PRECISION: usize = 8;
const LOGICAL_TYPE: usize = 10;
const LOGICAL_DECIMAL: i64 = 5;

/// A `SchemaElement`'s encoded values, by field id.
struct Element<'a>([Option<&'a [u8]>; LOGICAL_TYPE + 1]);

struct OpenGroup {
    children_left: u64,
    path_bytes: usize,
}

/// Consumes the list of schema elements, and returns a footer that holds nothing else.
pub fn screen(cursor: &mut Cursor) -> Result<Vec<u8>> {
    let (count, _) = { *cursor }.list_header();
    if count > ELEMENTS {
        return Err(limits::too_many_columns());
    }
    let count = cursor.structs();
    let mut footer = vec![0x20 | LIST, 0xf0 | STRUCT];
    parqcheck_model::varint::write(count, &mut footer);
    let mut open = vec![OpenGroup { children_left: 1, path_bytes: 0 }];
    let (mut columns, mut all_paths) = (0, 0_usize);
    for _ in 0..count {
        let element = Element::read(cursor)?;
        let parent = open.last_mut().ok_or_else(|| corrupt("the schema has more than one root"))?;
        parent.children_left -= 1;
        let path_bytes = parent.path_bytes + NAME_OVERHEAD + element.0[NAME].map_or(0, <[u8]>::len);
        match element.children() {
            0 => (columns, all_paths) = (columns + 1, all_paths.saturating_add(path_bytes)),
            children_left => open.push(OpenGroup { children_left, path_bytes }),
        }
        check_limits(open.len() - 1, columns.max(element.children()), all_paths)?;
        while open.pop_if(|group| group.children_left == 0).is_some() {}
        element.write(&mut footer);
    }
    cursor.finish()?;
    if open.is_empty() { Ok(footer) } else { Err(corrupt("the schema lacks columns that it announces")) }
}

fn check_limits(depth: usize, columns: u64, path_bytes: usize) -> Result<()> {
    if depth > STORED_DEPTH {
        Err(limits::too_deep())
    } else if columns > limits::COLUMNS as u64 {
        Err(limits::too_many_columns())
    } else if path_bytes > PATH_BYTES {
        let message = format!(
            "The columns' full paths add up to more than {} MiB, which is the limit. Flatten or split the table.",
            PATH_BYTES >> 20
        );
        Err(Error::new(Code::LimitExceeded, message))
    } else {
        Ok(())
    }
}

fn kind_of(field: usize) -> u8 {
    match field {
        NAME => BINARY,
        LOGICAL_TYPE => STRUCT,
        _ => I32,
    }
}

impl<'a> Element<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Result<Self> {
        let mut element = Self([None; LOGICAL_TYPE + 1]);
        let mut last = 0;
        while let Some((id, kind)) = cursor.field(&mut last) {
            let start = cursor.rest();
            cursor.skip(kind);
            cursor.finish()?;
            match usize::try_from(id) {
                Ok(id @ 1..=LOGICAL_TYPE) if kind == kind_of(id) => element.0[id] = Some(cursor.since(start)),
                Ok(1..=LOGICAL_TYPE) => {
                    return Err(corrupt("a column's description holds a value of the wrong kind"));
                }
                _ => {}
            }
        }
        // The format's default, which the crate does not apply.
        element.0[SCALE] = element.0[SCALE].or(element.0[PRECISION].and(Some(&[0])));
        // Some writers leave it out, and Arrow's C++ reader then takes the first: required.
        element.0[REPETITION].get_or_insert(&[0]);
        element.prefer_logical_type();
        cursor.finish().map(|()| element)
    }

    fn children(&self) -> u64 {
        self.0[CHILDREN].and_then(|bytes| Cursor::new(bytes).integer().try_into().ok()).unwrap_or(0)
    }

    fn prefer_logical_type(&mut self) {
        let Some(mut logical) = self.0[LOGICAL_TYPE].map(Cursor::new) else { return };
        let Some((annotation, _)) = logical.field(&mut 0) else {
            self.0[LOGICAL_TYPE] = None;
            return;
        };
        self.0[CONVERTED_TYPE] = None;
        let mut last = 0;
        while let (LOGICAL_DECIMAL, Some((id, kind))) = (annotation, logical.field(&mut last)) {
            let start = logical.rest();
            logical.skip(kind);
            match (id, kind) {
                (1, I32) => self.0[SCALE] = Some(logical.since(start)),
                (2, I32) => self.0[PRECISION] = Some(logical.since(start)),
                _ => {}
            }
        }
    }

    fn write(&self, out: &mut Vec<u8>) {
        let mut delta = 0;
        for (id, value) in self.0.iter().enumerate().skip(1) {
            delta += 1;
            if let Some(value) = value {
                out.push(std::mem::take(&mut delta) << 4 | kind_of(id));
                out.extend_from_slice(value);
            }
        }
        out.push(0);
    }
}
