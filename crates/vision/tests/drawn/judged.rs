//! Readings that rest on how well the states reproduce the pixels.

use image::{Rgb, RgbImage};
use rookwise_vision::Hints;

use super::studio::Dice;
use super::{read, squares};

/// A picture of cells of 48 pixels within a margin, with the colour of each point of a cell given from 0 to 1.
pub fn tiled(
    (rows, columns): (usize, usize),
    margin: u32,
    background: [u8; 3],
    color: impl Fn(usize, [f32; 2]) -> Option<[u8; 3]>,
) -> RgbImage {
    RgbImage::from_fn(48 * columns as u32 + 2 * margin, 48 * rows as u32 + 2 * margin, |x, y| {
        let [x, y] = [x, y].map(|place| (place as f32 + 0.5 - margin as f32) / 48.0);
        let is_inside = (0.0..columns as f32).contains(&x) && (0.0..rows as f32).contains(&y);
        let cell = y as usize * columns + x as usize;
        Rgb(is_inside.then(|| color(cell, [x.fract(), y.fract()])).flatten().unwrap_or(background))
    })
}

fn rough_hints(size: (usize, usize), margin: u32, dice: &mut Dice) -> Hints {
    let [right, bottom] = [size.1, size.0].map(|lines| 48.0 * lines as f32);
    let corners = [[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]]
        .map(|corner| corner.map(|place| place + margin as f32 + dice.between(-12.0, 12.0)));
    Hints { size: Some(size), corners: Some(corners), states: Some(2), ..Hints::default() }
}

#[test]
fn sprites_are_read_between_corners_that_are_a_quarter_of_a_cell_off() {
    for seed in 0..20 {
        let mut dice = Dice(seed);
        let size = (3 + dice.below(4), 3 + dice.below(4));
        let mut pixel = || dice.chance(0.5).then(|| [(); 3].map(|()| dice.below(200) as u8));
        let sprites = [(); 2].map(|()| [(); 36].map(|()| pixel()));
        let cells: Vec<usize> =
            (0..size.0 * size.1).map(|cell| if cell < 4 { cell % 2 } else { dice.below(2) }).collect();
        // With no margin, some corners lie outside the picture.
        let margin = [0, 60][dice.below(2)];
        let picture = tiled(size, margin, [255; 3], |cell, place| {
            let [x, y] = place.map(|part| (8.0 * part) as usize);
            ((1..7).contains(&x) && (1..7).contains(&y)).then(|| sprites[cells[cell]][6 * (y - 1) + x - 1])?
        });
        let seen = read(&picture, &rough_hints(size, margin, &mut dice)).unwrap().cells.concat();
        let states: Vec<usize> = seen.iter().map(|&state| usize::from(state != seen[0])).collect();
        assert!(states == cells && !seen.contains(&None), "{seed}: {seen:?} {cells:?}");
    }
}

#[test]
fn a_size_and_corners_always_give_a_reading_which_names_its_doubts() {
    let mut dice = Dice(1);
    let colors = [(); 25].map(|()| [(); 3].map(|()| dice.below(256) as u8));
    let picture = tiled((5, 5), 20, [0; 3], |cell, _| Some(colors[cell]));
    assert_eq!(read(&picture, &rough_hints((5, 5), 20, &mut dice)).unwrap().unsure.len(), 25);
    for size in [(2, 3), (1, 4), (1, 1)] {
        let seen = read(&picture, &rough_hints(size, 20, &mut dice)).unwrap();
        assert_eq!((seen.cells.len(), seen.cells[0].len()), size);
    }
}

#[test]
fn a_key_with_another_icon_is_unsure() {
    let picture = tiled((4, 6), 40, [45; 3], |cell, place| {
        let [x, y] = place.map(|part| (part - 0.5).abs());
        let is_icon = if cell == 8 { (0.2..0.3).contains(&x.hypot(y)) } else { x < 0.1 && y < 0.25 };
        let key = if cell % 5 == 0 { [170, 170, 80] } else { [0; 3] };
        (x.max(y) < 0.42).then_some(if is_icon { [255; 3] } else { key })
    });
    assert_eq!(read(&picture, &Hints { states: Some(2), ..Hints::default() }).unwrap().unsure, [(1, 2)]);
}

#[test]
fn a_board_of_one_state_keeps_all_its_lines() {
    for (gap, shading) in [(0.05, 0.0), (0.1, 40.0), (0.2, 80.0), (0.3, 20.0)] {
        let picture = tiled((5, 5), 30, [225; 3], |_, [x, y]| {
            let is_tile = (x - 0.5).abs() < 0.46 && (y - 0.5).abs() < 0.5 - gap / 2.0;
            Some(if is_tile { [40, 60, (150.0 - shading * y) as u8] } else { [200; 3] })
        });
        let seen = read(&picture, &Hints { states: Some(2), ..Hints::default() }).unwrap();
        assert_eq!(seen.cells, [[Some(0); 5]; 5], "{gap}");
    }
}

#[test]
fn a_third_colour_on_a_single_tile_is_a_state_to_check() {
    for seed in 0..20 {
        let mut dice = Dice(seed);
        let side = 3 + dice.below(4);
        let mut cells: Vec<u8> = (0..side * side)
            .map(|cell| b'0' + if cell < 4 { cell % 2 } else { dice.below(2) } as u8)
            .collect();
        cells[4 + dice.below(side * side - 4)] = b'2';
        let rows: Vec<&str> = cells.chunks(side).map(|row| str::from_utf8(row).unwrap()).collect();
        let mut shades = [[48, 64, 96], [224, 64, 64], [255, 224, 96]];
        shades.rotate_left(dice.below(3));
        let seen = read(&squares(&rows, &shades), &Hints::default());
        assert_eq!(seen.map(|seen| (seen.states.len(), seen.unsure.len())), Ok((3, 1)), "{seed}");
    }
}

#[test]
fn plain_and_tiny_pictures_give_a_reading_of_any_size() {
    for seed in 0..40 {
        let mut dice = Dice(seed);
        let (side, shades) = ([12, 40, 200][dice.below(3)], 1 + dice.below(3));
        let picture = RgbImage::from_fn(side, side, |_, _| Rgb([100 * dice.below(shades) as u8; 3]));
        let size = (1 + dice.below(6), 1 + dice.below(6));
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|corner| corner.map(|end| side as f32 * (end + dice.between(-0.03, 0.03))));
        let states = [None, Some(2), Some(3), Some(16)][dice.below(4)];
        let hints = Hints { size: Some(size), corners: Some(corners), states, ..Hints::default() };
        let seen = read(&picture, &hints).unwrap();
        assert_eq!((seen.cells.len(), seen.cells[0].len()), size, "{seed}");
    }
}

#[test]
fn taps_on_a_part_of_a_board_keep_the_step_of_its_tiles() {
    for seed in 0..20 {
        let mut dice = Dice(seed);
        let (cells, half) = ([(); 49].map(|()| dice.below(2)), dice.between(0.38, 0.47));
        let picture = tiled((7, 7), 40, [0; 3], |cell, place| {
            let is_tile = place.iter().all(|part| (part - 0.5).abs() < half);
            is_tile.then_some([[48, 64, 96], [255, 224, 96]][cells[cell]])
        });
        let size = (3 + dice.below(3), 2 + dice.below(4));
        let taps = vec![[64.0; 2], [size.1, size.0].map(|lines| 16.0 + 48.0 * lines as f32)];
        let seen = read(&picture, &Hints { taps, ..Hints::default() }).unwrap();
        assert_eq!((seen.cells.len(), seen.cells[0].len()), size, "{seed}");
    }
}

#[test]
fn a_frame_of_like_marks_is_no_third_state() {
    for seed in 0..8 {
        let mut dice = Dice(seed);
        let cells = [(); 35].map(|()| dice.below(2));
        let picture = tiled((5, 7), 40, [20; 3], |cell, place| {
            let [x, y] = place.map(|part| (part - 0.5).abs());
            let state = if [0, 6].contains(&(cell % 7)) { 2 } else { cells[cell] };
            [x.max(y) < 0.12, x.hypot(y) < 0.3, x.min(y) < 0.06 && x.max(y) < 0.3][state].then_some([230; 3])
        });
        let seen = read(&picture, &Hints::default()).map(|seen| seen.cells[0].len());
        assert!(matches!(seen, Ok(5) | Err(_)), "{seed}: {seen:?}");
    }
}

#[test]
fn marks_that_differ_in_one_faint_stroke_are_two_states() {
    for ink in [20, 40, 60, 80] {
        let picture = tiled((4, 5), 40, [0; 3], |cell, place| {
            let [x, y] = place.map(|part| part - 0.5);
            let bars = [-0.17, 0.0, 0.17].iter().any(|bar| (y - bar).abs() < 0.02) && x.abs() < 0.11;
            let stem = (x - 0.1).abs() < 0.02 && (-0.17..[0.17, 0.17, 0.0][cell % 3]).contains(&y);
            let color = if stem || bars && cell % 3 > 0 { [128, ink, 16] } else { [160, 168, 176] };
            (x.abs().max(y.abs()) < 0.46).then_some(color)
        });
        let seen = read(&picture, &Hints { states: Some(3), ..Hints::default() }).unwrap();
        assert_eq!((seen.seen_states().len(), seen.unsure.len()), (3, 0), "{ink}");
    }
}

#[test]
fn tiles_in_the_colour_of_the_gaps_are_no_holes_because_of_one_odd_tile() {
    let picture = tiled((5, 5), 30, [50; 3], |cell, [x, y]| {
        let is_speck = cell == 12 && (x - 0.5).hypot(y - 0.5) < 0.08;
        let is_lit = cell % 3 == 0 && (x - 0.5).abs().max((y - 0.5).abs()) < 0.47;
        is_lit.then_some(if is_speck { [150, 200, 50] } else { [255, 255, 0] })
    });
    let seen = read(&picture, &rough_hints((5, 5), 30, &mut Dice(1))).unwrap();
    let mut holes = (0..25).filter(|cell| seen.cells[cell / 5][cell % 5].is_none());
    assert!(holes.all(|cell| seen.unsure.contains(&(cell / 5, cell % 5))), "{:?}", seen.cells);
}

#[test]
fn tiles_that_are_blocks_of_characters_are_not_read_character_by_character() {
    for (seed, (down, across, gap)) in (0..).zip([(2, 2, 0), (3, 4, 1), (1, 2, 0), (2, 3, 1)]) {
        let mut dice = Dice(seed);
        let (cells, columns) = ([(); 25].map(|()| dice.below(2)), 5 * (across + gap) - gap);
        let picture = tiled((5 * down, columns), 40, [0; 3], |cell, [x, y]| {
            let (row, column) = (cell / columns / down, cell % columns);
            let radius = [0.15, 0.35][cells[5 * row + column / (across + gap)]];
            (column % (across + gap) < across && (x - 0.5).hypot(y - 0.5) < radius).then_some([0, 255, 0])
        });
        let picture = RgbImage::from_fn(picture.width() / 2, picture.height(), |x, y| picture[(2 * x, y)]);
        let seen =
            read(&picture, &Hints { states: Some(2), ..Hints::default() }).map(|seen| seen.centres.len());
        assert!(matches!(seen, Ok(25) | Err(_)), "{seed}: {seen:?}");
    }
}

#[test]
fn a_printed_list_does_not_lose_the_columns_beside_its_brackets() {
    for seed in 0..8 {
        let mut dice = Dice(seed);
        let cells = [(); 30].map(|()| dice.below(2));
        let picture = RgbImage::from_fn(240, 160, |x, y| {
            let (line, character) = ((y as usize / 16).wrapping_sub(2), (x as usize / 8).wrapping_sub(2));
            let [x, y] = [(x % 8) as f32 - 3.5, (y % 16) as f32 - 7.5];
            let is_ink = line < 5
                && match character {
                    0 | 17 => y.abs() < 7.0 && (x.abs() > 3.0 || y.abs() > 6.0),
                    1..17 if character % 3 == 1 => {
                        [(2.0..3.6).contains(&x.hypot(0.6 * y)), x.abs() < 1.0 && y.abs() < 6.0]
                            [cells[6 * line + character / 3]]
                    }
                    1..17 => character % 3 == 2 && x.abs() < 1.0 && y > 3.0,
                    _ => false,
                };
            Rgb([if is_ink { 220 } else { 0 }; 3])
        });
        let seen =
            read(&picture, &Hints { states: Some(2), ..Hints::default() }).map(|seen| seen.centres.len());
        assert!(matches!(seen, Ok(30) | Err(_)), "{seed}: {seen:?}");
    }
}
