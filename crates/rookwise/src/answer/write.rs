//! Writes outcomes.

use std::io::{self, Write};

use crate::puzzle::{Outcome, Puzzle};
use crate::text::write_in_pieces;

impl<P: Puzzle> Outcome<P> {
    /// Writes the contest's output: the number of moves and a line for each, or `impossible`.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write_text(&self, puzzle: &P, mut output: impl Write) -> io::Result<()> {
        let Self::Solved(solution) = self else { return output.write_all(b"impossible\n") };
        writeln!(output, "{}", solution.count())?;
        write_in_pieces(&mut output, solution.moves(), b"", |step, text| puzzle.write_move(step, text))
    }

    /// Writes one line of JSON, with the bound or the proof.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write_json(&self, puzzle: &P, mut output: impl Write) -> io::Result<()> {
        match self {
            Self::Solved(solution) => {
                write!(
                    output,
                    r#"{{"status": "solved", "count": {}, "lower_bound": {}, "optimal": {}, "moves": ["#,
                    solution.count(),
                    solution.lower_bound(),
                    solution.is_optimal()
                )?;
                let write_move = |step, json: &mut Vec<u8>| puzzle.write_json_move(step, json);
                write_in_pieces(&mut output, solution.moves(), b", ", write_move)?;
                output.write_all(b"]}\n")
            }
            Self::Impossible(proof) => {
                output.write_all(br#"{"status": "impossible", "proof": "#)?;
                puzzle.write_proof(proof, &mut output)?;
                output.write_all(b"}\n")
            }
        }
    }
}
