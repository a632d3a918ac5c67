use rookwise::chips::{Chips, Transfer};
use rookwise::paint::{Paint, Stroke};
use rookwise::story::Game;
use rookwise::toggle::{Press, Rule, Wired};
use rookwise::{Cell, Line, Puzzle};

use crate::support::{board, unhurried};

/// Illegal moves change nothing, a legal one can be taken back, and the hints then win.
fn plays<P: Puzzle>(puzzle: P, illegal: &[P::Move], legal: P::Move) {
    let mut game = Game::new(puzzle);
    let fewest = game.suggest(&unhurried()).unwrap().unwrap().remaining;
    for &step in illegal {
        assert!(game.play(step).is_err() && game.moves().is_empty(), "{step:?}");
    }
    game.play(legal).unwrap();
    assert_eq!((game.undo(), game.undo()), (Some(legal), None));
    while let Some(hint) = game.suggest(&unhurried()).unwrap() {
        game.play(hint.step).unwrap();
    }
    assert!(game.is_solved() && game.count() == fewest);
}

#[test]
fn every_puzzle_is_played_by_values() {
    plays(
        board("11_/100", Rule::Plus),
        &[Press::new(2), Press::new(6), Press::new(0).repeated(0)],
        Press::new(4),
    );
    let stroke = Stroke::new;
    plays(
        "AB/AB".parse::<Paint>().unwrap(),
        &[stroke(Line::Row(2), 'A'), stroke(Line::Column(0), 'é')],
        stroke(Line::Row(1), 'Z'),
    );
    let step =
        |from: usize, to: usize| Transfer::new(Cell::new(from / 2, from % 2), Cell::new(to / 2, to % 2));
    plays("0 1/1 1/1 1/1 0".parse::<Chips>().unwrap(), &[step(0, 0), step(0, 3), step(0, 4)], step(0, 1));
}

#[test]
fn a_game_shows_its_cells_as_they_are_now() {
    let dials = Wired::new([0, 1]).with_modulus(3).with_button("A", [1]).build().unwrap();
    let mut game = Game::new(dials);
    game.play(game.puzzle().press_named("A").unwrap().repeated(4)).unwrap();
    assert_eq!([0, 1, 2].map(|light| game.light(Cell::new(0, light))), [Some(0), Some(2), None]);

    let mut game = Game::new("0 1/1 1/1 1/1 0".parse::<Chips>().unwrap());
    game.play(Transfer::new(Cell::new(0, 0), Cell::new(0, 1))).unwrap();
    assert_eq!([0, 1].map(|column| game.chips(Cell::new(0, column))), [Some(vec![]), Some(vec![0, 1])]);
}
