//! Requests for new puzzles.

use rookwise::contest::Recipe;
use rookwise::spec::{AnyPuzzle, Name};
use rookwise::toggle::{Level, Toggle};
use rookwise::{Budget, Size};
use serde::Deserialize;
use serde_json::Value;

use crate::request::Data;
use crate::source::Flags;
use crate::{Refusal, Sizes};

/// A new puzzle is `like` another, or is the one that `rookwise gen` makes of a name.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    like: Option<Data>,
    name: Option<Name>,
    flags: Flags,
    size: Option<(usize, usize)>,
    shape: Option<String>,
    chips: Option<usize>,
    colors: Option<usize>,
    /// The fewest moves that it must need.
    moves: Option<u64>,
    seed: Seed,
}

/// JavaScript has no number of 64 bits, so a seed may come as a string.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Value")]
struct Seed(u64);

impl TryFrom<Value> for Seed {
    type Error = &'static str;

    fn try_from(seed: Value) -> Result<Self, Self::Error> {
        let number = seed.as_u64().or_else(|| seed.as_str()?.parse().ok());
        number.map(Self).ok_or("a seed is a whole number from 0 to 2^64 - 1")
    }
}

impl Order {
    fn is_plain(&self) -> bool {
        self.flags == Flags::default()
            && (self.size, &self.shape, self.chips, self.colors) == (None, &None, None, None)
    }

    pub(crate) fn fill(self, budget: &Budget, sizes: Sizes) -> Result<AnyPuzzle, Refusal> {
        let (like, is_new) = match (&self.like, self.name) {
            (Some(_), None) if !self.is_plain() => {
                return Err(Refusal::new(
                    "like",
                    "a puzzle like another has its size and its rule; give only `moves` and `seed`",
                ));
            }
            (Some(like), None) => (like.build(sizes)?, false),
            (None, Some(name)) => {
                let size = self.size.map(|(rows, columns)| Size::new(rows, columns));
                sizes.admit_new(size)?;
                let recipe = Recipe::new(self.seed.0).with_shape(self.shape.as_deref()).with_size(size);
                let made = self
                    .flags
                    .family(name)?
                    .generate(&recipe.with_chips(self.chips).with_colors(self.colors));
                (sizes.admit(made.map_err(Refusal::blaming("name"))?, "size")?, true)
            }
            _ => {
                return Err(Refusal::new("name", "give either a name, or a puzzle that the new one is like"));
            }
        };
        match (like.as_toggle(), self.moves) {
            (Some(toggle), Some(moves)) => {
                level(toggle, moves, self.seed.0, budget, "moves").map(AnyPuzzle::from)
            }
            (_, None) if is_new => Ok(like),
            (Some(toggle), None) => Ok(toggle.random_level(self.seed.0).into()),
            (None, _) => {
                Err(Refusal::new("moves", "a level is for the toggle puzzles; give a name and a size"))
            }
        }
    }
}

pub(crate) fn level(
    like: &Toggle,
    moves: u64,
    seed: u64,
    budget: &Budget,
    field: &str,
) -> Result<Toggle, Refusal> {
    match like.level_of(moves, seed, budget).map_err(Refusal::blaming(field))? {
        Level::Found(level) => Ok(*level),
        missing => Err(Refusal::new(field, missing.summary(moves))),
    }
}
