//! Seeded mutations of good inputs: a quick stand-in for the fuzz targets.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::any_input;

const PIECES: &[&str] = &[
    "",
    "",
    "0",
    "1",
    "1",
    "2",
    "11",
    "A",
    "b",
    "?",
    ".",
    "_",
    "+",
    "−",
    " ",
    "\n",
    "\n\n",
    "\r",
    "\t",
    ",",
    ";",
    "/",
    "[",
    "]",
    "{",
    "\"",
    "x",
    ":",
    "on",
    "null",
    "-1",
    "99999999999999999999",
    "\0",
    "●",
    "|",
    "&",
    "=",
    "(",
    "#",
];

/// One of `texts`, with a few spans replaced.
fn mutated(texts: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    (select(texts), vec((any::<Index>(), 0..3_usize, select(PIECES)), 0..4)).prop_map(|(text, edits)| {
        let mut bytes = text.as_bytes().to_vec();
        for (place, length, piece) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), piece.bytes());
        }
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn boards(setup: [u8; 2], text in mutated(&["011\n100\n101", "2 3\n1 0 _\n0 1 1&1?0/0?1", "[[1,0],[0,1]]&010/121/001", "a = array([[0., 1.], // x\n[1, 0]])", "2\none\n011|100|\ntwo\n| 1 | 0 |\n|--|--|\nend", "1\n\n11"])) {
        any_input::board(&[&setup[..], &text].concat());
    }

    #[test]
    fn pictures(text in mutated(&["3 3\nABA\nCCC\nABA\n", "a?b\n.?b", "Title\n1,2\nA,B"])) {
        any_input::paint(&text);
        any_input::validate(&text);
    }

    #[test]
    fn tables(text in mutated(&["2 2\n00 10\n01 11\n10 01\n10 01\n", "0 1\n1 0\n1 0\n0 1"])) {
        any_input::chips(&text);
        any_input::validate(&text);
    }

    #[test]
    fn flip_games(text in mutated(&["2x2:edb7,a", "3x2:d3a6665cb,48\n1x1:8,8"])) {
        any_input::flip(&text);
    }

    #[test]
    fn wirings(text in mutated(&[
        r#"{"modulus":4,"start":[3,0,2],"goal":[0,null,1],"buttons":{"A":[1,3],"B":[1,2,2]}}"#,
        r#"{"start":[1,0],"goal":"equal","buttons":{}}"#,
        r#"{"modulus":7,"stops":true,"two_way":true,"start":[6,0],"goal":3,"buttons":{"A":{"1":1,"2":-1},"B":[2]}}"#,
        r#"{"modulus":[16,17],"start":[1,2],"buttons":{"A":[1,2],"B":[2]}}"#,
        r#"{"modulus":3,"limit":1,"start":[1,2],"buttons":{"A":[1,2],"B":[2]}}"#,
    ])) {
        any_input::wired(&text);
    }

    #[test]
    fn data(text in mutated(&[
        r#"{"kind":"board","rule":[[1,2,1]],"start":[[0,1,null],[1,1,0]],"wrap":true,"goal":[[1,null,0],[0,0,1]]}"#,
        r#"{"kind":"flip","start":[[1,0]],"buttons":[[1,2],[2]]}"#,
        r#"{"kind":"wired","start":[1,0],"buttons":[["2",[1]],["1",[1,2]]]}"#,
        r#"{"kind":"chips","start":[["0","10"],["01","1"]],"target":[["1","01"],["10","0"]]}"#,
        r#"{"kind":"paint","picture":["AB?",["A",".","?"]]}"#,
    ])) {
        any_input::json(&text);
    }

    #[test]
    fn answers(text in mutated(&[
        "2\nK 1 A\nR 1 B\n",
        "2\n1 1 1 2\n1 2 1 1",
        "1\n1 1",
        "2\nA\nA",
        "impossible",
        r#"{"moves":[{"row":1,"column":1,"times":2,"button":"A"}]}"#,
        r#"{"status":"impossible","proof":{"rows":[1,2],"columns":[2],"weights":[[1,0,1],[0,1,1]]}}"#,
    ])) {
        any_input::answer(&text);
    }
}
