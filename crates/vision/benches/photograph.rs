//! The time to read a board from a JPEG of 12 million pixels, over the time to decode it.

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/drawn/studio.rs"]
mod studio;

use std::hint::black_box;
use std::time::Instant;

use rookwise_vision::{Hints, Picture};

use self::studio::{Dice, Game, as_jpeg, photograph};

fn main() {
    let mut dice = Dice(1);
    let game = Game::random(&mut dice);
    let (picture, corners) = photograph(&game, 4000, &mut dice);
    let jpeg = as_jpeg(&picture, 90);
    let given = Hints {
        size: Some(game.size()),
        corners: Some(corners),
        states: Some(game.states),
        ..Hints::default()
    };
    for (name, hints) in [("with corners", given), ("searching the whole picture", Hints::default())] {
        let ratio = |_| {
            let began = Instant::now();
            let pixels = image::load_from_memory(&jpeg).expect("it was just encoded").into_rgb8();
            let decoding = began.elapsed();
            let _ = black_box(
                Picture::new(4000, 3000, &pixels).and_then(|picture| rookwise_vision::read(&picture, &hints)),
            );
            began.elapsed().div_duration_f64(decoding)
        };
        let mut ratios: Vec<f64> = (0..9).map(ratio).collect();
        ratios.sort_by(f64::total_cmp);
        println!("{name}: {:.2} times as long as decoding", ratios[4]);
    }
}
