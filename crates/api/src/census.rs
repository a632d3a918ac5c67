//! The facts about a wiring, in the JSON of `rookwise analyze`.

use rookwise::spec::{AnyPuzzle, Family};
use rookwise::toggle::{Analysis, Goal, Toggle};
use rookwise::{Budget, Error, Size};
use serde::Serialize;

#[derive(Serialize)]
pub struct Census {
    pub nullity: Option<u64>,
    pub solvable_one_in: Factored,
    pub solutions_each: Factored,
    /// Each as rows of presses. Buttons that are no cells stand in one row.
    pub quiet_patterns: Vec<Vec<Vec<u8>>>,
    pub patterns_left_out: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_distance: Option<Vec<u64>>,
}

/// A number that may be far too large to write out.
#[derive(Serialize)]
pub struct Factored {
    pub value: Option<u64>,
    pub prime_powers: Vec<(u8, u64)>,
}

impl Factored {
    fn new(prime_powers: Vec<(u8, u64)>) -> Self {
        let value = prime_powers.iter().try_fold(1_u64, |product, &(prime, power)| {
            product.checked_mul(u64::from(prime).checked_pow(power.try_into().ok()?)?)
        });
        Self { value, prime_powers }
    }
}

impl Census {
    /// Of the wiring and the holes of a puzzle. With a budget, the distances are counted too.
    pub fn of(puzzle: &AnyPuzzle, counting: Option<&Budget>) -> Result<Self, Error> {
        let puzzle =
            puzzle.as_toggle().ok_or_else(|| Error::Request("analyze is for the toggle puzzles".into()))?;
        let analysis = Analysis::of(puzzle)?;
        Ok(Self::new(
            analysis,
            row_length(puzzle),
            counting.map(|budget| puzzle.distances(budget)).transpose()?,
        ))
    }

    /// The same of a full board, which may be too large to build.
    pub fn of_size(family: &Family, size: Size, counting: Option<&Budget>) -> Result<Self, Error> {
        let cause =
            "a size is for fridge, toggle and lights-out; any other toggle puzzle must be given whole";
        let setup = family.setup().ok_or_else(|| Error::Request(cause.into()))?;
        let analysis = Analysis::of_size(size, setup)?;
        let length = if analysis.quiet_patterns.is_empty() {
            size.columns
        } else {
            row_length(&Toggle::blank(size, &setup.clone().with_goal(Goal::State(0)))?)
        };
        let distances = counting.map(|budget| Toggle::blank(size, setup)?.distances(budget)).transpose()?;
        Ok(Self::new(analysis, length, distances))
    }

    fn new(analysis: Analysis, row_length: usize, by_distance: Option<Vec<u64>>) -> Self {
        let in_rows = |pattern: &Vec<u8>| pattern.chunks(row_length).map(<[u8]>::to_vec).collect();
        Self {
            nullity: analysis.nullity,
            quiet_patterns: analysis.quiet_patterns.iter().map(in_rows).collect(),
            solvable_one_in: Factored::new(analysis.solvable_one_in),
            solutions_each: Factored::new(analysis.solutions_each),
            patterns_left_out: analysis.patterns_left_out,
            by_distance,
        }
    }
}

fn row_length(puzzle: &Toggle) -> usize {
    if puzzle.button_cell(0).is_some() { puzzle.size().columns } else { usize::MAX }
}
