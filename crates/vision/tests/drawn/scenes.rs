//! Boards without plain convex tiles, and pages without a board, each in many styles.

use image::{Rgb, RgbImage};
use rookwise_vision::{Error, Hints, Sighting};

use crate::studio::{Backdrop, Dice, Paint, drawn};
use crate::{compressed, read};

/// Glyphs of 3 by 5 pixels: `0`, `1`, `X`, `O`, `#`, `.`, and some other digits.
const GLYPHS: [&str; 10] = [
    "111101101101111",
    "010110010010111",
    "101101010101101",
    "010101101101010",
    "101111101111101",
    "000000000000010",
    "111001111100111",
    "101101111001001",
    "111100111001111",
    "111001010010010",
];

fn is_ink(glyph: usize, x: f32, y: f32) -> bool {
    (0.0..1.0).contains(&x)
        && (0.0..1.0).contains(&y)
        && GLYPHS[glyph].as_bytes()[(5.0 * y) as usize * 3 + (3.0 * x) as usize] == b'1'
}

/// A board among the bars and buttons of a screen.
struct Scene {
    cells: Vec<Vec<usize>>,
    picture: RgbImage,
    origin: [f32; 2],
    steps: [f32; 2],
}

impl Scene {
    /// `color` gets the state of a cell, or `None` for a place outside the board, with its column and row.
    fn new(
        dice: &mut Dice,
        states: usize,
        steps: [f32; 2],
        color: impl Fn(Option<usize>, [f32; 2]) -> Option<Paint>,
    ) -> Self {
        let [columns, rows] =
            [(); 2].map(|()| 3 + dice.below(3) + dice.below(if steps[0] < 30.0 { 6 } else { 3 }));
        let mut cells: Vec<Vec<usize>> =
            (0..rows).map(|_| (0..columns).map(|_| dice.below(states)).collect()).collect();
        (0..3).for_each(|line| (cells[line][line], cells[line][(line + 1) % 3]) = (0, states - 1));
        let (backdrop, origin) =
            (Backdrop::random(dice, 640.0, 720.0), [dice.between(60.0, 150.0), dice.between(160.0, 200.0)]);
        let picture = drawn(640, 720, |x, y| {
            let place @ [column, row] = [(x - origin[0]) / steps[0], (y - origin[1]) / steps[1]];
            let state = cells
                .get(row as usize)
                .and_then(|row| row.get(column as usize))
                .filter(|_| column.min(row) >= 0.0);
            color(state.copied(), place).unwrap_or_else(|| backdrop.at(x, y, 720.0))
        });
        Self { cells, picture: compressed(picture, dice), origin, steps }
    }

    fn is_shown_by(&self, seen: &Sighting) -> bool {
        let own = seen
            .cells
            .iter()
            .map(|row| row.iter().map(|state| usize::from(*state != seen.cells[0][0])).collect::<Vec<_>>());
        own.eq(self.cells.iter().cloned()) && !seen.cells.concat().contains(&None)
    }
}

fn sprites(dice: &mut Dice) -> Scene {
    let (step, fill) = (dice.between(30.0, 55.0), dice.between(0.6, 0.9));
    let mut pixel = || dice.chance(0.6).then(|| [(); 3].map(|()| dice.between(0.0, 255.0)));
    let sprites = [(); 2].map(|()| [(); 49].map(|()| pixel()));
    Scene::new(dice, 2, [step; 2], |state, place| {
        let [x, y] = place.map(|part| 7.0 * ((part.fract() - 0.5) / fill + 0.5));
        sprites[state.filter(|_| (0.0..7.0).contains(&x) && (0.0..7.0).contains(&y))?]
            [7 * y as usize + x as usize]
    })
}

/// Each key shows its top, its front and one side.
fn raised_keys(dice: &mut Dice) -> Scene {
    let (step, depth) = (dice.between(35.0, 55.0), dice.between(0.15, 0.3));
    let tops = [dice.paint(90.0), dice.paint(215.0)];
    Scene::new(dice, 2, [step; 2], |state, place| {
        let ([x, y], top) = (place.map(|part| part.fract() / 0.92), tops[state?]);
        let shade = if x.max(y) < 1.0 - depth {
            1.0
        } else if x > y {
            0.45
        } else {
            0.7
        };
        (x.max(y) < 1.0 && (x - y).abs() < 1.0 - depth)
            .then(|| if shade < 1.0 { tops[0].map(|part| part * shade) } else { top })
    })
}

/// Characters that are packed or spaced, with numbers beside the rows.
fn terminal(dice: &mut Dice) -> Scene {
    let (width, spacing) = ((10 + dice.below(7)) as f32, (1 + dice.below(2)) as f32);
    let glyphs = [[0, 1], [2, 3], [4, 5]][dice.below(3)];
    let [ink, paper] = if dice.chance(0.7) { [[210.0; 3], [12.0; 3]] } else { [[20.0; 3], [250.0; 3]] };
    Scene::new(dice, 2, [width * spacing, 2.0 * width], |state, [column, row]| {
        let label = (column.floor() == -2.0 && (0.0..4.0).contains(&row)).then(|| 6 + row as usize);
        let glyph = state.map(|state| glyphs[state]).or(label);
        let is_inked = glyph.is_some_and(|glyph| {
            is_ink(glyph, (column.rem_euclid(1.0) * spacing - 0.15) / 0.7, (row.fract() - 0.2) / 0.6)
        });
        (row > -1.5 && row < 11.0).then_some(if is_inked { ink } else { paper })
    })
}

/// Each cell is two like characters, which must not be read as two cells.
fn doubled_characters(dice: &mut Dice) -> Scene {
    let (width, glyphs) = ((10 + dice.below(7)) as f32, [[0, 1], [2, 3], [4, 5]][dice.below(3)]);
    Scene::new(dice, 2, [2.0 * width; 2], |state, [column, row]| {
        let [x, y] = [((2.0 * column).fract() - 0.15) / 0.7, (row.fract() - 0.2) / 0.6];
        let is_inked = state.is_some_and(|state| is_ink(glyphs[state], x, y));
        (row > -1.5 && row < 11.0).then_some([if is_inked { 210.0 } else { 12.0 }; 3])
    })
}

/// Tiles up to twice as wide as high, in a frame that touches the outer ones.
fn long_tiles_in_a_frame(dice: &mut Dice) -> Scene {
    let (height, stretch) = (dice.between(32.0, 38.0), dice.between(1.4, 1.9));
    let (tiles, frame) = ([dice.paint(70.0), dice.paint(210.0)], dice.paint(140.0));
    Scene::new(dice, 2, [stretch * height, height], |state, place| {
        let is_tile = place.iter().all(|part| (0.06..0.94).contains(&part.fract()));
        let is_frame = place.iter().all(|part| (-0.3..7.3).contains(part));
        state.filter(|_| is_tile).map(|state| tiles[state]).or(is_frame.then_some(frame))
    })
}

/// Lit cells run together, and an unlit cell is a speck on the background.
fn blocks_and_specks(dice: &mut Dice) -> Scene {
    let (step, lit) = (dice.between(36.0, 50.0), dice.paint(170.0));
    Scene::new(dice, 2, [step; 2], |state, place| {
        let radius = (place[0].fract() - 0.5).hypot(place[1].fract() - 0.5);
        let (mark, base) = if state == Some(1) { (0.13, lit) } else { (0.05, [14.0; 3]) };
        let color = if state.is_some() && radius < mark { [120.0, 125.0, 140.0] } else { base };
        (place[1] > -1.5).then_some(color)
    })
}

fn one_state(dice: &mut Dice) -> Scene {
    let (step, fill, gloss) = (dice.between(45.0, 58.0), dice.between(0.7, 0.95), dice.between(0.0, 60.0));
    let (tile, is_round) = (dice.paint(110.0), dice.chance(0.4));
    Scene::new(dice, 1, [step; 2], |state, place| {
        let [x, y] = place.map(|part| (2.0 * part.fract() - 1.0) / fill);
        let is_tile = if is_round { x.hypot(y) } else { x.abs().max(y.abs()) } < 1.0;
        state.map(|_| if is_tile { tile.map(|part| part - gloss * y / 2.0) } else { [10.0; 3] })
    })
}

/// Reads twelve scenes. None may be misread, and at most so many refused or doubted.
fn mostly_read(most_missed: usize, scene: fn(&mut Dice) -> Scene, hints: fn(&Scene, &mut Dice) -> Hints) {
    let missed = (0..12).filter(|&seed| {
        let mut dice = Dice(seed);
        let scene = scene(&mut dice);
        let seen = read(&scene.picture, &hints(&scene, &mut dice));
        let is_right = seen.as_ref().is_ok_and(|seen| scene.is_shown_by(seen));
        // A wrong size must put every cell in doubt.
        let is_named = |seen: &Sighting| {
            seen.unsure.len()
                >= if seen.centres.len() == scene.cells.concat().len() { 1 } else { seen.centres.len() }
        };
        assert!(
            is_right || seen.as_ref().map_or(true, is_named),
            "{seed}: {:?} {:?}",
            seen.map(|seen| seen.cells),
            scene.cells
        );
        !is_right
    });
    let missed: Vec<u64> = missed.collect();
    assert!(missed.len() <= most_missed, "{missed:?}");
}

fn two_states(_: &Scene, _: &mut Dice) -> Hints {
    Hints { states: Some(2), ..Hints::default() }
}

#[test]
fn sprites_without_tiles_are_read() {
    mostly_read(2, sprites, two_states);
}

#[test]
fn raised_keys_are_read() {
    mostly_read(2, raised_keys, two_states);
}

#[test]
fn characters_in_a_terminal_are_read() {
    mostly_read(2, terminal, two_states);
}

#[test]
fn doubled_characters_are_never_two_cells() {
    mostly_read(12, doubled_characters, two_states);
}

#[test]
fn long_tiles_are_read_up_to_their_frame() {
    mostly_read(1, long_tiles_in_a_frame, two_states);
}

#[test]
fn a_line_of_specks_belongs_to_the_board() {
    mostly_read(1, blocks_and_specks, two_states);
}

#[test]
fn boards_of_one_state_are_read_whole() {
    mostly_read(1, one_state, two_states);
}

#[test]
fn rough_taps_on_corner_tiles_give_the_size() {
    let tapped = |scene: &Scene, dice: &mut Dice| {
        let [right, bottom] = [scene.cells[0].len(), scene.cells.len()].map(|lines| lines as f32 - 1.0);
        let tiles = [[right, 0.0], [0.0, bottom], [0.0, 0.0], [right, bottom]]
            .into_iter()
            .take(2 + 2 * dice.below(2));
        let tap = |tile: [f32; 2]| {
            [0, 1].map(|axis| scene.origin[axis] + scene.steps[axis] * (tile[axis] + dice.between(0.3, 0.7)))
        };
        Hints { taps: tiles.map(tap).collect(), states: Some(2), ..Hints::default() }
    };
    for scene in [sprites, terminal, one_state] {
        mostly_read(1, scene, tapped);
    }
    let plain = RgbImage::from_pixel(99, 99, Rgb([0; 3]));
    for taps in
        [vec![[9.0; 2]], vec![[9.0; 2]; 2], vec![[9.0; 2], [f32::NAN; 2]], vec![[9.0; 2], [9.0, 90.0]]]
    {
        assert_eq!(read(&plain, &Hints { taps, ..Hints::default() }).unwrap_err(), Error::Taps);
    }
}

#[test]
fn prose_tables_and_lists_are_no_boards() {
    for seed in 0..18 {
        let mut dice = Dice(seed);
        let (width, letters) = (dice.between(8.0, 14.0), [(); 4096].map(|()| dice.below(12)));
        let page = drawn(640, 480, |x, y| {
            let [column, row] = [x / width, y / (2.2 * width)];
            let letter = letters[(row as usize * 97 + column as usize) % 4096];
            let is_text =
                [true, column % 8.0 < 5.0, column > 4.0 && column < 9.0 + (row as usize * 7 % 20) as f32]
                    [seed as usize % 3];
            let is_rule = seed % 3 > 0 && (row.fract() < 0.05 || seed % 3 == 1 && column % 8.0 > 7.85);
            let is_letter =
                is_text && letter < 10 && is_ink(letter, column.fract() / 0.7, (row.fract() - 0.2) / 0.6);
            let is_header = seed % 2 == 1 && row < 1.0;
            [if (is_rule || is_letter) != is_header { 30.0 } else { 250.0 }; 3]
        });
        for states in [None, Some(2)] {
            let seen = read(&page, &Hints { states, ..Hints::default() });
            assert_eq!(seen.map(|seen| seen.cells), Err(Error::NoBoard), "{seed}");
        }
    }
}
