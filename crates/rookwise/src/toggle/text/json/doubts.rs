//! Boards and wirings that are legal, but likely written in another convention.

use std::collections::BTreeSet;

use crate::error::Doubt;
use crate::toggle::circuit::walls::inner_hole;
use crate::toggle::circuit::wiring::{Links, Wiring};
use crate::toggle::layout::Form;
use crate::toggle::{Rule, Toggle};

impl Toggle {
    pub(crate) fn wiring_doubt(&self) -> Option<Doubt> {
        if self.rule() == Some(&Rule::Rook) {
            let hole = self.size().cell(inner_hole(self.size(), &self.circuit.holes)?);
            let cause = format!(
                "a press reaches across the hole at {hole}. If that is a wall, use the rule `rook-blocked`"
            );
            return Some(Doubt { cause, remedy: None });
        }
        let (Form::Wired, Wiring::Listed(buttons)) = (&self.layout.form, &self.circuit.wiring) else {
            return None;
        };
        let cause = if self.has_lists_like_amounts(buttons) {
            "each button was read as a list of the lights that it turns. If its numbers are the amounts for each light, \
             give them as the rows of `matrix`"
                .into()
        } else if self.has_zero_diagonal(buttons.len()) {
            "no button moves its own light: the diagonal is all zeros. If the table leaves out that each part moves \
             itself, put 1 on the diagonal"
                .into()
        } else {
            let idle = (0..buttons.len()).find(|&button| !self.moves(button, |_| true))?;
            format!("button {} moves nothing", self.button_label(idle))
        };
        Some(Doubt { cause, remedy: None })
    }

    /// Whether each list has an entry for every light, and some list repeats a light.
    fn has_lists_like_amounts(&self, buttons: &[Links]) -> bool {
        let lights = self.circuit.cells();
        let is_full_list =
            |links: &Links| links.iter().count() == lights && links.iter().all(|(_, turns)| turns == 1);
        let has_repeat = |links: &Links| links.iter().collect::<BTreeSet<_>>().len() < lights;
        buttons.iter().all(is_full_list) && buttons.iter().any(has_repeat)
    }

    /// Whether each button has the number or the name of a light, and none moves that light.
    fn has_zero_diagonal(&self, buttons: usize) -> bool {
        let skips_own_light = |button: usize| {
            let name = self.button_name(button);
            (name == self.light_name(button) || name == Some(&(button + 1).to_string()))
                && !self.moves(button, |light| light == button)
        };
        buttons == self.circuit.cells() && (0..buttons).all(skips_own_light)
    }

    /// Whether a button moves one of the wanted lights.
    pub(in crate::toggle) fn moves(&self, button: usize, is_wanted: impl Fn(usize) -> bool) -> bool {
        let mut moves = false;
        self.circuit.amounts(button, |light, amount| moves |= amount != 0 && is_wanted(light));
        moves
    }
}
