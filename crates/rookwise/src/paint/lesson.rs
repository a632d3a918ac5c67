//! Teaches peeling, and why no stroke can be saved.

use super::{ANY, BLANK, Deadlock, Paint, Stroke};
use crate::frame::{Mark, Panel, Role, Tile, Tone, Window};
use crate::grid::{Line, Size};
use crate::puzzle::{Drawing, Notation, Script, Solution, Teaching};
use crate::words::{COLUMN, ROW, capitalized};

/// How many steps of peeling a lesson shows.
const PEELED: usize = 12;

const THINK_BACKWARDS: &str =
    "Think backwards. Nothing covers the last stroke, so it leaves a whole line in one colour.";

/// Lines of one direction in words: "rows 1, 2 and 5".
fn named(lines: &[Line]) -> String {
    let noun = if lines.iter().all(|line| line.is_row()) { ROW } else { COLUMN };
    noun.listed(lines.iter().map(|line| line.index() + 1))
}

impl Teaching for Paint {
    const STARTS_BLANK: bool = true;

    fn name(&self) -> String {
        format!("Paint, {}×{}", self.size.rows, self.size.columns)
    }

    fn goal_in_words(&self) -> String {
        "make the picture on a blank canvas".into()
    }

    fn rules_in_words(&self) -> String {
        let blank = if self.has(BLANK) {
            " A dot must stay blank, so its row and its column are never painted."
        } else {
            ""
        };
        let any = if self.has(ANY) { " A cell with ? may end as anything." } else { "" };
        format!("A stroke paints a whole row or column in one colour, and covers what was there.{blank}{any}")
    }

    fn answer_grid(&self) -> Option<Panel> {
        Some(self.window(&[], Self::WINDOW).panel("Canvas", |_| Tile::new("", Tone::Plain)))
    }

    fn brief_move(&self, Stroke { line, color }: Stroke) -> String {
        format!("{line} {}", self.color_name(color))
    }

    fn parts(&self) -> usize {
        self.size.lines()
    }

    fn idea(&self) -> &'static str {
        "The last stroke leaves a line in one colour. Peel off such a line, ignore its cells, and repeat. \
         Then paint the peeled lines in reverse."
    }

    fn teach(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        self.teach_classic(script, solution);
        self.why_no_fewer(script, solution);
    }

    fn teach_classic(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        let mut peeled = vec![false; self.size.lines()];
        script.say(
            format!(
                "{THINK_BACKWARDS} Find such a line, write it down, and peel it off. Its cells no longer \
                 matter, since that stroke will cover them."
            ),
            vec![self.peeled_panel(&peeled, &[])],
        );
        let alike = |one: &Stroke, other: &Stroke| {
            one.color == other.color && one.line.is_row() == other.line.is_row()
        };
        script.section(PEELED, "Keep peeling in the same way, until no colour is left.", |script| {
            for strokes in solution.plan.chunk_by(alike).rev() {
                let lines: Vec<Line> = strokes.iter().rev().map(|stroke| stroke.line).collect();
                let text = format!(
                    "Peel {}: only {} is left there.",
                    named(&lines),
                    self.color_name(strokes[0].color)
                );
                script.say(text, vec![self.peeled_panel(&peeled, &lines)]);
                for line in lines {
                    peeled[self.size.number(line)] = true;
                }
            }
        });
        script.say(
            "No colour is left. Peeling never blocks another line, so if you get stuck, the picture is \
             impossible. Now paint your list in reverse, starting with the line that you peeled last.",
            vec![self.peeled_panel(&peeled, &[])],
        );
        script.play_each(solution.moves(), |_, stroke| capitalized(&self.describe_move(stroke)) + ".");
    }

    fn teach_proof(&self, script: &mut Script<'_, Self>, deadlock: &Deadlock) {
        let whole = self.peeled_panel(&vec![false; self.size.lines()], &[]);
        script.say(
            format!("{THINK_BACKWARDS} Peel off such lines, one after another, for as long as you can."),
            vec![whole],
        );
        let or_blank = if self.has(BLANK) { ", or has a dot and may not be painted" } else { "" };
        script.say(
            format!(
                "You get stuck on the marked cells. Each of their lines has two colours among \
                 them{or_blank}. So none of these lines can be the last to be painted, and yet one of them \
                 must be."
            ),
            self.draw_proof(deadlock),
        );
    }
}

impl Paint {
    /// How many cells of each colour each line has. The lines with one colour are marked.
    pub(super) fn counts_panel(&self) -> Panel {
        let colors: Vec<u8> = self.colors().collect();
        let size = Size::new(self.size.lines(), colors.len());
        let mut window = Window::new(size, Self::WINDOW, []);
        window.names = window.columns.iter().map(|&color| self.palette.name(colors[color])).collect();
        let mut panel = window.panel("Cells of each colour", |index| {
            let (line, color) = (self.size.line(size.cell(index).row), colors[size.cell(index).column]);
            let length = if line.is_row() { self.size.columns } else { self.size.rows };
            match (0..length).filter(|&place| self.cells[self.size.on(line, place)] == color).count() {
                0 => Tile::new("·", Tone::Plain),
                count => {
                    Tile::new(count.to_string(), self.tile_of(color).1).marked_if(count == length, Mark::Key)
                }
            }
        });
        panel.rows.iter_mut().for_each(|row| row.label = self.size.line(row.index).to_string());
        panel.in_role(Role::Buttons)
    }

    /// The picture with the `peeled` lines faded and the `key` lines marked.
    fn peeled_panel(&self, peeled: &[bool], key: &[Line]) -> Panel {
        let window = Window::new(self.size, Self::WINDOW, key.iter().map(|&line| self.size.on(line, 0)));
        window.panel("Picture", |cell| {
            let lines = self.size.lines_through(cell);
            let is_key = lines.iter().any(|&line| key.contains(&self.size.line(line)));
            self.tile_of(self.cells[cell])
                .marked_if(is_key, Mark::Key)
                .marked_if(lines.iter().any(|&line| peeled[line]), Mark::Faded)
        })
    }

    fn why_no_fewer(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        let (count, lines) = (solution.count(), self.size.lines());
        let mut say =
            |text: String, key: &[Line]| script.say(text, vec![self.peeled_panel(&vec![false; lines], key)]);
        if self.has(ANY) {
            let verdict = match solution.is_optimal() {
                true => format!("A search of those choices finds none with fewer than {count}."),
                false => format!(
                    "A search of those choices shows only that at least {} are needed.",
                    solution.lower_bound()
                ),
            };
            return say(
                format!("Could fewer strokes do? That depends on which lines you choose to peel. {verdict}"),
                &[],
            );
        } else if self.has(BLANK) {
            let text = "Could fewer strokes do? No. Each painted line crosses the row or the column of a \
                        dot, and no other stroke can paint the cell where they cross.";
            return say(text.into(), &[]);
        }
        let is_spared = |&line: &Line| solution.plan.iter().all(|stroke| stroke.line != line);
        let spared: Vec<Line> = (0..lines).map(|line| self.size.line(line)).filter(is_spared).collect();
        let (noun, other) =
            if spared.iter().all(|line| line.is_row()) { (ROW, COLUMN) } else { (COLUMN, ROW) };
        say(
            format!(
                "Could fewer strokes do? An unpainted row and an unpainted column would cross in a blank \
                 cell. So you must paint every row, or every column. Unpainted {} all show the colours of \
                 the {}, so they must be identical.",
                noun.1, other.1
            ),
            &[],
        );
        say(
            format!(
                "So try each set of identical lines, the largest first, and peel without touching it. One \
                 line alone is a set too. The largest set that works here is {}. Of {lines} lines that \
                 leaves {count}, the fewest possible.",
                named(&spared)
            ),
            &spared,
        );
    }
}
