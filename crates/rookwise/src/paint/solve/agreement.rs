//! Finds which parallel lines of a picture with `?` *agree*: they never need different colours at the same
//! position.
//!
//! Unpainted lines all show the colours of the strokes that cross them, so they must agree. A large set of lines
//! that agree is therefore a good set to *spare* (leave unpainted). In a set of lines that disagree pairwise, at
//! most one can be spared.

use crate::budget::Budget;
use crate::paint::palette::{is_color, place};
use crate::paint::rules::{Canvas, satisfies};
use crate::paint::{Paint, Stroke};
use crate::random::Random;

use super::peel::peel_sparing;

/// The number of most recent groups that a line tries to join.
const OPEN_GROUPS: usize = 48;
const ROUNDS: usize = 3;
/// The default limits of the search for lines to spare: the cells that it reads, and its number of restarts.
const USUAL_WORK: u64 = 40_000_000;
const USUAL_STARTS: u64 = 40;

/// The rows or the columns, with a number from 1 for a colour that is still to be painted and 0 for any other cell.
pub struct Side {
    cells: Vec<u8>,
    length: usize,
    colors: usize,
    /// The number of the first of these lines, where the rows are numbered before the columns.
    first: usize,
}

impl Side {
    pub fn both(picture: &Paint, canvas: &Canvas) -> [Self; 2] {
        let (size, colors) = (picture.size, picture.palette.len());
        let wanted = |(&wanted, shown): (&u8, u8)| {
            if is_color(wanted) && !satisfies(shown, wanted) { 1 + place(wanted) } else { 0 }
        };
        let rows: Vec<u8> = picture.cells.iter().zip(canvas.cells()).map(wanted).collect();
        let columns = (size.rows..size.lines())
            .flat_map(|line| size.along(size.line(line)))
            .map(|cell| rows[cell])
            .collect();
        [
            Self { cells: rows, length: size.columns, colors, first: 0 },
            Self { cells: columns, length: size.rows, colors, first: size.rows },
        ]
    }

    fn lines(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.cells.chunks_exact(self.length)
    }

    fn color_counts(&self, cells: impl Iterator<Item = u8>) -> Vec<usize> {
        let mut counts = vec![0; 1 + self.colors];
        for cell in cells {
            counts[usize::from(cell)] += 1;
        }
        counts
    }

    /// A lower bound on how many of these lines are painted. The lines are grouped greedily so that those in a
    /// group disagree pairwise, and all but one line of each group must be painted.
    pub fn least_painted(&self) -> usize {
        const BLOCK: usize = 64;
        let disagree = |one: &[u8], other: &[u8]| {
            one.chunks(BLOCK).zip(other.chunks(BLOCK)).any(|(one, other)| clashes(one, other) > 0)
        };
        let mut groups: Vec<Vec<&[u8]>> = Vec::new();
        for line in self.lines() {
            let mut open =
                groups.iter_mut().rev().take(OPEN_GROUPS).filter(|group| group.len() < 4 * OPEN_GROUPS);
            match open.find(|group| group.iter().rev().all(|other| disagree(line, other))) {
                Some(group) => group.push(line),
                None => groups.push(vec![line]),
            }
        }
        self.lines().len() - groups.len()
    }

    /// A lower bound from the hardest single line. A line needs one crossing stroke for each cell that differs from
    /// its most common colour, and at least one stroke for that colour.
    pub fn hardest_line(&self) -> usize {
        let strokes = |line: &[u8]| {
            let counts = self.color_counts(line.iter().copied());
            let (all, main) =
                (counts[1..].iter().sum::<usize>(), counts[1..].iter().max().copied().unwrap_or(0));
            all - main + usize::from(all > 0)
        };
        self.lines().map(strokes).max().unwrap_or(0)
    }

    /// Marks the lines that agree with a consensus line. The consensus starts from the line `seed`, or from all
    /// lines, and each round takes the most common colours of the lines closest to it.
    fn agreeing(&self, seed: Option<usize>) -> Vec<bool> {
        let mut consensus = seed.map_or_else(
            || vec![0; self.length],
            |line| self.cells[line * self.length..][..self.length].to_vec(),
        );
        for round in 0..ROUNDS {
            let distances: Vec<usize> = self.lines().map(|line| clashes(line, &consensus)).collect();
            let mut sorted = distances.clone();
            sorted.sort_unstable();
            let close =
                if round == 0 && seed.is_some() { 0 } else { sorted[sorted.len() >> (2 * round + 1)] };
            let voters: Vec<&[u8]> = self
                .lines()
                .zip(distances)
                .filter(|&(_, distance)| distance <= close)
                .map(|(line, _)| line)
                .collect();
            for (place, color) in consensus.iter_mut().enumerate() {
                let counts = self.color_counts(voters.iter().map(|line| line[place]));
                *color = (1..=self.colors)
                    .filter(|&color| counts[color] > 0)
                    .max_by_key(|&color| counts[color])
                    .unwrap_or(0) as u8;
            }
        }
        self.lines().map(|line| clashes(line, &consensus) == 0).collect()
    }
}

fn clashes(one: &[u8], other: &[u8]) -> usize {
    one.iter()
        .zip(other)
        .map(|(&one, &other)| u32::from((one != other) & (one != 0) & (other != 0)))
        .sum::<u32>() as usize
}

/// The shortest of `plan` and several peelings that each spare a set of agreeing lines. Stops early at a plan of at
/// most `enough` strokes.
pub fn spare_lines(
    picture: &Paint,
    sides: &[Side; 2],
    mut plan: Vec<Stroke>,
    enough: usize,
    budget: &Budget,
) -> Vec<Stroke> {
    let (excluded, mut random) = (picture.forbidden(), Random::new(0));
    let usual = (USUAL_WORK / (10 * picture.cells.len()) as u64).clamp(2, USUAL_STARTS);
    for start in 0..budget.steps(usual).min(usual.max(4 * picture.size.lines() as u64)) {
        if plan.len() <= enough || !budget.allows(20 * picture.cells.len() as u64, "sparing lines") {
            break;
        }
        let side = &sides[start as usize % 2];
        let spared = side.agreeing((start >= 2).then(|| random.below(side.lines().len())));
        let is_spared = |line: usize| spared.get(line.wrapping_sub(side.first)) == Some(&true);
        plan = std::cmp::min_by_key(plan, peel_sparing(picture, &excluded, is_spared).plan(), Vec::len);
    }
    plan
}
