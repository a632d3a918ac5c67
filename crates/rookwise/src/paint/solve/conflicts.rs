//! Which pairs of lines cannot both be left unpainted.
//!
//! Leaving a line unpainted forces the colour of each line that crosses it at a coloured cell. A line of one colour in
//! turn forces each line that crosses it at a cell of another. Every such step has a single cause, so on a blank canvas
//! a set of lines can be left unpainted exactly when each line can, and no two force a line in different ways.

use crate::grid::Line;
use crate::paint::Paint;
use crate::paint::palette::is_color;
use crate::paint::rules::Canvas;

/// The colour that each line is forced to have, or one of these. No colour has either number.
const UNFORCED: u8 = crate::paint::ANY;
const UNPAINTED: u8 = crate::paint::BLANK;

/// A set of small numbers.
#[derive(Clone)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn of(flags: impl Iterator<Item = bool>) -> Self {
        let mut words = Vec::new();
        for (index, flag) in flags.enumerate() {
            words.resize(index / 64 + 1, 0);
            words[index / 64] |= u64::from(flag) << (index % 64);
        }
        Self(words)
    }

    pub fn pop_first(&mut self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let first = 64 * word + self.0[word].trailing_zeros() as usize;
        self.remove(first);
        Some(first)
    }

    pub fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    pub fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(word, other)| word & !other).collect())
    }
}

/// Sorts `lines` by their number of conflicts, and gives for each the places of the lines that it conflicts with. Each
/// line alone must be one that can be left unpainted. On a painted canvas, some conflicts may be missed.
///
/// Takes O(lines · (cells + lines²)) time.
pub fn conflicts(picture: &Paint, canvas: &Canvas, lines: &mut [usize]) -> Vec<Bits> {
    let size = picture.size;
    let colored_cells = |number: usize| {
        let line = size.line(number);
        let crossings = (if matches!(line, Line::Row(_)) { size.rows } else { 0 }..).zip(size.along(line));
        crossings.filter(|&(_, cell)| is_color(picture.cells[cell])).collect::<Vec<(usize, usize)>>()
    };
    let crossings: Vec<_> = (0..size.lines()).map(colored_cells).collect();
    let forced_by = |unpainted: usize| {
        let (mut forced, mut open) = (vec![UNFORCED; size.lines()], vec![unpainted]);
        forced[unpainted] = UNPAINTED;
        while let Some(line) = open.pop() {
            for &(crossing, cell) in &crossings[line] {
                let shown = if line == unpainted { canvas.at(cell) } else { forced[line] };
                if shown != picture.cells[cell] && forced[crossing] == UNFORCED {
                    forced[crossing] = picture.cells[cell];
                    open.push(crossing);
                }
            }
        }
        forced
    };
    let forced: Vec<Vec<u8>> = lines.iter().map(|&line| forced_by(line)).collect();
    let clash = |a: &[u8], b: &[u8]| {
        a.iter().zip(b).fold(false, |clash, (&a, &b)| clash | (a != b) & (a != UNFORCED) & (b != UNFORCED))
    };
    let matrix: Vec<Vec<bool>> =
        forced.iter().map(|a| forced.iter().map(|b| clash(a, b)).collect()).collect();
    let mut places: Vec<usize> = (0..lines.len()).collect();
    places.sort_by_cached_key(|&place| matrix[place].iter().filter(|&&clashes| clashes).count());
    let sorted: Vec<usize> = places.iter().map(|&place| lines[place]).collect();
    lines.copy_from_slice(&sorted);
    places.iter().map(|&a| Bits::of(places.iter().map(|&b| matrix[a][b]))).collect()
}
