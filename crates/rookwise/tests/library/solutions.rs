//! Counted solutions, closest boards and unique levels, held to trying every count of presses.

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rookwise::levels::{self, Order};
use rookwise::spec::AnyPuzzle;
use rookwise::toggle::{Goal, Press, Rule, Setup, Target, Toggle, Total, Which, Wired};
use rookwise::{Budget, Method, Size};
use serde_json::{Value, json};

use crate::support::{analysis, fewest, setup, unhurried};

/// A board or a wiring with at most a few thousand ways to press it. It may have holes, free cells or mixed moduli.
fn small_puzzle(random: &mut ChaCha8Rng) -> Toggle {
    let mut below = |count: usize| random.next_u32() as usize % count;
    let moduli: [u8; 4] = [[2; 4], [2; 4], [3; 4], [4; 4], [6; 4], [2, 3, 6, 2], [4, 2, 4, 4]][below(7)];
    let is_mixed = moduli[0] != moduli[1];
    let goal = |columns: usize, rows: usize, below: &mut dyn FnMut(usize) -> usize| match below(3) {
        0 if !is_mixed => Goal::Equal,
        1 => {
            let mut row =
                || (0..columns).map(|_| [None, Some(0), Some(1), Some(1)][below(4)]).collect::<Vec<_>>();
            Goal::Target(Target::new((0..rows).map(|_| row()).collect::<Vec<_>>()).unwrap())
        }
        _ => Goal::State(0),
    };
    if !is_mixed && below(2) == 0 {
        let columns = if moduli[0] == 2 { 5 } else { 2 };
        let rule = [Rule::Plus, Rule::King, Rule::Rook, Rule::Lines, Rule::X][below(5)].clone();
        let setup = setup(rule, moduli[0]).with_goal(goal(columns, 2, &mut below));
        let mut row = || (0..columns).map(|_| Some(below(moduli[0].into()) as u8)).collect::<Vec<_>>();
        let mut rows = [row(), row()];
        rows[1][0] = rows[1][0].filter(|_| below(4) > 0);
        return Toggle::new(rows, &setup).unwrap();
    }
    let start = moduli.map(|states| below(states.into()) as u8);
    let mut wired = Wired::new(start).with_moduli(moduli).with_goal(goal(4, 1, &mut below));
    for name in 0..2 + below(3) {
        wired = wired.with_button(name.to_string(), (0..below(4)).map(|_| below(4)).collect::<Vec<_>>());
    }
    wired.build().unwrap()
}

fn wrong_after(puzzle: &Toggle, presses: &[Press]) -> u64 {
    let mut states: Vec<Option<u32>> = puzzle.states().map(|state| state.map(u32::from)).collect();
    for press in presses {
        for (light, turns) in puzzle.turns(press.button) {
            states[light] = states[light].map(|state| state + press.times * u32::from(turns));
        }
    }
    let wrong = |goal: Vec<Option<u8>>| {
        let lights = states.iter().zip(goal).zip(puzzle.moduli());
        let lights =
            lights.filter_map(|((state, goal), modulus)| Some(((*state)? % u32::from(modulus), goal?)));
        lights.filter(|&(state, goal)| state != u32::from(goal)).count() as u64
    };
    match puzzle.goal() {
        Goal::Target(target) => wrong(target.states().collect()),
        Goal::State(state) => wrong(vec![Some(*state); states.len()]),
        _ => (0..puzzle.modulus()).map(|state| wrong(vec![Some(state); states.len()])).min().unwrap(),
    }
}

fn count(presses: &[Press]) -> u64 {
    presses.iter().map(|press| u64::from(press.times)).sum()
}

/// Every count of presses for each button, in lexicographic order.
fn all_plans(puzzle: &Toggle) -> Vec<Vec<Press>> {
    puzzle.buttons().fold(vec![Vec::new()], |plans, button| {
        let presses =
            (0..puzzle.modulus().into()).map(|times| (times > 0).then(|| Press::new(button).repeated(times)));
        plans
            .iter()
            .flat_map(|plan| presses.clone().map(|press| plan.iter().copied().chain(press).collect()))
            .collect()
    })
}

fn shortest(plans: &[Vec<Press>]) -> Vec<Vec<Press>> {
    let fewest = plans.iter().map(|plan| count(plan)).min();
    plans.iter().filter(|plan| Some(count(plan)) == fewest).cloned().collect()
}

#[test]
fn totals_lists_and_closest_boards_match_trying_everything() {
    let (mut random, mut ties, mut impossible) = (ChaCha8Rng::seed_from_u64(5), 0, 0);
    for _ in 0..700 {
        let puzzle = small_puzzle(&mut random);
        let (any, plans) = (AnyPuzzle::from(puzzle.clone()), all_plans(&puzzle));
        let every: Vec<Vec<Press>> =
            plans.iter().filter(|plan| wrong_after(&puzzle, plan) == 0).cloned().collect();
        ties += usize::from(shortest(&every).len() > 1);
        for (which, wanted) in [(Which::Shortest, shortest(&every)), (Which::All, every.clone())] {
            let found = any.solutions(which, 7, &unhurried()).unwrap();
            assert_eq!(found.total, Total::Exactly(wanted.len() as u64), "{}", json!(any));
            let listed = found
                .listed
                .iter()
                .map(|answer| any.read_moves(&json!(answer)["moves"].to_string()).unwrap());
            let wanted =
                wanted.iter().take(7).map(|plan| plan.iter().map(|&press| press.into()).collect::<Vec<_>>());
            assert!(listed.eq(wanted), "{}", json!(any));
        }
        let answer = any.solve_closest(Method::Best, &unhurried()).unwrap();
        assert_eq!(answer.closest().is_some(), every.is_empty());
        if let Some(closest) = answer.closest() {
            let best = plans.iter().map(|plan| (wrong_after(&puzzle, plan), count(plan))).min().unwrap();
            let moves: Vec<Press> = closest.moves().collect();
            assert_eq!((wrong_after(&puzzle, &moves), count(&moves)), best, "{}", json!(any));
            assert!(closest.is_optimal && (closest.wrong, closest.count()) == best, "{}", json!(any));
            impossible += 1;
        }
    }
    assert!(ties > 50 && impossible > 200, "{ties} with ties, {impossible} impossible");
}

/// `lights` separate lights, each lit and with two buttons.
fn twin_buttons(lights: usize) -> AnyPuzzle {
    let add = |wired: Wired, button: usize| wired.with_button(button.to_string(), [button / 2]);
    (0..2 * lights).fold(Wired::new(vec![1; lights]), add).build().unwrap().into()
}

#[test]
fn a_total_says_when_it_is_too_large_or_not_proved() {
    let listing = |puzzle: &AnyPuzzle, which, budget: Budget| {
        let mut found = json!(puzzle.solutions(which, 2, &budget).unwrap());
        assert!(!found.as_object_mut().unwrap().remove("solutions").unwrap().as_array().unwrap().is_empty());
        found
    };
    assert_eq!(listing(&twin_buttons(63), Which::Shortest, unhurried()), json!({"total": 1_u64 << 63}));
    assert_eq!(
        listing(&twin_buttons(64), Which::Shortest, unhurried()),
        json!({"total": null, "too_large": true, "prime_powers": null})
    );
    assert_eq!(listing(&twin_buttons(70), Which::All, unhurried())["prime_powers"], json!([[2, 70]]));
    let board = Toggle::blank(Size::new(39, 39), &Setup::new(Rule::Plus)).unwrap().random_level(1);
    let hurried = listing(&board.into(), Which::Shortest, Budget::within(Duration::ZERO));
    assert_eq!((&hurried["total"], &hurried["at_least"]), (&Value::Null, &json!(1)));
}

#[test]
fn a_closest_board_that_is_not_proved_says_so() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let rows: Vec<Vec<u8>> =
        (0..30).map(|_| (0..30).map(|_| random.next_u32() as u8 % 2).collect()).collect();
    let board = Toggle::new(rows, &Setup::new(Rule::Lines)).unwrap();
    let any = AnyPuzzle::from(board.clone());
    let answer = any.solve_closest(Method::Best, &Budget::within(Duration::ZERO)).unwrap();
    let closest = answer.closest().unwrap();
    assert_eq!(wrong_after(&board, &closest.moves().collect::<Vec<_>>()), closest.wrong);
    assert!(!closest.is_optimal && closest.least_wrong < closest.wrong && closest.wrong < 450);
}

#[test]
fn unique_levels_have_one_shortest_solution() {
    let like = Toggle::blank(Size::new(3, 3), &Setup::new(Rule::Rook)).unwrap();
    let ties = |is_unique| {
        let order = Order::new(1).with_count(30).with_unique(is_unique);
        let like = Toggle::blank(Size::new(2, 5), &Setup::new(Rule::Plus)).unwrap();
        let levels = levels::make(&like, &order, &unhurried()).unwrap().levels;
        let has_tie = |level: &Toggle| {
            let solutions: Vec<_> =
                all_plans(level).into_iter().filter(|plan| wrong_after(level, plan) == 0).collect();
            shortest(&solutions).len() > 1
        };
        (levels.len(), levels.iter().any(|(level, _)| has_tie(level)))
    };
    assert_eq!([ties(false), ties(true)], [(30, true), (30, false)]);
    let none = levels::make(&like, &Order::new(1).with_moves(3..=3).with_unique(true), &unhurried()).unwrap();
    assert!(none.shortfall.unwrap().contains("of 3 presses with one shortest solution"));
}

#[test]
fn the_hardest_boards_need_the_most_presses() {
    for (rows, columns, modulus) in [(2, 3, 2), (4, 4, 2), (3, 3, 3), (6, 6, 2), (2, 2, 6)] {
        let setup = setup(Rule::Plus, modulus).with_goal(Goal::State(1));
        let found = analysis(&Toggle::blank(Size::new(rows, columns), &setup).unwrap());
        let distances = found.by_distance.unwrap();
        assert_eq!(found.hardest.len() as u64, distances[distances.len() - 1].min(4));
        for rows in found.hardest {
            assert_eq!(
                fewest(&Toggle::new(rows, &setup).unwrap(), Method::Best),
                Some(distances.len() as u64 - 1)
            );
        }
    }
    let six =
        analysis(&Toggle::blank(Size::new(6, 6), &Setup::new(Rule::Plus)).unwrap()).by_distance.unwrap();
    assert_eq!((six[2], six.iter().sum::<u64>()), (630, 1 << 36));
}

#[test]
fn the_hardest_board_is_given_where_the_counts_are_too_large() {
    let setup = Setup::new(Rule::Plus);
    let board = AnyPuzzle::from(Toggle::blank(Size::new(10, 10), &setup).unwrap());
    let found = board.analyze(Some(&unhurried())).unwrap();
    assert_eq!((found.by_distance, found.most_presses), (None, Some(100)));
    assert_eq!(fewest(&Toggle::new(found.hardest[0].clone(), &setup).unwrap(), Method::Best), Some(100));
}

#[test]
fn a_long_list_ends_with_the_budget_and_keeps_its_first_solutions() {
    let puzzle = twin_buttons(40);
    let listed = |budget: Budget| {
        let solutions = puzzle.solutions(Which::All, 20_000, &budget).unwrap();
        assert_eq!(solutions.total, Total::Exactly(1 << 40));
        solutions.listed.iter().map(|answer| json!(answer)).collect::<Vec<_>>()
    };
    let (whole, cut) = (listed(unhurried()), listed(Budget::within(Duration::ZERO)));
    assert!(whole.len() == 20_000 && (100..20_000).contains(&cut.len()) && whole.starts_with(&cut));
}
