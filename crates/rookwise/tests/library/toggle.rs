use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::toggle::{Goal, Rule, Setup, Stencil, Target, Toggle};
use rookwise::{Budget, Method, Size};

use crate::support::{all_grids, analysis, board, fewest, level_of, setup, solved, unhurried};

fn blank(rule: Rule, side: usize, modulus: u8) -> Toggle {
    Toggle::blank(Size::new(side, side), &setup(rule, modulus)).unwrap()
}

/// A budget that ends after so many looks at the clock, on any machine.
fn looks(count: u32) -> Budget {
    let looks = AtomicU32::new(0);
    Budget::by_clock(move || f64::from(looks.fetch_add(1, Ordering::Relaxed)) / f64::from(count))
}

#[test]
fn all_65536_fridges_match_a_search() {
    let mut distances = vec![None; 1 << 16];
    distances[0] = Some(0);
    let mut queue = std::collections::VecDeque::from([0_usize]);
    while let Some(closed) = queue.pop_front() {
        for handle in 0..16 {
            let next = closed ^ (0xF << (handle / 4 * 4) | 0x1111 << (handle % 4));
            if distances[next].is_none() {
                distances[next] = distances[closed].map(|distance| distance + 1);
                queue.push_back(next);
            }
        }
    }
    for (text, distance) in all_grids(4, 4, "-+").zip(distances) {
        assert_eq!(fewest(&board(&text, Rule::Rook), Method::Classic), distance, "{text}");
    }
}

#[test]
fn all_lit_boards_take_the_presses_of_oeis_a075464() {
    let published = [
        1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224, 245, 276, 231,
        270, 353, 356, 405, 416, 345, 376,
    ];
    for (side, presses) in (1..).zip(published).chain([(39, 561)]) {
        let lit = board(&("1".repeat(side) + "\n").repeat(side), Rule::Plus);
        assert_eq!(fewest(&lit, Method::Best), Some(presses), "{side}");
    }
}

#[test]
fn nullities_are_those_of_oeis_a159257_and_a165738() {
    let nullity = |side: usize, wrap: bool| {
        let setup = Setup::new(Rule::Plus).with_wrap(wrap);
        Family::new(Name::Toggle, &setup)
            .unwrap()
            .analyze(Size::new(side, side), None)
            .unwrap()
            .nullity
            .unwrap()
    };
    let plain =
        [0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0, 0, 0, 14, 4, 0, 0, 0, 0, 10, 20];
    assert_eq!((1..=30).map(|side| nullity(side, false)).collect::<Vec<_>>(), plain);
    assert_eq!(
        (1..=12).map(|side| nullity(side, true)).collect::<Vec<_>>(),
        [0, 0, 4, 0, 8, 8, 0, 0, 4, 16, 0, 16]
    );
}

#[test]
fn distances_are_those_of_oeis_a079873_and_csplib_27() {
    let published = [
        1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446, 1004934, 383670,
        82614, 7350,
    ];
    assert_eq!(analysis(&blank(Rule::Plus, 5, 2)).by_distance.unwrap(), published);
    assert_eq!(analysis(&blank(Rule::Rook, 4, 3)).by_distance.unwrap().len() - 1, 10);
}

#[test]
fn the_solvable_share_matches_a_count_for_composite_moduli() {
    for (rule, side, modulus) in
        [(Rule::Rook, 3, 4), (Rule::Plus, 2, 6), (Rule::King, 2, 12), (Rule::Ring, 1, 9)]
    {
        let analysis = analysis(&blank(rule, side, modulus));
        let (one_in, solvable) =
            (analysis.solvable_one_in.value.unwrap(), analysis.by_distance.unwrap().iter().sum::<u64>());
        assert_eq!(solvable * one_in, u64::from(modulus).pow((side * side) as u32));
    }
}

#[test]
fn every_rule_agrees_with_bfs_with_holes_wrap_and_targets() {
    let stencil = Rule::Stencil(Stencil::read("020\n011\n300".as_bytes()).unwrap());
    let rules = [Rule::Rook, Rule::Plus, Rule::X, Rule::King, Rule::Knight, Rule::Ring, stencil];
    for (number, text) in
        all_grids(2, 3, "012_").enumerate().step_by(3).filter(|(_, text)| text != "___\n___\n")
    {
        let setup = setup(rules[number % 7].clone(), [3, 4, 6, 4][number / 7 % 4]).with_wrap(number % 5 < 2);
        let target = Goal::Target(Target::read("1?0\n?21".as_bytes(), &setup).unwrap());
        let setup = setup.with_goal([Goal::State(0), Goal::Equal, target][number / 31 % 3].clone());
        let puzzle = Toggle::read(text.as_bytes(), &setup).unwrap();
        assert_eq!(fewest(&puzzle, Method::Best), fewest(&puzzle, Method::Bfs), "{setup:?}\n{text}");
    }
}

#[test]
fn wirings_are_one_way() {
    let wired =
        r#"{"modulus": 4, "start": [3, 2, 0], "goal": [0, 0, null], "buttons": {"B": [1, 2, 2], "A": [3]}}"#;
    let puzzle = Toggle::read_wired(wired.as_bytes()).unwrap();
    let mut answer = Vec::new();
    solved(&puzzle, Method::Best).write_text(&puzzle, &mut answer).unwrap();
    assert_eq!(answer, b"1\nB\n");

    // Button 1 flips lights 1 and 2, and button 2 only light 2.
    assert_eq!(fewest(&Toggle::read_flip("2x1:d,8".as_bytes()).unwrap(), Method::Best), Some(2));
    assert_eq!(fewest(&Toggle::read_flip("2x1:d,4".as_bytes()).unwrap(), Method::Best), Some(1));
}

#[test]
fn a_search_that_is_cut_short_keeps_a_true_bound() {
    for (rule, side, modulus) in
        [(Rule::Rook, 25, 2), (Rule::King, 14, 2), (Rule::Rook, 10, 3), (Rule::King, 5, 5)]
    {
        let level = blank(rule, side, modulus).random_level(1);
        let expected = fewest(&level, Method::Best).unwrap();
        let stopped = unhurried().stop_on(Arc::new(AtomicBool::new(true)));
        for budget in [stopped, looks(3), looks(30), looks(3000)] {
            let outcome = rookwise::solve(&level, Method::Best, &budget).unwrap();
            let best = outcome.solution().unwrap();
            assert!(best.lower_bound() <= expected && expected <= best.count());
        }
    }
}

#[test]
fn a_board_too_large_to_prove_gets_a_good_answer_and_says_so() {
    let outcome =
        rookwise::solve(&blank(Rule::Rook, 61, 2).random_level(1), Method::Best, &looks(600)).unwrap();
    let best = outcome.solution().unwrap();
    assert!(!best.is_optimal() && best.count() <= 1540 && best.lower_bound() >= 1250, "{best:?}");
}

#[cfg(feature = "threads")]
#[test]
fn the_plan_is_the_same_on_any_number_of_threads() {
    for level in [blank(Rule::Rook, 25, 2).random_level(2), blank(Rule::King, 14, 2).random_level(2)] {
        let plans = [1, 2, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                rookwise::solve(&level, Method::Best, &unhurried())
                    .unwrap()
                    .solution()
                    .unwrap()
                    .moves()
                    .collect::<Vec<_>>()
            })
        });
        assert!(plans[0] == plans[1] && plans[1] == plans[2]);
    }
}

#[test]
fn levels_need_exactly_the_presses_asked_for() {
    for (rule, side, modulus, presses) in
        [(Rule::Plus, 5, 2, 0), (Rule::Plus, 5, 2, 15), (Rule::Rook, 4, 3, 10), (Rule::Rook, 61, 2, 7)]
    {
        let level = level_of(&blank(rule, side, modulus), presses, 1).unwrap();
        assert_eq!(fewest(&level, Method::Best), Some(presses));
    }
    assert!(level_of(&blank(Rule::Rook, 4, 3), 11, 1).unwrap_err().ends_with("none needs more than 10"));
}

#[test]
fn many_buttons_for_few_lights_are_proved() {
    for (buttons, goal) in [(30, "0"), (40, r#""equal""#), (7000, "[1, null, 2, 5]")] {
        let lights = |button: usize| {
            (0..1 + button % 5)
                .map(|turn| 1 + (button * button / 7 + turn * (button / 3)) % 4)
                .collect::<Vec<_>>()
        };
        let buttons: Vec<String> =
            (0..buttons).map(|button| format!(r#""{button}": {:?}"#, lights(button))).collect();
        let json = format!(
            r#"{{"modulus": 6, "start": [5, 0, 3, 1], "goal": {goal}, "buttons": {{{}}}}}"#,
            buttons.join(",")
        );
        let puzzle = Toggle::read_wired(json.as_bytes()).unwrap();
        assert_eq!(fewest(&puzzle, Method::Best), fewest(&puzzle, Method::Bfs), "{goal}");
    }
}

#[test]
fn a_goal_that_leaves_lights_free_is_not_analysed_as_goal_0() {
    let target = |text: &str| Goal::Target(Target::read(text.as_bytes(), &Setup::default()).unwrap());
    for (goal, is_refused) in
        [(Goal::Equal, true), (target("1?"), true), (target("10"), false), (Goal::State(1), false)]
    {
        let setup = Setup::new(Rule::Plus).with_goal(goal);
        let by_size = Family::new(Name::Toggle, &setup).unwrap().analyze(Size::new(1, 2), None);
        let by_puzzle = AnyPuzzle::from(Toggle::new([[0, 0]], &setup).unwrap()).analyze(None);
        for result in [by_size, by_puzzle] {
            assert_eq!(
                result.err().and_then(|error| error.field()),
                is_refused.then_some(rookwise::Field::Goal)
            );
        }
    }
}
