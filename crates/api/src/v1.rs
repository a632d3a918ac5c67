//! `/api/v1`, in which a puzzle is text. People's programs and links hold these forms, so they never change.

use std::time::Duration;

use rookwise::contest::Recipe;
use rookwise::spec::{AnyPuzzle, Name};
use rookwise::toggle::Level;
use rookwise::{Budget, Method, Size};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::request::RATING_TIME;
use crate::source::{Flags, GoalFlag, RuleFlag};
use crate::work::Work;
use crate::{Refusal, Reply, Sizes};

/// The longest side of a new picture or table.
const MOST_SIDE: usize = 100;

#[derive(Deserialize)]
pub struct Request {
    action: Action,
    puzzle: Source,
    moves: Option<Box<RawValue>>,
    #[serde(default)]
    method: Method,
    difficulty: Option<u16>,
    seed: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Read,
    Play,
    Rate,
    Hint,
    Solve,
    Generate,
}

/// A puzzle's text, and the flags that `solve` would be given with it.
#[derive(Deserialize)]
pub struct Source {
    name: Name,
    text: String,
    rule: Option<String>,
    stencil: Option<String>,
    modulus: Option<u8>,
    #[serde(default)]
    wrap: bool,
    goal: Option<String>,
    target: Option<String>,
    symbols: Option<String>,
    size_line: Option<bool>,
}

impl Source {
    pub(crate) fn read(self, sizes: Sizes) -> Result<AnyPuzzle, Refusal> {
        let Self { name, text, rule, stencil, modulus, wrap, goal, target, symbols, size_line } = self;
        let (rule, goal) = (rule.map(RuleFlag::Name), goal.map(GoalFlag::Typed));
        // Version 1 ignores the flags of a puzzle that is no board.
        let flags = match name {
            Name::Fridge | Name::Toggle | Name::LightsOut => {
                Flags { rule, stencil, modulus, wrap, goal, target, symbols, size_line, ..Flags::default() }
            }
            _ => Flags::default(),
        };
        sizes.admit(flags.read(name, &text)?.0, "text")
    }
}

fn required<T>(value: Option<T>, field: &str) -> Result<T, Refusal> {
    value.ok_or_else(|| Refusal::new(field, format!("missing field `{field}`")))
}

impl Request {
    pub fn search_time(&self, limit: Duration) -> Option<Duration> {
        match self.action {
            Action::Read | Action::Play => None,
            Action::Rate => Some(limit.min(RATING_TIME)),
            Action::Hint | Action::Solve | Action::Generate => Some(limit),
        }
    }

    pub fn reply(self, budget: &Budget, sizes: Sizes) -> Result<Reply, Refusal> {
        let puzzle = self.puzzle.read(sizes)?;
        let moves = || required(self.moves.as_deref(), "moves");
        let work = match self.action {
            Action::Read => return Ok(as_text(&puzzle)),
            Action::Generate => {
                let (difficulty, seed) =
                    (required(self.difficulty, "difficulty")?, required(self.seed, "seed")?);
                return generate(&puzzle, difficulty, seed, budget).map(|level| as_text(&level));
            }
            Action::Play => Work::Play { moves: moves()? },
            Action::Rate => Work::Rate,
            Action::Hint => Work::Hint { moves: moves()? },
            Action::Solve => Work::Explain { method: self.method },
        };
        // Here a puzzle that is too large is the fault of its text.
        work.on(&puzzle, budget).map_err(|refusal| match refusal.field.as_str() {
            "puzzle" => Refusal { field: "text".into(), ..refusal },
            _ => refusal,
        })
    }
}

fn as_text(puzzle: &AnyPuzzle) -> Reply {
    let states = puzzle.as_toggle().map(|toggle| {
        let states: Vec<Option<u8>> = toggle.states().collect();
        states.chunks(toggle.size().columns).map(<[_]>::to_vec).collect()
    });
    Reply::Text { text: puzzle.to_string(), states }
}

/// The difficulty is the presses of a toggle puzzle, and the side of a picture or a table.
fn generate(like: &AnyPuzzle, difficulty: u16, seed: u64, budget: &Budget) -> Result<AnyPuzzle, Refusal> {
    let side = usize::from(difficulty).min(MOST_SIDE);
    let recipe = Recipe::new(seed).with_size(Size::new(side, side));
    let (name, recipe) = match like {
        AnyPuzzle::Toggle(toggle) => {
            return match toggle
                .level_of(difficulty.into(), seed, budget)
                .map_err(Refusal::blaming("difficulty"))?
            {
                Level::Found(level) => Ok((*level).into()),
                missing => Err(Refusal::new("difficulty", missing.summary(difficulty.into()))),
            };
        }
        AnyPuzzle::Chips(_) => (Name::Chips, recipe),
        AnyPuzzle::Paint(_) => (Name::Paint, recipe.with_colors((1 + side / 2).clamp(2, 8))),
        _ => return Err(Refusal::new("name", "version 1 makes no levels of this puzzle")),
    };
    Flags::default().family(name)?.generate(&recipe).map_err(Refusal::blaming("difficulty"))
}
