//! The page's one interface: a request in, a reply out. It knows nothing of HTTP, so that a WebAssembly
//! build could serve it as it is. `docs/architecture.md` describes the JSON.

use rookwise::chips::Chips;
use rookwise::contest::{self, Recipe};
use rookwise::paint::Paint;
use rookwise::story::{Game, Story, Telling};
use rookwise::toggle::{Goal, Level, Rule, Setup, Stencil, Target, Toggle};
use rookwise::{Budget, Method, Puzzle, Size};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::puzzles::{AnyPuzzle, BoardFlags, MethodName, Name, with_puzzle};

/// No budget can stop elimination, so it is bounded by the size of the puzzle.
const MOST_LIGHTS: usize = 2_500;
const MOST_TWO_STATE_CELLS: usize = 40_000;
/// The longest side of a new picture or table.
const MOST_SIDE: usize = 100;
const MOST_FRAMES: usize = 300;

#[derive(Deserialize)]
pub struct Request {
    puzzle: Source,
    #[serde(flatten)]
    pub action: Action,
}

/// A puzzle's text, and the flags that `solve` would be given with it.
#[derive(Deserialize)]
struct Source {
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

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Action {
    Read,
    Play {
        moves: Vec<Value>,
    },
    Rate,
    Hint {
        moves: Vec<Value>,
    },
    Solve {
        #[serde(default)]
        method: MethodName,
    },
    Generate {
        difficulty: u16,
        seed: u64,
    },
}

/// What went wrong, and the field of the request that caused it.
#[derive(Serialize)]
pub struct Refusal {
    pub field: &'static str,
    pub message: String,
}

fn blaming<E: ToString>(field: &'static str) -> impl Fn(E) -> Refusal {
    move |error| Refusal { field, message: error.to_string() }
}

impl Action {
    pub fn searches(&self) -> bool {
        !matches!(self, Self::Read | Self::Play { .. })
    }
}

pub fn reply(request: &Request, budget: &Budget) -> Result<Value, Refusal> {
    match (request.puzzle.read()?, &request.action) {
        (AnyPuzzle::Toggle(puzzle), Action::Read) => Ok(cleaned(&puzzle)),
        (AnyPuzzle::Toggle(puzzle), &Action::Generate { difficulty, seed }) => {
            match puzzle.level_of(difficulty.into(), seed, budget).map_err(blaming("difficulty"))? {
                Level::Found(level) => Ok(cleaned(&level)),
                missing => Err(blaming("difficulty")(missing.summary(difficulty.into()))),
            }
        }
        (puzzle, &Action::Generate { difficulty, seed }) => {
            new_test(&puzzle, difficulty.into(), seed).map_err(blaming("difficulty"))
        }
        (puzzle, action) => with_puzzle!(puzzle, puzzle => act(&puzzle, action, budget)),
    }
}

impl Source {
    fn read(&self) -> Result<AnyPuzzle, Refusal> {
        let setup = self.name.is_board().then(|| self.setup()).transpose()?;
        let puzzle = self.name.read(self.text.as_bytes(), setup.as_ref()).map_err(blaming("text"))?;
        if let AnyPuzzle::Toggle(toggle) = &puzzle {
            let most = if setup.is_some_and(|setup| setup.modulus == 2) {
                MOST_TWO_STATE_CELLS
            } else {
                MOST_LIGHTS
            };
            if toggle.states().nth(most).is_some() || toggle.button_name(most).is_some() {
                return Err(blaming("text")(format!(
                    "the page takes {most} such lights or buttons at most; use `rookwise solve`"
                )));
            }
        }
        Ok(puzzle)
    }

    fn setup(&self) -> Result<Setup, Refusal> {
        let rule = match &self.stencil {
            Some(stencil) => {
                Some(Rule::Stencil(Stencil::read(stencil.as_bytes()).map_err(blaming("stencil"))?))
            }
            None => self.rule.as_deref().map(str::parse).transpose().map_err(blaming("rule"))?,
        };
        let Self { modulus, wrap, size_line, .. } = *self;
        let flags = BoardFlags {
            rule,
            modulus,
            wrap,
            size_line,
            goal: self.goal.clone(),
            symbols: self.symbols.clone(),
            ..BoardFlags::default()
        };
        let mut setup = flags.board_setup(self.name).map_err(blaming("rule"))?;
        if let Some(target) = &self.target {
            setup.goal = Goal::Target(Target::read(target.as_bytes(), &setup).map_err(blaming("target"))?);
        }
        Ok(setup)
    }
}

fn cleaned(puzzle: &Toggle) -> Value {
    let states: Vec<Option<u8>> = puzzle.states().collect();
    json!({"text": puzzle.to_string(), "states": states.chunks(puzzle.size().columns).collect::<Vec<_>>()})
}

/// A new picture or table, whose side is the difficulty.
fn new_test(like: &AnyPuzzle, side: usize, seed: u64) -> Result<Value, rookwise::Error> {
    let mut recipe = Recipe::default();
    (recipe.size, recipe.seed) = (Some(Size::new(side.min(MOST_SIDE), side.min(MOST_SIDE))), seed);
    let text = if let AnyPuzzle::Chips(_) = like {
        contest::generate::<Chips>(&recipe)?.to_string()
    } else {
        recipe.colors = Some((1 + side / 2).clamp(2, 8));
        contest::generate::<Paint>(&recipe)?.to_string()
    };
    Ok(json!({"text": text}))
}

fn act<P: Puzzle>(puzzle: &P, action: &Action, budget: &Budget) -> Result<Value, Refusal> {
    let game =
        |moves: &[Value]| Game::after(puzzle, &json!({"moves": moves}).to_string()).map_err(blaming("moves"));
    Ok(match action {
        Action::Read | Action::Generate { .. } => json!({"text": puzzle.to_string()}),
        Action::Play { moves } => {
            let game = game(moves)?;
            json!({"story": game.picture(), "count": game.count(), "solved": game.is_solved()})
        }
        Action::Rate => {
            let outcome = rookwise::solve(puzzle, Method::Best, budget).map_err(blaming("text"))?;
            let best =
                outcome.solution().map(|best| json!({"count": best.count(), "optimal": best.is_optimal()}));
            json!({"best": best})
        }
        Action::Hint { moves } => {
            let hint = game(moves)?.hint(budget).map_err(blaming("moves"))?.map(|hint| {
                let step = serde_json::from_str::<Value>(&hint.json).ok();
                json!({"move": step, "words": hint.words, "remaining": hint.remaining, "optimal": hint.is_optimal, "story": hint.picture})
            });
            json!({"hint": hint})
        }
        Action::Solve { method } => {
            let mut telling = Telling::default();
            (telling.method, telling.explain, telling.most_moves) = ((*method).into(), true, MOST_FRAMES);
            json!({"story": Story::of_solution(puzzle, &telling, budget).map_err(blaming("method"))?})
        }
    })
}
