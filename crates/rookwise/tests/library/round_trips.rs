//! Whatever Rookwise writes, it reads back as the same puzzles.

use rookwise::levels::Order;
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::toggle::{Rule, Setup};
use rookwise::{Accept, Method, Size, Verdict};
use serde_json::json;

use crate::support::{all_grids, unhurried};

fn reads_back(family: &Family, puzzles: &[AnyPuzzle]) {
    let texts: Vec<String> = puzzles.iter().map(AnyPuzzle::to_string).collect();
    let as_texts = |puzzles: Vec<AnyPuzzle>| puzzles.iter().map(AnyPuzzle::to_string).collect::<Vec<_>>();
    let pack = family.read_pack(texts.join("\n").as_bytes()).map_err(|error| error.to_string());
    assert_eq!(pack.map(|(pack, _)| as_texts(pack)), Ok(texts.clone()));

    let (data, mut lines) = (Family::new(Name::Json, &Setup::default()).unwrap(), Vec::new());
    for (puzzle, text) in puzzles.iter().zip(&texts) {
        let alone = family.read(text.as_bytes()).map_err(|error| error.to_string());
        assert_eq!(alone.map(|(puzzle, _)| puzzle.to_string()).as_ref(), Ok(text));

        let answer = puzzle.solve(Method::Best, &unhurried()).unwrap();
        let mut written = [Vec::new(), Vec::new(), Vec::new()];
        answer.write_text(&mut written[0]).unwrap();
        answer.write_grid(&mut written[1]).unwrap();
        rookwise::write_json(&answer, &mut written[2]).unwrap();
        // A grid of one or two columns may be the very text of a list of moves.
        let is_narrow = puzzle.as_toggle().is_some_and(|board| board.size().columns < 3);
        for answer in written.iter().step_by(if is_narrow { 2 } else { 1 }) {
            let report = puzzle.check(answer.as_slice(), Accept::TextOrJson, &unhurried()).unwrap();
            assert_eq!(report.verdict, Verdict::Accepted, "{text}{}", String::from_utf8_lossy(answer));
        }
        let puzzle = serde_json::to_string(puzzle).unwrap();
        lines.push(format!(r#"{{"puzzle": {puzzle}, "answer": {}}}"#, json!(answer)));
    }
    assert_eq!(as_texts(data.read_pack(lines.join("\n").as_bytes()).unwrap().0), texts);
    assert_eq!(data.read(lines[0].as_bytes()).unwrap().0.to_string(), texts[0]);
}

fn levels(pack: rookwise::levels::Pack<AnyPuzzle, Option<u64>>) -> Vec<AnyPuzzle> {
    pack.levels.into_iter().map(|(level, _)| level).collect()
}

#[test]
fn generated_packs_of_every_shape() {
    let setups = [
        (Name::Fridge, Setup::default()),
        (Name::LightsOut, Setup::default()),
        (Name::LightsOut, Setup::default().with_modulus(4)),
        (Name::LightsOut, Setup::default().with_modulus(12)),
        (Name::LightsOut, Setup::default().with_symbols("123")),
        (Name::Toggle, Setup::new(Rule::Hex).with_symbols(".#")),
        (Name::Paint, Setup::default()),
        (Name::Chips, Setup::default()),
    ];
    for (name, setup) in setups {
        let (family, least) = (Family::new(name, &setup).unwrap(), if name == Name::Chips { 2 } else { 1 });
        for (rows, columns, seed) in (least..4).flat_map(|rows| {
            (least..4).flat_map(move |columns| (0..4).map(move |seed| (rows, columns, seed)))
        }) {
            let order = Order::new(seed).with_size(Size::new(rows, columns)).with_count(3);
            reads_back(&family, &levels(family.generate(&order, &unhurried()).unwrap()));
        }
    }
}

#[test]
fn packs_like_a_wiring_a_flip_game_and_pictures_with_names() {
    for (name, text) in [
        (Name::Wired, r#"{"modulus": [3, 4], "start": [1, 2], "matrix": [[1, -1], [0, 2]]}"#),
        (Name::Flip, "2x2:edb7,a"),
        (Name::Paint, "2 2\n1 2\n1 2"),
        (Name::Paint, "2 3\nred green blue\nred green blue"),
        (Name::Paint, "3 1\nred\nGreen\ntan"),
        (Name::Paint, "3 1\n1\n20\n3"),
    ] {
        let family = Family::new(name, &Setup::default()).unwrap();
        let like = family.read(text.as_bytes()).unwrap().0;
        reads_back(&family, &levels(like.generate(&Order::new(1).with_count(3), &unhurried()).unwrap()));
    }
}

#[test]
fn a_board_whose_first_row_looks_like_a_size() {
    let setup = Setup::default().with_modulus(12);
    let [family, unsized_family] = [setup.clone(), setup.with_size_line(false)]
        .map(|setup| Family::new(Name::LightsOut, &setup).unwrap());
    for grid in all_grids(3, 2, "012") {
        let spaced: String = grid.chars().flat_map(|cell| [cell, ' ']).collect();
        let board = unsized_family.read(spaced.as_bytes()).unwrap().0;
        reads_back(&family, &[board.clone(), board]);
    }
}
