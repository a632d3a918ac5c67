use rookwise::chips::Chips;
use rookwise::paint::Paint;
use rookwise::spec::AnyPuzzle;
use rookwise::story::Worksheet;
use rookwise::toggle::{Rule, Toggle};
use rookwise::{Error, Method};

use crate::support::{board, generated, unhurried};

fn pages(puzzles: &[AnyPuzzle], method: Method) -> Vec<String> {
    Worksheet::new(puzzles, method, &unhurried()).unwrap().pages().to_vec()
}

#[test]
fn twelve_small_puzzles_take_two_pages_and_the_key_one() {
    let makers: [fn(u64) -> AnyPuzzle; 3] = [
        |seed| generated::<Toggle>("random", 4, 4, seed).into(),
        |seed| generated::<Paint>("random", 5, 5, seed).into(),
        |seed| generated::<Chips>("singles", 2, 3, seed).into(),
    ];
    for make in makers {
        for method in [Method::Best, Method::Classic] {
            let pages = pages(&(0..12).map(make).collect::<Vec<_>>(), method);
            assert_eq!(pages.len(), 3);
            assert!(pages[1].contains(">12<") && pages[2].contains(">12) "));
            assert!(!pages[..2].concat().contains("fewest"));
        }
    }
}

#[test]
fn the_key_is_for_the_method_that_was_taught() {
    let tables = [AnyPuzzle::from("2 2\n00 10\n01 11\n10 01\n10 01".parse::<Chips>().unwrap())];
    assert!(pages(&tables, Method::Best)[1].contains("1) 4 moves, the fewest"));
    let classic = tables[0].solve(Method::Classic, &unhurried()).unwrap().count().unwrap();
    assert_eq!(pages(&tables, Method::Classic)[1].matches('→').count() as u64, classic);
}

#[test]
fn only_the_key_tells_that_a_puzzle_is_impossible() {
    let pages = pages(&[board("1000/0000/0000/0000", Rule::Plus).into()], Method::Best);
    assert!(
        !pages[0].contains("mpossible")
            && pages[1].contains("Impossible")
            && pages[1].contains("Every press flips")
    );
}

#[test]
fn other_rules_start_a_new_page() {
    let puzzles = [Rule::Plus, Rule::Plus, Rule::King].map(|rule| board("111/111/111", rule).into());
    let pages = pages(&puzzles, Method::Best);
    assert!(pages.len() == 3 && pages[0].contains("Lights Out") && pages[1].contains("king rule"));
}

#[test]
fn names_stay_text() {
    let puzzle = Toggle::read_wired(r#"{"start": [1], "buttons": {"</svg><b>": [1]}}"#.as_bytes()).unwrap();
    let mut html = Vec::new();
    Worksheet::new(&[puzzle.into()], Method::Best, &unhurried()).unwrap().write_html(&mut html).unwrap();
    let html = String::from_utf8(html).unwrap();
    assert!(html.contains("&lt;/svg&gt;&lt;b&gt;") && !html.contains("<b>"));
}

#[test]
fn a_puzzle_that_would_be_cut_off_is_refused() {
    let puzzles = [4, 33].map(|side| generated::<Toggle>("random", side, 4, 1).into());
    let error = Worksheet::new(&puzzles, Method::Best, &unhurried()).unwrap_err();
    assert!(matches!(&error, Error::TooLarge(cause) if cause.starts_with("puzzle 2 ")), "{error}");
}

#[test]
fn the_key_counts_other_solutions_and_gives_the_fewest_beside_a_taught_method() {
    let key = |puzzle: AnyPuzzle, method| pages(&[puzzle], method).remove(1);
    assert!(key(board("111/111/111", Rule::Plus).into(), Method::Best).contains("No other solution."));
    assert!(
        key(board("1111/1111/1111/1111", Rule::Plus).into(), Method::Best)
            .contains("15 other solutions; 2 tie")
    );
    let tables = "2 2\n00 10\n01 11\n10 01\n10 01".parse::<Chips>().unwrap();
    assert!(key(tables.into(), Method::Classic).contains("moves; the fewest is 4"));
}

#[test]
fn the_sheet_asks_for_an_order_only_where_the_order_matters() {
    let asks = |puzzle: AnyPuzzle| pages(&[puzzle], Method::Best)[0].contains("in order");
    let lock = r#"{"modulus": 3, "start": [0], "goal": 2, "stops": true, "buttons": {"A": [1]}}"#;
    assert!(
        asks(Toggle::read_wired(lock.as_bytes()).unwrap().into())
            && asks("AB".parse::<Paint>().unwrap().into())
    );
    assert!(!asks(board("111/111/111", Rule::Plus).into()));
}
