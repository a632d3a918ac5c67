//! What can be asked. A request's JSON is an object with one field, such as `{"rate": {"puzzle": …}}`.

use std::collections::BTreeMap;
use std::time::Duration;

use rookwise::levels::Order;
use rookwise::spec::{AnyMove, AnyPuzzle, Family, Name};
use rookwise::toggle::{Observation, Pull, Setup};
use rookwise::{Cell, Method, Size};
use rookwise_vision::Hints;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::refusal::parsed;
use crate::{Refusal, Sizes};

/// The best known count is wanted after every edit, so it gets less time than a solve.
const RATING_TIME: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// The rules that have a name.
    Rules {},
    /// A puzzle from its text.
    Read {
        name: Name,
        text: String,
        #[serde(default)]
        flags: Flags,
    },
    /// The board in a picture whose pixels are in base64, or the cause of a doubt and the best guess.
    See { width: usize, height: usize, pixels: String, hints: Hints },
    /// The name under which a text reads best. The flags are for a board.
    Recognize { text: String, flags: Flags },
    /// The puzzle as it was understood.
    Describe { puzzle: Data },
    /// The position after some moves, as data.
    Position { puzzle: Data, moves: Moves },
    /// The position after some moves, as a picture.
    Play { puzzle: Data, moves: Moves },
    /// Some moves in words.
    Spell { puzzle: Data, moves: Moves },
    /// The fewest moves that a short search finds.
    Rate { puzzle: Data },
    /// The rules that fit some watched presses, and the press to watch next.
    Infer { puzzle: Data, observations: Vec<Watched> },
    /// The amounts that some watched pulls give the unknown buttons, and the pull to watch next.
    InferWiring { puzzle: Data, unknown: Vec<usize>, pulls: Vec<Pull> },
    /// What may have been entered wrongly in an impossible toggle puzzle. The unsure lights rank first.
    Diagnose { puzzle: Data, unsure: Vec<usize> },
    /// The next move after some, and with `draw` a picture of it.
    Hint {
        puzzle: Data,
        moves: Moves,
        #[serde(default)]
        draw: bool,
    },
    /// The lesson and the replay of a solution.
    Explain {
        puzzle: Data,
        #[serde(default)]
        method: Method,
    },
    /// The same as a page that stands alone.
    Replay { puzzle: Data, method: Method },
    /// The lesson as steps.
    Lesson {
        puzzle: Data,
        #[serde(default)]
        method: Method,
    },
    /// The pages of a worksheet and of its key, each as SVG.
    Worksheet { puzzles: Vec<Data>, method: Method },
    /// The JSON answer, and for a board its `presses`.
    Solve {
        puzzle: Data,
        #[serde(default)]
        method: Method,
        /// Whether the caller gave the time limit, which lets chips and paint use all of it.
        #[serde(default)]
        keeps_searching: bool,
        #[serde(default)]
        closest: bool,
    },
    /// The counts and the presses of the starts that come as bytes, each of this shape.
    SolveMany { puzzle: Data, shape: Vec<usize> },
    /// A row of amounts for each button.
    Matrix { puzzle: Data },
    /// The number of shortest solutions, or of all, and the first of them.
    Solutions { puzzle: Data, all: bool, limit: usize },
    /// The verdict on an answer.
    Check { puzzle: Data, answer: Written },
    /// An SVG storyboard of a solution, or of someone's answer.
    Draw {
        puzzle: Data,
        answer: Option<Written>,
        #[serde(default)]
        method: Method,
        #[serde(default)]
        explain: bool,
        frames: Option<u16>,
    },
    /// The facts about the wiring of a puzzle.
    Analyze { puzzle: Data, distances: bool },
    /// The same about a full board of a size.
    AnalyzeSize { name: Name, flags: Flags, size: (usize, usize), distances: bool },
    /// A new puzzle.
    Generate(Generation),
    /// A pack of new puzzles.
    Levels(Generation),
}

impl Request {
    pub fn from_json(json: &str) -> Result<Self, Refusal> {
        parsed(json)
    }

    /// How long the request may search when its front end allows `limit`, or `None` if it makes no search.
    pub fn search_time(&self, limit: Duration) -> Option<Duration> {
        match self {
            Self::Rules {}
            | Self::Read { .. }
            | Self::See { .. }
            | Self::Recognize { .. }
            | Self::Spell { .. }
            | Self::Describe { .. }
            | Self::Position { .. }
            | Self::Matrix { .. }
            | Self::Infer { .. }
            | Self::InferWiring { .. }
            | Self::Play { .. } => None,
            Self::Rate { .. } | Self::Diagnose { .. } => Some(limit.min(RATING_TIME)),
            _ => Some(limit),
        }
    }
}

/// A puzzle as data. It is built only when the request is answered, since that can take long.
#[derive(Deserialize)]
pub struct Data(Box<RawValue>);

impl Data {
    pub(crate) fn build(&self, sizes: Sizes) -> Result<AnyPuzzle, Refusal> {
        let puzzle = AnyPuzzle::read_json(self.0.get().as_bytes());
        sizes.admit(puzzle.map_err(|error| Refusal::of("puzzle", error.without_place()))?, "puzzle")
    }
}

/// A list of moves, as in a JSON answer.
#[derive(Deserialize)]
pub struct Moves(Box<RawValue>);

impl Moves {
    pub(crate) fn of(&self, puzzle: &AnyPuzzle) -> Result<Vec<AnyMove>, Refusal> {
        puzzle.read_moves(self.0.get()).map_err(Refusal::blaming("moves"))
    }
}

/// A press in the user's game. Its row and column count from 0.
#[derive(Deserialize)]
pub struct Watched {
    pressed: (usize, usize),
    turns: Vec<u8>,
}

impl From<Watched> for Observation {
    fn from(Watched { pressed: (row, column), turns }: Watched) -> Self {
        Self { pressed: Cell::new(row, column), turns }
    }
}

/// An answer: its text in a string, or a JSON answer.
#[derive(Deserialize)]
pub struct Written(Box<RawValue>);

impl Written {
    pub(crate) fn text(&self) -> String {
        serde_json::from_str(self.0.get()).unwrap_or_else(|_| self.0.get().into())
    }
}

/// The command's flags for a board, with text in place of files.
#[derive(Default, Deserialize)]
pub struct Flags(Option<Box<RawValue>>);

impl Flags {
    pub(crate) fn setup(&self) -> Result<Setup, Refusal> {
        let Some(json) = self.0.as_deref().map(RawValue::get) else { return Ok(Setup::default()) };
        Setup::from_json(json).map_err(|error| {
            let given: BTreeMap<String, IgnoredAny> = serde_json::from_str(json).unwrap_or_default();
            let is_unknown = |name: &&str| Setup::FIELDS.iter().all(|field| field.name() != *name);
            let unknown = given.keys().map(String::as_str).find(is_unknown);
            Refusal::of(error.field().map(|field| field.name()).or(unknown).unwrap_or("flags"), error)
        })
    }

    pub(crate) fn family(&self, name: Name) -> Result<Family, Refusal> {
        Family::new(name, &self.setup()?).map_err(Refusal::blaming("name"))
    }
}

/// New puzzles are `like` another one, or are those that `rookwise gen` makes of a `name`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Generation {
    pub(crate) like: Option<Data>,
    pub(crate) name: Option<Name>,
    pub(crate) flags: Flags,
    size: Option<(usize, usize)>,
    shape: Option<String>,
    chips: Option<usize>,
    colors: Option<usize>,
    moves: Option<Difficulty>,
    count: Option<usize>,
    unique: bool,
    seed: Seed,
}

impl Generation {
    pub(crate) fn order(&self) -> Order {
        let moves = self.moves.map(|moves| match moves {
            Difficulty::Exactly(moves) => moves..=moves,
            Difficulty::Between(least, most) => least..=most,
        });
        Order::new(self.seed.0)
            .with_size(self.size.map(|(rows, columns)| Size::new(rows, columns)))
            .with_shape(self.shape.as_deref())
            .with_chips(self.chips)
            .with_colors(self.colors)
            .with_moves(moves)
            .with_count(self.count)
            .with_unique(self.unique)
    }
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

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "moves are a whole number, or a list of the fewest and the most")]
enum Difficulty {
    Exactly(u64),
    Between(u64, u64),
}
