//! The states of a picture in the user's words: which is the goal, and in which order presses change them.

use anyhow::{Result, bail, ensure};
use rookwise::toggle::Goal;
use rookwise_vision::{Numbering, Sighting};

/// Stands for a state that no tile shows.
const UNSEEN: &str = "?";

/// Each state with its name, its colour and a tile that shows it.
pub fn listed(sighting: &Sighting) -> String {
    let columns = sighting.cells[0].len();
    let cells = sighting.cells.concat();
    let words = (0..).zip(sighting.seen_states()).map(|(number, state)| {
        let cell = cells.iter().position(|&own| own == Some(number)).unwrap_or(0);
        // Parentheses are kept for the cells that are in doubt.
        format!(
            "state {number} is {}, as in row {} column {}",
            state.name,
            cell / columns + 1,
            cell % columns + 1
        )
    });
    words.collect::<Vec<_>>().join("; ")
}

/// The state that a word names. A state that is not on the board has the first number past those that are.
fn named(sighting: &Sighting, modulus: u8, word: &str, flag: &str) -> Result<usize> {
    let (states, word) =
        (sighting.seen_states(), word.trim().to_lowercase().replace("gray", "grey").replace('-', " "));
    let has_shades = states.len() == usize::from(modulus) && !states[0].is_shape;
    let places = |fits: &dyn Fn(&str) -> bool| {
        (0..states.len()).filter(|&state| fits(&states[state].name.to_lowercase())).collect::<Vec<_>>()
    };
    let found = match word.as_str() {
        UNSEEN if states.len() < usize::from(modulus) => vec![states.len()],
        "dark" if has_shades => vec![0],
        "light" if has_shades => vec![states.len() - 1],
        _ => word
            .parse()
            .ok()
            .filter(|&number| number < states.len())
            .map_or_else(|| places(&|name| name == word), |number| vec![number]),
    };
    match found[..] {
        [state] => Ok(state),
        _ => bail!("{flag}: {word:?} is not a state of the picture; give {}", choices(sighting, modulus)),
    }
}

fn choices(sighting: &Sighting, modulus: u8) -> String {
    let names: Vec<&str> = sighting.seen_states().iter().map(|state| state.name.as_str()).collect();
    let more = match sighting.seen_states()[0].is_shape {
        _ if names.len() < usize::from(modulus) => ", or ? for a state that is not on the board",
        false => ", or dark or light",
        true => "",
    };
    format!("its number or its name ({}){more}", names.join(", "))
}

/// The place of each state in the order of the presses. Two states have only one order, and arrows turn clockwise.
pub fn places(sighting: &Sighting, modulus: u8, order: Option<&str>) -> Result<Vec<u8>> {
    let seen = sighting.seen_states().len();
    let Some(order) = order else {
        ensure!(
            modulus == 2 || sighting.numbering == Numbering::Clockwise && seen == usize::from(modulus),
            "a picture does not show the order in which presses change a tile; give --order with all {modulus} states between commas, each by {}",
            choices(sighting, modulus)
        );
        return Ok((0..modulus).collect());
    };
    let order: Vec<usize> =
        order.split(',').map(|word| named(sighting, modulus, word, "--order")).collect::<Result<_>>()?;
    let is_whole = order.len() == usize::from(modulus)
        && (0..seen).all(|state| order.iter().filter(|&&own| own == state).count() == 1);
    ensure!(is_whole, "--order: name each of the {modulus} states once");
    Ok((0..=seen)
        .filter_map(|state| order.iter().position(|&own| own == state))
        .map(|place| place as u8)
        .collect())
}

pub fn goal(sighting: &Sighting, modulus: u8, word: Option<&str>, places: &[u8]) -> Result<Goal> {
    let Some(word) = word else {
        bail!(
            "a picture does not show which state wins; give --goal equal, or --goal with {}",
            choices(sighting, modulus)
        )
    };
    if word == "equal" {
        return Ok(Goal::Equal);
    }
    let state = named(sighting, modulus, word, "--goal")?;
    ensure!(
        state < sighting.seen_states().len() || state + 1 == usize::from(modulus),
        "--goal: several states are not on the board, so ? names none of them"
    );
    Ok(Goal::State(places[state]))
}
