use std::collections::BTreeMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rookwise::chips::Chips;
use rookwise::levels::Order;
use rookwise::paint::Paint;
use rookwise::spec::{AnyMove, AnyPuzzle};
use rookwise::story::Telling;
use rookwise::toggle::{Goal, Rule, Setup, Toggle};
use rookwise::{Method, Size};

use crate::support::{all_grids, board, generated, setup, unhurried};

fn data(json: &str) -> AnyPuzzle {
    AnyPuzzle::read_json(json.as_bytes()).unwrap()
}

/// One puzzle for each story.
fn examples() -> Vec<(&'static str, AnyPuzzle)> {
    let toggle = |text: &str, setup: Setup| Toggle::read(text.as_bytes(), &setup).unwrap().into();
    vec![
        ("fridge", board("-+--/----/----/-+--", Rule::Rook).into()),
        ("odd_fridge", board("+--/-+-/--+", Rule::Rook).into()),
        ("alien_tiles", toggle("2022/0100/0100/2022", setup(Rule::Rook, 4))),
        ("lights_out", board("00101/01011/11001/00000/11000", Rule::Plus).into()),
        ("honeycomb", board("011__/1011_/11110/_1100/__000", Rule::Hex).into()),
        ("switchboard", board("011/011/100/100", Rule::Lines).into()),
        ("one_light", board("1000/0000/0000/0000", Rule::Plus).into()),
        (
            "dials",
            data(
                r#"{"kind": "wired", "modulus": 4, "start": [1, 3, 2, 0, 3],
                    "buttons": {"A": [1, 2], "B": [2, 3], "C": [1, 3, 4], "D": [4, 5], "E": [5]}}"#,
            ),
        ),
        (
            "dense_dials",
            data(
                r#"{"kind": "wired", "modulus": 3, "start": [1, 0, 2],
                    "buttons": {"A": {"1": 2, "2": 1, "3": 1}, "B": {"1": 1, "2": 2, "3": 1}, "C": {"1": 1, "2": 1, "3": 2}}}"#,
            ),
        ),
        (
            "rings",
            data(
                r#"{"kind": "wired", "modulus": [4, 6, 12], "lights": ["inner", "middle", "outer"], "start": [1, 4, 7],
                    "buttons": {"Sun": {"inner": 1, "middle": -1}, "Moon": {"middle": 1, "outer": -1}, "Star": ["outer"]},
                    "two_way": true}"#,
            ),
        ),
        (
            "sliders",
            data(
                r#"{"kind": "wired", "modulus": 7, "start": [6, 0, 5, 2], "goal": 3, "two_way": true, "stops": true,
                    "buttons": {"A": [1, 2], "B": {"2": 1, "3": -1}, "C": [3], "D": {"1": -1, "4": 1}}}"#,
            ),
        ),
        ("paint", "ABDBA/CCDCC/ABDBA/CBDBC/ABDBA".parse::<Paint>().unwrap().into()),
        ("chips", "2 3\n01 1 00\n1 10 0\n0 10 1\n11 0 00".parse::<Chips>().unwrap().into()),
    ]
}

fn example(name: &str) -> AnyPuzzle {
    examples().into_iter().find(|(own, _)| *own == name).unwrap().1
}

fn text(puzzle: &AnyPuzzle, method: Method) -> String {
    let telling = Telling::default().with_method(method).with_explanation(true).with_most_moves(0);
    let mut text = Vec::new();
    puzzle.draw(None, &telling, &unhurried()).unwrap().write_text(&mut text, false).unwrap();
    String::from_utf8(text).unwrap()
}

/// What a list of presses comes to for each button, once full rounds are dropped.
fn residues(moves: &[AnyMove], modulus: u8) -> BTreeMap<usize, i64> {
    let mut residues = BTreeMap::new();
    for step in moves {
        let AnyMove::Toggle(press) = step else { unreachable!() };
        let net = i64::from(press.times) * if press.is_back { -1 } else { 1 };
        let residue = residues.entry(press.button).or_insert(0_i64);
        *residue = (*residue + net).rem_euclid(modulus.into());
    }
    residues.retain(|_, residue| *residue != 0);
    residues
}

/// Does what the lesson says, and compares that with the answer of the same method.
fn follow(puzzle: &AnyPuzzle, method: Method) {
    let lesson = puzzle.lesson(method, &unhurried()).unwrap();
    assert!(lesson.steps[0].text().starts_with("This is the start. The goal: "));
    let taught: Vec<AnyMove> = lesson.steps.iter().flat_map(|step| step.moves()).copied().collect();
    let answer = serde_json::to_value(puzzle.solve(method, &unhurried()).unwrap()).unwrap();
    let is_solved = puzzle.play(&taught).unwrap().is_solved;
    assert_eq!(is_solved, answer["status"] == "solved", "{method:?}\n{puzzle}");
    if is_solved {
        let shown = puzzle.read_moves(&answer["moves"].to_string()).unwrap();
        match puzzle.as_toggle().filter(|toggle| toggle.stops().next().is_none()) {
            Some(toggle) => assert_eq!(
                residues(&taught, toggle.modulus()),
                residues(&shown, toggle.modulus()),
                "{method:?}\n{puzzle}"
            ),
            None => assert_eq!(taught, shown, "{method:?}\n{puzzle}"),
        }
    }
}

#[test]
fn each_story_reads_as_it_did() {
    for (name, puzzle) in examples() {
        insta::assert_snapshot!(name, text(&puzzle, Method::Best));
    }
    let chips = "2 2\n00 10\n01 11\n10 01\n10 01".parse::<Chips>().unwrap().into();
    insta::assert_snapshot!("chips_classic", text(&chips, Method::Classic));
    insta::assert_snapshot!("search", text(&board("011/100/101", Rule::Plus).into(), Method::Bfs));
    insta::assert_snapshot!("search_backwards", text(&"AB/CC".parse::<Paint>().unwrap().into(), Method::Bfs));
}

#[test]
fn each_example_is_solved_by_doing_what_each_method_says() {
    for (_, puzzle) in examples() {
        for &method in Method::ALL {
            follow(&puzzle, method);
        }
    }
    assert!(text(&example("paint"), Method::Bfs).contains("The goal turns up in layer 7"));
}

#[test]
fn so_is_every_tiny_board() {
    for rule in Rule::NAMED {
        for (rows, columns, states) in
            [(1, 1, "01"), (1, 4, "01"), (2, 2, "01_"), (3, 2, "01"), (2, 2, "012")]
        {
            let setup = setup(rule.clone(), states.trim_end_matches('_').len() as u8).with_size_line(false);
            for puzzle in
                all_grids(rows, columns, states).filter_map(|text| Toggle::read(text.as_bytes(), &setup).ok())
            {
                follow(&puzzle.into(), Method::Best);
            }
        }
    }
}

#[test]
fn so_are_levels_of_every_rule() {
    for (seed, rule) in (0..180).zip(Rule::NAMED.iter().cycle()) {
        let turn = seed as usize / Rule::NAMED.len();
        let wraps = turn % 4 == 3 && ![Rule::Rook, Rule::Lines].contains(rule);
        let setup = setup(rule.clone(), [2, 3, 2, 4, 6][turn % 5])
            .with_wrap(wraps)
            .with_two_way(turn % 3 == 1)
            .with_goal([Goal::State(0), Goal::Equal, Goal::State(1)][turn / 2 % 3].clone());
        let blank =
            AnyPuzzle::from(Toggle::blank(Size::new(3 + turn % 2, 3 + turn / 2 % 2), &setup).unwrap());
        let (level, _) = blank.generate(&Order::new(seed), &unhurried()).unwrap().levels.remove(0);
        follow(&level, Method::Best);
        follow(&level, Method::Classic);
    }
}

#[test]
fn so_are_random_locks() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = |bound: i32| (random.next_u32() % bound as u32) as i32;
    for seed in 0..400 {
        let moduli: Vec<i32> = (0..3).map(|_| if seed & 1 == 0 { 4 } else { 2 + below(4) }).collect();
        let start: Vec<i32> = moduli.iter().map(|&modulus| below(modulus)).collect();
        let matrix: Vec<Vec<i32>> =
            (0..2 + below(3)).map(|_| (0..3).map(|_| below(3) - 1).collect()).collect();
        let mut lock = serde_json::json!({
            "kind": "wired", "modulus": moduli, "start": start, "matrix": matrix,
            "two_way": seed & 2 > 0, "stops": seed & 4 > 0,
        });
        if seed & 24 == 24 {
            lock["limit"] = 2.into();
        }
        for &method in Method::ALL {
            follow(&data(&lock.to_string()), method);
        }
    }
}

#[test]
fn so_are_random_pictures_and_tables() {
    for seed in 0..30 {
        for method in [Method::Best, Method::Classic] {
            for shape in ["random", "blanks", "wildcards"] {
                follow(&generated::<Paint>(shape, 2 + seed % 19, 3 + seed % 13, seed as u64).into(), method);
            }
            follow(&generated::<Chips>("singles", 2 + seed % 4, 2 + seed % 3, seed as u64).into(), method);
            follow(&generated::<Chips>("random", 2, 2, seed as u64).into(), method);
        }
        follow(&generated::<Paint>("wildcards", 3, 4, seed as u64).into(), Method::Bfs);
    }
}

#[test]
fn a_search_that_runs_out_of_time_says_so_and_teaches_the_best_method() {
    let lesson = example("lights_out")
        .lesson(Method::Bfs, &rookwise::Budget::within(std::time::Duration::ZERO))
        .unwrap();
    assert!(lesson.steps[2].text().contains("uses the best method instead"));
    let taught: Vec<AnyMove> = lesson.steps.iter().flat_map(|step| step.moves()).copied().collect();
    assert!(example("lights_out").play(&taught).unwrap().is_solved);
}

#[test]
fn a_large_puzzle_gets_few_steps_and_a_larger_one_only_the_idea() {
    let level = |side| {
        let blank = AnyPuzzle::from(Toggle::blank(Size::new(side, side), &Setup::new(Rule::Plus)).unwrap());
        blank.generate(&Order::new(1), &unhurried()).unwrap().levels.remove(0).0
    };
    follow(&level(31), Method::Best);
    assert!(level(31).lesson(Method::Best, &unhurried()).unwrap().steps.len() < 40);
    let steps = level(36).lesson(Method::Best, &unhurried()).unwrap().steps;
    assert!(steps.len() == 3 && steps[2].text().contains("too large to follow"));
}
