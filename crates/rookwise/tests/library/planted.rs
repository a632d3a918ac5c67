//! A short solution is planted in each family, and one as short is demanded.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rookwise::chips::Chips;
use rookwise::paint::Paint;
use rookwise::toggle::{Goal, Rule, Toggle, Wired};
use rookwise::{Cell, Method, Size};

use crate::support::{fewest, setup, solved, unhurried};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// Numbers below a bound, from a seed.
fn dice(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % bound
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_few_presses_are_found_and_proved(seed: u64, rule in 0..Rule::NAMED.len(), count in 0..4_u64, is_equal: bool) {
        let mut below = dice(seed);
        let (side, modulus) = [(11, 10), (13, 12), (16, 15), (31, 30), (45, 2)][below(5)];
        let setup = setup(Rule::NAMED[rule * below(2)].clone(), modulus).with_goal(if is_equal { Goal::Equal } else { Goal::State(0) });
        let blank = Toggle::blank(Size::new(side, side), &setup).unwrap();
        let mut states = vec![if is_equal { below(modulus.into()) as u8 } else { 0 }; side * side];
        for _ in 0..count {
            for (light, turns) in blank.turns(below(blank.buttons().count())) {
                states[light] = (states[light] + modulus - turns) % modulus;
            }
        }
        let board = Toggle::new(states.chunks(side).map(<[u8]>::to_vec), &setup).unwrap();
        prop_assert!(fewest(&board, Method::Best).is_some_and(|fewest| fewest <= count));
    }

    #[test]
    fn a_near_target_gets_a_short_plan(seed: u64, side in 2..5_usize, count in 1..300_usize) {
        let mut below = dice(seed);
        let start: Vec<Vec<u8>> = (0..side * side).map(|_| (0..2000).map(|_| below(2) as u8).collect()).collect();
        let mut cells: Vec<VecDeque<u8>> = start.iter().cloned().map(VecDeque::from).collect();
        for _ in 0..count {
            let (giver, step) = (Cell::new(below(side), below(side)), 1 + below(side - 1));
            let taker = [giver.row * side + (giver.column + step) % side, (giver.row + step) % side * side + giver.column][below(2)];
            let chip = cells[giver.row * side + giver.column].pop_back().unwrap();
            cells[taker].push_front(chip);
        }
        let target: Vec<Vec<u8>> = cells.into_iter().map(Vec::from).collect();
        let tables = Chips::new(start.chunks(side), target.chunks(side)).unwrap();
        prop_assert!(solved(&tables, Method::Best).solution().unwrap().count() <= count as u64);
    }

    #[test]
    fn hiding_cells_costs_no_strokes(seed: u64, side in 10..60_usize) {
        let mut below = dice(seed);
        let lines: Vec<Option<(usize, usize)>> = (0..2 * side).map(|line| (line < side || below(4) == 0).then(|| (below(1 << 20), below(3)))).collect();
        let mut cell = |row: usize, column: usize| match (below(2), lines[row].max(lines[side + column])) {
            (1, Some((_, color))) => ['A', 'B', 'C'][color],
            _ => '?',
        };
        let picture = Paint::new((0..side).map(|row| (0..side).map(|column| cell(row, column)).collect::<Vec<_>>())).unwrap();
        prop_assert!(solved(&picture, Method::Best).solution().unwrap().count() <= lines.iter().flatten().count() as u64);
    }
}

#[test]
fn one_long_row_with_wildcards_is_proved() {
    assert_eq!(fewest(&"AB?".repeat(333).parse::<Paint>().unwrap(), Method::Best), Some(334));
}

#[test]
fn deep_random_cells_meet_the_overlap_bound() {
    // The order for the 2×3 table is found backwards.
    for (rows, columns, seed) in [(3, 3, 3), (4, 4, 1), (3, 4, 3), (2, 5, 1), (2, 3, 2)] {
        let order = crate::support::order("random", rows, columns, seed).with_chips(10_000);
        let tables: Chips = rookwise::contest::generate(&order).unwrap();
        assert!(fewest(&tables, Method::Best).is_some_and(|moves| moves <= 10_000));
    }
}

#[test]
fn buffers_keep_deep_cells_near_the_bound_where_no_order_is_found() {
    for ((rows, columns), seed) in
        [(2, 3), (3, 2)].into_iter().flat_map(|size| [1, 3, 4].map(|seed| (size, seed)))
    {
        let order = crate::support::order("random", rows, columns, seed).with_chips(30_000);
        let tables: Chips = rookwise::contest::generate(&order).unwrap();
        assert!(solved(&tables, Method::Best).solution().unwrap().count() <= 32_000, "seed {seed}");
    }
}

#[test]
fn spare_buttons_are_dropped_without_losing_a_solution() {
    let mut below = dice(1);
    let spare = (0..3000).map(|button| {
        (format!("{button}"), (0..9).map(|light| (light, below(7) as i32)).collect::<Vec<_>>())
    });
    let wired =
        spare.fold(Wired::new([1; 10]).with_modulus(7), |wired, (name, turns)| wired.with_turns(name, turns));
    assert!(solved(&wired.clone().build().unwrap(), Method::Classic).solution().is_none());
    assert!(solved(&wired.with_button("last", [9]).build().unwrap(), Method::Classic).solution().is_some());
}

#[test]
fn sorted_tables_change_sides_near_the_bound() {
    let most_percent = [(2, 115), (3, 115), (4, 103), (6, 103), (8, 103)];
    for ((side, percent), seed) in most_percent.into_iter().flat_map(|case| [(case, 1), (case, 2)]) {
        let mut below = dice(seed);
        let digit = |cell: usize| u8::from(cell / side < side / 2 && cell % side < side / 2);
        let start: Vec<Vec<u8>> = (0..side * side).map(|cell| vec![digit(cell); 500 + below(10)]).collect();
        let target: Vec<Vec<u8>> = start.iter().rev().cloned().collect();
        let table = |cells: &[Vec<u8>]| cells.chunks(side).map(<[_]>::to_vec).collect::<Vec<_>>();
        let outcome = solved(&Chips::new(table(&start), table(&target)).unwrap(), Method::Best);
        let solution = outcome.solution().unwrap();
        assert!(solution.count() * 100 <= solution.lower_bound() * percent, "side {side}, seed {seed}");
    }
}

#[test]
fn an_abandoned_budget_ends_even_the_first_answer() {
    for modulus in [2, 7] {
        let board = Toggle::blank(Size::new(20, 20), &setup(Rule::King, modulus)).unwrap().random_level(1);
        let flag = Arc::new(AtomicBool::new(true));
        assert!(rookwise::solve(&board, Method::Best, &unhurried().stop_on(flag.clone())).is_ok());
        assert!(rookwise::solve(&board, Method::Best, &unhurried().abandon_on(flag)).is_err());
    }
}
