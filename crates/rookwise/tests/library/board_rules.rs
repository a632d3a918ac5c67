//! Walls, patterns that must fit, lit-only presses and walks, held to a search that shares no code with the library.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rookwise::levels::Order;
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::story::{Game, Telling, Worksheet};
use rookwise::toggle::{Change, Observation, Rule, Setup, Toggle};
use rookwise::{Accept, Budget, Cell, Method, Verdict};
use serde_json::{Value, json};

use crate::support::{all_grids, fewest, level_of, unhurried};

type Place = (i32, i32);

#[derive(Clone, Debug)]
struct Board {
    start: Vec<Vec<Option<u8>>>,
    modulus: u8,
    /// A name, or the rows of a stencil of 3 by 3.
    rule: &'static str,
    fit: bool,
    press_only: Option<u8>,
    from: Option<Place>,
    to: Option<Place>,
}

impl Board {
    /// The bits of `mix` ask for lit-only presses, a walk, an exit and a pattern that must fit.
    fn random(seed: u64, mix: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |bound: u32| random.next_u32() % bound;
        let (modulus, rows, columns) =
            [(2, 3, 3), (2, 3, 3), (2, 2, 5), (3, 2, 3), (4, 2, 2)][below(5) as usize];
        let mut start: Vec<Vec<_>> = (0..rows)
            .map(|_| (0..columns).map(|_| (below(7) > 0).then(|| below(modulus) as u8)).collect())
            .collect();
        let (from, to) = ((0, below(2) as i32), (rows - 1, columns - 1));
        for (row, column) in [from, to] {
            start[row as usize][column as usize].get_or_insert(0);
        }
        let rule = ["rook-blocked", "hex", "010111010", "000010000", "000010000", "000011000", "010100000"]
            [below(7) as usize];
        let is_walked = mix & 2 != 0;
        Self {
            start,
            modulus: modulus as u8,
            rule,
            fit: mix & 8 != 0 && rule != "rook-blocked",
            press_only: (mix & 1 != 0).then(|| below(modulus) as u8),
            from: is_walked.then_some(from),
            to: (is_walked && mix & 4 != 0).then_some(to),
        }
    }

    fn data(&self) -> Value {
        let digits: Vec<u32> = self.rule.chars().filter_map(|digit| digit.to_digit(10)).collect();
        let rule =
            if digits.is_empty() { json!(self.rule) } else { json!(digits.chunks(3).collect::<Vec<_>>()) };
        let [from, to] = [self.from, self.to].map(|place| place.map(|(row, column)| [row + 1, column + 1]));
        json!({"kind": "board", "rule": rule, "start": self.start, "modulus": self.modulus, "fit": self.fit,
            "press_only": self.press_only, "walk_from": from, "walk_to": to})
    }

    fn has_light(&self, (row, column): Place) -> bool {
        self.start.get(row as usize).and_then(|row| *row.get(column as usize)?).is_some()
    }

    fn reach(&self, (row, column): Place) -> Vec<Place> {
        if self.rule == "rook-blocked" {
            let ray = |(down, right): Place| {
                (1..)
                    .map(move |far| (row + far * down, column + far * right))
                    .take_while(|&place| self.has_light(place))
            };
            return [(0, 1), (1, 0), (0, -1), (-1, 0)]
                .into_iter()
                .flat_map(ray)
                .chain([(row, column)])
                .collect();
        }
        let stencil = if self.rule == "hex" { "110111011" } else { self.rule };
        (0..9)
            .zip(stencil.bytes())
            .filter(|(_, digit)| *digit == b'1')
            .map(|(place, _)| (row + place / 3 - 1, column + place % 3 - 1))
            .collect()
    }

    fn fewest(&self) -> Option<u64> {
        let places: Vec<Place> = (0..5)
            .flat_map(|row| (0..5).map(move |column| (row, column)))
            .filter(|&place| self.has_light(place))
            .collect();
        let first = (self.start.iter().flatten().flatten().copied().collect::<Vec<u8>>(), self.from);
        let (mut distances, mut queue) = (HashMap::from([(first.clone(), 0)]), VecDeque::from([first]));
        while let Some(position @ (states, walker)) = &queue.pop_front() {
            let distance = distances[position];
            if states.iter().all(|&state| state == 0) && self.to.is_none_or(|to| *walker == Some(to)) {
                return Some(distance);
            }
            for (&place, &state) in places.iter().zip(states) {
                let (reach, step) =
                    (self.reach(place), walker.map(|walker| (place.0 - walker.0, place.1 - walker.1)));
                let is_next = |(down, right): Place| {
                    down.abs() + right.abs() == 1 || self.rule == "hex" && down == right && down.abs() == 1
                };
                let fits = !self.fit || reach.iter().all(|&place| self.has_light(place));
                if fits && step.is_none_or(is_next) && self.press_only.is_none_or(|wanted| state == wanted) {
                    let turned = places
                        .iter()
                        .zip(states)
                        .map(|(other, state)| (state + u8::from(reach.contains(other))) % self.modulus);
                    let next = (turned.collect(), walker.and(Some(place)));
                    if !distances.contains_key(&next) {
                        distances.insert(next.clone(), distance + 1);
                        queue.push_back(next);
                    }
                }
            }
        }
        None
    }
}

fn built(data: Value) -> Toggle {
    serde_json::from_value(data).unwrap()
}

/// The mixes of settings, each on so many boards.
fn boards(seeds: u64) -> impl Iterator<Item = (Board, Toggle)> {
    let boards = [0, 1, 2, 3, 6, 7, 8, 9, 10]
        .into_iter()
        .flat_map(move |mix| (0..seeds).map(move |seed| Board::random(seed, mix)));
    boards.map(|board| (board.clone(), built(board.data())))
}

#[test]
fn every_mix_matches_search() {
    let mut solvable = 0;
    for (board, puzzle) in boards(150) {
        let expected = board.fewest();
        assert_eq!(
            [Method::Best, Method::Bfs].map(|method| fewest(&puzzle, method)),
            [expected; 2],
            "{board:?}"
        );
        assert_eq!(built(json!(puzzle)), puzzle);
        solvable += usize::from(expected.is_some());
    }
    assert!(solvable > 300, "{solvable}");
}

#[test]
fn each_rule_matches_search_on_every_tiny_board() {
    let plain = Board {
        start: Vec::new(),
        modulus: 2,
        rule: "000010000",
        fit: false,
        press_only: None,
        from: None,
        to: None,
    };
    for text in all_grids(2, 3, "01_").filter(|text| !text.starts_with('_')) {
        let start: Vec<Vec<_>> = text
            .split(['\n', '/'])
            .filter(|row| !row.is_empty())
            .map(|row| row.chars().map(|cell| cell.to_digit(2).map(|state| state as u8)).collect())
            .collect();
        let plain = Board { start, ..plain.clone() };
        for board in [
            Board { rule: "rook-blocked", ..plain.clone() },
            Board { rule: "000011000", fit: true, ..plain.clone() },
            Board { rule: "010111010", press_only: Some(1), ..plain.clone() },
            Board { from: Some((0, 0)), ..plain },
        ] {
            assert_eq!(fewest(&built(board.data()), Method::Best), board.fewest(), "{board:?}");
        }
    }
}

#[test]
fn hints_lead_to_the_goal_and_every_outcome_is_taught_and_printed() {
    for (board, puzzle) in boards(15) {
        let mut game = Game::new(puzzle.clone());
        while let Some(hint) = game.suggest(&unhurried()).unwrap() {
            game.play(hint.step).unwrap();
        }
        assert_eq!(game.is_solved().then(|| game.count()), board.fewest(), "{board:?}");
        let puzzle = AnyPuzzle::from(puzzle);
        let lesson = puzzle.lesson(Method::Best, &unhurried()).unwrap();
        let moves: Vec<_> = lesson.steps.iter().flat_map(|step| step.moves()).copied().collect();
        assert_eq!(puzzle.play(&moves).unwrap().is_solved, game.is_solved(), "{board:?}");
        let story = puzzle.draw(None, &Telling::default().with_explanation(true), &unhurried()).unwrap();
        story.write_svg(std::io::sink(), None).unwrap();
        assert!(!Worksheet::new(&[puzzle], Method::Best, &unhurried()).unwrap().pages().is_empty());
    }
}

#[test]
fn a_check_names_the_move_that_cannot_be_made() {
    let board = |fields: Value| {
        let mut data = json!({"kind": "board", "rule": [[1]], "start": [[0, 1, 0]]});
        data.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        built(data)
    };
    let walk = json!({"walk_from": [1, 1], "walk_to": [1, 1]});
    for (fields, answer, words) in [
        (json!({"press_only": 1}), "2\n1 2\n1 2", "move 2: cell (1, 2) can be pressed only while it is 1"),
        (json!({"rule": [[1, 1, 1]], "fit": true}), "1\n1 1", "move 1: the pattern does not fit"),
        (walk.clone(), "1\n1 3", "move 1: cell (1, 3) is not next to (1, 1)"),
        (walk.clone(), r#"{"moves": [{"row": 1, "column": 2, "times": 3}]}"#, "is not next to (1, 2)"),
        (walk, "1\n1 2", "must end at (1, 1)"),
    ] {
        let report =
            rookwise::check(&board(fields), answer.as_bytes(), Accept::TextOrJson, &unhurried()).unwrap();
        assert!(report.verdict == Verdict::Wrong && report.message.contains(words), "{}", report.message);
    }
}

#[test]
fn levels_have_an_exact_par() {
    for (mix, presses) in [(0, 3), (1, 6), (2, 7), (3, 5), (6, 8), (8, 2)] {
        let rule =
            ["rook-blocked", "010111010", "000010000", "000010000", "", "", "000010000", "", "000011000"]
                [mix as usize];
        let start = vec![vec![Some(0); 3], vec![Some(0), None, Some(0)], vec![Some(0); 3]];
        let ends = Board::random(1, mix);
        let like = Board {
            start,
            rule,
            modulus: 2,
            fit: mix == 8,
            press_only: ends.press_only.and(Some(1)),
            from: ends.from.and(Some((0, 0))),
            to: ends.to.and(Some((2, 2))),
        };
        let level = level_of(&built(like.data()), presses, 1).unwrap();
        let start = serde_json::from_value(json!(level)["start"].clone()).unwrap();
        assert_eq!(Board { start, ..like }.fewest(), Some(presses), "mix {mix}");
    }
}

#[test]
fn a_large_floor_gets_a_playable_plan_with_no_time() {
    for (rule, modulus, exit) in [
        (json!([[1]]), 2, None),
        (json!([[1]]), 3, Some([9, 20])),
        (json!("hex"), 2, Some([20, 20])),
        (json!("plus"), 2, None),
    ] {
        let data = json!({"kind": "board", "rule": rule, "modulus": modulus, "start": vec![[0; 20]; 20], "walk_from": [1, 1], "walk_to": exit});
        let level = built(data).random_level(1);
        let outcome = rookwise::solve(&level, Method::Best, &Budget::within(Duration::ZERO)).unwrap();
        let mut game = Game::new(level.clone());
        outcome.solution().unwrap().moves().for_each(|press| game.play(press).unwrap());
        assert!(game.is_solved() && game.count() > 100);
    }
}

#[test]
fn a_hole_may_have_its_own_symbol_and_is_noted_inside_a_line() {
    let read = |rule, hole, text: &str| {
        Family::new(Name::Toggle, &Setup::new(rule).with_hole(hole))?.read(text.as_bytes())
    };
    for (hole, text) in [("2", "121\n011"), ("#", "1#1\n011"), ("-", "1,-,1\n0,1,1"), ("🧱", "1🧱1/011")]
    {
        let (board, doubt) = read(Rule::RookBlocked, hole, text).unwrap();
        assert_eq!((board.to_string().as_str(), doubt), ("1_1\n011\n", None));
    }
    assert!(read(Rule::Rook, "2", "121").unwrap().1.unwrap().cause.contains("rook-blocked"));
    assert_eq!(read(Rule::Rook, "2", "211\n111").unwrap().1, None);
    for hole in ["1", "ab", ","] {
        assert_eq!(read(Rule::Rook, hole, "1").unwrap_err().field(), Some(rookwise::Field::Hole));
    }
}

#[test]
fn advice_and_inference_know_walls() {
    let board = Toggle::read(&b"1_00"[..], &Setup::new(Rule::Rook)).unwrap();
    assert!(board.solvable_variants().contains(&Change::Rule(Rule::RookBlocked)));
    let wide = Toggle::read(&b"0000_0"[..], &Setup::new(Rule::Rook)).unwrap();
    let seen = Observation { pressed: Cell::new(0, 0), turns: vec![1, 1, 1, 1, 0, 0] };
    assert_eq!(wide.infer_rule(&[seen]).unwrap().fitting, [(Rule::RookBlocked, false)]);
}

#[test]
fn a_combination_that_is_not_built_is_refused_by_name() {
    let corner = Cell::new(0, 0);
    for (setup, words) in [
        (Setup::new(Rule::Rook).with_fit(true), "`fit`"),
        (Setup::new(Rule::Lines).with_press_only(1), "lines rule"),
        (Setup::new(Rule::Plus).with_walk_from(corner).with_wrap(true), "wrap"),
        (Setup::new(Rule::Plus).with_press_only(1).with_two_way(true), "two-way"),
        (Setup::new(Rule::Plus).with_walk_to(corner), "starts"),
        (Setup::new(Rule::Plus).with_walk_from(Cell::new(0, 1)), "is a hole"),
        (Setup::new(Rule::Plus).with_press_only(2), "`press_only`"),
    ] {
        let message = Toggle::new([[Some(1), None]], &setup).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_order_that_the_conditions_rule_out_is_refused_at_once() {
    let lit_only = |state| Family::new(Name::LightsOut, &Setup::default().with_press_only(state)).unwrap();
    let refusal =
        |state, order: &Order| lit_only(state).generate(order, &unhurried()).unwrap_err().to_string();
    // The last press would light its own cell.
    assert!(refusal(0, &Order::new(1)).contains("check the goal"));
    assert!(refusal(0, &Order::new(1).with_moves(3..=3).with_unique(true)).contains("`unique`"));
    let walked = Family::new(Name::LightsOut, &Setup::default().with_walk_from(Cell::new(0, 0))).unwrap();
    assert_eq!(walked.read_pack(&b"11\n01\n\n_1\n01"[..]).unwrap_err().place(), Some((4, 1)));
}
