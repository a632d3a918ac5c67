//! The four POJ problems, held to a search over every set of presses.

use rookwise::contest::exercise::{
    CLOCKS, EXTENDED_LIGHTS_OUT, Exercise, FLIP_GAME, FLIPTILE, LUOGU_FLIPTILE,
};
use rookwise::contest::{self, Jury};
use rookwise::levels::Order;
use rookwise::story::Telling;
use rookwise::{Budget, Size, Verdict};

const ALL: [&Exercise; 4] = [&FLIP_GAME, &FLIPTILE, &EXTENDED_LIGHTS_OUT, &CLOCKS];

fn answer(exercise: &Exercise, input: &str) -> String {
    exercise.right_answer(&exercise.read(&mut input.as_bytes()).unwrap()).unwrap()
}

fn message(exercise: &Exercise, input: &str, output: &str) -> String {
    exercise.judge(&exercise.read(&mut input.as_bytes()).unwrap(), &mut output.as_bytes()).unwrap().message
}

/// The best presses for each board, as bits with the first cell highest.
fn best_presses(rows: usize, columns: usize) -> Vec<Option<u32>> {
    let cells = rows * columns;
    let reach = |cell: usize| {
        let near = (0..cells).filter(|other| {
            (other / columns).abs_diff(cell / columns) + (other % columns).abs_diff(cell % columns) <= 1
        });
        near.map(|other| 1_usize << other).sum::<usize>()
    };
    let reaches: Vec<usize> = (0..cells).map(reach).collect();
    let mut best = vec![None::<u32>; 1 << cells];
    for presses in 0..1_u32 << cells {
        let board =
            (0..cells).filter(|cell| presses >> cell & 1 == 1).fold(0, |board, cell| board ^ reaches[cell]);
        if best[board].is_none_or(|known| presses.count_ones() < known.count_ones()) {
            best[board] = Some(presses);
        }
    }
    best
}

fn grid(bits: usize, rows: usize, columns: usize) -> String {
    let cells = rows * columns;
    (1..=cells)
        .map(|cell| format!("{}{}", bits >> (cells - cell) & 1, if cell % columns == 0 { '\n' } else { ' ' }))
        .collect()
}

#[test]
fn fliptile_gives_the_first_of_the_shortest_on_every_tiny_board() {
    for (rows, columns, step) in
        [(1, 1, 1), (1, 2, 1), (2, 1, 1), (2, 3, 1), (3, 2, 1), (1, 8, 1), (2, 5, 1), (5, 3, 7), (4, 4, 13)]
    {
        for (board, best) in best_presses(rows, columns).into_iter().enumerate().step_by(step) {
            let right = best.map_or("IMPOSSIBLE\n".into(), |presses| grid(presses as usize, rows, columns));
            assert_eq!(
                answer(&FLIPTILE, &format!("{rows} {columns}\n{}", grid(board, rows, columns))),
                right
            );
        }
    }
}

#[test]
fn flip_game_takes_the_nearer_colour() {
    let best = best_presses(4, 4);
    for board in (0..1 << 16).step_by(29) {
        let fewest =
            [board, board ^ 0xFFFF].into_iter().filter_map(|board| best[board]).map(u32::count_ones).min();
        let input = grid(board, 4, 4).replace('0', "w").replace('1', "b");
        assert_eq!(
            answer(&FLIP_GAME, &input).trim(),
            fewest.map_or("Impossible".into(), |count| count.to_string())
        );
    }
}

#[test]
fn a_wrong_answer_is_told_why() {
    let cases = [
        (&FLIPTILE, "1 2\n1 1", "0 0", "not solved: "),
        (&FLIPTILE, "1 2\n1 0", "0 0", "this board is impossible"),
        (&FLIPTILE, "1 2\n1 0", "Impossible", "expected `IMPOSSIBLE`"),
        (&FLIPTILE, "1 2\n1 1", "IMPOSSIBLE", "not impossible: it can be done in 1 press"),
        (&FLIPTILE, "1 2\n0 0", "1 1", "not the fewest: the answer has 2 presses, but the fewest is 0"),
        (&FLIPTILE, "1 2\n1 1", "1 0", "the same before (1, 1), and has 0 there"),
        (&FLIPTILE, "1 2\n1 1", "0 1 0", "expected nothing after the answer"),
        (&FLIP_GAME, "bwwb bbwb bwwb bwww", "5", "not the fewest: the answer is 5, but the fewest is 4"),
        (&FLIP_GAME, "bwwb bbwb bwwb bwww", "3", "not solved"),
        (&CLOCKS, "3 3 0\n2 2 2\n2 1 2", "4 5 8 9", "4 presses, the fewest possible"),
        (&CLOCKS, "3 3 0\n2 2 2\n2 1 2", "5 4 8 9", "not sorted"),
        (&CLOCKS, "3 3 0\n2 2 2\n2 1 2", "1 1 1 1 4 5 8 9", "not the fewest"),
        (&CLOCKS, "3 3 0\n2 2 2\n2 1 2", "0", "there is no move 0"),
    ];
    for (exercise, input, output, cause) in cases {
        assert!(message(exercise, input, output).contains(cause), "{}", message(exercise, input, output));
    }
    let blank = grid(0, 5, 6);
    let cause = message(
        &EXTENDED_LIGHTS_OUT,
        &format!("2\n{blank}{blank}"),
        &format!("PUZZLE #1\n{blank}PUZZLE #1\n{blank}"),
    );
    assert_eq!(cause, "board 2: line 7, column 8: expected `#2`, found `#1`");
}

#[test]
fn a_file_is_read_as_people_save_it_or_refused_by_its_line() {
    for saved in ["\u{feff}2 3\r\n1 0 1 \r\n\r\n0\t1 0", "2 3\r101\r010\r", "2 3\n1 0 1 0 1 0"] {
        assert_eq!(FLIPTILE.read(&mut saved.as_bytes()).unwrap().text, "2 3\n1 0 1\n0 1 0\n");
        assert!(FLIPTILE.validate(&mut saved.as_bytes()).is_err());
    }
    for (damaged, line) in [
        ("2 3\n1 0\n1 0\n1 0", 2),
        ("2 3\n1 0 1\n", 3),
        ("1 1\n1\n0", 3),
        ("1 1\n2", 2),
        ("16 1", 1),
        ("1 0 1", 1),
    ] {
        assert_eq!(FLIPTILE.read(&mut damaged.as_bytes()).unwrap_err().place().unwrap().0, line, "{damaged}");
    }
}

#[test]
fn every_scheduled_test_is_valid_and_has_its_shape() {
    let mut stored = String::new();
    for exercise in ALL {
        for order in contest::schedule(exercise, 60, 1) {
            let test = exercise.generate(&order).unwrap();
            exercise.validate(&mut test.text.as_bytes()).unwrap();
            let right = exercise.right_answer(&test).unwrap();
            assert_eq!(exercise.judge(&test, &mut right.as_bytes()).unwrap().verdict, Verdict::Accepted);
            assert!(
                exercise.draw(&test, Some(&mut right.as_bytes()), &Telling::default()).unwrap().ends_well()
            );
            assert!(
                !exercise.draw(&test, Some(&mut "7 7".as_bytes()), &Telling::default()).unwrap().ends_well()
            );
            let shape = order.shape.unwrap();
            assert!(
                shape == "full" || (shape == "impossible") == right.eq_ignore_ascii_case("impossible\n"),
                "{shape}"
            );
        }
        for shape in exercise.shapes() {
            stored += &format!(
                "{}\n{}",
                shape.name,
                exercise.generate(&Order::new(7).with_shape(shape.name)).unwrap().text
            );
        }
    }
    // People store seeds, so this snapshot must never change.
    insta::assert_snapshot!("exercise_seeds", stored);
}

#[test]
fn a_tie_is_made_and_shrinks_to_the_smallest_one() {
    let has_tie = |text: &str| {
        let board =
            rookwise::spec::Family::new(rookwise::spec::Name::LightsOut, &Default::default()).unwrap();
        let rows: String = text.lines().skip(1).map(|row| row.replace(' ', "") + "\n").collect();
        let (puzzle, _) = board.read(&mut rows.as_bytes()).unwrap();
        puzzle.solutions(Default::default(), 2, &Budget::default()).unwrap().listed.len() == 2
    };
    let test = FLIPTILE.generate(&Order::new(1).with_shape("ties").with_size(Size::new(15, 15))).unwrap();
    assert!(has_tie(&test.text) && test.size.cells() > 150);
    let shrunk = FLIPTILE.shrink(&test, &Budget::default(), &mut |test| has_tie(&test.text)).unwrap();
    assert_eq!(shrunk.puzzle.text, "1 2\n1 1\n");
}

#[test]
fn only_poj_is_said_not_to_enforce_the_tie() {
    assert!(message(&FLIPTILE, "1 2\n1 1\n", "1 0").ends_with("POJ's tests seem not to enforce that"));
    assert!(message(&LUOGU_FLIPTILE, "1 2\n1 1\n", "1 0").ends_with("has 0 there"));
    assert!(!message(&FLIPTILE, "1 2\n1 1\n", "1 0 0").contains("ties"));
}

#[test]
fn the_lesson_of_first_rows_is_told_on_every_shape_and_size() {
    for exercise in [&FLIP_GAME, &FLIPTILE] {
        for order in contest::schedule(exercise, 40, 2) {
            let (test, mut text) = (exercise.generate(&order).unwrap(), Vec::new());
            let story = exercise.draw(&test, None, &Telling::default().with_explanation(true)).unwrap();
            story.write_text(&mut text, false).unwrap();
            let text = String::from_utf8(text).unwrap().replace('\n', " ");
            let is_impossible = exercise.right_answer(&test).unwrap().eq_ignore_ascii_case("impossible\n");
            assert_eq!(text.contains("no first row works"), is_impossible, "{text}");
            assert!(is_impossible || text.contains("Try the other") || text.contains("already meets"));
        }
    }
}
