//! Requests for new puzzles.

use rookwise::contest::Recipe;
use rookwise::levels::{self, Pack};
use rookwise::spec::{AnyPuzzle, Name};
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
    moves: Option<Moves>,
    count: Option<usize>,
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

/// An exact number of moves, or the two ends of a range.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "moves are a whole number, or a list of the fewest and the most")]
enum Moves {
    Exactly(u64),
    Between(u64, u64),
}

impl Order {
    fn is_plain(&self) -> bool {
        self.flags.setup().is_ok_and(|setup| setup == Default::default())
            && (self.size, &self.shape, self.chips, self.colors) == (None, &None, None, None)
    }

    /// One new puzzle.
    pub(crate) fn one(self, budget: &Budget, sizes: Sizes) -> Result<AnyPuzzle, Refusal> {
        let seed = self.seed.0;
        match (self.moves, &self.like) {
            (None, None) => return self.pattern(None, sizes),
            (None, Some(like)) if self.is_plain() => {
                if let Some(toggle) = like.build(sizes)?.as_toggle() {
                    return Ok(toggle.random_level(seed).into());
                }
            }
            _ => {}
        }
        let Pack { mut levels, shortfall, .. } = Self { count: None, ..self }.pack(budget, sizes)?;
        levels
            .pop()
            .map(|(level, _)| level)
            .ok_or_else(|| Refusal::new("moves", shortfall.unwrap_or_default()))
    }

    pub(crate) fn pack(self, budget: &Budget, sizes: Sizes) -> Result<Pack<AnyPuzzle>, Refusal> {
        let moves = self.moves.map(|moves| match moves {
            Moves::Exactly(moves) => moves..=moves,
            Moves::Between(least, most) => least..=most,
        });
        let order = levels::Order::new(self.seed.0).with_count(self.count.unwrap_or(1)).with_moves(moves);
        self.pattern(Some(&order), sizes)?.levels(&order, budget).map_err(Refusal::blaming("moves"))
    }

    /// The puzzle that the levels of an `order` are like. Without one, it is itself the new puzzle.
    fn pattern(self, order: Option<&levels::Order>, sizes: Sizes) -> Result<AnyPuzzle, Refusal> {
        match (&self.like, self.name) {
            (Some(like), None) if self.is_plain() => like.build(sizes),
            (Some(_), None) => {
                Err(Refusal::new("like", "a puzzle like another has its size and its rule already"))
            }
            (None, Some(_)) if order.is_some() && self.shape.is_some() => {
                Err(Refusal::new("shape", "a shape is for one test of a contest, and not for levels"))
            }
            (None, Some(name)) => {
                let size = self.size.map(|(rows, columns)| Size::new(rows, columns));
                sizes.admit_new(size)?;
                let recipe = Recipe::new(self.seed.0).with_shape(self.shape.as_deref()).with_size(size);
                let (recipe, family) =
                    (recipe.with_chips(self.chips).with_colors(self.colors), self.flags.family(name)?);
                let made =
                    order.map_or_else(|| family.generate(&recipe), |order| family.pattern(&recipe, order));
                sizes.admit(made.map_err(Refusal::blaming("name"))?, "size")
            }
            _ => Err(Refusal::new("name", "give either a name, or a puzzle that the new one is like")),
        }
    }
}
