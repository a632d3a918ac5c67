//! Every route is held to the others, and to a search.

use std::time::Duration;

use super::*;
use crate::algebra::Modulus;
use crate::grid::Size;
use crate::puzzle::{Puzzle, Rules};
use crate::random::Random;
use crate::toggle::{Analysis, Rule, Setup, Stencil};

/// The fewest presses by each route that applies, which must all agree and hold up.
fn fewest_by_all_routes(board: &Toggle) -> Option<u64> {
    let budget = Budget::within(Duration::MAX);
    let counts = [board.circuit.search_route(), Route::Chase, Route::Eliminate].map(|route| {
        let context = || format!("{route:?} on {}:\n{board}", board.describe());
        match board.outcome(board.circuit.fewest(route, &budget).unwrap()) {
            Outcome::Impossible(weights) => {
                assert_eq!(board.verify(&weights), Ok(()), "{}", context());
                None
            }
            Outcome::Unknown { .. } => panic!("{}", context()),
            Outcome::Solved(solution) => {
                let mut lights = board.start();
                solution.moves().for_each(|press| board.play(&mut lights, press).unwrap());
                assert!(
                    board.wrong_cells(&lights).next().is_none() && solution.is_optimal(),
                    "{}",
                    context()
                );
                Some(solution.count())
            }
        }
    });
    if let Some(presses) = board.circuit.few_presses(&budget) {
        assert_eq!(
            Some(board.circuit.costs().weight(&presses)),
            counts[0],
            "a few presses on {}:\n{board}",
            board.describe()
        );
    }
    if let Some(mut trellis) =
        board.circuit.trellis(sparse::Twins::Merged).filter(|trellis| trellis.exact_work() < 1e6)
    {
        let (presses, bound) = trellis.search(u64::MAX, &budget).unwrap();
        let fewest = counts[0].unwrap_or(u64::MAX);
        assert!(
            bound <= fewest && presses.is_none_or(|presses| board.circuit.costs().weight(&presses) >= fewest),
            "{board}"
        );
    }
    assert_eq!(counts, [counts[0]; 3], "{}:\n{board}", board.describe());
    counts[0]
}

fn blank(rule: Rule, rows: usize, columns: usize, modulus: u8, goal: Goal) -> Toggle {
    Toggle::blank(Size::new(rows, columns), &Setup::new(rule).with_modulus(modulus).with_goal(goal)).unwrap()
}

#[test]
fn all_routes_agree_with_search_on_every_tiny_board() {
    let shapes = [
        (2, 3, 3),
        (2, 2, 5),
        (3, 2, 3),
        (4, 1, 5),
        (4, 2, 2),
        (6, 2, 2),
        (6, 1, 4),
        (8, 1, 3),
        (9, 2, 2),
        (12, 3, 1),
    ];
    for (modulus, rows, columns) in shapes {
        for (rule, goal) in [Rule::Rook, Rule::Plus]
            .into_iter()
            .flat_map(|rule| [(rule.clone(), Goal::State(0)), (rule, Goal::Equal)])
        {
            let board = blank(rule, rows, columns, modulus, goal);
            let states = |number: usize| {
                (0..board.circuit.cells() as u32)
                    .map(move |cell| (number / usize::from(modulus).pow(cell) % usize::from(modulus)) as u8)
            };
            let number = |digits: &Digits| {
                (0..)
                    .zip(digits.iter())
                    .map(|(cell, state)| usize::from(state) * usize::from(modulus).pow(cell))
                    .sum::<usize>()
            };
            let all: Vec<Digits> = (0..usize::from(modulus).pow(board.circuit.cells() as u32))
                .map(|index| Digits::of(board.circuit.modulus(), states(index)))
                .collect();

            // Breadth-first search backwards from the goals.
            let mut queue: Vec<Digits> = board
                .circuit
                .common_states()
                .map(|state| Digits::filled(board.circuit.modulus(), board.circuit.cells(), state))
                .collect();
            let mut distances = vec![None; all.len()];
            for goal in &queue {
                distances[number(goal)] = Some(0);
            }
            let mut next = 0;
            while let Some(state) = queue.get(next).cloned() {
                next += 1;
                for button in 0..board.circuit.cells() {
                    let mut before = state.clone();
                    before.add_multiple(&board.circuit.effect(button), modulus - 1, 0);
                    if distances[number(&before)].is_none() {
                        distances[number(&before)] = distances[number(&state)].map(|distance| distance + 1);
                        queue.push(before);
                    }
                }
            }
            for (start, distance) in all.into_iter().zip(distances) {
                assert_eq!(fewest_by_all_routes(&board.starting_at(start)), distance);
            }
        }
    }
}

#[test]
fn all_routes_agree_on_larger_boards() {
    let mut random = Random::new(3);
    let rook = [
        (9, 9, 2),
        (9, 13, 2),
        (13, 11, 2),
        (6, 9, 2),
        (7, 4, 3),
        (5, 5, 4),
        (7, 4, 6),
        (5, 3, 8),
        (4, 4, 9),
        (5, 4, 12),
    ];
    let plus =
        [(5, 5, 2), (19, 19, 2), (4, 69, 2), (65, 67, 2), (17, 11, 2), (5, 5, 3), (9, 9, 4), (8, 11, 6)];
    let boards =
        rook.map(|shape| (Rule::Rook, shape)).into_iter().chain(plus.map(|shape| (Rule::Plus, shape)));
    for (rule, (rows, columns, modulus)) in boards {
        for goal in [Goal::State(1), Goal::Equal].into_iter().filter(|goal| rows < 60 || *goal != Goal::Equal)
        {
            let board = blank(rule.clone(), rows, columns, modulus, goal);
            let mut noise = || {
                Digits::of(
                    board.circuit.modulus(),
                    (0..board.circuit.cells()).map(|_| random.below(modulus.into()) as u8),
                )
            };
            fewest_by_all_routes(&board.starting_at(noise()));
            assert!(fewest_by_all_routes(&board.scrambled_by(&noise())).is_some());
        }
    }
}

#[test]
fn all_routes_agree_where_buttons_go_both_ways() {
    let mut random = Random::new(4);
    for (rule, side, modulus) in
        [(Rule::Plus, 5, 3), (Rule::Plus, 4, 6), (Rule::Rook, 3, 4), (Rule::Lines, 4, 7)]
    {
        let setup = Setup::new(rule).with_modulus(modulus).with_two_way(true);
        let board = Toggle::blank(Size::new(side, side), &setup).unwrap();
        for steps in 0..20 {
            let level = board.walked_from_goal(steps, &mut random);
            assert!(fewest_by_all_routes(&level).is_some_and(|fewest| fewest <= steps));
        }
    }
}

#[test]
fn the_nullity_by_polynomials_is_that_by_chasing() {
    for size in [Size::new(119, 119), Size::new(104, 179), Size::new(191, 125)] {
        let board = blank(Rule::Plus, size.rows, size.columns, 2, Goal::State(0));
        let Ok(Solved::Coset(coset)) = board.circuit.solutions(Route::Chase, Idle::Counted, Wanted::NONE)
        else {
            panic!("a cleared board is solved")
        };
        let analysis = Analysis::of_size(size, &Setup::new(Rule::Plus), None).unwrap();
        assert_eq!(analysis.nullity, Some(coset.orders.len() as u64));
    }
}

#[test]
fn a_route_follows_the_pattern_and_not_its_name() {
    let route = |stencil: &str| {
        let rule = Rule::Stencil(Stencil::read(stencil.as_bytes()).unwrap());
        blank(rule, 4, 4, 2, Goal::State(0)).circuit.route()
    };
    assert_eq!(
        [route("010/111/010"), route("00300/01112/00100"), route("010/101/010")],
        [Route::Plus, Route::Plus, Route::Chase]
    );
}

#[test]
fn the_search_for_a_few_presses_asks_the_budget() {
    let mut presses = Digits::zeros(Modulus::new(255).unwrap(), 600_000);
    presses.add_at(0, 1);
    let circuit = blank(Rule::Rook, 1, 600_000, 255, Goal::State(0)).scrambled_by(&presses).circuit;
    assert!(circuit.few_presses(&Budget::within(Duration::MAX)).is_some());
    assert!(circuit.few_presses(&Budget::within(Duration::ZERO)).is_none());
}
