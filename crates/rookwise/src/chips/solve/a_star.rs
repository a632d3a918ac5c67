//! The fewest moves on a tiny table, by A* search with the overlap bound as its heuristic.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::chips::table::Table;
use crate::chips::{Chips, Hop, hop};

const MOST_CELLS: usize = 12;
const MOST_CHIPS: usize = 15;
/// With at most this many chips, the search always runs to completion. Eight chips have at most 450,450 positions
/// in 8 cells, and 5,290,740 in 12.
const EXHAUSTIVE_CHIPS: usize = 8;
/// With more chips, the search gives up after reaching this many positions.
const MOST_POSITIONS: usize = 100_000;
/// So many positions take a few milliseconds, and are searched even after the deadline.
const INSTANT_POSITIONS: usize = 20_000;

/// Each cell's digits as bits, with the back chip in the lowest bit and a leading 1 that marks the length.
type Position = [u16; MOST_CELLS];

/// A plan shorter than `known` moves if one is found, and a lower bound.
///
/// Tries O(P · cells · (rows + columns)) moves if it reaches P positions. P is exponential in the number of chips.
pub fn improve(chips: &Chips, known: usize, budget: &Budget) -> (Option<Vec<Hop>>, usize) {
    let size = chips.size;
    if size.cells() > MOST_CELLS || chips.start.chips() > MOST_CHIPS {
        return (None, 0);
    }
    let (start, target) = (pack(&chips.start), pack(&chips.target));
    let estimate = |position: &Position| {
        (0..size.cells()).map(|cell| must_leave(position[cell], target[cell])).sum::<usize>()
    };
    let moves: Vec<(usize, usize)> = (0..size.cells())
        .flat_map(|giver| size.in_line_with(giver).map(move |taker| (giver, taker)))
        .collect();

    // For each position, the length of the shortest known path to it, and the index of that path's last move.
    let mut reached: FxHashMap<Position, (u8, u16)> = FxHashMap::from_iter([(start, (0, 0))]);
    // A bucket queue, indexed by depth plus estimate. A move lowers the estimate by at most one, so this total
    // never decreases along a path.
    let mut by_total: Vec<Vec<Position>> = vec![Vec::new(); known.max(estimate(&start) + 1)];
    by_total[estimate(&start)].push(start);
    for total in 0..known {
        while let Some(position) = by_total[total].pop() {
            let (depth, left) = (reached[&position].0, estimate(&position));
            if usize::from(depth) + left < total {
                continue;
            } else if position == target {
                return (Some(path(position, &reached, &moves)), total);
            } else if reached.len() > MOST_POSITIONS && chips.start.chips() > EXHAUSTIVE_CHIPS
                || reached.len() > INSTANT_POSITIONS && budget.is_over()
            {
                return (None, total);
            }
            for (number, &(giver, taker)) in
                moves.iter().enumerate().filter(|(_, (giver, _))| position[*giver] > 1)
            {
                let mut next = position;
                next[giver] >>= 1;
                next[taker] += (1 + (position[giver] & 1)) << length(position[taker]);
                let of_both = |position: &Position| {
                    must_leave(position[giver], target[giver]) + must_leave(position[taker], target[taker])
                };
                let next_total = total + 1 + of_both(&next) - of_both(&position);
                let Some(bucket) = by_total[..known].get_mut(next_total) else { continue };
                match reached.entry(next) {
                    Entry::Occupied(entry) if entry.get().0 <= depth + 1 => continue,
                    entry => drop(entry.insert_entry((depth + 1, number as u16))),
                }
                bucket.push(next);
            }
        }
    }
    (None, known)
}

fn pack(table: &Table) -> Position {
    let mut position = [1; MOST_CELLS];
    for (packed, digits) in position.iter_mut().zip(table.cells()) {
        *packed = digits.iter().fold(1, |packed, &digit| packed << 1 | u16::from(digit));
    }
    position
}

fn length(cell: u16) -> u32 {
    cell.ilog2()
}

/// The number of chips in a cell that cannot stay.
fn must_leave(cell: u16, target: u16) -> usize {
    let can_stay = |kept: u32| (cell >> (length(cell) - kept) ^ target) & ((1 << kept) - 1) == 0;
    let kept = (1..=length(cell).min(length(target))).rev().find(|&kept| can_stay(kept));
    (length(cell) - kept.unwrap_or(0)) as usize
}

fn path(
    mut position: Position,
    reached: &FxHashMap<Position, (u8, u16)>,
    moves: &[(usize, usize)],
) -> Vec<Hop> {
    let mut hops = Vec::new();
    while let (1.., number) = reached[&position] {
        let (giver, taker) = moves[usize::from(number)];
        let rest = length(position[taker]) - 1;
        let digit = position[taker] >> rest & 1;
        position[taker] -= (1 + digit) << rest;
        position[giver] = position[giver] << 1 | digit;
        hops.push(hop(giver, taker));
    }
    hops.reverse();
    hops
}
