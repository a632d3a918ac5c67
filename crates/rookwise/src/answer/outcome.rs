//! An outcome as text and as JSON.

use std::io::{self, Write};

use serde::de::Error as _;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::puzzle::{Outcome, Puzzle, Rules, Solution};
use crate::text::{Items, write_in_pieces, write_json};

impl<P: Puzzle> Outcome<P> {
    /// Writes the contest's output: the number of moves and a line for each, `impossible` or `unknown`.
    ///
    /// # Errors
    ///
    /// Any error of writing to `output`.
    pub fn write_text(&self, puzzle: &P, mut output: impl Write) -> io::Result<()> {
        let solution = match self {
            Self::Solved(solution) => solution,
            Self::Impossible(_) => return output.write_all(b"impossible\n"),
            Self::Unknown { .. } => return output.write_all(b"unknown\n"),
        };
        writeln!(output, "{}", solution.count())?;
        write_in_pieces(&mut output, solution.moves(), |step, text| puzzle.write_move(step, text))
    }

    /// Writes one line of JSON, with the bound or the proof.
    ///
    /// # Errors
    ///
    /// Any error of writing to `output`.
    pub fn write_json(&self, puzzle: &P, output: impl Write) -> io::Result<()> {
        write_json(&self.json(puzzle), output)
    }

    /// The JSON answer, in which moves and proofs use the puzzle's own rows, columns and names.
    pub(crate) fn json<'a>(&'a self, puzzle: &'a P) -> impl Serialize {
        let proof = if let Self::Impossible(proof) = self { Some(puzzle.json_proof(proof)) } else { None };
        Json { outcome: self, json_move: |step| puzzle.json_move(step), proof }
    }
}

/// Without its puzzle, a press is known by the number of its button. `check` reads that form too.
impl<P: Rules> Serialize for Outcome<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let proof = if let Self::Impossible(proof) = self { Some(proof) } else { None };
        Json { outcome: self, json_move: |step| step, proof }.serialize(serializer)
    }
}

/// The moves are converted as they are written, so that a long plan is never held twice.
struct Json<'a, P: Rules, F, Proof> {
    outcome: &'a Outcome<P>,
    json_move: F,
    proof: Option<Proof>,
}

impl<P: Rules, Move: Serialize, F: Fn(P::Move) -> Move, Proof: Serialize> Serialize
    for Json<'_, P, F, Proof>
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        if let Outcome::Solved(solution) = self.outcome {
            object.serialize_entry("status", "solved")?;
            object.serialize_entry("count", &solution.count())?;
            object.serialize_entry("lower_bound", &solution.lower_bound())?;
            object.serialize_entry("optimal", &solution.is_optimal())?;
            object.serialize_entry("moves", &Items(|| solution.moves().map(&self.json_move)))?;
        } else if let Outcome::Unknown { lower_bound } = self.outcome {
            object.serialize_entry("status", "unknown")?;
            object.serialize_entry("lower_bound", lower_bound)?;
        } else {
            object.serialize_entry("status", "impossible")?;
            object.serialize_entry("proof", &self.proof)?;
        }
        object.end()
    }
}

#[derive(Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Stored<Move, Proof> {
    Solved { lower_bound: u64, moves: Vec<Move> },
    Impossible { proof: Proof },
    Unknown { lower_bound: u64 },
}

/// What is read is believed as it was stored. Only [`check`](crate::check()) holds it to a puzzle.
impl<'de, P: Rules> Deserialize<'de> for Outcome<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Stored::<P::Move, P::Proof>::deserialize(deserializer)? {
            Stored::Impossible { proof } => Ok(Self::Impossible(proof)),
            Stored::Unknown { lower_bound } => Ok(Self::Unknown { lower_bound }),
            Stored::Solved { lower_bound, moves } => match P::stored_plan(moves) {
                Some(plan) if lower_bound <= P::count(&plan) => {
                    Ok(Self::Solved(Solution::new(plan, lower_bound)))
                }
                Some(_) => Err(D::Error::custom("the lower bound is above the number of moves")),
                None => Err(D::Error::custom("no puzzle has these moves as its plan")),
            },
        }
    }
}
