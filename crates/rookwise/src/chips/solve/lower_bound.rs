//! A lower bound on the moves.

use super::ledger::{GIVER, Ledger, TAKER};
use crate::chips::table::ones;

/// Every chip that cannot stay moves at least once, and at least twice unless another cell in its row or column
/// needs its digit. Moving chips that could have stayed does not help: they only form longer chains between the
/// same givers and takers.
///
/// Takes O(cells + chips) time.
pub fn lower_bound(ledger: &Ledger<'_>) -> u64 {
    let size = ledger.size;
    let due = |side: usize, cell: usize| {
        let digits = ledger.due(side, cell);
        let ones = ones(digits);
        [digits.len() - ones, ones]
    };
    let mut in_line = [GIVER, TAKER].map(|_| vec![[0; 2]; size.lines()]);
    for cell in (0..size.cells()).filter(|&cell| ledger.traffic(cell) > 0) {
        for side in [GIVER, TAKER] {
            let own = due(side, cell);
            for line in size.lines_through(cell) {
                in_line[side][line] = [0, 1].map(|digit| in_line[side][line][digit] + own[digit]);
            }
        }
    }

    // Three upper bounds on the number of direct deliveries: what the givers can send, what the takers can receive,
    // and what the lines can carry.
    let mut by_cell = [[0; 2]; 2];
    for cell in (0..size.cells()).filter(|&cell| ledger.traffic(cell) > 0) {
        let (own, [row, column]) = ([due(GIVER, cell), due(TAKER, cell)], size.lines_through(cell));
        for (side, other) in [(GIVER, TAKER), (TAKER, GIVER)] {
            for digit in 0..2 {
                let partners =
                    in_line[other][row][digit] + in_line[other][column][digit] - 2 * own[other][digit];
                by_cell[side][digit] += own[side][digit].min(partners);
            }
        }
    }
    let direct = (0..2).map(|digit| {
        let by_line =
            in_line[GIVER].iter().zip(&in_line[TAKER]).map(|(given, taken)| given[digit].min(taken[digit]));
        by_line.sum::<usize>().min(by_cell[GIVER][digit]).min(by_cell[TAKER][digit])
    });
    (2 * ledger.remaining - direct.sum::<usize>()) as u64
}
