//! The bound of a board with conditions on its cells: how often each cell must be pressed, modulo the number of states.

use super::Aim;
use super::beam::{Bound, Left, TOO_FAR};
use super::floor::{Floor, Needs};
use crate::algebra::linear::{Solved, Wanted};
use crate::algebra::{Digits, howell};
use crate::budget::Budget;
use crate::toggle::Press;
use crate::toggle::circuit::Circuit;
use crate::toggle::solve::agenda::Found;
use crate::toggle::solve::system::Idle;

const MOST_CANDIDATES: usize = 256;
/// The most solutions times cells that are visited to find the shortest.
const MOST_VISITED: usize = 1 << 22;
/// The work of the search for one light solution, where there are too many to visit.
const LIGHTEST_WORK: u64 = 1 << 27;

pub struct Residues {
    states: u8,
    /// Whether a cell turns no light that has a goal. Its presses then never count towards a candidate.
    is_idle: Vec<bool>,
    floor: Option<Floor>,
    /// The shortest solutions with a bound for each, of which the first `candidates` are in use.
    solutions: Vec<(u64, Vec<u8>)>,
    candidates: usize,
    /// A bound for all other solutions.
    others: u64,
}

impl Residues {
    pub fn new(board: &Circuit, budget: &Budget) -> Self {
        let mut residues = Self {
            states: board.modulus().get(),
            is_idle: (0..board.cells()).map(|cell| board.is_idle(cell)).collect(),
            floor: Floor::new(board),
            solutions: Vec::new(),
            candidates: 0,
            others: 0,
        };
        let wanted = Wanted { generator: &|count| count < 64, ..Wanted::NONE };
        match board.solutions(board.route(), Idle::Ignored, wanted) {
            _ if board.unreached_exit(&board.lights()).is_some_and(|exit| board.disabled.contains(exit)) => {
                residues.others = u64::MAX
            }
            Ok(Solved::Refuted(_)) => residues.others = u64::MAX,
            Ok(Solved::Coset(coset)) => {
                residues.collect(board, coset.is_complete(), coset.member, coset.generators, budget)
            }
            Err(_) => {}
        }
        residues
    }

    /// Visits all solutions if they are few, and otherwise those around a light one.
    fn collect(
        &mut self,
        board: &Circuit,
        is_whole: bool,
        mut member: Digits,
        patterns: Vec<Digits>,
        budget: &Budget,
    ) {
        let (basis, most) = (howell::echelon(patterns), MOST_VISITED / board.cells());
        let count = basis.iter().fold(1_usize, |count, pivot| count.saturating_mul(pivot.order().into()));
        if is_whole && count <= most {
            self.others = u64::MAX;
            howell::visit_all(member, &basis, |presses| {
                self.keep(presses);
                true
            });
            return budget.charge(4 * (count * board.cells()) as u64);
        }
        if let Ok(Found::Plan(lightest)) =
            board.fewest(board.route(), &budget.portion(0.3).counted(LIGHTEST_WORK, super::STAGE))
        {
            (member, self.others) = (lightest.member, lightest.bound);
        }
        self.keep(&member);
        for pivot in &basis {
            let mut other = member.clone();
            other.add(&pivot.row);
            self.keep(&other);
        }
    }

    fn keep(&mut self, presses: &Digits) {
        let presses: Vec<u8> = presses
            .iter()
            .zip(&self.is_idle)
            .map(|(times, &is_idle)| if is_idle { 0 } else { times })
            .collect();
        let mut needs = Needs::default();
        self.fill(&mut needs, presses.iter().copied());
        let bound = self.floor.as_ref().map_or(Some(needs.total()), |floor| floor.steps_at_start(&needs));
        let Some(bound) = bound
            .map(u64::from)
            .filter(|&bound| bound < self.others || self.solutions.len() < MOST_CANDIDATES)
        else {
            return;
        };
        self.solutions.insert(self.solutions.partition_point(|known| known.0 <= bound), (bound, presses));
        if self.solutions.len() > MOST_CANDIDATES
            && let Some((longest, _)) = self.solutions.pop()
        {
            self.others = self.others.min(longest);
        }
    }

    pub fn solutions(&self) -> impl Iterator<Item = &[u8]> {
        self.solutions.iter().map(|(_, presses)| presses.as_slice())
    }

    fn fill(&self, needs: &mut Needs, missing: impl Iterator<Item = u8>) {
        match &self.floor {
            Some(floor) => floor.fill(needs, missing),
            None => needs.by_color = [missing.map(u32::from).sum(), 0],
        }
    }

    #[inline]
    fn missing(&self, wanted: u8, made: i32) -> u8 {
        let missing = wanted.wrapping_sub(made as u8);
        if wanted < made as u8 { missing.wrapping_add(self.states) } else { missing }
    }
}

impl Bound for Residues {
    /// The needs of each candidate.
    type Rests = Vec<Needs>;

    fn list(&mut self, wanted: u64, _: u64, _: &Budget) {
        let shorter = self.solutions.partition_point(|(bound, _)| *bound < wanted);
        self.candidates = self.candidates.max(shorter).max(self.solutions.len().min(4));
    }

    fn unlisted(&self) -> u64 {
        self.solutions.get(self.candidates).map_or(self.others, |(bound, _)| self.others.min(*bound))
    }

    fn lower_bound(&self) -> u64 {
        self.solutions.first().map_or(self.others, |(bound, _)| self.others.min(*bound))
    }

    fn none_made(&self) -> Vec<i32> {
        vec![0; self.is_idle.len()]
    }

    fn record(&self, made: &mut [i32], Press { button, .. }: Press) {
        made[button] = (made[button] + i32::from(!self.is_idle[button])) % i32::from(self.states);
    }

    fn prepare(&self, made: &[i32], _: u32, rests: &mut Vec<Needs>) -> u64 {
        rests.resize_with(self.candidates, Needs::default);
        for (needs, wanted) in rests.iter_mut().zip(self.solutions()) {
            self.fill(needs, wanted.iter().zip(made).map(|(&wanted, &made)| self.missing(wanted, made)));
        }
        4 * (self.candidates * made.len()) as u64
    }

    #[inline]
    fn left_after(
        &self,
        rests: &mut Vec<Needs>,
        made: &[i32],
        Press { button, .. }: Press,
        most: u32,
        _: Aim,
    ) -> Left {
        let left = |(needs, wanted): (&mut Needs, &[u8])| {
            let before = self.missing(wanted[button], made[button]);
            let after =
                if self.is_idle[button] { 0 } else { before.checked_sub(1).unwrap_or(self.states - 1) };
            match &self.floor {
                Some(floor) => floor.steps_after(needs, button, [before, after], most),
                None => Some((needs.total() - u32::from(before) + u32::from(after), 0)),
            }
        };
        rests
            .iter_mut()
            .zip(self.solutions())
            .filter_map(left)
            .filter(|left| left.0 <= most)
            .min()
            .unwrap_or(TOO_FAR)
    }
}
