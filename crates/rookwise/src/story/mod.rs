//! Replays, proofs and lessons as frames, worksheets, and games played by hand.
//!
//! ```
//! use rookwise::{Budget, paint::Paint, spec::AnyPuzzle, story::Telling};
//!
//! let picture = AnyPuzzle::from("AB\nAB".parse::<Paint>()?);
//! let story = picture.draw(None, &Telling::default(), &Budget::default())?;
//! let mut text = Vec::new();
//! story.write_text(&mut text, false)?;
//! assert!(String::from_utf8_lossy(&text).contains("2 strokes, the fewest possible"));
//! # Ok::<(), rookwise::Error>(())
//! ```

mod game;
mod render;
mod replay;
mod steps;
mod worksheet;

use std::io::{self, Read, Write};

use serde::Serialize;

pub use self::game::{Game, Hint};
pub(crate) use self::render::panel::escaped;
use self::replay::Replay;
pub use self::steps::{Lesson, LessonStep};
pub use self::worksheet::Worksheet;
pub(crate) use self::worksheet::{KeyEntry, Task};
use crate::answer::read::{self, Accept, Claim};
use crate::budget::Budget;
use crate::check::{self, Verdict};
use crate::error::Error;
use crate::frame::{Frame, PALETTE};
use crate::lesson::{self, Steps};
use crate::puzzle::{Outcome, Puzzle, Step};
use crate::solve::{Method, solve};
use crate::words::capitalized;

/// What a story tells.
#[derive(Clone, Debug)]
#[must_use]
pub struct Telling {
    method: Method,
    explain: bool,
    most_moves: usize,
}

impl Default for Telling {
    fn default() -> Self {
        Self { method: Method::Best, explain: false, most_moves: 40 }
    }
}

impl Telling {
    /// Sets how the puzzle is solved.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets whether the story first teaches the method on this puzzle.
    pub fn with_explanation(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Sets how many moves get a frame, 40 by default. The rest are summed up in one frame.
    pub fn with_most_moves(self, most_moves: impl Into<Option<usize>>) -> Self {
        Self { most_moves: most_moves.into().unwrap_or(self.most_moves), ..self }
    }
}

/// Captioned pictures of a puzzle. A large board is shown through a window, so a story stays small.
///
/// Its serialized form feeds Rookwise's own player, and may change with it.
#[derive(Clone, Debug, Serialize)]
pub struct Story {
    /// The puzzle's name and goal, for a player.
    title: String,
    /// How the puzzle was read.
    description: String,
    /// How it ends, in a sentence.
    summary: String,
    palette: &'static [&'static str],
    /// How many of the first frames explain the method.
    lesson: usize,
    frames: Vec<Frame>,
    #[serde(skip)]
    ends_well: bool,
    #[serde(skip)]
    is_unknown: bool,
}

impl Story {
    fn new<P: Puzzle>(puzzle: &P, lesson: Vec<Frame>, frames: Vec<Frame>, ends_well: bool) -> Self {
        Self {
            title: puzzle.title(),
            description: puzzle.describe(),
            summary: frames.last().map_or_else(String::new, |frame| frame.caption.clone()),
            palette: &PALETTE,
            lesson: lesson.len(),
            frames: [lesson, frames].concat(),
            ends_well,
            is_unknown: false,
        }
    }

    /// Solves a puzzle, and tells of its plan move by move or of its proof.
    pub(crate) fn of_solution<P: Puzzle>(
        puzzle: &P,
        telling: &Telling,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (outcome, steps) = match telling.explain {
            true => lesson::solve_and_teach(puzzle, telling.method, budget)?,
            false => (solve(puzzle, telling.method, budget)?, Vec::new()),
        };
        Ok(Self::after_lesson(puzzle, steps, &outcome, telling))
    }

    /// Tells of an outcome that is known already, with a lesson that leads to it.
    pub(crate) fn of_outcome<P: Puzzle>(
        puzzle: &P,
        outcome: &Outcome<P>,
        teach: impl FnOnce() -> Steps<P>,
        telling: &Telling,
    ) -> Self {
        Self::after_lesson(puzzle, if telling.explain { teach() } else { Vec::new() }, outcome, telling)
    }

    /// Adds some last frames to a story that explains.
    pub(crate) fn concluded(mut self, telling: &Telling, frames: impl FnOnce() -> Vec<Frame>) -> Self {
        self.frames.extend(telling.explain.then(frames).into_iter().flatten());
        self
    }

    fn after_lesson<P: Puzzle>(puzzle: &P, steps: Steps<P>, outcome: &Outcome<P>, telling: &Telling) -> Self {
        // A lesson that has shown the plan one move at a time needs no replay.
        let taught = steps.iter().flat_map(|step| &step.moves).copied();
        let is_replayed = !steps.is_empty()
            && steps.iter().all(|step| step.moves.len() <= 1)
            && outcome.solution().is_some_and(|solution| solution.moves().eq(taught));
        let lesson = frames_of(steps);
        let mut replay = Replay::new(puzzle, telling.most_moves);
        match outcome {
            Outcome::Solved(solution) => {
                solution.moves().try_for_each(|step| replay.play(step)).expect("a solver's moves are legal");
                let summary = format!("Solved in {}", solution.summary());
                let mut frames =
                    if is_replayed { vec![replay.picture(&summary, None)] } else { replay.finish(&summary) };
                if !lesson.is_empty() && !is_replayed {
                    frames[0].caption = "Back to the start, for the answer move by move".into();
                }
                Self { summary, ..Self::new(puzzle, lesson, frames, true) }
            }
            Outcome::Impossible(proof) => Self::new(puzzle, lesson, vec![proof_frame(puzzle, proof)], false),
            Outcome::Unknown { .. } => {
                let frame = replay.picture(&capitalized(&outcome.summary(puzzle)), None);
                Self { is_unknown: true, ..Self::new(puzzle, lesson, vec![frame], false) }
            }
        }
    }

    /// Replays legal moves that were judged elsewhere.
    pub(crate) fn of_rejected_moves<P: Puzzle>(
        puzzle: &P,
        moves: &[P::Move],
        cause: &str,
        telling: &Telling,
    ) -> Self {
        let (mut replay, ending) = (Replay::new(puzzle, telling.most_moves), format!("Rejected: {cause}"));
        moves.iter().try_for_each(|&step| replay.play(step)).expect("the moves are legal");
        let frames = if moves.is_empty() { replay.break_off(&ending) } else { replay.finish(&ending) };
        Self { summary: ending, ..Self::new(puzzle, Vec::new(), frames, false) }
    }

    /// The stories of two puzzles of one kind, as one.
    pub(crate) fn followed_by(mut self, next: Self) -> Self {
        self.frames.extend(next.frames);
        Self { summary: next.summary, ends_well: self.ends_well && next.ends_well, ..self }
    }

    /// Replays someone's answer, as text or JSON. It stops at a move that goes wrong, or marks the cells
    /// that end wrong.
    pub(crate) fn of_answer<P: Puzzle>(
        puzzle: &P,
        answer: impl Read,
        telling: &Telling,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut replay = Replay::new(puzzle, telling.most_moves);
        let (claim, report) = match read::load(puzzle, answer, Accept::TextOrJson)? {
            // A plan that is too long is replayed all the same, since its moves show where they are wasted.
            Ok(answer) => {
                let read = |replay: &mut Replay<'_, P>| {
                    read::read(puzzle, &answer, Accept::TextOrJson, None, |step| replay.play(step)).ok()
                };
                let claim = read(&mut replay);
                if claim.is_none() && replay.has_skipped() {
                    replay = replay.again_for_last(telling.most_moves);
                    read(&mut replay);
                }
                (claim, check::judge(puzzle, &answer, Accept::TextOrJson, budget)?)
            }
            Err(fault) => (None, fault.into()),
        };
        let is_accepted = report.verdict == Verdict::Accepted;
        let ending = format!("{}: {}", if is_accepted { "Accepted" } else { "Rejected" }, report.message);
        let frames = match claim {
            Some(Claim::Plan { .. }) => replay.finish(&ending),
            Some(Claim::Impossible(Some(proof))) if is_accepted => vec![proof_frame(puzzle, &proof)],
            Some(Claim::Impossible(None)) if is_accepted => {
                return Self::of_solution(puzzle, telling, budget).map(Story::ending_well);
            }
            Some(Claim::Impossible(_)) | None => replay.break_off(&ending),
        };
        let lesson = if telling.explain {
            frames_of(lesson::solve_and_teach(puzzle, telling.method, budget)?.1)
        } else {
            Vec::new()
        };
        Ok(Self { summary: ending, ..Self::new(puzzle, lesson, frames, is_accepted) })
    }

    pub(crate) fn ending_well(self) -> Self {
        Self { ends_well: true, ..self }
    }

    /// Whether the puzzle was solved, or the answer accepted.
    pub fn ends_well(&self) -> bool {
        self.ends_well
    }

    /// Whether the search ended with neither a plan nor a proof.
    pub fn is_unknown(&self) -> bool {
        self.is_unknown
    }

    /// Writes the frames for a terminal.
    ///
    /// # Errors
    ///
    /// Any error of writing to `output`.
    pub fn write_text(&self, mut output: impl Write, in_color: bool) -> io::Result<()> {
        render::text::write(&self.title, &render::with_short_queues(&self.frames), in_color, &mut output)
    }

    /// Writes the frames as one SVG storyboard. It is at most `width` pixels wide, 1116 by default, unless a board
    /// needs more.
    ///
    /// # Errors
    ///
    /// Any error of writing to `output`.
    pub fn write_svg(&self, mut output: impl Write, width: Option<u16>) -> io::Result<()> {
        render::svg::write(
            &self.title,
            &render::with_short_queues(&self.frames),
            width.map_or(render::svg::WIDTH, usize::from),
            &mut output,
        )
    }
}

fn frames_of<Move>(steps: Vec<Step<Move>>) -> Vec<Frame> {
    steps.into_iter().map(|step| step.frame).collect()
}

fn proof_frame<P: Puzzle>(puzzle: &P, proof: &P::Proof) -> Frame {
    Frame::new(
        capitalized(&format!("impossible: {}", puzzle.describe_proof(proof))),
        puzzle.draw_proof(proof),
    )
}
