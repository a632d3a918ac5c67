//! What a move does, and what the counts prove.

use super::table::{Table, spelled};
use super::{Chips, Counts, Hop, Transfer, hop};
use crate::grid::Size;
use crate::limits;
use crate::puzzle::Rules;
use crate::words::{Noun, quoted};

const NONE: u32 = u32::MAX;

/// The table while chips move. Each cell is a list that is linked from its back to its front.
#[derive(Clone)]
pub struct Queues {
    /// For each chip of the start, the chip in front of it.
    ahead: Vec<u32>,
    /// The front chip and the back chip of each cell. An empty cell has no back.
    ends: Vec<[u32; 2]>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) size: Size,
    pub(super) hops: Vec<Hop>,
}

impl Plan {
    fn new(size: Size, moves: &[Transfer]) -> Self {
        Self {
            size,
            hops: moves.iter().map(|step| hop(size.index(step.from), size.index(step.to))).collect(),
        }
    }
}

impl Chips {
    /// A cell's digits in the order in which they would leave.
    fn leaving<'a>(&'a self, queues: &'a Queues, cell: usize) -> impl Iterator<Item = u8> + 'a {
        let linked = |chip: u32| (chip != NONE).then_some(chip as usize);
        std::iter::successors(linked(queues.ends[cell][1]), move |&chip| linked(queues.ahead[chip]))
            .map(|chip| self.start.digits[chip])
    }

    /// A cell's digits, front first.
    pub(super) fn contents(&self, queues: &Queues, cell: usize) -> Vec<u8> {
        let mut digits: Vec<u8> = self.leaving(queues, cell).collect();
        digits.reverse();
        digits
    }

    /// The puzzle that is left in the middle of a game. Its cells may be empty.
    pub(super) fn resumed(&self, queues: &Queues) -> Self {
        let start = Table::of((0..self.size.cells()).map(|cell| self.contents(queues, cell)));
        Self { size: self.size, start, target: self.target.clone() }
    }
}

impl Rules for Chips {
    type Move = Transfer;
    type Plan = Plan;
    type Proof = Counts;
    type State = Queues;

    const MOVE: Noun = Noun("move", "moves");

    fn move_limit(&self) -> Option<u64> {
        Some(4 * self.start.chips() as u64)
    }

    fn start(&self) -> Queues {
        let mut ahead: Vec<u32> = (0..self.start.chips() as u32).map(|chip| chip.wrapping_sub(1)).collect();
        let ends = self.start.bounds.windows(2).map(|bounds| {
            if bounds[0] == bounds[1] {
                return [NONE; 2];
            }
            ahead[bounds[0] as usize] = NONE;
            [bounds[0], bounds[1] - 1]
        });
        Queues { ends: ends.collect(), ahead }
    }

    fn play(&self, queues: &mut Queues, Transfer { from, to }: Transfer) -> Result<(), String> {
        if !self.size.contains(from) || !self.size.contains(to) {
            return Err(format!("there is no such cell in a {} table", self.size));
        }
        let (giver, taker) = (self.size.index(from), self.size.index(to));
        let chip = queues.ends[giver][1];
        if from == to {
            return Err(format!("cell {from} cannot give a chip to itself"));
        } else if from.row != to.row && from.column != to.column {
            return Err(format!("cells {from} and {to} share no row or column"));
        } else if chip == NONE {
            return Err(format!("cell {from} is empty"));
        }
        queues.ends[giver][1] = std::mem::replace(&mut queues.ahead[chip as usize], NONE);
        queues.ends[taker] = match queues.ends[taker] {
            [_, NONE] => [chip, chip],
            [front, back] => {
                queues.ahead[front as usize] = chip;
                [chip, back]
            }
        };
        Ok(())
    }

    fn wrong_cells(&self, queues: &Queues) -> impl Iterator<Item = usize> {
        (0..self.size.cells())
            .filter(|&cell| !self.leaving(queues, cell).eq(self.target.cell(cell).iter().rev().copied()))
    }

    fn describe_wrong(&self, queues: &Queues, cell: usize) -> String {
        let (held, wanted) = (self.contents(queues, cell), self.target.cell(cell));
        let shown = |digits: &[u8]| quoted(&spelled(digits.iter().copied().take(100)));
        let ending = if held.is_empty() { "empty".into() } else { format!("as {}", shown(&held)) };
        let mut message =
            format!("cell {} ends {ending}, but {} is wanted", self.size.cell(cell), shown(wanted));
        if held.len().min(wanted.len()) > 16 {
            let alike = held.iter().zip(wanted).take_while(|(held, wanted)| held == wanted).count();
            message += &format!("; they differ from chip {} on", alike + 1);
        }
        message
    }

    fn options(&self, queues: &Queues) -> impl Iterator<Item = Transfer> {
        let size = self.size;
        (0..size.cells()).filter(|&giver| queues.ends[giver][1] != NONE).flat_map(move |giver| {
            size.in_line_with(giver)
                .map(move |taker| Transfer { from: size.cell(giver), to: size.cell(taker) })
        })
    }

    fn fingerprint(&self, queues: &Queues, bytes: &mut Vec<u8>) {
        for cell in 0..self.size.cells() {
            bytes.extend(self.leaving(queues, cell));
            bytes.push(b' ');
        }
    }

    fn plan(&self, moves: Vec<Transfer>) -> Plan {
        Plan::new(self.size, &moves)
    }

    fn stored_plan(moves: Vec<Transfer>) -> Option<Plan> {
        let cells = moves.iter().flat_map(|step| [step.from, step.to]);
        let size = cells.fold(Size::new(1, 1), |size, cell| {
            Size::new(size.rows.max(cell.row + 1), size.columns.max(cell.column + 1))
        });
        size.check_limits(limits::CHIPS).ok().map(|()| Plan::new(size, &moves))
    }

    fn moves(plan: &Plan) -> impl Iterator<Item = Transfer> {
        let cell = |index: u32| plan.size.cell(index as usize);
        plan.hops.iter().map(move |&[giver, taker]| Transfer { from: cell(giver), to: cell(taker) })
    }

    fn count(plan: &Plan) -> u64 {
        plan.hops.len() as u64
    }

    fn verify(&self, counts: &Counts) -> Result<(), String> {
        let actual = self.counts();
        if *counts != actual {
            Err(format!("the tables hold {:?} zeros and {:?} ones", actual.zeros, actual.ones))
        } else if counts.are_equal() {
            Err("both tables hold the same chips".into())
        } else {
            Ok(())
        }
    }
}
