//! Many starts of one puzzle. The starts and the results cross as bytes.

use rookwise::spec::AnyPuzzle;
use rookwise::toggle::{Answers, Toggle};
use rookwise::{Budget, Error};
use serde_json::value::RawValue;

use super::{Object, json};
use crate::{Bytes, Refusal};

/// `shape` is that of one start, or is empty if the caller does not know it. The bytes that are sent back are all
/// presses, then all counts as 32-bit integers, and then a byte for each start that says whether it is optimal. A press
/// takes one byte, or two with a sign where buttons go both ways. Numbers are little-endian.
pub fn solve(
    puzzle: &AnyPuzzle,
    shape: &[usize],
    bytes: &mut Bytes<'_>,
    budget: &Budget,
) -> Result<Box<RawValue>, Refusal> {
    let puzzle = puzzle.toggle_for("solving many starts at once").map_err(Refusal::blaming("puzzle"))?;
    let (size, buttons) = (puzzle.size(), puzzle.button_count());
    let own_shape = if puzzle.has_grid() { vec![size.rows, size.columns] } else { vec![size.cells()] };
    if !(shape.is_empty() || shape == own_shape || shape == [size.cells()]) {
        return Err(Refusal::new(
            "starts",
            format!("each start has the shape {shape:?}, but the puzzle has {own_shape:?}"),
        ));
    } else if puzzle.has_named_states() {
        let cause =
            "starts are numbers from 0, which `symbols` would rename; give the puzzle without `symbols`";
        return Err(Refusal::new("symbols", cause));
    }
    let Answers { counts, optimal, presses, .. } =
        puzzle.solve_many(bytes.received, budget).map_err(|error| match error {
            Error::Value { .. } => Refusal::new("starts", error.cause()),
            error => Refusal::of("puzzle", error),
        })?;
    let is_signed = puzzle.buttons().any(|button| puzzle.is_two_way(button));
    bytes.sent = if is_signed { signed(puzzle, &presses) } else { presses };
    bytes.sent.reserve_exact(5 * counts.len());
    bytes.sent.extend(counts.iter().flat_map(|count| count.to_le_bytes()));
    bytes.sent.extend(optimal.into_iter().map(u8::from));

    let shape = match shape {
        _ if !puzzle.has_buttons_on_cells() => &[buttons],
        [] => &own_shape[..],
        shape => shape,
    };
    let mut reply = object! { starts: counts.len(), shape: shape, signed: is_signed };
    if let unknown @ 1.. = counts.iter().filter(|&&count| count == Answers::UNKNOWN).count() {
        let message =
            format!("the time limit left {unknown} of {} starts unknown, with a count of -2", counts.len());
        reply.insert("doubt", json(object! { message: message }));
    }
    Ok(json(reply))
}

fn signed(puzzle: &Toggle, presses: &[u8]) -> Vec<u8> {
    let net = |(&forwards, button)| {
        let press = puzzle.presses_for(button, forwards);
        if press.is_back { -(press.times as i16) } else { press.times as i16 }
    };
    presses.iter().zip((0..puzzle.button_count()).cycle()).map(net).flat_map(i16::to_le_bytes).collect()
}
