//! Pictures of the tables, and of why a plan is as long as it is.

use super::rules::{Plan, Queues};
use super::solve::classic;
use super::solve::ledger::{GIVER, Ledger, TAKER};
use super::table::{Table, spelled};
use super::{Chips, Counts, Transfer};
use crate::frame::{Frame, Mark, Panel, Role, Tile, Tone, Window};
use crate::grid::Size;
use crate::puzzle::{Drawing, Rules, Solution};

/// A long cell shows its two ends, since those are what moves touch.
fn shortened(digits: &[u8]) -> String {
    const END: usize = 4;
    if digits.len() <= 2 * END + 2 {
        return spelled(digits.iter().copied());
    }
    format!(
        "{}…{}",
        spelled(digits[..END].iter().copied()),
        spelled(digits[digits.len() - END..].iter().copied())
    )
}

fn tile(digits: &[u8]) -> Tile {
    if digits.is_empty() { Tile::new("-", Tone::Off) } else { Tile::new(shortened(digits), Tone::Plain) }
}

impl Chips {
    fn corner(&self) -> Window {
        Window::new(self.size, Self::WINDOW, [])
    }

    fn staying_frame(&self, solution: &Solution<Self>) -> Frame {
        let ledger = Ledger::new(self);
        let panels =
            [(GIVER, "Start: stays|leaves"), (TAKER, "Target: arrives|stays")].map(|(side, title)| {
                self.corner().panel(title, |cell| {
                    let (stays, moves) = (shortened(ledger.settled(cell)), shortened(ledger.due(side, cell)));
                    let text =
                        if side == GIVER { format!("{stays}|{moves}") } else { format!("{moves}|{stays}") };
                    Tile::new(text, Tone::Plain).marked_if(!stays.is_empty(), Mark::Key)
                })
            });
        let (moving, bound) = (ledger.remaining as u64, solution.lower_bound());
        let detours = if bound > moving {
            format!(
                " Not all can go straight to a cell that wants them, so at least {bound} moves are needed."
            )
        } else {
            String::new()
        };
        let caption = format!(
            "Chips leave at the back and arrive at the front, so a cell can keep only a start that is also the end of its \
             target. Of {} chips, {} can stay, in the marked cells. Each of the other {moving} must move.{detours}",
            self.start.chips(),
            self.start.chips() - ledger.remaining
        );
        Frame::new(caption, panels.into())
    }

    fn canonical_frame(&self) -> Frame {
        let (hops, middle) = classic::plan(self);
        let count = hops.len();
        let mut queues = self.start();
        Self::moves(&Plan { size: self.size, hops })
            .take(middle)
            .for_each(|step| self.play(&mut queues, step).expect("the classic plan is legal"));
        let is_store = |cell: usize| cell == 0 || cell == self.size.columns;
        let canonical = self
            .corner()
            .panel("Canonical state", |cell| self.tile(&queues, cell).marked_if(is_store(cell), Mark::Key));
        let caption = format!(
            "Any table can be sorted into one canonical state, with all ones in (1, 1) and all zeros in (2, 1), at two moves \
             a chip. The start gets there in {middle} moves. The target gets there in {} backward moves, which are played in \
             reverse as the second half.",
            count - middle
        );
        Frame::new(
            caption,
            vec![self.table_panel("Start", &self.start), canonical, self.table_panel("Target", &self.target)],
        )
    }

    fn table_panel(&self, title: &str, table: &Table) -> Panel {
        self.corner().panel(title, |cell| tile(table.cell(cell)))
    }
}

impl Drawing for Chips {
    const WINDOW: Size = Size::new(12, 8);

    fn board(&self) -> Size {
        self.size
    }

    fn tile(&self, queues: &Queues, cell: usize) -> Tile {
        tile(&self.contents(queues, cell))
    }

    fn acted_on(&self, step: Transfer) -> Vec<usize> {
        vec![self.size.index(step.from), self.size.index(step.to)]
    }

    fn asides(&self, window: &Window, _: Option<Transfer>) -> Vec<Panel> {
        vec![window.panel("Target", |cell| tile(self.target.cell(cell))).in_role(Role::Target).into_aside()]
    }

    fn draw_proof(&self, counts: &Counts) -> Vec<Panel> {
        let title = |name: &str, side: usize| {
            format!("{name}: 0 × {}, 1 × {}", counts.zeros[side], counts.ones[side])
        };
        vec![
            self.table_panel(&title("Start", 0), &self.start),
            self.table_panel(&title("Target", 1), &self.target),
        ]
    }

    fn lesson(&self, solution: &Solution<Self>, is_classic: bool) -> Vec<Frame> {
        [self.staying_frame(solution)].into_iter().chain(is_classic.then(|| self.canonical_frame())).collect()
    }
}
