//! Presses on a board in play.

use super::circuit::Lights;
use super::plan::Presses;
use super::{Goal, Press, Proof, Toggle};
use crate::algebra::Digits;
use crate::limits;
use crate::puzzle::Rules;
use crate::words::Noun;

impl Rules for Toggle {
    type Move = Press;
    type Plan = Presses;
    type Proof = Proof;
    type State = Lights;

    const MOVE: Noun = Noun("press", "presses");

    fn move_limit(&self) -> Option<u64> {
        None
    }

    fn start(&self) -> Lights {
        self.circuit.lights()
    }

    fn play(&self, lights: &mut Lights, press: Press) -> Result<(), String> {
        let (circuit, Press { button, times, .. }) = (&self.circuit, press);
        if button >= circuit.buttons() {
            return Err(format!("there is no such button; the puzzle has {}", circuit.buttons()));
        } else if times == 0 {
            return Err("`times` is 0".into());
        }
        circuit.play(lights, press).map_err(|obstacle| self.obstacle_in_words(press, obstacle))
    }

    fn cost(press: Press) -> u64 {
        press.times.into()
    }

    fn wrong_cells(&self, lights: &Lights) -> impl Iterator<Item = usize> {
        let is_lit_rightly = |_: &usize| self.circuit.wrong_lights(lights).next().is_none();
        self.circuit.wrong_lights(lights).chain(self.circuit.unreached_exit(lights).filter(is_lit_rightly))
    }

    fn describe_wrong(&self, lights: &Lights, light: usize) -> String {
        if let (Some(walker), None) = (lights.walker, self.circuit.wrong_lights(lights).next()) {
            return format!(
                "the walk ends at {}, but must end at {}",
                self.light_label(walker),
                self.light_label(light)
            );
        }
        let (shown, first) = (self.circuit.shown(lights), self.circuit.first_light());
        let noun = self.light_noun();
        let wanted = self.spelling.of(self.circuit.wanted(light, shown.get(first)));
        let reason = match self.circuit.goal {
            Goal::Equal => {
                format!("{noun} {} ends as {wanted} and all must be alike", self.light_label(first))
            }
            _ => format!("{wanted} is wanted"),
        };
        format!(
            "{noun} {} ends as {}, but {reason}",
            self.light_label(light),
            self.spelling.of(shown.get(light))
        )
    }

    fn options(&self, lights: &Lights) -> impl Iterator<Item = Press> {
        self.circuit.options(lights)
    }

    fn fingerprint(&self, lights: &Lights, bytes: &mut Vec<u8>) {
        let shown = self.circuit.shown(lights);
        if self.circuit.modulus().is_two() {
            bytes.extend(shown.words().iter().flat_map(|word| word.to_le_bytes()));
        } else {
            bytes.extend(shown.iter());
        }
        bytes.extend(lights.used.iter().flat_map(|used| used.to_le_bytes()));
        bytes.extend(lights.walker.iter().flat_map(|walker| walker.to_le_bytes()));
    }

    fn plan(&self, mut moves: Vec<Press>) -> Presses {
        if self.circuit.is_plain() {
            let mut counts = Digits::zeros(self.circuit.modulus(), self.circuit.buttons());
            for press in moves {
                counts.add_at(press.button, self.circuit.modulus().residue(press.net()));
            }
            return Presses::Counts(counts);
        } else if !self.circuit.is_ordered() {
            moves.sort_by_key(|press| press.button);
        }
        Presses::in_runs(&moves)
    }

    fn stored_plan(moves: Vec<Press>) -> Option<Presses> {
        let is_possible =
            |press: &Press| press.button < limits::CELLS && press.times as usize <= limits::POSITIONS;
        moves.iter().all(is_possible).then_some(Presses::Runs(moves))
    }

    fn moves(plan: &Presses) -> impl Iterator<Item = Press> {
        plan.iter()
    }

    fn count(plan: &Presses) -> u64 {
        plan.count()
    }

    fn is_search(proof: &Proof) -> bool {
        *proof == Proof::Search
    }

    fn verify(&self, proof: &Proof) -> Result<(), String> {
        match proof {
            Proof::Weights(weights) => self.verify_weights(weights),
            Proof::Search => Err("a search must be repeated".into()),
        }
    }
}
