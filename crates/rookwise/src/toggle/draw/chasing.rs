//! The lesson of Lights Out.

use crate::algebra::Digits;
use crate::frame::{Frame, Mark, Window};
use crate::grid::{Line, Size};
use crate::puzzle::Drawing;
use crate::toggle::Toggle;
use crate::words::COLUMN;

/// How many rows of chasing a lesson shows, and how many presses of the first row it follows down.
const CHASED: usize = 3;
const FOLLOWED: usize = 12;

impl Toggle {
    pub(super) fn chasing(&self, window: &Window, presses: &Digits) -> Vec<Frame> {
        let (size, needs) = (self.size(), self.circuit.needs(0));
        let blank = Digits::zeros(self.circuit.modulus(), size.columns);
        let mut frames = Vec::new();
        // Each row's wrong lights are the presses of the next.
        let (mut above, mut pressed) = (blank.clone(), blank.clone());
        for row in 0..size.rows {
            (pressed, above) = (flipped(needs.row(row), &above, &pressed), pressed);
            if row + 1 < size.rows.min(1 + CHASED) {
                let below = flipped(needs.row(row + 1), &above, &blank);
                let wrong = |line: usize, column: usize| match line {
                    _ if line < row => 0,
                    _ if line == row => pressed.get(column),
                    _ if line == row + 1 => below.get(column),
                    _ => needs.digits.get(line * size.columns + column),
                };
                let caption = match row {
                    0 => "Leave the first row alone for now. Then only the cell below a wrong light can mend it, so press under each.".into(),
                    _ => format!("Row {row} is right. In the same way row {} mends row {}, and so on down.", row + 2, row + 1),
                };
                let is_pressed = |line, column| line == row + 1 && pressed.get(column) == 1;
                frames.push(self.chased_frame(caption, window, wrong, is_pressed));
            }
        }
        let (left, last) = (pressed, size.rows - 1);
        let caption = match left.weight() {
            0 => {
                "Here the last row has come out right too. Otherwise the first row would have to be chosen to mend it."
            }
            _ => {
                "Now all but the last row is right, and nothing is below it. The only choice that we had was the first row."
            }
        };
        let bottom = self.window(&[size.on(Line::Row(last), 0)], Self::WINDOW);
        let is_left = |line, column| line == last && left.get(column) == 1;
        frames.push(self.chased_frame(
            caption.into(),
            &bottom,
            |line, column| is_left(line, column).into(),
            is_left,
        ));
        frames.push(self.first_row_frame(&presses.slice(0..size.columns), &left));
        frames
    }

    /// The board on which these lights are still wrong.
    fn chased_frame(
        &self,
        caption: String,
        window: &Window,
        wrong: impl Fn(usize, usize) -> u8,
        is_marked: impl Fn(usize, usize) -> bool,
    ) -> Frame {
        let board = window.panel("Board", |light| {
            let cell = self.size().cell(light);
            let state = self.circuit.wanted(light, 0) ^ wrong(cell.row, cell.column);
            self.light_tile(light, state).marked_if(is_marked(cell.row, cell.column), Mark::Key)
        });
        Frame::new(caption, vec![board])
    }

    /// What each press of the first row does to the last, and which of them add up to what is `left` there.
    fn first_row_frame(&self, chosen: &Digits, left: &Digits) -> Frame {
        let (size, blank) = (self.size(), Digits::zeros(left.modulus(), left.len()));
        let is_shown = |&column: &usize| size.columns <= FOLLOWED || chosen.get(column) == 1;
        let columns: Vec<usize> = (0..size.columns).filter(is_shown).take(FOLLOWED).collect();
        let effect = |&column: &usize| {
            let (mut above, mut pressed) = (blank.clone(), blank.clone());
            pressed.add_at(column, 1);
            for _ in 0..size.rows {
                (pressed, above) = (flipped(blank.clone(), &above, &pressed), pressed);
            }
            pressed
        };
        let rows: Vec<Digits> = columns.iter().map(effect).chain([left.clone()]).collect();
        let table = Size::new(rows.len(), size.columns);
        let mut panel = Window::new(table, Self::WINDOW, []).panel("Flips in the last row", |index| {
            let cell = table.cell(index);
            let (is_chosen, flips) = (
                columns.get(cell.row).is_some_and(|&column| chosen.get(column) == 1),
                rows[cell.row].get(cell.column),
            );
            self.light_tile(0, flips).marked_if(is_chosen, Mark::Key)
        });
        for row in &mut panel.rows {
            row.label =
                columns.get(row.index).map_or_else(|| "left".into(), |column| format!("(1, {})", column + 1));
        }
        let pressed: Vec<usize> = chosen.nonzero().map(|(column, _)| column + 1).collect();
        let choice = match pressed.is_empty() {
            true => "Here none is needed.".into(),
            false => format!(
                "The marked flips come to just what is left, so press {} of the first row, and chase again.",
                COLUMN.listed(pressed.iter())
            ),
        };
        let caption = format!(
            "A press in the first row, chased down, always flips the same lights of the last row, and two flips cancel. {choice}"
        );
        Frame::new(caption, vec![panel])
    }
}

/// The wrong lights of a row, after the presses of the row above and its own.
fn flipped(mut wrong: Digits, above: &Digits, own: &Digits) -> Digits {
    let width = own.len();
    let (mut from_left, mut from_right) = (Digits::zeros(own.modulus(), 1), own.slice(1..width));
    from_left.extend(&own.slice(0..width - 1));
    from_right.grow(1);
    for presses in [above, own, &from_left, &from_right] {
        wrong.add(presses);
    }
    wrong
}
