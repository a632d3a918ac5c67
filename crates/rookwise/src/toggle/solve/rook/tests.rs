//! Checks the paced search against brute force over every shift of the columns.

use std::time::Duration;

use super::lines::Lines;
use super::shifts::Shifts;
use super::tree::{Query, Tree};
use super::*;
use crate::budget::Budget;
use crate::random::Random;

/// Rows, columns and states. Those with over 32 rows fill several vectors, and tallies of 250 states overflow.
const SHAPES: [(usize, usize, u8); 14] = [
    (3, 3, 2),
    (7, 7, 2),
    (9, 9, 2),
    (35, 9, 2),
    (67, 7, 2),
    (131, 7, 2),
    (4, 4, 3),
    (7, 7, 3),
    (5, 5, 4),
    (7, 5, 4),
    (7, 4, 6),
    (5, 4, 12),
    (11, 3, 250),
    (41, 6, 250),
];

/// Boards of presses that are all equal (which gives many ties), sparse, or random.
fn boards(rounds: usize) -> impl Iterator<Item = Matrix> {
    let mut random = Random::new(4);
    let kinds = SHAPES.into_iter().flat_map(move |shape| (0..rounds).map(move |round| (shape, round)));
    kinds.map(move |((rows, columns, states), round)| {
        let presses = (0..rows * columns).map(|_| match round {
            0 => 1,
            1 => u8::from(random.below(5) == 0),
            _ => random.below(states.into()) as u8,
        });
        Matrix::new(Size::new(rows, columns), Digits::of(Modulus::new(states).unwrap(), presses))
    })
}

fn rows_of(presses: &Matrix, budget: &Budget) -> Lines {
    let modulus = presses.modulus();
    Lines::new(presses.rows(), modulus, choices(modulus, presses.size.columns), true, budget)
}

fn fewest_naive(presses: &Matrix) -> u64 {
    let (modulus, size) = (presses.modulus(), presses.size);
    let (rows, count) =
        (rows_of(presses, &Budget::within(Duration::MAX)), u64::from(choices(modulus, size.rows)));
    let shifts = |number: u64| {
        let multiples = (0..size.columns as u32).map(|column| (number / count.pow(column) % count) as u8);
        Digits::of(modulus, multiples).scaled(step(modulus, size.rows))
    };
    let all = (0..count.pow(size.columns as u32)).map(shifts);
    all.filter(|shifts| modulus.reduce(shifts.weight()) == 0)
        .map(|shifts| rows.respond(&shifts).0)
        .min()
        .unwrap()
}

#[test]
fn the_tree_finds_the_fewest_exactly_when_it_is_within_the_limit() {
    let budget = Budget::within(Duration::MAX);
    for presses in boards(6) {
        let (rows, fewest) = (rows_of(&presses, &budget), fewest_naive(&presses));
        let tree = Tree::new(&rows, choices(presses.modulus(), presses.size.rows)).unwrap();
        let start = rows.choice(Digits::zeros(presses.modulus(), presses.size.columns));
        for limit in fewest.saturating_sub(2)..fewest + 4 {
            // A large estimate of the work divides the search into many chunks.
            for (is_paced, work) in [(true, 0), (true, 1 << 27), (false, 0), (false, 1 << 24)] {
                let mut best = start.clone();
                assert!(tree.search(Query { limit, is_paced, work }, &mut best, &budget).is_some());
                let expected = if fewest <= limit { fewest } else { start.weight };
                assert_eq!(
                    presses.shifted(&best.rows, &best.columns).digits.weight(),
                    expected,
                    "{:?}",
                    presses.size
                );
            }
        }
    }
}

#[test]
fn the_whole_search_is_sound_whenever_it_ends() {
    let mut random = Random::new(6);
    let two = Modulus::new(2).unwrap();
    let paced = [(15, 15), (15, 15), (17, 15), (33, 15)].map(|(rows, columns)| {
        Matrix::new(
            Size::new(rows, columns),
            Digits::of(two, (0..rows * columns).map(|_| random.below(2) as u8)),
        )
    });
    let all_alike = Matrix::new(Size::new(15, 15), Digits::filled(two, 225, 1));
    for presses in boards(4).chain(paced).chain([all_alike]) {
        let fewest = fewest_naive(&presses);
        for readings in [1, 10, 100, 1000, 2000, u32::MAX] {
            let mut shifts = Shifts::new(presses.clone(), 0, Budget::of_readings(readings));
            shifts.descend(1 << 20);
            shifts.bound_by_strips();
            shifts.deepen();
            let (bound, weight) = (shifts.bound(), shifts.weight());
            assert!(bound <= fewest && fewest <= weight && weight == shifts.into_member().weight());
            assert!(readings < u32::MAX || bound == weight);
        }
    }
}
