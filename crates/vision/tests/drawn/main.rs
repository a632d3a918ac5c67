//! Boards are read back from pictures that are drawn here.

mod counted;
mod judged;
mod kinds;
mod scenes;
mod studio;

use std::collections::BTreeSet;

use image::RgbImage;
use rookwise_vision::{Error, Hints, Numbering, Patch, Picture, Sighting};

use self::studio::{Dice, Game, as_jpeg, photograph, screenshot};

fn read(picture: &RgbImage, hints: &Hints) -> Result<Sighting, Error> {
    rookwise_vision::read(&Picture::new(picture.width() as usize, picture.height() as usize, picture)?, hints)
}

fn compressed(picture: RgbImage, dice: &mut Dice) -> RgbImage {
    let quality = [None, None, Some(90), Some(70), Some(45)][dice.below(5)];
    quality.map_or(picture.clone(), |quality| {
        image::load_from_memory(&as_jpeg(&picture, quality)).unwrap().into_rgb8()
    })
}

/// Whether it is the game's board, with the states in any order.
fn shows(seen: &Sighting, game: &Game) -> bool {
    let pairs: BTreeSet<_> = seen.cells.concat().into_iter().zip(game.cells.concat()).collect();
    let (own, true_ones): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().copied().unzip();
    (seen.cells.len(), seen.cells[0].len()) == game.size()
        && [own.len(), true_ones.len()] == [pairs.len(); 2]
        && pairs.iter().all(|(one, other)| one.is_some() == other.is_some())
}

/// Tries many seeds, and gives those that were refused or doubted, and those that were misread without a doubt.
fn faults(count: u64, attempt: impl Fn(&Game, &mut Dice) -> Result<Sighting, Error>) -> [Vec<u64>; 2] {
    let mut faults = [Vec::new(), Vec::new()];
    for seed in 0..count {
        let mut dice = Dice(seed);
        let game = Game::random(&mut dice);
        match attempt(&game, &mut dice) {
            Ok(seen) if shows(&seen, &game) => {}
            Ok(seen) if seen.unsure.is_empty() && seen.seen_states().len() == seen.states.len() => {
                faults[1].push(seed)
            }
            _ => faults[0].push(seed),
        }
    }
    faults
}

#[test]
fn screenshots_of_many_styles_are_read_with_no_help() {
    let [doubted, misread] = faults(60, |game, dice| {
        let picture = compressed(screenshot(Some(game), dice), dice);
        read(&picture, &Hints { states: Some(game.states), ..Hints::default() })
    });
    assert!(doubted.len() <= 4 && misread.is_empty(), "{doubted:?} {misread:?}");
}

#[test]
fn photographs_are_read_between_rough_corners() {
    let [doubted, misread] = faults(40, |game, dice| {
        let (picture, corners) = photograph(game, 600, dice);
        let corners = Some(corners.map(|corner| corner.map(|place| place + dice.between(-2.0, 2.0))));
        read(
            &compressed(picture, dice),
            &Hints { size: Some(game.size()), corners, states: Some(game.states), ..Hints::default() },
        )
    });
    // Between given corners, a hole is only named as a doubt.
    let has_holes = |seed: &&u64| Game::random(&mut Dice(**seed)).cells[0][0].is_none();
    assert!(
        doubted.iter().filter(|seed| !has_holes(seed)).count() <= 3 && misread.is_empty(),
        "{doubted:?} {misread:?}"
    );
}

#[test]
fn slanted_photographs_are_read_with_no_help() {
    let [doubted, misread] = faults(40, |game, dice| {
        read(&photograph(game, 600, dice).0, &Hints { states: Some(game.states), ..Hints::default() })
    });
    assert!(doubted.len() <= 14 && misread.is_empty(), "{doubted:?} {misread:?}");
}

#[test]
fn the_corners_that_were_found_give_the_same_board() {
    for seed in 0..15 {
        let mut dice = Dice(seed);
        let game = Game::random(&mut dice);
        let (picture, hints) =
            (screenshot(Some(&game), &mut dice), Hints { states: Some(game.states), ..Hints::default() });
        let Ok(seen) = read(&picture, &hints) else { continue };
        let corners = Some(seen.corners.map(|corner| corner.map(f32::round)));
        let again =
            read(&picture, &Hints { size: Some((seen.cells.len(), seen.cells[0].len())), corners, ..hints });
        assert_eq!(again.unwrap().cells, seen.cells, "{seed}");
    }
}

#[test]
fn a_screen_without_a_board_is_refused() {
    for seed in 0..30 {
        let mut dice = Dice(seed);
        let picture = compressed(screenshot(None, &mut dice), &mut dice);
        assert_eq!(read(&picture, &Hints::default()).unwrap_err(), Error::NoBoard, "{seed}");
    }
    let mut dice = Dice(1);
    for (width, height) in [(1, 1), (1, 3000), (2000, 2), (300, 300)] {
        let noise =
            RgbImage::from_fn(width, height, |_, _| image::Rgb([(); 3].map(|()| dice.below(256) as u8)));
        assert_eq!(read(&noise, &Hints::default()).unwrap_err(), Error::NoBoard);
    }
}

/// A board of plain squares on black, in which each digit is a shade.
fn squares(rows: &[&str], shades: &[[u8; 3]]) -> RgbImage {
    RgbImage::from_fn(20 * rows[0].len() as u32, 20 * rows.len() as u32, |x, y| {
        let shade = shades[usize::from(rows[y as usize / 20].as_bytes()[x as usize / 20] - b'0')];
        image::Rgb(if (2..18).contains(&(x % 20)) && (2..18).contains(&(y % 20)) { shade } else { [0; 3] })
    })
}

#[test]
fn states_run_from_dark_to_light_and_doubts_are_named() {
    let two = Hints { states: Some(2), ..Hints::default() };
    let seen = read(&squares(&["0110", "1021", "0011"], &[[240; 3], [60; 3], [160; 3]]), &two).unwrap();
    assert_eq!((&seen.cells[0][..], &seen.unsure[..]), (&[1, 0, 0, 1].map(Some)[..], &[(1, 2)][..]));
    assert_eq!([&seen.states[0].name, &seen.states[1].name], ["grey", "white"]);

    let three = squares(&["0120", "1021", "2011"], &[[200, 40, 40], [40, 200, 40], [60, 60, 220]]);
    assert!(matches!(read(&three, &two), Err(Error::TooManyStates(3))));
    assert_eq!(read(&three, &Hints::default()).unwrap().states.len(), 3);
    assert_eq!(read(&squares(&["000"; 3], &[[90; 3]]), &two).unwrap().seen_states().len(), 1);
}

#[test]
fn hints_that_cannot_be_right_are_refused() {
    let picture = squares(&["011", "100", "101"], &[[60; 3], [240; 3]]);
    let refusal = |size, corners| read(&picture, &Hints { size, corners, ..Hints::default() }).unwrap_err();
    let corners = [[0.0, 0.0], [60.0, 0.0], [60.0, 60.0], [0.0, 60.0]];
    assert!(matches!(refusal(Some((4, 5)), None), Error::OtherSize(guess) if guess.size == (3, 3)));
    assert_eq!(refusal(None, Some(corners)), Error::NoSize);
    assert_eq!(refusal(Some((0, 3)), Some(corners)), Error::Size);
    for wrong in
        [[0, 3, 2, 1].map(|corner| corners[corner]), corners.map(|[x, y]| [x + 50.0, y]), [[f32::NAN; 2]; 4]]
    {
        assert_eq!(refusal(Some((3, 3)), Some(wrong)), Error::Corners(60, 60));
    }
    assert_eq!(Picture::check_size(20_000, 20_000), Err(Error::TooLarge(20_000, 20_000)));
}

#[test]
fn a_look_that_an_earlier_picture_lacked_is_the_last_state() {
    let shades = [[200, 40, 40], [40, 200, 40], [60, 60, 220]];
    let first = read(&squares(&["0110", "1001", "0011"], &shades), &Hints::default()).unwrap();
    let like = first.states.into_iter().map(|state| state.look).chain([Patch::default()]).collect();
    let hints = Hints { states: Some(3), like, ..Hints::default() };
    let next = read(&squares(&["0120", "1021", "2011"], &shades), &hints).unwrap();
    assert_eq!((next.numbering, &next.cells[0][..]), (Numbering::AsBefore, &[0, 1, 2, 0].map(Some)[..]));
}
