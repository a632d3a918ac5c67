//! Peeling: the last stroke left a line of one colour, so remove such a line and repeat. Removing a
//! line only makes the others easier, so there is no backtracking.
//!
//! This version reads the cells of each line that it removes, so it supports `?`. `sums` is faster without `?`.

use crate::budget::count_steps;
use std::collections::VecDeque;

use crate::grid::Line;
use crate::paint::rules::satisfies;
use crate::paint::{Paint, Stroke, is_color};

#[derive(Clone)]
pub struct Peeling {
    /// The strokes, the last one first.
    pub strokes: Vec<Stroke>,
    /// The rows and the columns that were not removed.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Peeling {
    pub fn new(picture: &Paint, strokes: Vec<Stroke>, removed: &[bool]) -> Self {
        let unpeeled = |removed: &[bool]| (0..removed.len()).filter(|&line| !removed[line]).collect();
        let (rows, columns) = removed.split_at(picture.size.rows);
        Self { strokes, rows: unpeeled(rows), columns: unpeeled(columns) }
    }

    /// A cell that no stroke covers, and that does not already have the right colour `underneath`.
    pub fn unpainted(&self, picture: &Paint, underneath: impl Fn(usize) -> u8) -> Option<usize> {
        let width = picture.size.columns;
        let mut cells =
            self.rows.iter().flat_map(|row| self.columns.iter().map(move |column| row * width + column));
        cells.find(|&cell| !satisfies(underneath(cell), picture.cells[cell]))
    }

    pub fn plan(mut self) -> Vec<Stroke> {
        self.strokes.reverse();
        self.strokes
    }
}

/// The count, sum and sum of squares of a line's colours. The colours are all equal exactly when their variance is
/// zero.
#[derive(Clone, Copy, Default)]
struct Moments([i64; 3]);

impl Moments {
    fn add(&mut self, cell: u8, times: i64) {
        let (weight, value) = (i64::from(is_color(cell)) * times, i64::from(cell));
        self.0 = [self.0[0] + weight, self.0[1] + weight * value, self.0[2] + weight * value * value];
    }

    fn is_uniform(self) -> bool {
        let [count, sum, squares] = self.0;
        count * squares == sum * sum
    }

    fn color(self) -> Option<u8> {
        self.0[1].checked_div(self.0[0]).map(|mean| mean as u8)
    }
}

/// Peels as many lines as possible, except those marked in `excluded`. Takes O(rows · columns) time.
pub fn peel(picture: &Paint, excluded: &[bool]) -> Peeling {
    peel_sparing(picture, excluded, |_| false)
}

/// Like [`peel`], but removes a line for which `is_spared` holds only when no other line can be removed.
pub fn peel_sparing(picture: &Paint, excluded: &[bool], is_spared: impl Fn(usize) -> bool) -> Peeling {
    count_steps(picture.cells.len());
    let size = picture.size;
    let mut moments = vec![Moments::default(); size.lines()];
    let (rows, columns) = moments.split_at_mut(size.rows);
    for (row, cells) in rows.iter_mut().zip(picture.rows()) {
        for (column, &cell) in columns.iter_mut().zip(cells) {
            row.add(cell, 1);
            column.add(cell, 1);
        }
    }

    let is_ready = |line: usize, moments: &[Moments]| !excluded[line] && moments[line].is_uniform();
    let (mut ready, mut queued) = ([VecDeque::new(), VecDeque::new()], vec![false; size.lines()]);
    for line in (0..size.lines()).filter(|&line| is_ready(line, &moments)) {
        queued[line] = true;
        ready[usize::from(is_spared(line))].push_back(line);
    }
    let mut strokes = Vec::new();
    while let Some(number) = ready.iter_mut().find_map(VecDeque::pop_front) {
        // A line with nothing left to paint is removed without a stroke.
        let Some(color) = moments[number].color() else { continue };
        let line = size.line(number);
        strokes.push(Stroke::of(line, color));
        let first_crossing = if matches!(line, Line::Row(_)) { size.rows } else { 0 };
        for (crossing, cell) in (first_crossing..).zip(size.along(line)) {
            moments[crossing].add(picture.cells[cell], -1);
            if !queued[crossing] && is_ready(crossing, &moments) {
                queued[crossing] = true;
                ready[usize::from(is_spared(crossing))].push_back(crossing);
            }
        }
    }
    Peeling::new(picture, strokes, &queued)
}
