use std::io::repeat;

use rookwise::Verdict::{self, Accepted, Malformed, Wrong};
use rookwise::chips::Chips;
use rookwise::paint::Paint;
use rookwise::toggle::Rule;
use rookwise::{Accept, Puzzle};

use crate::support::{board, unhurried};

#[track_caller]
fn judges<P: Puzzle>(puzzle: &P, cases: &[(&str, Verdict, &str)]) {
    for &(answer, verdict, message) in cases {
        let report = rookwise::check(puzzle, answer.as_bytes(), Accept::TextOrJson, &unhurried()).unwrap();
        assert!(report.verdict == verdict && report.message.contains(message), "{answer:?}: {report:?}");
    }
}

#[test]
fn chips() {
    judges(
        &"2 2\n00 10\n01 11\n10 01\n10 01".parse::<Chips>().unwrap(),
        &[
            ("4\r\n2 1 1 1 1 1\t1 2\n1 2 2 2\n2 2 2 1", Accepted, "4 moves, the fewest possible"),
            ("3\n1 1 1 2\n1 1 1 2\n1 1 1 2", Wrong, "move 3: cell (1, 1) is empty"),
            ("1\n1 1 1 1", Wrong, "to itself"),
            ("1\n1 1 2 2", Wrong, "share no row or column"),
            ("1\n1 3 1 1", Wrong, "move 1: there is no column 3"),
            ("0", Wrong, "cell (1, 1) ends as `00`, but `10` is wanted"),
            ("33", Wrong, "at most 32"),
            ("impossible", Wrong, "not impossible"),
            (
                r#"{"status": "impossible", "proof": {"zeros": [4, 4], "ones": [4, 4]}}"#,
                Wrong,
                "the same chips",
            ),
            (r#"{"moves": [{"from": [1, 1]}]}"#, Malformed, "move 1: missing field `to`"),
        ],
    );
}

#[test]
fn paint() {
    judges(
        &"AAA\nPPP".parse::<Paint>().unwrap(),
        &[
            ("\u{feff}3\nR 1 Z\nR 2 P\nR 1 A\n", Accepted, "3 strokes, but the fewest is 2"),
            ("2\nR 2 P\nR 1 A\n42", Malformed, "line 4, column 1: expected nothing after the 2 strokes"),
            ("2\nR 2 P", Malformed, "move 2: the answer ends"),
            ("02\nR 2 P\nR 1 A", Malformed, "`02`"),
            ("+2", Malformed, "`+2`"),
            ("-0", Malformed, "`-0`"),
            ("9223372036854775808", Malformed, "expected the number of strokes"),
            ("-1", Wrong, "negative"),
            ("", Malformed, "empty"),
            (r#"{"count": 1, "moves": []}"#, Wrong, "add up to 0"),
            (
                r#"{"status": "impossible", "proof": {"rows": [1, 2], "columns": [1, 2]}}"#,
                Wrong,
                "row 1 could be painted last",
            ),
            (r#"{"status": "impossible", "proof": {"rows": [], "columns": []}}"#, Wrong, "needs paint"),
        ],
    );
    judges(
        &"AB\nBA".parse::<Paint>().unwrap(),
        &[("impossible\n", Accepted, "none of rows 1 and 2 and columns 1 and 2")],
    );
}

#[test]
fn toggles() {
    judges(
        &board("+---\n+---\n+---\n++++", Rule::Rook),
        &[
            ("1\n4 1", Accepted, "1 press, the fewest possible"),
            ("3\n4 1\n2 2\n2 2", Wrong, "3 presses, but the fewest is 1"),
            ("1\n1 1", Wrong, "cell (1, 2) ends as +, but - is wanted"),
            (
                r#"{"status": "impossible", "proof": {"weights": [[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}}"#,
                Wrong,
                "pressing (1, 1)",
            ),
        ],
    );
    judges(
        &board("10_", Rule::Plus),
        &[
            ("1\n1 3", Wrong, "is a hole"),
            (r#"{"status": "impossible", "proof": {"weights": [[1, 1, 0]]}}"#, Accepted, "the proof holds"),
            (
                r#"{"status": "impossible", "proof": {"weights": [[0, 0, 0]]}}"#,
                Wrong,
                "the same weighted sum",
            ),
        ],
    );
}

#[test]
fn an_endless_answer_gets_a_verdict() {
    let report =
        rookwise::check(&"A".parse::<Paint>().unwrap(), repeat(b' '), Accept::Text, &unhurried()).unwrap();
    assert_eq!(report.verdict, Malformed);
}
