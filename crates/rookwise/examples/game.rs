//! A game loop: builds a level from values, plays, takes a move back, follows the hints and saves the game.
//!
//! Run it with `cargo run --example game`.

use std::error::Error;

use rookwise::story::Game;
use rookwise::toggle::{Rule, Setup, Toggle};
use rookwise::{Budget, Cell};

fn draw(game: &Game<'_, Toggle>) {
    let size = game.puzzle().size();
    for row in 0..size.rows {
        let lights = (0..size.columns).map(|column| match game.light(Cell::new(row, column)) {
            Some(0) => '.',
            Some(_) => '#',
            None => ' ',
        });
        println!("{}", lights.collect::<String>());
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let level = Toggle::new([[1, 0, 0], [0, 1, 1], [0, 1, 1]], &Setup::new(Rule::Plus))?;
    let mut game = Game::new(level);

    // The player taps a cell, and thinks better of it.
    if let Some(press) = game.puzzle().press_at(Cell::new(0, 2)) {
        game.play(press)?;
    }
    game.undo();

    while let Some(hint) = game.suggest(&Budget::default())? {
        draw(&game);
        if let Some(cell) = game.puzzle().button_cell(hint.step.button) {
            println!("{} to go: press {cell}\n", hint.remaining);
        }
        game.play(hint.step)?;
    }
    assert!(game.is_solved());
    println!("{}", serde_json::to_string(&(game.puzzle(), game.moves()))?);
    Ok(())
}

#[test]
fn the_game_is_won() {
    main().unwrap();
}
