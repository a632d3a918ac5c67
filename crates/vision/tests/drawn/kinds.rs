//! One test for each kind of picture that colour on an upright grid does not cover.

use image::{Rgb, RgbImage};
use rookwise_vision::{Error, Hints, Numbering, Sighting, Tiling};

use crate::read;

const BOARD: &str = "01101/10010/00111/11000/01011";
const FOUR_STATES: &str = "01231/30210/22103/13020/01332";
const COLORS: [[u8; 3]; 2] = [[40, 50, 110], [250, 210, 40]];
const WHITE: [u8; 3] = [255; 3];

/// A board in the middle of a plain picture. `tile` gets a state, and a place from −0.5 to 0.5 within the cell.
fn drawn(
    board: &str,
    step: f32,
    [width, height]: [u32; 2],
    back: [u8; 3],
    tile: impl Fn(u8, f32, f32) -> Option<[u8; 3]>,
) -> RgbImage {
    let rows: Vec<&[u8]> = board.split('/').map(str::as_bytes).collect();
    RgbImage::from_fn(width, height, |x, y| {
        let column = (x as f32 + 0.5 - width as f32 / 2.0) / step + rows[0].len() as f32 / 2.0;
        let row = (y as f32 + 0.5 - height as f32 / 2.0) / step + rows.len() as f32 / 2.0;
        let state = rows
            .get(row as usize)
            .and_then(|cells| cells.get(column as usize))
            .filter(|_| row.min(column) >= 0.0);
        Rgb(state
            .and_then(|state| tile(state - b'0', column.fract() - 0.5, row.fract() - 0.5))
            .unwrap_or(back))
    })
}

fn colored(state: u8, x: f32, y: f32) -> Option<[u8; 3]> {
    (x.abs().max(y.abs()) < 0.44).then_some(COLORS[usize::from(state)])
}

fn inked(is_ink: impl Fn(u8, f32, f32) -> bool) -> impl Fn(u8, f32, f32) -> Option<[u8; 3]> {
    move |state, x, y| colored(is_ink(state, x, y).into(), x, y)
}

fn seen(picture: &RgbImage, states: u8) -> Sighting {
    read(picture, &Hints { states: Some(states), ..Hints::default() }).unwrap()
}

fn text(seen: &Sighting) -> String {
    let row = |row: &Vec<Option<u8>>| {
        row.iter().map(|cell| cell.map_or('_', |state| char::from(b'0' + state))).collect::<String>()
    };
    seen.cells.iter().map(row).collect::<Vec<_>>().join("/")
}

/// The board with its states numbered in the order in which they first appear.
fn pattern(board: &str) -> Vec<Option<usize>> {
    board.chars().map(|state| board.find(state)).collect()
}

#[test]
fn handles_dots_and_digits_are_states() {
    let handles =
        inked(
            |state, x, y| {
                if state == 1 { x.abs() < 0.3 && y.abs() < 0.08 } else { x.abs() < 0.08 && y.abs() < 0.3 }
            },
        );
    let fridge = seen(&drawn(BOARD, 50.0, [400, 400], WHITE, handles), 2);
    assert_eq!(pattern(&text(&fridge)), pattern(BOARD));
    assert_eq!(fridge.states[usize::from(fridge.cells[0][1].unwrap())].name, "horizontal");

    let dots = inked(|state, x, y| state == 1 && x.hypot(y) < 0.14);
    assert_eq!(text(&seen(&drawn(BOARD, 50.0, [400, 400], WHITE, dots), 2)), BOARD);

    let glyphs = ["111101101101111", "010110010010111", "111001111100111", "111001111001111"];
    let digits = inked(|state, x, y| {
        x.abs() < 0.15
            && y.abs() < 0.25
            && glyphs[usize::from(state)].as_bytes()
                [(y * 10.0 + 2.5) as usize * 3 + (x * 10.0 + 1.5) as usize]
                == b'1'
    });
    let picture = drawn(FOUR_STATES, 60.0, [400, 400], WHITE, digits);
    assert_eq!(pattern(&text(&seen(&picture, 4))), pattern(FOUR_STATES));
    assert_eq!(read(&picture, &Hints::default()).unwrap().states.len(), 4);
    assert!(read(&picture, &Hints { states: Some(2), ..Hints::default() }).is_err());
}

#[test]
fn arrows_are_numbered_clockwise_from_the_one_that_points_up() {
    let arrows = inked(|state, x, y| {
        let (across, along) = [(x, y), (y, -x), (-x, -y), (-y, x)][usize::from(state)];
        along < 0.24 && across.abs() < (along + 0.3) / 3.0
    });
    let arrows = seen(&drawn(FOUR_STATES, 60.0, [400, 400], WHITE, arrows), 4);
    assert_eq!((text(&arrows).as_str(), arrows.numbering), (FOUR_STATES, Numbering::Clockwise));
}

#[test]
fn small_boards_tiny_pictures_and_lone_colours_are_read() {
    assert_eq!(text(&seen(&drawn(BOARD, 18.0, [1920, 1080], WHITE, colored), 2)), BOARD);
    assert_eq!(text(&seen(&drawn(BOARD, 9.0, [64, 48], WHITE, colored), 2)), BOARD);
    let lone = "00000/00010/00000/00000/00000";
    assert_eq!(text(&seen(&drawn(lone, 60.0, [300, 420], WHITE, colored), 2)), lone);
}

#[test]
fn a_board_without_gaps_is_read_whole_or_refused() {
    let flat = |state: u8, _, _| Some(COLORS[usize::from(state)]);
    for board in [BOARD, "0000000/0101100/0010100/0101000/0000011/1100011/1100000"] {
        for size in [[400, 400], [280, 360]] {
            assert_eq!(text(&seen(&drawn(board, 40.0, size, WHITE, flat), 2)), board);
        }
        // On a background in the colour of a state, nothing shows where the board ends.
        let refusal = read(&drawn(board, 40.0, [440, 440], COLORS[0], flat), &Hints::default());
        assert!(
            matches!(refusal, Err(Error::Extent(_) | Error::NoBoard)),
            "{:?}",
            refusal.map(|seen| text(&seen))
        );
    }
    assert_eq!(text(&seen(&drawn(BOARD, 1.0, [5, 5], WHITE, flat), 2)), BOARD);
}

#[test]
fn hexagons_are_read_in_either_slant() {
    let rows = ["011", "1011", "11110", "1100", "010"];
    let picture = RgbImage::from_fn(400, 400, |x, y| {
        let cells = (0..).zip(rows).flat_map(|(row, cells)| {
            (0..).zip(cells.bytes()).map(move |(column, state)| {
                let centre = [
                    200.0 + 60.0 * (column as f32 - (cells.len() - 1) as f32 / 2.0),
                    96.0 + 52.0 * row as f32,
                ];
                ([(x as f32 - centre[0]).abs(), (y as f32 - centre[1]).abs()], state)
            })
        });
        let mut inside = cells.filter(|([x, y], _)| x.max(x / 2.0 + y * 0.866) < 27.0);
        Rgb(inside.next().map_or(WHITE, |(_, state)| COLORS[usize::from(state - b'0')]))
    });
    let with = |tiling| read(&picture, &Hints { states: Some(2), tiling: Some(tiling), ..Hints::default() });
    assert_eq!(text(&with(Tiling::Hex).unwrap()), "011__/1011_/11110/_1100/__010");
    assert_eq!(text(&with(Tiling::HexMirrored).unwrap()), "__011/_1011/11110/1100_/010__");
    assert!(matches!(with(Tiling::Squares), Err(Error::OtherTiling(_))));
}

#[test]
fn states_keep_their_numbers_from_one_level_to_the_next() {
    let first = seen(&drawn(BOARD, 50.0, [400, 400], WHITE, colored), 2);
    let like = first.states.into_iter().rev().map(|state| state.look).collect();
    let next =
        read(&drawn("000/000/000", 90.0, [400, 400], WHITE, colored), &Hints { like, ..Hints::default() })
            .unwrap();
    assert_eq!(
        (text(&next).as_str(), next.numbering, next.states.len()),
        ("111/111/111", Numbering::AsBefore, 2)
    );
}

#[test]
fn regular_patterns_keep_the_step_of_their_tiles() {
    let patterns: [fn(usize, usize) -> usize; 5] = [
        |_, _| 0,
        |row, _| row,
        |row, column| row + column,
        |row, column| row * column,
        |row, column| row / 2 + column / 2,
    ];
    for (side, state) in [4, 8].into_iter().flat_map(|side| patterns.map(|state| (side, state))) {
        let row = |row| (0..side).map(|column| ["0", "1"][state(row, column) % 2]).collect::<String>();
        let board = (0..side).map(row).collect::<Vec<_>>().join("/");
        assert_eq!(text(&seen(&drawn(&board, 40.0, [420, 480], WHITE, colored), 2)), board);
    }
}

#[test]
fn a_board_of_many_cells_is_sorted_from_a_sample() {
    let row = |row: usize| {
        (0..30_usize)
            .map(|column| ["0", "1"][(row * row + column * 7 + row * column / 3) % 5 % 2])
            .collect::<String>()
    };
    let board = (0..30).map(row).collect::<Vec<_>>().join("/");
    let dots = inked(|state, x, y| state == 1 && x.hypot(y) < 0.2);
    assert_eq!(text(&seen(&drawn(&board, 20.0, [660, 660], WHITE, dots), 2)), board);
}

#[test]
fn a_board_of_one_or_two_lines_needs_only_its_size() {
    for (board, size) in
        [("01101", (1, 5)), ("0/1/1/0", (4, 1)), ("011", (1, 3)), ("01101/11000", (2, 5)), ("01/11", (2, 2))]
    {
        let hints = Hints { size: Some(size), states: Some(2), ..Hints::default() };
        assert_eq!(text(&read(&drawn(board, 50.0, [400, 400], WHITE, colored), &hints).unwrap()), board);
    }
}
