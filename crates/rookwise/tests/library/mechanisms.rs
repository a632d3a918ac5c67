//! End stops, two-way buttons, limits and dials of any size, held to a search that shares no code with the library.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rookwise::spec::AnyPuzzle;
use rookwise::story::{Game, Telling};
use rookwise::toggle::{Goal, Rule, Target, Toggle, Which, Wired};
use rookwise::{Accept, Budget, Method, Outcome, Report, Verdict};
use serde_json::{Value, json};

use crate::support::{all_grids, fewest, level_of, setup, solved, unhurried};

#[derive(Clone, Debug)]
struct Dial {
    states: u8,
    has_stops: bool,
    start: u8,
    goal: Option<u8>,
}

#[derive(Clone, Debug)]
struct Button {
    amounts: Vec<i32>,
    is_two_way: bool,
    limit: Option<u32>,
}

#[derive(Clone, Debug)]
struct Lock {
    dials: Vec<Dial>,
    buttons: Vec<Button>,
}

impl Lock {
    /// The bits of `mix` allow stops, two-way buttons, limits, and sizes with a large least common multiple.
    fn random(seed: u64, mix: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |bound: u32| random.next_u32() % bound;
        let sizes = if mix & 8 == 0 { [2, 3, 4, 6] } else { [5, 7, 8, 11] };
        let dials: Vec<Dial> = (0..2 + below(2))
            .map(|_| {
                let states = sizes[below(4) as usize];
                let (start, goal) = (below(states) as u8, (below(6) > 0).then(|| below(states) as u8));
                Dial { states: states as u8, has_stops: mix & 1 != 0 && below(4) > 0, start, goal }
            })
            .collect();
        let buttons = (0..2 + below(3)).map(|_| Button {
            amounts: dials.iter().map(|_| [0, 0, 0, 1, 1, -1, -1, 2, -3][below(9) as usize]).collect(),
            is_two_way: mix & 2 != 0 && below(4) > 0,
            limit: (mix & 4 != 0 && below(2) > 0).then(|| below(4)),
        });
        Self { buttons: buttons.collect(), dials }
    }

    fn built(&self) -> Toggle {
        let Self { dials, buttons } = self;
        let target = Target::new([dials.iter().map(|dial| dial.goal).collect::<Vec<_>>()]).unwrap();
        let mut wired = Wired::new(dials.iter().map(|dial| dial.start))
            .with_moduli(dials.iter().map(|dial| dial.states))
            .with_goal(Goal::Target(target));
        for (name, button) in ('A'..).zip(buttons) {
            wired = wired.with_turns(name.to_string(), (0..).zip(button.amounts.iter().copied()));
        }
        wired
            .with_stops((0..dials.len()).filter(|&dial| dials[dial].has_stops))
            .with_two_way((0..buttons.len()).filter(|&button| buttons[button].is_two_way))
            .with_limits((0..).zip(buttons).filter_map(|(place, button)| Some((place, button.limit?))))
            .build()
            .unwrap()
    }

    /// A position is the state of each dial, followed by the presses of each button that has a limit.
    fn after(&self, position: &[i32], button: usize, sign: i32) -> Option<Vec<i32>> {
        let (mut next, Button { amounts, is_two_way, limit }) = (position.to_vec(), &self.buttons[button]);
        for ((state, dial), amount) in next.iter_mut().zip(&self.dials).zip(amounts) {
            let moved = *state + sign * amount;
            *state = moved.rem_euclid(dial.states.into());
            if dial.has_stops && *state != moved {
                return None;
            }
        }
        let used = &mut next[self.dials.len() + button];
        *used += i32::from(limit.is_some());
        (*used <= limit.unwrap_or(0) as i32 && (sign > 0 || *is_two_way)).then_some(next)
    }

    fn fewest(&self) -> Option<u64> {
        self.fewest_presses_and_runs().map(|(presses, _)| presses)
    }

    /// Dijkstra's algorithm over a position and the last press.
    fn fewest_presses_and_runs(&self) -> Option<(u64, usize)> {
        let states = self.dials.iter().map(|dial| dial.start.into());
        let start: Vec<i32> = states.chain(self.buttons.iter().map(|_| 0)).collect();
        let (mut done, mut queue) = (HashSet::new(), BinaryHeap::from([Reverse((0, 0, start, None))]));
        while let Some(Reverse((presses, runs, position, last))) = queue.pop() {
            let is_right =
                |(dial, &state): (&Dial, &i32)| dial.goal.is_none_or(|goal| state == i32::from(goal));
            if self.dials.iter().zip(&position).all(is_right) {
                return Some((presses, runs));
            } else if !done.insert((position.clone(), last)) {
                continue;
            }
            for press in (0..self.buttons.len()).flat_map(|button| [(button, 1), (button, -1)]) {
                let (next, runs) =
                    (self.after(&position, press.0, press.1), runs + usize::from(last != Some(press)));
                queue.extend(next.map(|next| Reverse((presses + 1, runs, next, Some(press)))));
            }
        }
        None
    }

    /// Sliders of 5 positions that must all end in the middle. Each button moves one, and drags some others.
    fn with_sliders(sliders: usize, buttons: usize, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pick = |values: &[i32]| values[random.next_u32() as usize % values.len()];
        let dials = (0..sliders).map(|_| Dial {
            states: 5,
            has_stops: true,
            start: pick(&[0, 1, 4]) as u8,
            goal: Some(2),
        });
        let dials = dials.collect();
        let button = |own: usize| Button {
            amounts: (0..sliders)
                .map(|slider| if slider == own % sliders { 1 } else { pick(&[0, 0, 0, 1, -1]) })
                .collect(),
            is_two_way: true,
            limit: None,
        };
        Self { dials, buttons: (0..buttons).map(button).collect() }
    }
}

fn wired(json: &str) -> Toggle {
    Toggle::read_wired(json.as_bytes()).unwrap()
}

fn verdict(puzzle: &Toggle, answer: &str) -> Report {
    rookwise::check(puzzle, answer.as_bytes(), Accept::TextOrJson, &unhurried()).unwrap()
}

/// A row of sliders with 7 positions. Each button moves its own slider, and the next one the other way.
fn chain(sliders: usize) -> Toggle {
    let mut lock = Wired::new(vec![3; sliders]).with_moduli(vec![7; sliders]).with_goal(Goal::State(3));
    for slider in 0..sliders {
        let links = [(slider, 1), (slider + 1, -1)].into_iter().filter(|link| link.0 < sliders);
        lock = lock.with_turns(format!("S{slider}"), links);
    }
    lock.with_stops(0..sliders).with_two_way(0..sliders).build().unwrap()
}

#[test]
fn every_mix_matches_search() {
    for mix in 0..16 {
        let mut solvable = 0;
        for seed in 0..60 {
            let lock = Lock::random(seed, mix);
            let (puzzle, expected) = (lock.built(), lock.fewest());
            assert_eq!(fewest(&puzzle, Method::Best), expected, "{lock:?}");
            assert_eq!(fewest(&puzzle, Method::Bfs), expected, "{lock:?}");
            let data = serde_json::to_string(&puzzle).unwrap();
            assert_eq!(serde_json::from_str::<Toggle>(&data).unwrap().to_string(), puzzle.to_string());
            solvable += usize::from(expected.is_some());
        }
        assert!((5..60).contains(&solvable), "{solvable} of mix {mix} can be solved");
    }
}

#[test]
fn a_shortest_plan_has_the_fewest_runs() {
    let mixed = (0..400).map(|seed| Lock::random(seed, [1, 3, 7, 11][seed as usize % 4]));
    let sliders = (0..120).map(|seed| Lock::with_sliders(4, 4 + seed as usize % 5, seed));
    for lock in mixed.chain(sliders).filter(|lock| lock.dials.iter().any(|dial| dial.has_stops)) {
        let outcome = solved(&lock.built(), Method::Best);
        let found = outcome.solution().map(|solution| (solution.lower_bound(), solution.moves().count()));
        assert_eq!(found, lock.fewest_presses_and_runs(), "{lock:?}");
    }
}

#[test]
fn locks_with_spare_buttons_are_proved() {
    for seed in 0..8 {
        assert!(fewest(&Lock::with_sliders(10, 20, seed).built(), Method::Best).is_some());
    }
}

#[test]
fn a_lock_whose_positions_pass_128_bits_is_solved() {
    let level = chain(60).random_level(1);
    let outcome = solved(&level, Method::Best);
    let mut answer = Vec::new();
    outcome.write_text(&level, &mut answer).unwrap();
    assert_eq!(verdict(&level, str::from_utf8(&answer).unwrap()).verdict, Verdict::Accepted);
}

#[test]
fn hints_lead_to_the_goal_and_every_outcome_is_drawn() {
    for (seed, mix) in (100..260).zip((0..16).cycle()) {
        let lock = Lock::random(seed, mix);
        let mut game = Game::new(lock.built());
        while let Some(hint) = game.suggest(&unhurried()).unwrap() {
            game.play(hint.step).unwrap();
        }
        assert_eq!(game.is_solved().then(|| game.count()), lock.fewest(), "{lock:?}");
        let telling = Telling::default().with_explanation(true);
        let story = AnyPuzzle::from(lock.built()).draw(None, &telling, &unhurried()).unwrap();
        story.write_svg(std::io::sink(), None).unwrap();
    }
}

#[test]
fn two_way_boards_match_search() {
    for (rule, modulus, symbols) in
        [(Rule::Plus, 4, "0123"), (Rule::Rook, 3, "012"), (Rule::Lines, 4, "0123")]
    {
        for goal in [Goal::State(0), Goal::Equal] {
            let setup = setup(rule.clone(), modulus).with_goal(goal).with_two_way(true);
            for text in all_grids(2, 2, symbols) {
                let board = Toggle::read(text.as_bytes(), &setup).unwrap();
                assert_eq!(fewest(&board, Method::Best), fewest(&board, Method::Bfs), "{rule:?}\n{board}");
            }
        }
    }
}

#[test]
fn a_check_names_the_move_that_cannot_be_made() {
    let lock = wired(
        r#"{"modulus": 3, "lights": ["top", "low"], "start": [0, 2], "goal": 1, "stops": true, "two_way": ["B"],
            "limit": {"A": 1}, "buttons": {"A": {"top": 1, "low": 1}, "B": {"low": 1}}}"#,
    );
    assert_eq!(verdict(&lock, "3\nB back\nA\nB back").verdict, Verdict::Accepted);
    for (answer, words) in [
        ("3\nA\nB back\nB back", ["move 1", "low"]),
        ("1\nA back", ["move 1", "backwards"]),
        ("4\nB back\nB back\nA\nA", ["move 4", "limit of 1 press"]),
    ] {
        let report = verdict(&lock, answer);
        assert_eq!(report.verdict, Verdict::Wrong);
        assert!(words.iter().all(|word| report.message.contains(word)), "{}", report.message);
    }
}

#[test]
fn a_proof_by_search_is_searched_again() {
    let jammed = r#"{"modulus": 2, "start": [1, 0], "stops": true, "buttons": {"A": {"1": -1, "2": -1}, "B": [1, 2], "C": [1]},
                     "goal": [1, 1], "two_way": ["A"], "limit": {"C": 0}}"#;
    let claim = r#"{"status": "impossible", "proof": {"search": "complete"}}"#;
    assert_eq!(verdict(&wired(jammed), claim).verdict, Verdict::Accepted);
    assert_eq!(verdict(&chain(3).random_level(1), claim).verdict, Verdict::Wrong);
}

#[test]
fn gears_of_any_sizes_are_solved() {
    let gears = wired(r#"{"modulus": [5, 7, 8, 11], "start": [1, 1, 1, 1], "buttons": {"A": [1, 2, 3, 4]}}"#);
    assert_eq!(fewest(&gears, Method::Best), Some(3079));
}

#[test]
fn a_long_lock_gets_levels_of_an_exact_length_and_plans_in_runs() {
    let level = level_of(&chain(14), 40, 1).unwrap();
    let outcome = solved(&level, Method::Best);
    let solution = outcome.solution().unwrap();
    assert_eq!((solution.count(), solution.is_optimal()), (40, true));
    assert!(solution.moves().count() <= 24, "{:?}", solution.moves().collect::<Vec<_>>());
}

#[test]
fn a_search_that_ends_early_says_unknown() {
    let buttons = r#""A": [1, 2, 3, 4]"#;
    let gears = wired(&format!(
        r#"{{"modulus": [251, 241, 239, 233], "start": [1, 1, 1, 1], "buttons": {{{buttons}}}}}"#
    ));
    let outcome = rookwise::solve(&gears, Method::Best, &Budget::within(Duration::ZERO)).unwrap();
    assert!(matches!(outcome, Outcome::Unknown { lower_bound } if lower_bound < 251 * 241 * 239 * 233));
}

#[test]
fn jobs_that_ignore_the_order_refuse_end_stops_by_name() {
    let lock = AnyPuzzle::from(chain(3));
    let refusals = [
        lock.analyze(None).err(),
        lock.solutions(Which::Shortest, 1, &unhurried()).err(),
        lock.solve_closest(Method::Best, &unhurried()).err(),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap().to_string().contains("`stops`"));
    }
}

#[test]
fn many_sliders_that_must_end_alike_meet_at_their_median() {
    let start: Vec<u64> = (0..501).map(|slider| slider * slider % 255).collect();
    let buttons = Value::from_iter((1..=501).map(|slider| (format!("s{slider}"), vec![slider])));
    let lock = json!({"kind": "wired", "modulus": 255, "stops": true, "two_way": true, "goal": "equal",
        "start": start, "buttons": buttons});
    let lock: Toggle = serde_json::from_value(lock).unwrap();
    let distances = (0..255).map(|common| start.iter().map(|state| state.abs_diff(common)).sum::<u64>());
    assert_eq!(fewest(&lock, Method::Best), distances.min());
}

#[test]
fn a_lock_whose_buttons_repeat_lights_is_written_with_each_light_once() {
    for stops in ["true", "[1]", "[2]"] {
        let lock = wired(&format!(
            r#"{{"modulus": 5, "stops": {stops}, "start": [1, 0], "buttons": {{"A": [1, 2, 1, 2], "B": [2, 1]}}}}"#
        ));
        // A `Value` keeps only the last of two equal keys, as Python and JavaScript do.
        let data = serde_json::to_value(&lock).unwrap();
        assert_eq!(data["buttons"]["A"], json!({"1": 2, "2": 2}));
        assert_eq!(serde_json::from_value::<Toggle>(data).unwrap(), lock);
    }
}
