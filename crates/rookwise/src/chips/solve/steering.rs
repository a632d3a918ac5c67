//! Direct deliveries for deep cells, where the order decides whether they get stuck.
//!
//! Two things stop them. Cells that are worked down unevenly leave a few deep ones with no partners. And the
//! share of ones among the offers drifts away from their share among the wants, until none match. So the
//! deepest cells go first, and so do those whose coming digits push against the drift.

use super::ledger::{GIVER, Ledger, TAKER};
use crate::chips::table::ones;
use crate::chips::{Hop, hop};
use crate::random::Random;

/// The most cells of a line that compete for one delivery.
const RIVALS: usize = 24;
/// A cell's coming digits are counted over these distances, so that the nearest count three times.
const HORIZONS: [usize; 3] = [8, 32, 128];
/// How many chips of depth a unit of lean is worth when the drift is at its worst. Anything from 20 to 100
/// does about as well on random tables.
const STEERING: f32 = 40.0;
/// After this many lines in a row without a delivery, the rest is left to the other planners.
const MOST_MISSES: usize = 1000;

/// A cell as a giver or as a taker.
#[derive(Clone, Copy, Default)]
struct Head {
    depth: f32,
    /// How much its coming digits would add to the drift.
    lean: f32,
    /// Its next digit, or 2 if it has none.
    digit: u8,
}

impl Head {
    fn new(ledger: &Ledger<'_>, side: usize, cell: usize) -> Self {
        let Some((&digit, rest)) = ledger.due(side, cell).split_last() else {
            return Self { digit: 2, ..Self::default() };
        };
        let windows = HORIZONS.map(|length| &rest[rest.len().saturating_sub(length)..]);
        let lean: f32 = windows.iter().map(|coming| (2 * ones(coming)) as f32 - coming.len() as f32).sum();
        Self { depth: rest.len() as f32 + 1.0, lean: if side == GIVER { lean } else { -lean }, digit }
    }

    /// What it adds to the drift now.
    fn drift(self, side: usize) -> f32 {
        [[-1.0, 1.0, 0.0], [1.0, -1.0, 0.0]][side][usize::from(self.digit)]
    }
}

pub fn deliver(ledger: &mut Ledger<'_>) -> Vec<Hop> {
    let (size, mut random) = (ledger.size, Random::new(0));
    let mut heads: Vec<[Head; 2]> =
        (0..size.cells()).map(|cell| [GIVER, TAKER].map(|side| Head::new(ledger, side, cell))).collect();
    let mut drift: f32 =
        heads.iter().map(|heads| heads[GIVER].drift(GIVER) + heads[TAKER].drift(TAKER)).sum();
    let mut hops = Vec::with_capacity(ledger.remaining);
    let mut misses = 0;
    while misses < MOST_MISSES && ledger.remaining > 0 {
        let pressure = STEERING * drift / (2 * size.cells()) as f32;
        let urgency = |head: Head| head.depth - pressure * head.lean;
        let first = random.below(size.cells());
        let line = size.line(random.pick(&size.lines_through(first)));
        let length = size.length(line);
        let start = random.below(length);

        // For each side and digit, the most urgent cell.
        let mut best = [[(f32::MIN, usize::MAX); 3]; 2];
        for cell in (start..length).chain(0..start).take(RIVALS).map(|place| size.on(line, place)) {
            let [giver, taker] = heads[cell];
            // A cell cannot serve itself, so one that could enters on its more urgent side only.
            let lesser = if urgency(giver) < urgency(taker) { GIVER } else { TAKER };
            for side in
                [GIVER, TAKER].into_iter().filter(|&side| giver.digit != taker.digit || side != lesser)
            {
                let (head, slot) = (heads[cell][side], &mut best[side]);
                if urgency(head) > slot[usize::from(head.digit)].0 {
                    slot[usize::from(head.digit)] = (urgency(head), cell);
                }
            }
        }
        let pair = |digit: usize| {
            (best[GIVER][digit].0 + best[TAKER][digit].0, [best[GIVER][digit].1, best[TAKER][digit].1])
        };
        let (total, cells) = if pair(0).0 > pair(1).0 { pair(0) } else { pair(1) };
        // A line that is ahead of the others waits for them, though less and less patiently.
        let usual = 2.0 * ledger.remaining as f32 / size.cells() as f32;
        if cells.contains(&usize::MAX) || total < usual - (misses * misses) as f32 / 4.0 {
            misses += 1;
            continue;
        }
        misses = 0;
        hops.push(hop(cells[GIVER], cells[TAKER]));
        ledger.advance(cells);
        for side in [GIVER, TAKER] {
            let before =
                std::mem::replace(&mut heads[cells[side]][side], Head::new(ledger, side, cells[side]));
            drift += heads[cells[side]][side].drift(side) - before.drift(side);
        }
    }
    hops
}
