//! Locked cells, hexagons, lines and every form of wiring, each held to a search by the rules.

use rookwise::story::{Story, Telling};
use rookwise::toggle::{Analysis, Goal, Rule, Setup, Target, Toggle};
use rookwise::{Accept, Cell, Method, Puzzle, Size, Verdict};

use crate::support::{all_grids, fewest, setup, solved, unhurried};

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
            let one_in = Analysis::of_size(Size::new(rows, 3), &setup).unwrap().solvable_one_in;
            let one_in: usize =
                one_in.iter().map(|&(prime, power)| usize::from(prime).pow(power as u32)).product();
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
        let (outcome, mut grid) = (solved(&board, Method::Best), Vec::new());
        outcome.solution().unwrap().write_grid(&board, &mut grid).unwrap();
        let verdict =
            |accept| rookwise::check(&board, grid.as_slice(), accept, &unhurried()).unwrap().verdict;
        assert_eq!(verdict(Accept::TextOrJson), Verdict::Accepted);
        assert_ne!(verdict(Accept::Text), Verdict::Accepted);
    }
}

#[test]
fn hexagons_locks_and_emoji_keep_their_columns() {
    let setup = Setup::new(Rule::Hex).with_symbols("⬛🟨").with_locked([Cell::new(1, 0)]);
    let board = Toggle::read("🟨🟨_\n🟨🟨🟨\n_🟨🟨".as_bytes(), &setup).unwrap();
    let mut text = Vec::new();
    Story::of_solution(&board, &Telling::default(), &unhurried())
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
    assert_eq!(
        (chart.matches("h0").count() as u64, chart.matches("h6v12").count()),
        (solution.count(), 70 * 90)
    );
}
