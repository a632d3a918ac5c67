//! Explains why any table can be sorted, and why a plan is as long as it is.

use super::draw::{shortened, tile};
use super::rules::Plan;
use super::solve::classic;
use super::solve::ledger::{GIVER, Ledger, TAKER};
use super::{Chips, Hop};
use crate::frame::{Frame, Mark, Shape, Tile, Tone};
use crate::puzzle::{Drawing, Rules, Solution};

impl Chips {
    pub(super) fn teach(&self, solution: &Solution<Self>, is_classic: bool) -> Vec<Frame> {
        let (hops, middle) = classic::plan(self);
        let mut frames = self.journey_frames(&hops[..middle]);
        frames.push(self.canonical_frame(hops, middle));
        frames.extend((!is_classic).then(|| self.staying_frame(solution)));
        frames
    }

    /// Follows the first chip that has to turn a corner on the way to its pile.
    fn journey_frames(&self, hops: &[Hop]) -> Vec<Frame> {
        let width = self.size.columns as u32;
        let turns_corner = |&[giver, taker]: &Hop| taker % width > 0 && giver % width == taker % width;
        let Some(first) = hops.iter().position(turns_corner) else { return Vec::new() };
        // A cell is a queue, so the chip leaves it after the cell's own chips and the earlier arrivals.
        let stop = hops[first][1];
        let ahead =
            self.start.cell(stop as usize).len() + hops[..first].iter().filter(|hop| hop[1] == stop).count();
        let Some(second) = (0..hops.len()).filter(|&place| hops[place][0] == stop).nth(ahead) else {
            return Vec::new();
        };
        let (digit, row) = if stop < width { (1, 1) } else { (0, 2) };
        let [from, corner, pile] =
            [hops[first][0], stop, hops[second][1]].map(|cell| self.size.cell(cell as usize));
        let captions = [
            format!(
                "Any chip can reach a pile in two moves: the ones go to (1, 1), and the zeros to (2, 1). Here it is the turn of the {digit} at \
                 the back of {from}. Its first move runs along its column, to the front of {corner} in row {row}."
            ),
            format!(
                "It waits there until the chips ahead of it have left. Row {row} then holds nothing but the digit {digit}, \
                 so its second move runs along that row, to {pile}."
            ),
        ];
        let frame = |(made, caption): (usize, String)| {
            let mut queues = self.start();
            for step in Self::moves(&Plan { size: self.size, hops: hops[..made].to_vec() }) {
                self.play(&mut queues, step).expect("the classic plan is legal");
            }
            let [giver, taker] = hops[made].map(|cell| cell as usize);
            let board = self.window(&[giver, taker], Self::WINDOW).panel("Board", |cell| {
                tile(&self.contents(&queues, cell))
                    .marked_if(cell == giver, Mark::Acted)
                    .marked_if(cell == taker, Mark::Received)
            });
            Frame::new(caption, vec![board])
        };
        [first, second].into_iter().zip(captions).map(frame).collect()
    }

    fn staying_frame(&self, solution: &Solution<Self>) -> Frame {
        let ledger = Ledger::new(self);
        let panels =
            [(GIVER, "Start: stays|leaves"), (TAKER, "Target: arrives|stays")].map(|(side, title)| {
                self.corner().in_shape(Shape::Squares).panel(title, |cell| {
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
            "A short plan skips the piles. Chips leave at the back and arrive at the front, so a cell can keep only a start that is also the end of its \
             target. Of {} chips, {} can stay, in the marked cells. Each of the other {moving} must move.{detours}",
            self.start.chips(),
            self.start.chips() - ledger.remaining
        );
        Frame::new(caption, panels.into())
    }

    fn canonical_frame(&self, hops: Vec<Hop>, middle: usize) -> Frame {
        let count = hops.len();
        let mut queues = self.start();
        Self::moves(&Plan { size: self.size, hops })
            .take(middle)
            .for_each(|step| self.play(&mut queues, step).expect("the classic plan is legal"));
        let is_store = |cell: usize| cell == 0 || cell == self.size.columns;
        let canonical = self
            .corner()
            .panel("Piles", |cell| self.tile(&queues, cell).marked_if(is_store(cell), Mark::Key));
        let caption = format!(
            "So the start sorts into these two piles, in {middle} moves. Played backwards, the target sorts into the same \
             piles in {} moves. One after the other, the two halves solve any table that has the right chips.",
            count - middle
        );
        Frame::new(caption, vec![canonical])
    }
}
