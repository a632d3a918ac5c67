//! New pictures that need an exact number of strokes.

use super::rules::Canvas;
use super::{BLANK, Paint, Stroke};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits;
use crate::puzzle::{Attempt, Levels, Solvers};
use crate::random::{Random, hashed};

/// How many pictures are solved in the search for one level.
const MOST_TRIES: usize = 20_000;

impl Paint {
    /// A picture for levels to be like: it has the size and the colours.
    pub(crate) fn pattern(size: Size, colors: usize) -> Result<Self> {
        size.check_limits(limits::CELLS).map_err(Error::TooLarge)?;
        if !(1..=26).contains(&colors) {
            return Err(Error::Request("a picture has 1 to 26 colours".into()));
        }
        Ok(Self::of_letters(size, (b'A'..=b'Z').take(colors).cycle().take(size.cells()).collect()))
    }

    /// The colours that levels may use.
    fn paints(&self) -> Vec<u8> {
        let colors: Vec<u8> = self.colors().collect();
        if colors.is_empty() { vec![b'A'] } else { colors }
    }

    fn after(&self, strokes: &[Stroke]) -> Self {
        Canvas::after(self.size, strokes.iter().copied()).picture(&self.palette)
    }

    /// Strokes on different lines. If there are enough they cover the canvas, so that no stroke can spoil it.
    fn random_strokes(&self, count: usize, palette: &[u8], random: &mut Random) -> Vec<Stroke> {
        let size = self.size;
        let mut lines: Vec<usize> = (0..size.lines()).collect();
        random.shuffle(&mut lines);
        let are_rows_first = if size.rows.max(size.columns) <= count {
            random.below(2) == 0
        } else {
            size.rows < size.columns
        };
        if size.rows.min(size.columns) <= count {
            lines.sort_by_key(|&line| size.line(line).is_row() != are_rows_first);
        }
        lines.truncate(count);
        random.shuffle(&mut lines);
        lines.into_iter().map(|line| Stroke::of(size.line(line), random.pick(palette))).collect()
    }
}

impl Levels for Paint {
    fn random(&self, seed: u64) -> Result<Self> {
        Ok(self.after(&self.random_strokes(self.size.lines(), &self.paints(), &mut Random::new(seed))))
    }

    fn level(&self, moves: u64, seed: u64, budget: &Budget) -> Result<Attempt<Self>> {
        let (palette, mut random) = (self.paints(), Random::new(seed));
        // If every line were painted, the first stroke would be covered whole.
        let most = self.size.lines() as u64 - 1;
        if moves > most {
            return Ok(Attempt::NoneAbove(most));
        }

        // The picture never needs more strokes than it was made with. Change them until it needs them all.
        let mut strokes = self.random_strokes(moves as usize, &palette, &mut random);
        let (mut trial, mut reached) = (strokes.clone(), 0);
        let try_work = (200 * self.size.lines() + 4 * self.size.cells()) as u64;
        for _ in 0..MOST_TRIES {
            let level = self.after(&trial);
            let solution = level.best(budget)?.into_solution().expect("strokes made the picture");
            let fewest = solution.count();
            if fewest == moves {
                return Ok(Attempt::Found(level, solution));
            } else if !budget.allows(try_work, "looking for a level") {
                break;
            } else if fewest >= reached {
                (strokes, reached) = (trial, fewest);
            }
            trial = strokes.clone();
            let line = trial.remove(random.below(trial.len())).line;
            trial.insert(random.below(trial.len() + 1), Stroke::of(line, random.pick(&palette)));
        }
        Ok(Attempt::NotFound)
    }

    fn altered(&self, random: &mut Random) -> Self {
        let (mut picture, colors) = (self.clone(), Vec::from_iter(self.colors()));
        if !colors.is_empty() {
            picture.cells[random.below(self.size.cells())] = random.pick(&colors);
        }
        picture
    }

    fn is_always_solvable(&self) -> bool {
        self.size.rows.min(self.size.columns) == 1 || self.colors().count() <= 1
    }

    /// The colours are numbered as they turn up, since their letters make no difference.
    fn signature(&self) -> u64 {
        let signatures = self.size.images().map(|cells| {
            let mut met = vec![BLANK];
            hashed(cells.map(|cell| {
                let color = self.cells[cell];
                met.extend((!met.contains(&color)).then_some(color));
                met.iter().position(|&known| known == color).unwrap_or(0) as u64
            }))
        });
        signatures.min().unwrap_or(0)
    }
}
