//! The lesson of the fridge.

use crate::algebra::Digits;
use crate::frame::{Frame, Mark, Panel, Window};
use crate::toggle::Toggle;

impl Toggle {
    pub(super) fn parities(&self, window: &Window) -> Vec<Frame> {
        if self.size().rows.is_multiple_of(2) && self.size().columns.is_multiple_of(2) {
            self.one_handle_at_a_time(window)
        } else {
            self.odd_lines(window)
        }
    }

    fn one_handle_at_a_time(&self, window: &Window) -> Vec<Frame> {
        let (size, needs) = (self.size(), self.circuit.needs(0).digits);
        let handle = window.cells().find(|&cell| needs.get(cell) == 1).unwrap_or(0);
        let (place, own) = (size.cell(handle), size.lines_through(handle));
        let shares = |cell: usize| [0, 1].map(|side| size.lines_through(cell)[side] == own[side]);
        let flips = |cell: usize| match shares(cell) {
            [true, true] => size.lines() - 1,
            [true, false] => size.columns,
            [false, true] => size.rows,
            [false, false] => 2,
        };
        let mut counts =
            self.numbers_panel(window, "Flips", &Digits::zeros(self.circuit.modulus(), size.cells()));
        for (tile, cell) in counts.tiles.iter_mut().zip(window.cells()) {
            (tile.0, tile.2) = (flips(cell).to_string(), if cell == handle { Mark::Key } else { Mark::None });
        }
        let cross = self.marked_start(window, "Switched", |cell| shares(cell).contains(&true));
        vec![
            Frame::new(
                format!(
                    "One handle can be changed alone. Switch every handle in the row and the column of {place}. That flips \
                     {place} {} times, and every other handle an even number of times.",
                    flips(handle)
                ),
                vec![cross, counts],
            ),
            Frame::new(
                "Do that for each marked handle, since those must change. Two switches of one handle cancel, so all \
                 that matters is whether its turn comes an odd number of times.",
                vec![self.marked_start(window, "Board", |cell| needs.get(cell) == 1)],
            ),
            Frame::new(
                "Its turn comes once for each mark in its row or column. Beside each line is 1 if it has an odd number of \
                 marks. Add the row's, the column's and 1 for the handle's own mark: if that is odd, switch it.",
                vec![self.parity_panel(window)],
            ),
        ]
    }

    fn odd_lines(&self, window: &Window) -> Vec<Frame> {
        let size = self.size();
        let (lines, first) = if size.columns % 2 == 1 && (size.rows > 1 || size.columns == 1) {
            ("rows", 0)
        } else {
            ("columns", size.rows)
        };
        let is_in_pair =
            |cell: usize| size.lines_through(cell).iter().any(|line| [first, first + 1].contains(line));
        let mut frames = vec![Frame::new(
            "The marked handles must change. Beside each line is 1 if it has an odd number of them. A switch flips one \
             handle of a line or all, so it flips that number for every line of odd length. Those must all agree.",
            vec![self.parity_panel(window)],
        )];
        frames.extend((size.rows.min(size.columns) > 1).then(|| {
            Frame::new(
                format!(
                    "Switching two {lines} whole flips each of their handles an even number of times, and every other \
                     handle twice. Nothing changes, so there are many solutions, and each line can take its cheaper side."
                ),
                vec![self.marked_start(window, "Switched", is_in_pair)],
            )
        }));
        frames
    }

    fn parity_panel(&self, window: &Window) -> Panel {
        let needs = self.circuit.needs(0);
        let mut panel = self.marked_start(window, "Parities", |cell| needs.digits.get(cell) == 1);
        for (headings, sums) in [&mut panel.rows, &mut panel.columns].into_iter().zip(needs.line_sums()) {
            for heading in headings {
                heading.note = sums.get(heading.index).to_string();
            }
        }
        panel
    }

    fn marked_start(&self, window: &Window, title: &str, is_marked: impl Fn(usize) -> bool) -> Panel {
        window.panel(title, |cell| {
            self.light_tile(cell, self.circuit.start.digits.get(cell)).marked_if(is_marked(cell), Mark::Key)
        })
    }
}
