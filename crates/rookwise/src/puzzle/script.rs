//! Builds the steps of a lesson. It plays each move by the rules, so a picture cannot disagree with its text.

use super::{Drawing, Rules};
use crate::frame::{Frame, Mark, Panel};

/// How many moves of a plan get a step each.
const MOST_MOVES: usize = 24;

/// One frame of a lesson, and the moves that its text tells the reader to make.
pub struct Step<Move> {
    pub frame: Frame,
    pub moves: Vec<Move>,
}

pub struct Script<'a, P: Rules> {
    puzzle: &'a P,
    /// The reader's board.
    state: P::State,
    steps: Vec<Step<P::Move>>,
    /// How many more steps the current section may have.
    room: usize,
    /// The board at which the section ran out of room, and the moves since.
    skipped: Option<(P::State, Vec<P::Move>)>,
}

/// A position with some cells pointed out.
pub fn board<P: Drawing>(puzzle: &P, state: &P::State, title: &str, marked: &[usize]) -> Panel {
    let tile = |cell| puzzle.tile(state, cell).marked_if(marked.contains(&cell), Mark::Key);
    puzzle.window(marked, P::WINDOW).panel(title, tile)
}

impl<'a, P: Drawing> Script<'a, P> {
    pub(crate) fn new(puzzle: &'a P) -> Self {
        Self { puzzle, state: puzzle.start(), steps: Vec::new(), room: usize::MAX, skipped: None }
    }

    pub(crate) fn into_steps(self) -> Vec<Step<P::Move>> {
        self.steps
    }

    pub(crate) fn state(&self) -> &P::State {
        &self.state
    }

    /// The moves that the reader has been told to make.
    pub(crate) fn moves(&self) -> impl Iterator<Item = P::Move> {
        self.steps.iter().flat_map(|step| &step.moves).copied()
    }

    /// A step without a move.
    pub(crate) fn say(&mut self, text: impl Into<String>, panels: Vec<Panel>) {
        self.add(text.into(), Vec::new(), |_, _| panels);
    }

    /// A step without a move, which shows the reader's board.
    pub(crate) fn show(&mut self, text: impl Into<String>, marked: &[usize]) {
        self.add(text.into(), Vec::new(), |script, _| script.before_and_after(&script.state, &[], marked));
    }

    /// A step whose moves the reader makes. The `marked` cells are pointed out on the board before them.
    pub(crate) fn play(&mut self, text: impl Into<String>, moves: Vec<P::Move>, marked: &[usize]) {
        self.add(text.into(), moves, |script, moves| script.before_and_after(&script.state, moves, marked));
    }

    /// A step for each move, with a text that may depend on the board before the move.
    pub(crate) fn play_each(
        &mut self,
        moves: impl Iterator<Item = P::Move>,
        mut text: impl FnMut(&P::State, P::Move) -> String,
    ) {
        self.section(MOST_MOVES, "Make the remaining moves of the answer in the same way.", |script| {
            for step in moves {
                script.play(text(&script.state, step), vec![step], &[]);
            }
        });
    }

    /// Keeps the first `most` steps that `tell` adds. The others become one step with the text `rest`.
    pub(crate) fn section(&mut self, most: usize, rest: &str, tell: impl FnOnce(&mut Self)) {
        self.room = most;
        tell(self);
        self.room = usize::MAX;
        if let Some((before, moves)) = self.skipped.take() {
            let frame = Frame::new(rest, self.before_and_after(&before, &moves, &[]));
            self.steps.push(Step { frame, moves });
        }
    }

    fn add(&mut self, text: String, moves: Vec<P::Move>, draw: impl FnOnce(&Self, &[P::Move]) -> Vec<Panel>) {
        let after = self.after(&self.state, moves.iter().copied());
        if self.room > 0 {
            self.room -= 1;
            self.steps.push(Step { frame: Frame::new(text, draw(self, &moves)), moves });
        } else {
            self.skipped.get_or_insert_with(|| (self.state.clone(), Vec::new())).1.extend(moves);
        }
        self.state = after;
    }

    pub(crate) fn after(&self, before: &P::State, moves: impl IntoIterator<Item = P::Move>) -> P::State {
        let mut state = before.clone();
        for step in moves {
            self.puzzle.play(&mut state, step).expect("a lesson's moves are legal");
        }
        state
    }

    /// A board with some moves marked, the board that they make, and the asides. Without moves, the board is drawn once.
    pub(crate) fn before_and_after(
        &self,
        before: &P::State,
        moves: &[P::Move],
        marked: &[usize],
    ) -> Vec<Panel> {
        let puzzle = self.puzzle;
        let acted: Vec<usize> = moves.iter().flat_map(|&step| puzzle.acted_on(step)).collect();
        let receivers: Vec<usize> = moves.iter().filter_map(|&step| puzzle.receiver(step)).collect();
        let window = puzzle.window(&[marked, &acted].concat(), P::WINDOW);
        let mut panels = vec![window.panel(if moves.is_empty() { "Board" } else { "Before" }, |cell| {
            let tile = puzzle.tile(before, cell).marked_if(acted.contains(&cell), Mark::Acted);
            tile.marked_if(receivers.contains(&cell), Mark::Received)
                .marked_if(marked.contains(&cell), Mark::Key)
        })];
        if !moves.is_empty() {
            let after = self.after(before, moves.iter().copied());
            let mut panel = window.panel("After", |cell| puzzle.tile(&after, cell));
            panel.mark_changes_from(&panels[0]);
            panels.push(panel);
        }
        panels.extend(puzzle.asides(&window, if let [only] = moves { Some(*only) } else { None }));
        panels
    }
}
