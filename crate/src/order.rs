//! Sorting, compiled once.

use std::cmp::Ordering;

/// A stable sort. The standard one is compiled anew for each element type and closure, a kilobyte of gzipped
/// wasm each time; this one sorts positions, whatever the items are.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_positions(items.len(), &|left, right| compare(&items[left], &items[right]));
    for start in 0..items.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start || source == at {
                break;
            }
            items.swap(at, source);
            at = source;
        }
    }
}

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

#[inline(never)]
fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_unstable_by(|left, right| compare(*left, *right).then(left.cmp(right)));
    positions
}

/// Sorts runs of digits by their value, so that `day=2` comes before `day=10`.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    // Paths share long beginnings, which need no parsing.
    let shared = left.bytes().zip(right.bytes()).take_while(|(left, right)| left == right).count();
    let start = left.as_bytes()[..shared].iter().rposition(|byte| !byte.is_ascii_digit()).unwrap_or(0);
    pieces(&left.as_bytes()[start..]).cmp(pieces(&right.as_bytes()[start..])).then_with(|| left.cmp(right))
}

/// Numbers sort before text, and a longer number after a shorter one.
fn pieces(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    text.chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit()).map(|piece| {
        if piece.first().is_some_and(u8::is_ascii_digit) {
            let digits = &piece[piece.iter().take_while(|digit| **digit == b'0').count()..];
            (digits.len(), digits)
        } else {
            (usize::MAX, piece)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["m=10/d=1", "m=__HIVE_DEFAULT_PARTITION__", "m=2/d=10", "m=02/d=9", "m=1"];
        sort_by(&mut names, |left, right| natural_order(left, right));
        assert_eq!(names, ["m=1", "m=02/d=9", "m=2/d=10", "m=10/d=1", "m=__HIVE_DEFAULT_PARTITION__"]);
    }

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for step in 1..40 {
            let mut ours: Vec<(u32, u32)> = (0..37).map(|index| (index * step % 11, index)).collect();
            let mut standard = ours.clone();
            sort_by(&mut ours, |left, right| left.0.cmp(&right.0));
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
