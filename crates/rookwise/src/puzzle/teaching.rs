//! What a puzzle provides for its lessons and worksheets.

use super::{Drawing, Script, Solution};
use crate::budget::Budget;
use crate::frame::Panel;

/// A puzzle and its methods in words, for lessons and worksheets.
#[doc(hidden)]
pub trait Teaching: Drawing {
    /// Whether every puzzle starts from an empty board, which a worksheet then leaves out.
    const STARTS_BLANK: bool = false;

    /// What a player calls the puzzle: "Lights Out, 5×5".
    fn name(&self) -> String;

    /// The goal as an order: "turn every light off".
    fn goal_in_words(&self) -> String;

    /// What a move does, in whole sentences.
    fn rules_in_words(&self) -> String;

    fn title(&self) -> String {
        format!("{}: {}", self.name(), self.goal_in_words())
    }

    /// The part of the rules that neither the words nor the asides give.
    fn rule_panel(&self) -> Option<Panel> {
        None
    }

    /// A legal first move that shows the rules well.
    fn example_move(&self) -> Option<Self::Move> {
        self.options(&self.start()).next()
    }

    /// The number of parts, such as lights or chips, that a person would have to keep track of.
    fn parts(&self) -> usize;

    /// The method in a few sentences, for a puzzle that is too large to follow.
    fn idea(&self) -> &'static str;

    /// Leads from the start to a solution that has moves. The moves of the steps cancel down to that solution.
    fn teach(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>);

    /// The same for a solution of the textbook construction.
    fn teach_classic(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>);

    /// Shows how to check a proof that is not a search.
    fn teach_proof(&self, script: &mut Script<'_, Self>, proof: &Self::Proof);

    /// Whether the same moves in another order may fail.
    fn order_matters(&self) -> bool {
        true
    }

    /// How many other solutions there are, in a sentence, if they can be counted.
    fn other_solutions(&self, _budget: &Budget) -> Option<String> {
        None
    }

    /// An empty grid for the answer on a worksheet. Where there is none, the answer is written on lines.
    fn answer_grid(&self) -> Option<Panel> {
        None
    }

    /// A solution as a picture for the key of a worksheet. Where there is none, the key lists the moves.
    fn key_panel(&self, _solution: &Solution<Self>) -> Option<Panel> {
        None
    }

    /// A move in such a list: "row 2 A".
    fn brief_move(&self, step: Self::Move) -> String;
}
