//! Locked cells, hexagons, lines and every form of wiring, each held to a search by the rules.

use rookwise::spec::AnyPuzzle;
use rookwise::story::Telling;
use rookwise::toggle::{Goal, Rule, Setup, Target, Toggle, Wired};
use rookwise::{Accept, Cell, Method, Puzzle, Size, Verdict};

use crate::support::{all_grids, analysis, fewest, setup, solved, unhurried};

/// Solves every board over these symbols both ways, and counts those that can be solved.
fn solvable_among(rows: usize, columns: usize, symbols: &str, setup: &Setup) -> usize {
    let boards =
        all_grids(rows, columns, symbols).filter_map(|text| Toggle::read(text.as_bytes(), setup).ok());
    let is_solvable = |board: &Toggle| {
        let best = fewest(board, Method::Best);
        assert_eq!(best, fewest(board, Method::Bfs), "{}\n{board}", board.describe());
        best.is_some()
    };
    boards.filter(is_solvable).count()
}

#[test]
fn the_new_rules_match_search_and_their_analysis() {
    let corner = [Cell::new(0, 0), Cell::new(1, 2)];
    for (rule, locked) in [(Rule::Hex, 0), (Rule::Lines, 0), (Rule::Hex, 1), (Rule::Plus, 2), (Rule::Rook, 2)]
    {
        for (modulus, symbols, rows) in [(2, "01", 3), (3, "012", 2)] {
            let setup = setup(rule.clone(), modulus).with_locked(corner[..locked].iter().copied());
            let one_in =
                analysis(&Toggle::blank(Size::new(rows, 3), &setup).unwrap()).solvable_one_in.value.unwrap()
                    as usize;
            assert_eq!(solvable_among(rows, 3, symbols, &setup) * one_in, symbols.len().pow(3 * rows as u32));
        }
    }
}

#[test]
fn lines_match_search_around_holes_and_for_any_goal() {
    let target = Target::new([[Some(1), None], [Some(3), Some(2)]]).unwrap();
    assert!(solvable_among(2, 3, "012_", &setup(Rule::Lines, 3).with_goal(Goal::Equal)) > 0);
    assert!(solvable_among(2, 2, "0123_", &setup(Rule::Lines, 4).with_goal(Goal::Target(target))) > 0);
    assert!(solvable_among(3, 3, "01_", &setup(Rule::Lines, 2)) > 0);
}

#[test]
fn dials_of_different_sizes_match_search_and_their_analysis() {
    let moduli = [2, 3, 4];
    for (first, second) in [([1, -1, 2], [0, 1, 1]), ([1, 0, 1], [1, 0, -1]), ([0, 0, 2], [1, 2, 0])] {
        let dials = |start: [u8; 3], goal: Goal| {
            let wired = Wired::new(start).with_moduli(moduli).with_goal(goal);
            wired.with_turns("A", (0..).zip(first)).with_turns("B", (0..).zip(second)).build().unwrap()
        };
        let target = Goal::Target(Target::new([[None, Some(2), Some(3)]]).unwrap());
        let mut solvable = 0;
        for start in (0..24).map(|number| [number % 2, number / 2 % 3, number / 6]) {
            for goal in [Goal::State(1), target.clone()] {
                let (is_counted, dials) = (goal != target, dials(start, goal));
                let best = fewest(&dials, Method::Best);
                assert_eq!(best, fewest(&dials, Method::Bfs), "{dials}");
                solvable += u64::from(is_counted && best.is_some());
            }
        }
        let analysis = analysis(&dials([0; 3], Goal::State(0)));
        assert_eq!(solvable * analysis.solvable_one_in.value.unwrap(), 24);
        assert_eq!(analysis.by_distance.unwrap().iter().sum::<u64>(), solvable);
    }
}

#[test]
fn a_weight_must_ignore_a_whole_round_of_its_dial() {
    let dials = Wired::new([1, 0]).with_moduli([2, 3]).with_button("A", [0, 1]).build().unwrap();
    let false_proof = br#"{"status": "impossible", "proof": {"weights": [1, 5]}}"#;
    let report = rookwise::check(&dials, &false_proof[..], Accept::TextOrJson, &unhurried()).unwrap();
    assert_eq!((report.verdict, fewest(&dials, Method::Best)), (Verdict::Wrong, Some(3)));
}

#[test]
fn every_form_of_a_wiring_is_the_same_puzzle_and_survives_writing() {
    let forms = [
        r#"{"modulus": 4, "start": [3, 1, 0, 2], "buttons": {"A": [1, 2, 2, 2], "B": [4]}}"#,
        r#"{"modulus": [4, 4, 4, 4], "start": [3, 1, 0, 2], "buttons": {"A": {"1": 5, "2": -1}, "B": {"4": 1}}}"#,
        r#"{"modulus": 4, "start": [[3, 1], [0, 2]], "goal": [0, 0, 0, 0], "buttons": {"A": [[1, -1], [0, 0]], "B": [4]}}"#,
        r#"{"symbols": "NESW", "lights": ["a", "b", "c", "d"], "start": ["W", "E", 0, "S"], "goal": "N",
            "buttons": {"A": {"a": 1, "b": -1}, "B": ["d"]}}"#,
        r#"{"symbols": [12, 3, 6, 9], "start": [9, 3, 12, 6], "goal": 12, "buttons": {"A": {"1": 1, "2": 3}, "B": [4]}}"#,
    ];
    for form in forms {
        let dials = Toggle::read_wired(form.as_bytes()).unwrap();
        assert_eq!(
            (dials.turns(0).collect::<Vec<_>>(), fewest(&dials, Method::Best)),
            (vec![(0, 1), (1, 3)], Some(3))
        );
        assert_eq!(Toggle::read_wired(dials.to_string().as_bytes()).unwrap(), dials);
    }
    let path =
        Toggle::read_wired(&br#"{"start": [0, 0, 0], "goal": 1, "edges": [[1, 2], [2, 1], [2, 3]]}"#[..])
            .unwrap();
    assert_eq!(
        (path.button_name(1), path.turns(1).count(), fewest(&path, Method::Best)),
        (Some("2"), 3, Some(1))
    );
}

#[test]
fn a_fault_in_a_wiring_is_named() {
    let faults = [
        (r#""modulus": [2], "buttons": {}"#, "in `modulus`: there must be one for each of 2 lights"),
        (r#""modulus": [2, 3], "goal": 2, "buttons": {}"#, "in `goal`: state 2 is outside 0 to 1"),
        (r#""modulus": [2, 3], "goal": "equal", "buttons": {}"#, "in `goal`: lights with different"),
        (r#""symbols": [1, 2], "buttons": {}"#, "in `start`: `0` is not one of the symbols"),
        (r#""lights": ["a", "a"], "buttons": {}"#, "in `lights`: two lights are named"),
        (r#""buttons": {"A": {"a": 1}}"#, "in `buttons`: `a` is not a light"),
        (r#""buttons": {"A": [[1], [1]]}"#, "the shape of `start`"),
        (r#""edges": [[0, 1]]"#, "in `edges`: `0` is not a light from 1 to 2"),
    ];
    for (fields, words) in faults {
        let error = Toggle::read_wired(format!(r#"{{"start": [0, 1], {fields}}}"#).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_locked_cell_cannot_be_pressed() {
    let board =
        Toggle::read(&b"110\n100"[..], &Setup::new(Rule::Plus).with_locked([Cell::new(0, 0)])).unwrap();
    let report = rookwise::check(&board, &b"1\n1 1"[..], Accept::Text, &unhurried()).unwrap();
    assert_eq!(report.message, "move 1: cell (1, 1) is locked");
    assert_eq!(serde_json::from_str::<Toggle>(&serde_json::to_string(&board).unwrap()).unwrap(), board);
    let outside = Toggle::new([[1]], &Setup::new(Rule::Plus).with_locked([Cell::new(0, 1)])).unwrap_err();
    assert_eq!(outside.to_string(), "`locked`: a 1x1 board has no cell (1, 2)");
}

#[test]
fn a_grid_of_presses_is_an_answer() {
    for (rule, modulus) in [(Rule::Plus, 2), (Rule::Hex, 12), (Rule::Lines, 3)] {
        let board = Toggle::read(&b"_ 0 0\n0 0 0\n0 0 0"[..], &setup(rule, modulus)).unwrap().random_level(1);
        let mut grid = Vec::new();
        AnyPuzzle::from(board.clone())
            .solve(Method::Best, &unhurried())
            .unwrap()
            .write_grid(&mut grid)
            .unwrap();
        let verdict =
            |accept| rookwise::check(&board, grid.as_slice(), accept, &unhurried()).unwrap().verdict;
        assert_eq!(verdict(Accept::TextOrJson), Verdict::Accepted);
        assert_ne!(verdict(Accept::Text), Verdict::Accepted);
    }
}

#[test]
fn every_grid_of_presses_is_told_from_a_list_of_moves() {
    for (rows, columns) in [(3, 2), (3, 1), (1, 3)] {
        let blank = Toggle::blank(Size::new(rows, columns), &Setup::new(Rule::Plus)).unwrap();
        for grid in all_grids(rows, columns, "01").filter(|grid| grid != "1\n1\n1\n") {
            let story = AnyPuzzle::from(blank.clone()).draw(
                Some(&mut grid.as_bytes()),
                &Telling::default(),
                &unhurried(),
            );
            let frames = serde_json::to_value(story.unwrap()).unwrap()["frames"].as_array().unwrap().len();
            assert_eq!(frames, grid.matches('1').count() + 2, "{grid}");
        }
    }
}

#[test]
fn hexagons_locks_and_emoji_keep_their_columns() {
    let setup = Setup::new(Rule::Hex).with_symbols("⬛🟨").with_locked([Cell::new(1, 0)]);
    let board = Toggle::read("🟨🟨_\n🟨🟨🟨\n_🟨🟨".as_bytes(), &setup).unwrap();
    let mut text = Vec::new();
    AnyPuzzle::from(board)
        .draw(None, &Telling::default(), &unhurried())
        .unwrap()
        .write_text(&mut text, false)
        .unwrap();
    insta::assert_snapshot!(String::from_utf8(text).unwrap());
}

#[test]
fn a_chart_has_every_press() {
    let board = Toggle::blank(Size::new(70, 90), &Setup::new(Rule::Plus)).unwrap().random_level(1);
    let (outcome, mut chart) = (solved(&board, Method::Best), Vec::new());
    let solution = outcome.solution().unwrap();
    solution.write_chart(&board, &mut chart).unwrap();
    let chart = String::from_utf8(chart).unwrap();
    assert_eq!(chart.matches("h0").count() as u64, solution.count());
}

#[test]
fn a_wiring_in_another_convention_is_refused_with_advice() {
    let faults = [
        (r#"{"symbols": [-1, 0, 1], "start": [0], "buttons": {"A": [1]}}"#, "give `goal`"),
        (r#"{"symbols": [0, 90, 180, 270], "start": [270], "buttons": {"A": {"1": -90}}}"#, "counts steps"),
        (r#"{"symbols": [0, 90, 180, 270], "start": [270], "matrix": [[90]]}"#, "1 goes from 0 to 90"),
        (r#"{"start": [1, 1], "edges": [[0, 1]]}"#, "add 1 to each, or list them in `lights`"),
        (r#"{"start": [1, 1], "buttons": {"A": {"0": 1}}}"#, "add 1"),
        (r#"{"start": [1, 1], "buttons": {"A": [0, 1]}}"#, "add 1"),
        (r#"{"start": [1, 1], "lights": [0, 1], "edges": [[1, 2]]}"#, "`2` is not one of `lights`"),
        (r#"{"start": [1, 0, 1], "matrix": [[1, 0], [1, 1], [0, 1]]}"#, "transpose"),
        ("1 2\n2 3\n", r#""buttons": {"A""#),
        ("A: 1, 2\n", r#""buttons": {"A""#),
    ];
    for (text, words) in faults {
        let error = Toggle::read_wired(text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
    for text in [
        r#"{"symbols": [-1, 0, 1], "start": [1], "goal": 0, "buttons": {"A": {"1": 5}}}"#,
        r#"{"symbols": [0, 90, 180, 270], "start": [270], "buttons": {"A": {"1": 1}}}"#,
        r#"{"start": [1, 1], "lights": [0, 1], "edges": [[0, 1]]}"#,
    ] {
        assert_eq!(fewest(&Toggle::read_wired(text.as_bytes()).unwrap(), Method::Best), Some(1), "{text}");
    }
}

#[test]
fn a_zero_diagonal_and_an_idle_button_get_a_note() {
    let note = |fields: &str| {
        let puzzle = Toggle::read_wired(format!(r#"{{"start": [1, 1], {fields}}}"#).as_bytes()).unwrap();
        AnyPuzzle::from(puzzle).doubt().map(|doubt| doubt.cause).unwrap_or_default()
    };
    assert!(note(r#""matrix": [[0, 1], [-1, 0]], "stops": true"#).contains("diagonal"));
    assert!(note(r#""lights": ["a", "b"], "buttons": {"a": ["b"], "b": []}"#).contains("diagonal"));
    assert_eq!(note(r#""matrix": [[1, 1], [0, 2]]"#), "button `2` moves nothing");
    assert_eq!(note(r#""matrix": [[0, 1], [1, 1]]"#), "");
    assert_eq!(note(r#""buttons": {"A": [2], "B": [1]}"#), "");
}

#[test]
fn a_proof_with_one_light_says_that_nothing_moves_it() {
    for fields in
        [r#""modulus": 2"#, r#""modulus": 6"#, r#""modulus": [3, 4]"#, r#""modulus": 5, "stops": true"#]
    {
        let text = format!(r#"{{"start": [1, 0], "buttons": {{"A": [2]}}, {fields}}}"#);
        let puzzle = Toggle::read_wired(text.as_bytes()).unwrap();
        let summary = rookwise::solve(&puzzle, Method::Best, &unhurried()).unwrap().summary(&puzzle);
        assert!(summary.contains("no button moves light 1"), "{fields}: {summary}");
    }
}
