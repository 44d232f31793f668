//! A wrong total may be the only sign that a file and its row were both left out.

use super::count;
use super::grid::{Grid, invalid};
use super::header::{Meaning, find, is_among, is_strong_name};
use crate::error::Result;
use crate::words::grouped;

const FILE_COUNTS: &str = "files filecount filescount numfiles numberoffiles nooffiles totalfiles";
const BYTE_TOTALS: &str = "totalbytes totalsize totalsizebytes";

pub fn check(grid: &Grid) -> Result<()> {
    let number = |cells: &[String], at: usize| count::parse(cells.get(at)?).ok();
    let column = |meaning| find(&grid.header, meaning).first().copied();
    let sum =
        |at: usize| grid.rows.iter().filter_map(|(_, cells)| number(cells, at)).fold(0, u64::saturating_add);
    let complaint = |name: &str, stated: Option<u64>, sum: u64| {
        let [stated, sum] = [stated.filter(|stated| *stated != sum)?, sum].map(grouped);
        Some(format!(
            "The total of \"{name}\" is {stated}, and the list adds up to {sum}. Ask for the whole list."
        ))
    };
    if let Some((place, total)) = &grid.total {
        let mut columns = [Meaning::Rows, Meaning::Bytes].into_iter().filter_map(column);
        if let Some(message) = columns.find_map(|at| complaint(&grid.header[at], number(total, at), sum(at)))
        {
            return Err(place.error(&message));
        }
    }
    let of_fact = |[name, value]: &[String; 2]| {
        let listed = match name {
            _ if is_strong_name(name, Meaning::Rows) => sum(column(Meaning::Rows)?),
            _ if is_among(name, BYTE_TOTALS) => sum(column(Meaning::Bytes)?),
            _ if is_among(name, FILE_COUNTS) => column(Meaning::Path).map(|_| grid.rows.len() as u64)?,
            _ => return None,
        };
        complaint(name, count::parse(value).ok(), listed)
    };
    grid.facts.iter().find_map(of_fact).map_or(Ok(()), |message| Err(invalid(message)))
}
