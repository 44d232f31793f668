//! The order of a table's columns, once `FIRST` and `AFTER` have moved some.

/// A column's position, and that of the column it goes after. With none it goes first.
pub type Move = (usize, Option<usize>);

/// The positions of `count` columns, in their final order.
pub fn arrange(count: usize, moves: &[Move]) -> Vec<usize> {
    // A ring, so that a move costs the same in any table. The link at `count` joins its ends.
    let mut next: Vec<usize> = (1..=count).chain([0]).collect();
    let mut previous: Vec<usize> = [count].into_iter().chain(0..count).collect();
    for &(column, after) in moves.iter().filter(|(column, after)| *after != Some(*column)) {
        let (left, right) = (previous[column], next[column]);
        (next[left], previous[right]) = (right, left);
        let left = after.unwrap_or(count);
        let right = next[left];
        (next[left], previous[column], next[column], previous[right]) = (column, left, right, column);
    }
    std::iter::successors(Some(next[count]), |column| Some(next[*column])).take(count).collect()
}
