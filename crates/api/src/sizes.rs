//! The limits of the page, which are lower than those of the library.

use rookwise::Size;
use rookwise::spec::AnyPuzzle;

use crate::Refusal;

/// Which puzzles a front end takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Sizes {
    /// All that the library takes.
    Any,
    /// Those whose first answer comes at once. No budget can stop elimination, and a server cannot be restarted
    /// as a Worker can.
    Quick,
}

impl Sizes {
    pub(crate) fn admit(self, puzzle: AnyPuzzle, field: &str) -> Result<AnyPuzzle, Refusal> {
        const MOST_LIGHTS: usize = 2_500;
        const MOST_TWO_STATE_CELLS: usize = 40_000;
        if let Some(toggle) = puzzle.as_toggle().filter(|_| self == Self::Quick) {
            let most = if toggle.rule().is_some() && toggle.modulus() == 2 {
                MOST_TWO_STATE_CELLS
            } else {
                MOST_LIGHTS
            };
            if toggle.states().nth(most).is_some() || toggle.buttons().nth(most).is_some() {
                let cause =
                    format!("the page takes {most} such lights or buttons at most; use `rookwise solve`");
                return Err(Refusal::new(field, cause));
            }
        }
        Ok(puzzle)
    }

    /// Refuses the size of a new puzzle before it is made.
    pub(crate) fn admit_new(self, size: Option<Size>) -> Result<(), Refusal> {
        const MOST_SIDE: usize = 100;
        if self == Self::Quick && size.is_some_and(|size| size.rows.max(size.columns) > MOST_SIDE) {
            return Err(Refusal::new(
                "size",
                format!("the page makes sides of {MOST_SIDE} at most; use `rookwise gen`"),
            ));
        }
        Ok(())
    }
}
