//! Plays moves by the rules, and takes a picture after each.

use crate::frame::{Frame, Mark, Window};
use crate::grid::Size;
use crate::puzzle::Puzzle;

pub struct Replay<'a, P: Puzzle> {
    puzzle: &'a P,
    state: P::State,
    window: Size,
    frames: Vec<Frame>,
    /// How many more moves get a frame.
    room: usize,
    /// How many moves pass before the first one that gets a frame.
    unseen: usize,
    /// How many times `play` has succeeded.
    steps: usize,
    /// The moves made so far, and how many of them have been shown.
    made: u64,
    shown: u64,
    refused: Option<P::Move>,
}

impl<'a, P: Puzzle> Replay<'a, P> {
    pub fn new(puzzle: &'a P, most_moves: usize) -> Self {
        Self::through(P::WINDOW, puzzle, most_moves)
    }

    pub fn through(window: Size, puzzle: &'a P, most_moves: usize) -> Self {
        let mut replay = Self {
            puzzle,
            state: puzzle.start(),
            window,
            frames: Vec::new(),
            room: most_moves,
            unseen: 0,
            steps: 0,
            made: 0,
            shown: 0,
            refused: None,
        };
        replay.frames.push(replay.picture("Start", None));
        replay
    }

    pub fn has_skipped(&self) -> bool {
        self.shown < self.made
    }

    /// A new replay of the same moves, in which only the last of them get frames.
    pub fn again_for_last(self, most_moves: usize) -> Self {
        Self {
            unseen: self.steps.saturating_sub(most_moves),
            ..Self::through(self.window, self.puzzle, most_moves)
        }
    }

    pub fn play(&mut self, step: P::Move) -> Result<(), String> {
        let is_seen = self.room > 0 && self.steps >= self.unseen;
        if is_seen && self.has_skipped() {
            let caption = format!("After {}, not shown", P::MOVE.counted(self.made - self.shown));
            self.frames.push(self.marked(&caption, &self.puzzle.acted_on(step), Mark::None, None));
            self.shown = self.made;
        }
        let before = is_seen.then(|| {
            self.window(&self.puzzle.acted_on(step))
                .panel("Board", |cell| self.puzzle.tile(&self.state, cell))
        });
        self.puzzle.play(&mut self.state, step).inspect_err(|_| self.refused = Some(step))?;
        self.made += P::cost(step);
        self.steps += 1;
        if let Some(before) = before {
            let mut frame = self.picture(
                &format!("Move {}: {}", self.shown + 1, self.puzzle.describe_move(step)),
                Some(step),
            );
            frame.panels[0].mark_changes_from(&before);
            self.frames.push(frame);
            self.room -= 1;
            self.shown = self.made;
        }
        Ok(())
    }

    fn window(&self, focus: &[usize]) -> Window {
        self.puzzle.window(&focus[..focus.len().min(2)], self.window)
    }

    /// The board as it is, with the cells of `step` marked.
    pub fn picture(&self, caption: &str, step: Option<P::Move>) -> Frame {
        self.marked(
            caption,
            &step.map_or_else(Vec::new, |step| self.puzzle.acted_on(step)),
            Mark::Acted,
            step,
        )
    }

    fn marked(&self, caption: &str, cells: &[usize], mark: Mark, step: Option<P::Move>) -> Frame {
        let window = self.window(cells);
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        let receiver = step.and_then(|step| self.puzzle.receiver(step));
        let board = window.panel("Board", |cell| {
            let mark = if receiver == Some(cell) { Mark::Received } else { mark };
            self.puzzle.tile(&self.state, cell).marked_if(sorted.binary_search(&cell).is_ok(), mark)
        });
        Frame::new(caption, [vec![board], self.puzzle.asides(&window, step)].concat())
    }

    /// Ends with the board after the last move, and marks what is wrong on it.
    pub fn finish(self, ending: &str) -> Vec<Frame> {
        // A window lies around the first wrong cell, so later rows than it has cannot show.
        let most = P::WINDOW.rows.saturating_mul(self.puzzle.board().columns);
        let wrong: Vec<usize> = self.puzzle.wrong_cells(&self.state).take(most).collect();
        self.end(ending, &wrong)
    }

    /// Ends before a move that cannot be made or read.
    pub fn break_off(self, ending: &str) -> Vec<Frame> {
        let cells = self.refused.map_or_else(Vec::new, |step| self.puzzle.acted_on(step));
        self.end(ending, &cells)
    }

    fn end(mut self, ending: &str, wrong: &[usize]) -> Vec<Frame> {
        let caption = match self.made - self.shown {
            0 => ending.into(),
            skipped => format!("After {skipped} more {}, not shown. {ending}", P::MOVE.for_count(skipped)),
        };
        self.frames.push(self.marked(&caption, wrong, Mark::Wrong, None));
        self.frames
    }

    /// The frame of the last move that got one.
    pub fn last_frame(&self) -> Frame {
        self.frames[self.frames.len() - 1].clone()
    }

    /// Lets the next move get a frame.
    pub fn watch_next(&mut self) {
        self.room = 1;
        self.shown = self.made;
    }
}
