//! An outcome through serde, without its puzzle. Its JSON is an answer that `check` reads.

use serde::de::Error as _;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::puzzle::{Outcome, Rules, Solution};
use crate::text::json::Items;

impl<P: Rules> Serialize for Outcome<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        match self {
            Self::Solved(solution) => {
                object.serialize_entry("status", "solved")?;
                object.serialize_entry("count", &solution.count())?;
                object.serialize_entry("lower_bound", &solution.lower_bound())?;
                object.serialize_entry("optimal", &solution.is_optimal())?;
                object.serialize_entry("moves", &Items(|| solution.moves()))?;
            }
            Self::Impossible(proof) => {
                object.serialize_entry("status", "impossible")?;
                object.serialize_entry("proof", proof)?;
            }
        }
        object.end()
    }
}

#[derive(Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Stored<Move, Proof> {
    Solved { lower_bound: u64, moves: Vec<Move> },
    Impossible { proof: Proof },
}

/// What is read is believed as it was stored. Only [`check`](crate::check()) holds it to a puzzle.
impl<'de, P: Rules> Deserialize<'de> for Outcome<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Stored::<P::Move, P::Proof>::deserialize(deserializer)? {
            Stored::Impossible { proof } => Ok(Self::Impossible(proof)),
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
