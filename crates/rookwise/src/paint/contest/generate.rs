//! Pictures that stress a solution in different ways.

use crate::contest::Shape;
use crate::error::{Error, Result};
use crate::grid::{Line, Size};
use crate::limits;
use crate::order::Order;
use crate::paint::rules::Canvas;
use crate::paint::{ANY, Paint, Stroke};
use crate::random::Random;

pub const CONTEST_SIDE: usize = 2000;

pub const SHAPES: &[Shape] = &[
    Shape::new("random", "every line painted once, in a random order"),
    Shape::new("two-colours", "the same in two colours, so that many lines tie"),
    Shape::new("one-colour", "a single colour"),
    Shape::new("one-row", "a single row"),
    Shape::new("one-column", "a single column"),
    Shape::new("stripes", "rows alone or columns alone"),
    Shape::new("staircase", "the longest chain of peeling: one line at a time"),
    Shape::new("blocks", "few rounds of peeling, with many identical lines in each"),
    Shape::new("largest", "2000x2000 in all 26 colours"),
    Shape::beyond_contest("blanks", "some lines are never painted"),
    Shape::beyond_contest("wildcards", "a third of the cells are `?`"),
    Shape::beyond_contest("impossible", "paintable but for four cells"),
];

pub fn make(shape: &str, order: &Order, random: &mut Random) -> Result<Paint> {
    if order.chips.is_some() {
        return Err(Error::Request("a picture has no chips to count".into()));
    }
    let side = if shape == "largest" { CONTEST_SIDE } else { 8 };
    let size = match (shape, order.size.unwrap_or(Size::new(side, side))) {
        ("one-row", size) => Size::new(1, size.columns),
        ("one-column", size) => Size::new(size.rows, 1),
        (_, size) => size,
    };
    size.check_limits(limits::CELLS).map_err(Error::TooLarge)?;
    let mut palette: Vec<u8> = (b'A'..=b'Z').collect();
    random.shuffle(&mut palette);
    palette.truncate(match (shape, order.colors) {
        (_, Some(0 | 27..)) => return Err(Error::Request("a picture has 1 to 26 colours".into())),
        ("one-colour", _) => 1,
        ("two-colours", _) => 2,
        (_, Some(colors)) => colors,
        ("largest", None) => 26,
        (_, None) => random.between(2, size.lines().min(26)),
    });

    let mut picture =
        Canvas::after(size, strokes(shape, size, &palette, random)).picture(&Default::default());
    match shape {
        "wildcards" => picture.cells.iter_mut().filter(|_| random.below(3) == 0).for_each(|cell| *cell = ANY),
        "impossible" if size.rows < 2 || size.columns < 2 || palette.len() < 2 => {
            return Err(Error::Request(
                "an impossible picture needs two rows, two columns and two colours".into(),
            ));
        }
        "impossible" => {
            let corner = random.below(size.rows - 1) * size.columns + random.below(size.columns - 1);
            for (offset, color) in [(0, 0), (1, 1), (size.columns, 1), (size.columns + 1, 0)] {
                picture.cells[corner + offset] = palette[color];
            }
        }
        _ => {}
    }
    Ok(picture)
}

fn strokes(shape: &str, size: Size, palette: &[u8], random: &mut Random) -> Vec<Stroke> {
    let mut lines: Vec<Line> = (0..size.lines()).map(|number| size.line(number)).collect();
    random.shuffle(&mut lines);
    match shape {
        "one-row" => lines.retain(|line| !line.is_row()),
        "one-column" => lines.retain(|line| line.is_row()),
        "stripes" => {
            let rows = random.below(2) == 0;
            lines.retain(|line| line.is_row() == rows);
        }
        "blanks" => lines.truncate(size.lines() * 2 / 3),
        "staircase" => {
            lines.sort_by_key(|line| (line.index(), line.is_row()));
            let color = |step: usize| palette[step % palette.len()];
            return lines.iter().enumerate().map(|(step, &line)| Stroke::of(line, color(step))).collect();
        }
        "blocks" => {
            // The lines of one direction in the same quarter of the list share a colour and a round.
            let quarter = lines.len().div_ceil(4);
            lines.chunks_mut(quarter).for_each(|lines| lines.sort_by_key(|line| line.is_row()));
            let classes = lines.chunk_by(|a, b| a.is_row() == b.is_row());
            let painted = classes.map(|class| (class, random.pick(palette)));
            return painted
                .flat_map(|(class, color)| class.iter().map(move |&line| Stroke::of(line, color)))
                .collect();
        }
        _ => {}
    }
    lines.into_iter().map(|line| Stroke::of(line, random.pick(palette))).collect()
}
