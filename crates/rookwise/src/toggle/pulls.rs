//! Works out a wiring from pulls that a player has watched in a game.
//!
//! One pull that moves something gives a button's amounts. Without end stops, a pull that moves nothing does too. With
//! end stops it may be blocked, so the button is tried backwards, then after the others, and then once there is room.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Toggle;
use crate::error::Error;

/// One press of a button, as it was watched in a game.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Pull {
    /// The button, counted from 0.
    pub button: usize,
    /// Whether it went backwards.
    pub is_back: bool,
    /// The state of each light before the press.
    pub before: Vec<u8>,
    /// The state of each light after it.
    pub after: Vec<u8>,
}

/// What some pulls say of a wiring.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct InferredWiring {
    /// Each button that is now known, with its amount for each light.
    pub amounts: Vec<(usize, Vec<i64>)>,
    /// The buttons that are still unknown. The first is to be pulled next.
    pub unknown: Vec<usize>,
    /// Whether that pull is to go backwards.
    pub is_back: bool,
    /// Whether all of them are blocked, so that the player must first make room with the known buttons.
    pub needs_room: bool,
}

impl Toggle {
    /// The amounts of the `unknown` buttons that some pulls show, and the pull to watch next. The puzzle's own amounts are
    /// ignored.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] unless the buttons and the states are those of this puzzle.
    pub fn infer_wiring(&self, unknown: &[usize], pulls: &[Pull]) -> Result<InferredWiring, Error> {
        let fits = |states: &[u8]| {
            states.len() == self.circuit.cells()
                && states.iter().zip(self.moduli()).all(|(&state, states)| state < states)
        };
        let mut buttons = unknown.iter().chain(pulls.iter().map(|pull| &pull.button));
        if buttons.any(|&button| button >= self.circuit.buttons())
            || !pulls.iter().all(|pull| fits(&pull.before) && fits(&pull.after))
        {
            return Err(Error::Request(
                "a pull has a button of the puzzle, and a state for each light".into(),
            ));
        }
        let (mut queue, mut amounts) = (VecDeque::from(unknown.to_vec()), Vec::new());
        let (mut blocked, mut is_back) = (0_usize, false);
        for pull in pulls {
            queue.retain(|&button| button != pull.button);
            let is_blocked = pull.before == pull.after && self.stops().next().is_some();
            is_back = is_blocked && !pull.is_back && self.is_two_way(pull.button);
            if is_back {
                queue.push_front(pull.button);
            } else if is_blocked {
                queue.push_back(pull.button);
                blocked += 1;
            } else {
                amounts.push((pull.button, self.amounts_in(pull)));
                blocked = 0;
            }
        }
        let needs_room = blocked > 0 && !is_back && blocked.is_multiple_of(queue.len());
        Ok(InferredWiring { amounts, unknown: queue.into(), is_back, needs_room })
    }

    fn amounts_in(&self, pull: &Pull) -> Vec<i64> {
        let amount = |(light, (&before, &after)): (usize, (&u8, &u8))| {
            let change = (i64::from(after) - i64::from(before)) * if pull.is_back { -1 } else { 1 };
            let residue = change.rem_euclid(self.circuit.modulus_of(light).into());
            if self.circuit.has_stops(light) { change } else { self.signed(light, residue) }
        };
        pull.before.iter().zip(&pull.after).enumerate().map(amount).collect()
    }
}
