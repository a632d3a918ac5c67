use rookwise::chips::Chips;
use rookwise::paint::Paint;
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::toggle::{Goal, Rule, Setup, Stencil, Target, Toggle, Wired};
use rookwise::{Accept, Cell, Error, Field, Method, Outcome, Puzzle, Verdict};
use serde_json::json;

use crate::support::{board, solved, unhurried};

fn read(json: &str) -> Result<AnyPuzzle, Error> {
    AnyPuzzle::read_json(json.as_bytes())
}

#[test]
fn values_text_and_data_give_the_same_puzzle() {
    let stencil = Stencil::new([[1, 2, 0]]).unwrap();
    let target = Target::new([[Some(2), None], [Some(0), Some(1)]]).unwrap();
    let setup = Setup::new(Rule::Stencil(stencil)).with_modulus(3).with_goal(Goal::Target(target));
    let typed = Setup::from_json(r#"{"stencil": "120", "modulus": 3, "target": "2?/0_"}"#).unwrap();
    let named = |name| Family::new(name, &Setup::default()).unwrap();
    let cases: [(AnyPuzzle, _, _, _); 4] = [
        (
            Toggle::new([[Some(0), Some(2)], [Some(1), None]], &setup).unwrap().into(),
            Family::new(Name::Toggle, &typed).unwrap(),
            "02/1_",
            r#"{"kind": "board", "rule": [[1, 2, 0]], "modulus": 3, "start": [[0, 2], [1, null]], "goal": [[2, null], [0, null]]}"#,
        ),
        (
            Wired::new([3, 2])
                .with_modulus(4)
                .with_button("B", [1, 1])
                .with_button("A", [0])
                .build()
                .unwrap()
                .into(),
            named(Name::Wired),
            r#"{"modulus": 4, "start": [3, 2], "buttons": {"B": [2, 2], "A": [1]}}"#,
            r#"{"kind": "wired", "modulus": 4, "start": [3.0, 2], "buttons": [["B", [2, 2]], ["A", [1]]]}"#,
        ),
        (
            Chips::new([[[0], [1]], [[1], [1]]], [[[1], [1]], [[1], [0]]]).unwrap().into(),
            named(Name::Chips),
            "0 1/1 1/1 1/1 0",
            r#"{"kind": "chips", "start": [["0", "1"], ["1", "1"]], "target": [["1", "1"], ["1", "0"]]}"#,
        ),
        (
            Paint::new([['A', '?'], ['.', 'B']]).unwrap().into(),
            named(Name::Paint),
            "a?/.b",
            r#"{"kind": "paint", "picture": ["A?", [".", "B"]]}"#,
        ),
    ];
    for (built, family, text, data) in cases {
        assert_eq!(family.read(text.as_bytes()).unwrap().0, built);
        assert_eq!(read(data).unwrap(), built);
        assert_eq!(
            serde_json::from_str::<AnyPuzzle>(&serde_json::to_string(&built).unwrap()).unwrap(),
            built
        );
    }
}

#[test]
fn cells_are_read_back() {
    let lights = board("1_\n01", Rule::Rook);
    assert_eq!(
        [(0, 0), (0, 1), (1, 0), (2, 0)].map(|(row, column)| lights.state(Cell::new(row, column))),
        [Some(1), None, Some(0), None]
    );
    assert_eq!(lights.buttons().collect::<Vec<_>>(), [0, 2, 3]);
    assert_eq!(lights.turns(3).collect::<Vec<_>>(), [(2, 1), (3, 1)]);
    assert_eq!(lights.turns(4).count(), 0);
}

#[test]
fn a_mistake_has_a_place_and_a_field() {
    // The mistake starts after the `^`.
    let cases = [
        (r#"{"kind": ^"sudoku"}"#, Some(Field::Kind)),
        (r#"^{"kind": "paint"}"#, Some(Field::Picture)),
        (r#"{"kind": "paint", "picture": ["é"], "colours": ^2}"#, None),
        (r#"{"kind": "paint", "picture": ["AB", ^"A"]}"#, Some(Field::Picture)),
        (r#"{"kind": "paint", "picture": ["A"], "picture": ^["B"]}"#, Some(Field::Picture)),
        (r#"{"kind": "paint", "picture": ["é" ^"A"]}"#, None),
        (r#"{"kind": "board", "rule": ^"bishop", "start": [[0]]}"#, Some(Field::Rule)),
        (r#"{"kind": "board", "rule": ^[[1, 1]], "start": [[0]]}"#, Some(Field::Rule)),
        (r#"{"kind": "board", "rule": "x", "start": [[0, 1], [1, ^2]]}"#, Some(Field::Start)),
        (r#"{"kind": "board", "rule": "x", "start": [[0, ^0.5]]}"#, Some(Field::Start)),
        (r#"{"kind": "board", "rule": "x", "start": ^[[null]]}"#, Some(Field::Start)),
        (r#"{"kind": "board", "rule": "x", "start": [[0]], "modulus": ^1}"#, Some(Field::Modulus)),
        (r#"{"kind": "board", "rule": "x", "start": [[0, 0]], "goal": [[0, ^7]]}"#, Some(Field::Goal)),
        (r#"{"kind": "board", "rule": "x", "start": [[0]], "symbols": ^"aa"}"#, Some(Field::Symbols)),
        (r#"{"kind": "wired", "start": [0, ^2], "buttons": {}}"#, Some(Field::Start)),
        (r#"{"kind": "wired", "start": [0], "buttons": {"A": [1, ^2]}}"#, Some(Field::Buttons)),
        (r#"{"kind": "flip", "start": [[0, 1]], "buttons": ^[[1]]}"#, Some(Field::Buttons)),
        (r#"{"kind": "chips", "start": [["0", "1"], ["0", ^10]]}"#, Some(Field::Start)),
        (
            r#"{"kind": "chips", "start": [["0", "1"], ["0", "1"]], "target": [["0", ^""]]}"#,
            Some(Field::Target),
        ),
    ];
    for (marked, field) in cases {
        let error = read(&marked.replace('^', "")).unwrap_err();
        let column = marked.chars().position(|mark| mark == '^').unwrap() + 1;
        assert_eq!((error.place(), error.field()), (Some((1, column)), field), "{marked}: {error}");
    }
    let error =
        serde_json::from_value::<Toggle>(json!({"kind": "board", "rule": "x", "start": [[0]], "goal": 2}));
    assert_eq!(error.unwrap_err().to_string(), "`goal`: state 2 is outside 0 to 1");
}

#[test]
fn endless_rows_are_refused() {
    let error = Toggle::new([std::iter::repeat(0)], &Setup::new(Rule::Plus)).unwrap_err();
    assert!(error.cause().contains("past the limit"));
    assert!(
        Wired::new(std::iter::repeat(0)).build().is_err() && Paint::new(std::iter::repeat(['A'])).is_err()
    );
}

#[test]
fn a_stored_outcome_is_an_answer_and_comes_back_whole() {
    fn stored<P: Puzzle>(puzzle: &P) {
        let outcome = solved(puzzle, Method::Best);
        let json = serde_json::to_string(&outcome).unwrap();
        let report = rookwise::check(puzzle, json.as_bytes(), Accept::TextOrJson, &unhurried()).unwrap();
        assert_eq!(report.verdict, Verdict::Accepted, "{json}: {}", report.message);
        let [before, after] = [outcome, serde_json::from_str(&json).unwrap()].map(|outcome: Outcome<P>| {
            let mut answer = Vec::new();
            outcome.write_json(puzzle, &mut answer).unwrap();
            (answer, outcome.summary(puzzle))
        });
        assert_eq!(before, after);
    }
    for text in ["011/100/101", "10_"] {
        stored(&board(text, Rule::Plus));
    }
    for start in [[3, 2], [0, 1]] {
        stored(
            &Wired::new(start)
                .with_modulus(4)
                .with_button("A", [0])
                .with_button("B", [1, 1])
                .build()
                .unwrap(),
        );
    }
    for text in ["ABA/CCC/ABA", "AB/BA"] {
        stored(&text.parse::<Paint>().unwrap());
    }
    for text in ["00 10/01 11/10 01/10 01", "0 0/0 1/0 0/1 1"] {
        stored(&text.parse::<Chips>().unwrap());
    }
    let boast = json!({"status": "solved", "lower_bound": 2, "moves": [{"button": 1, "times": 1}]});
    assert!(serde_json::from_value::<Outcome<Toggle>>(boast).is_err());
}
