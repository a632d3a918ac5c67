//! Reads a board whose size and rough corners the user has given. There is always a reading.

use crate::grid::Grid;
use crate::judge::Judge;
use crate::picture::Picture;
use crate::search;
use crate::states::{self, Sorted};

/// A board of the search takes the place of the given one unless it leaves this many times the residual.
const MOST_WORSE: f32 = 1.5;

pub fn read(picture: &Picture<'_>, given: &Grid, states: Option<u8>) -> (Grid, Sorted) {
    let judge = Judge::new(picture, given, states.unwrap_or(2).into());
    let refined = judge.refined(given);
    // A board that the search finds in the same place is centred on its tiles, and knows its holes.
    let found = search::candidates(picture, Some(given.size()), given.tiling).into_iter().find(|found| {
        (search::is_same(&found.grid, given) || search::is_same(&found.grid, &refined))
            && judge.residual(&found.grid) <= MOST_WORSE * judge.residual(&refined)
    });
    let snapped = found.and_then(|found| {
        let sorted = states::sort(&found.grid, Some(&found.kinds), picture, states)?;
        sorted.is_clear().then_some((found.grid, sorted))
    });
    snapped.unwrap_or_else(|| {
        let sorted = states::sort(&refined, None, picture, states).filter(Sorted::is_clear);
        let sorted = sorted.unwrap_or_else(|| states::guessed(&refined, picture, states));
        (refined, sorted)
    })
}
