use crate::error::{Code, Error};

/// A manifest's cells, whichever way they were written.
#[derive(Default)]
pub struct Grid {
    pub header: Vec<String>,
    pub rows: Vec<(Place, Vec<String>)>,
    /// What it says of itself beside its rows, each with its name.
    pub facts: Vec<[String; 2]>,
    /// The last row of totals, which is the grand one.
    pub total: Option<(Place, Vec<String>)>,
}

/// Both count from 1.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Line(usize),
    Entry(usize),
}

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(Code::InvalidManifest, message)
}

impl Place {
    pub fn error(self, message: &str) -> Error {
        match self {
            Self::Line(line) => {
                Error { line: line.try_into().ok(), ..invalid(format!("Line {line}: {message}")) }
            }
            Self::Entry(entry) => invalid(format!("Entry {entry}: {message}")),
        }
    }
}
