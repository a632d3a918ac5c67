//! What can be asked. A request's JSON is an object with one field, such as `{"rate": {"puzzle": …}}`.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use rookwise::levels::Pack;
use rookwise::spec::{AnyPuzzle, Name};
use rookwise::story::Telling;
use rookwise::{Budget, Method, Size};
use rookwise_vision::{Hints, Picture};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::order::Order;
use crate::refusal::parsed;
use crate::source::Flags;
use crate::work::{Work, solve};
use crate::{Census, Refusal, Reply};

/// The best known count is wanted after every edit, so it gets less time than a solve.
pub(crate) const RATING_TIME: Duration = Duration::from_secs(2);

/// A puzzle as data. It is built only when the request is answered, since that can take long.
#[derive(Deserialize)]
pub struct Data(Box<RawValue>);

/// An answer: its text in a string, or a JSON answer.
#[derive(Deserialize)]
pub struct Written(Box<RawValue>);

impl Written {
    fn text(&self) -> String {
        serde_json::from_str(self.0.get()).unwrap_or_else(|_| self.0.get().into())
    }
}

/// Moves are a list as in a JSON answer.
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
    /// The board in a picture, whose pixels are in base64.
    See { width: usize, height: usize, pixels: String, hints: Hints },
    /// The name under which a text reads best. The flags are for a board.
    Recognize { text: String, flags: Flags },
    /// The puzzle as it was understood.
    Describe { puzzle: Data },
    /// The position after some moves.
    Play { puzzle: Data, moves: Box<RawValue> },
    /// Some moves in words.
    Spell { puzzle: Data, moves: Box<RawValue> },
    /// The fewest moves that a short search finds.
    Rate { puzzle: Data },
    /// The next move after some.
    Hint { puzzle: Data, moves: Box<RawValue> },
    /// The lesson and the replay of a solution.
    Explain {
        puzzle: Data,
        #[serde(default)]
        method: Method,
    },
    /// The JSON answer, and for a board its `presses`.
    Solve {
        puzzle: Data,
        #[serde(default)]
        method: Method,
        /// Whether the caller gave the time limit, which lets chips and paint use all of it.
        #[serde(default)]
        searches_on: bool,
    },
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
    Generate(Order),
    /// A pack of new puzzles.
    Levels(Order),
}

/// Which puzzles a door takes.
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

impl Data {
    pub(crate) fn build(&self, sizes: Sizes) -> Result<AnyPuzzle, Refusal> {
        sizes.admit(AnyPuzzle::read_json(self.0.get().as_bytes()).map_err(Refusal::of_data)?, "puzzle")
    }
}

impl Request {
    pub fn from_json(json: &str) -> Result<Self, Refusal> {
        parsed(json)
    }

    /// How long it may search when a door allows `limit`, or `None` if it makes no search.
    pub fn search_time(&self, limit: Duration) -> Option<Duration> {
        match self {
            Self::Rules {}
            | Self::Read { .. }
            | Self::See { .. }
            | Self::Recognize { .. }
            | Self::Spell { .. }
            | Self::Describe { .. }
            | Self::Play { .. } => None,
            Self::Rate { .. } => Some(limit.min(RATING_TIME)),
            _ => Some(limit),
        }
    }

    pub fn reply(self, budget: &Budget, sizes: Sizes) -> Result<Reply, Refusal> {
        let work = |work: Work<'_>, puzzle: &Data| work.on(&puzzle.build(sizes)?, budget);
        match self {
            Self::Rules {} => Ok(Reply::rules()),
            Self::Read { name, text, flags } => {
                let (puzzle, doubt) = flags.read(name, &text)?;
                Ok(Reply::doubted(sizes.admit(puzzle, "text")?, doubt))
            }
            Self::See { width, height, pixels, hints } => {
                let pixels = BASE64_STANDARD.decode(pixels).map_err(|error| Refusal::new("pixels", error))?;
                match Picture::new(width, height, &pixels)
                    .and_then(|picture| rookwise_vision::read(&picture, &hints))
                {
                    Err(rookwise_vision::Error::NoBoard) => Ok(Reply::Sighting { sighting: None }),
                    Err(error) => Err(Refusal::new("hints", error)),
                    Ok(sighting) => Ok(Reply::Sighting { sighting: Some(sighting) }),
                }
            }
            Self::Recognize { text, flags } => flags.recognize(&text).map(|name| Reply::Recognized { name }),
            Self::Spell { puzzle, moves } => work(Work::Spell { moves: &moves }, &puzzle),
            Self::Describe { puzzle } => puzzle.build(sizes).map(Reply::puzzle),
            Self::Play { puzzle, moves } => work(Work::Play { moves: &moves }, &puzzle),
            Self::Rate { puzzle } => work(Work::Rate, &puzzle),
            Self::Hint { puzzle, moves } => work(Work::Hint { moves: &moves }, &puzzle),
            Self::Explain { puzzle, method } => work(Work::Explain { method }, &puzzle),
            Self::Solve { puzzle, method, searches_on } => match puzzle.build(sizes)? {
                AnyPuzzle::Toggle(board) => solve(&board, method, budget, |solution| solution.grid(&board)),
                other if searches_on => Work::Solve { method }.on(&other, &budget.clone().searching_on()),
                other => Work::Solve { method }.on(&other, budget),
            },
            Self::Check { puzzle, answer } => work(Work::Check { answer: &answer.text() }, &puzzle),
            Self::Draw { puzzle, answer, method, explain, frames } => {
                let telling = Telling::default().with_method(method).with_explanation(explain);
                let most_moves = frames.map_or(telling.most_moves, usize::from);
                let telling = telling.with_most_moves(most_moves);
                work(Work::Draw { answer: answer.map(|answer| answer.text()), telling }, &puzzle)
            }
            Self::Analyze { puzzle, distances } => {
                let census = Census::of(&puzzle.build(sizes)?, distances.then_some(budget));
                census.map(Reply::Census).map_err(Refusal::blaming("puzzle"))
            }
            Self::AnalyzeSize { name, flags, size: (rows, columns), distances } => {
                let size = Size::new(rows, columns);
                sizes.admit_new(Some(size))?;
                let census = Census::of_size(&flags.family(name)?, size, distances.then_some(budget));
                census.map(Reply::Census).map_err(Refusal::blaming("size"))
            }
            Self::Generate(order) => order.one(budget, sizes).map(Reply::puzzle),
            Self::Levels(order) => {
                let Pack { levels, shortfall, .. } = order.pack(budget, sizes)?;
                let levels =
                    levels.into_iter().map(|(puzzle, moves)| (Reply::puzzle(puzzle), moves)).collect();
                Ok(Reply::Levels { levels, shortfall })
            }
        }
    }
}
