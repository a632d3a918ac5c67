//! Readings in which the number of states is not given, or is not the number that the board shows.

use rookwise_vision::Hints;

use super::judged::tiled;
use super::studio::{Dice, photograph, screenshot};
use super::{compressed, faults, read, squares};

#[test]
fn the_states_of_a_screenshot_are_counted() {
    let [doubted, misread] =
        faults(60, |game, dice| read(&compressed(screenshot(Some(game), dice), dice), &Hints::default()));
    // Seeds 3 and 14 have four colours, two of them nearly the same. The page asks to confirm a count of three.
    assert!(
        doubted.len() <= 3 && misread.iter().all(|seed| [3, 14].contains(seed)),
        "{doubted:?} {misread:?}"
    );
}

#[test]
fn light_and_noise_do_not_stand_in_for_a_state_that_the_level_lacks() {
    let [doubted, misread] = faults(40, |game, dice| {
        let (picture, corners) = photograph(game, 600, dice);
        let (size, states) = (Some(game.size()), Some(game.states + 1));
        read(&picture, &Hints { size, corners: Some(corners), states, ..Hints::default() })
    });
    assert!(doubted.len() <= 13 && misread.is_empty(), "{doubted:?} {misread:?}");
}

#[test]
fn the_empty_cells_of_a_spreadsheet_are_no_third_state() {
    for seed in 0..8 {
        let mut dice = Dice(seed);
        let cells = [(); 80].map(|()| dice.below(2));
        let picture = tiled((8, 10), 20, [240; 3], |cell, [x, y]| {
            let is_on_board = (1..6).contains(&(cell / 10)) && (1..6).contains(&(cell % 10));
            let fill = if is_on_board { [[68, 84, 106], [255, 192, 0]][cells[cell]] } else { [255; 3] };
            Some(if x.min(y) < 0.04 { [190; 3] } else { fill })
        });
        for states in [None, Some(3)] {
            let seen = read(&picture, &Hints { states, ..Hints::default() }).map(|seen| seen.centres.len());
            assert!(matches!(seen, Ok(25) | Err(_)), "{seed}: {seen:?}");
        }
    }
}

#[test]
fn a_glow_under_the_pointer_is_no_third_state() {
    let picture = tiled((5, 5), 30, [0; 3], |cell, [x, y]| {
        let glow = if cell == 20 { 170.0 * (-((x - 0.5).hypot(y - 0.5) / 0.24).powi(2)).exp() } else { 0.0 };
        let tile = if cell % 3 == 0 { [80, 130, 190] } else { [30 + glow as u8; 3] };
        ((x - 0.5).abs().max((y - 0.5).abs()) < 0.46).then_some(tile)
    });
    let seen = read(&picture, &Hints::default()).unwrap();
    assert_eq!((seen.states.len(), seen.unsure), (2, vec![(4, 0)]));
}

#[test]
fn a_colour_around_too_few_tiles_for_a_board_is_a_state() {
    let shades = [[48, 64, 96], [224, 64, 64], [255, 224, 96]];
    for rows in [&["222", "010", "101"][..], &["00000", "00000", "00000", "01221"]] {
        let seen = read(&squares(rows, &shades), &Hints::default()).unwrap();
        assert_eq!((seen.cells.len(), seen.states.len(), seen.unsure.len()), (rows.len(), 3, 0));
    }
}
