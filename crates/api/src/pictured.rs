//! Turns a board that was seen in a picture into a puzzle, for the command and the page alike.

use rookwise::Error;
use rookwise::toggle::{Rule, Setup, Toggle};
use rookwise_vision::{Sighting, Tiling};

const HEXAGONS: [(Rule, Tiling); 2] = [(Rule::Hex, Tiling::Hex), (Rule::HexMirrored, Tiling::HexMirrored)];

/// How the cells of a board with this rule lie.
pub fn tiling_of(rule: Option<&Rule>) -> Tiling {
    HEXAGONS.iter().find(|(own, _)| Some(own) == rule).map_or(Tiling::Squares, |(_, tiling)| *tiling)
}

/// The settings that a picture suggests before the player has given any.
pub(crate) fn default_setup(sighting: &Sighting) -> Setup {
    let rule = HEXAGONS.into_iter().find(|(_, tiling)| *tiling == sighting.tiling);
    Setup::new(rule.map_or(Rule::Plus, |(rule, _)| rule)).with_modulus(sighting.states.len() as u8)
}

/// The board, with each state at its place in the order of the presses.
///
/// # Errors
///
/// The errors of [`Toggle::new`].
pub fn board_of(
    sighting: &Sighting,
    place_of: impl Fn(u8) -> u8 + Copy,
    setup: &Setup,
) -> Result<Toggle, Error> {
    Toggle::new(sighting.cells.iter().map(|row| row.iter().map(move |state| state.map(place_of))), setup)
}
