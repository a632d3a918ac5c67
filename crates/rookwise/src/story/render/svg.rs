//! Frames as a storyboard: a grid of cards in one SVG, with no style sheet that a blog could strip.

use std::io::{self, Write};

use super::{has_locks, label_width, legend, tile_width, width_of, without_repeats, wrapped};
use crate::frame::{Frame, Mark, PALETTE, Panel, Shape, Tile, Tone};

const TILE: usize = 28;
/// About the width of a character.
const CHARACTER: usize = 8;
const LINE: usize = 18;
const PADDING: usize = 16;
const LEAST_CARD: usize = 254;
const INK: &str = "#1d2433";
const MUTED: &str = "#5d6679";

/// A `page` is passed only by a panel that is wider than it.
pub fn write(title: &str, frames: &[Frame], page: usize, output: &mut dyn Write) -> io::Result<()> {
    let room = page.saturating_sub(2 * PADDING).max(LEAST_CARD);
    let cards: Vec<Card<'_>> = without_repeats(frames)
        .into_iter()
        .map(|(caption, panels)| Card::new(caption, panels, room))
        .collect();
    // Cards are as wide as the narrowest, or span several such columns.
    let widths = || cards.iter().map(|card| card.least_width + PADDING);
    let (narrowest, widest) = (widths().min().unwrap_or(LEAST_CARD), widths().max().unwrap_or(LEAST_CARD));
    let is_one_column = widest.div_ceil(narrowest) * narrowest > room + PADDING;
    let column = if is_one_column { widest } else { narrowest };
    let span = |card: &Card<'_>| (card.least_width + PADDING).div_ceil(column);
    let columns = cards.iter().map(span).sum::<usize>().min((room + PADDING) / column).max(1);
    let width = columns * column + PADDING;
    let mut rows: Vec<Vec<&Card<'_>>> = Vec::new();
    for card in &cards {
        match rows.last_mut() {
            Some(row) if row.iter().copied().chain([card]).map(span).sum::<usize>() <= columns => {
                row.push(card)
            }
            _ => rows.push(vec![card]),
        }
    }

    let (mut body, mut top) = (String::new(), 24);
    for line in wrapped(title, (width - 2 * PADDING) / 11) {
        body += &label(PADDING, top + 6, &line, r#"font-size="18" font-weight="600""#);
        top += 22;
    }
    for row in rows {
        let width = |card: &Card<'_>| span(card) * column - PADDING;
        let (mut left, height) =
            (PADDING, row.iter().map(|card| card.height(width(card))).max().unwrap_or(0));
        for card in row {
            body += &format!(
                "<g transform=\"translate({left} {top})\">\n{}</g>\n",
                card.draw(width(card), height)
            );
            left += width(card) + PADDING;
        }
        top += height + PADDING;
    }
    let (legend, height) = draw_legend(frames, top, width);
    body += &legend;
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="{INK}">"#
    )?;
    // Without this, a phone lays the file out as a desktop page. With a prefix, the element is harmless inside HTML.
    writeln!(
        output,
        r#"<h:meta xmlns:h="http://www.w3.org/1999/xhtml" name="viewport" content="width={width}"/>"#
    )?;
    writeln!(
        output,
        "<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#f4f2ec\"/>\n{body}</svg>",
        escaped(title)
    )
}

/// The legend below `top`, and where it ends.
fn draw_legend(frames: &[Frame], mut top: usize, width: usize) -> (String, usize) {
    let marks = legend(frames).into_iter().map(|(mark, meaning)| (Some(mark), meaning));
    let (mut svg, mut left) = (String::new(), PADDING);
    for (mark, meaning) in marks.chain(has_locks(frames).then_some((None, "locked"))) {
        let length = TILE + PADDING + CHARACTER * width_of(meaning);
        if left + length > width {
            (left, top) = (PADDING, top + TILE + 4);
        }
        svg += &match mark {
            Some(mark) => tile(&Tile::new("", Tone::Plain).marked(mark), Shape::Squares, left, top, TILE),
            None => lock(left + TILE / 2, top + 13),
        };
        svg += &label(left + TILE + 4, top + 17, meaning, &format!(r#"fill="{MUTED}""#));
        left += length;
    }
    (svg, top + if left > PADDING { TILE + PADDING } else { 0 })
}

struct Card<'a> {
    caption: &'a str,
    /// Each with its left and its top.
    panels: Vec<(&'a Panel, usize, usize)>,
    panel_height: usize,
    least_width: usize,
}

impl<'a> Card<'a> {
    /// Sets the panels side by side as far as there is `room`.
    fn new(caption: &'a str, panels: Vec<&'a Panel>, room: usize) -> Self {
        // A long explanation gets a wide card rather than a tall one.
        let least_width = if width_of(caption) > 120 { room.min(2 * LEAST_CARD) } else { LEAST_CARD };
        let mut card = Self { caption, panels: Vec::new(), panel_height: 0, least_width };
        let (mut left, mut top) = (PADDING, 0);
        for panel in panels {
            let Layout { width, height, .. } = Layout::new(panel);
            if left > PADDING && left + width + PADDING > room {
                (left, top) = (PADDING, card.panel_height);
            }
            card.panels.push((panel, left, top));
            left += width + PADDING;
            card.least_width = card.least_width.max(left);
            card.panel_height = card.panel_height.max(top + height);
        }
        card
    }

    fn caption(&self, width: usize) -> Vec<String> {
        wrapped(self.caption, (width - 2 * PADDING) * 10 / 72)
    }

    fn height(&self, width: usize) -> usize {
        2 * PADDING + self.panel_height + LINE * self.caption(width).len()
    }

    fn draw(&self, width: usize, height: usize) -> String {
        let mut svg = format!(
            "<rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"#fff\" stroke=\"#dedacf\"/>\n"
        );
        for &(panel, left, top) in &self.panels {
            svg += &Layout::new(panel).draw(panel, left, top + PADDING / 2);
        }
        for (line, text) in (1..).zip(self.caption(width)) {
            svg += &label(PADDING, PADDING + self.panel_height + LINE * line, &text, "");
        }
        svg
    }
}

struct Layout {
    margin: usize,
    step: usize,
    /// How far each row lies to the left of the one above.
    slant: usize,
    width: usize,
    height: usize,
}

impl Layout {
    fn new(panel: &Panel) -> Self {
        let (margin, step) =
            (CHARACTER * label_width(panel) + 8, TILE.max(CHARACTER * tile_width(panel) + 12));
        let notes = usize::from(panel.has_notes());
        let step = if panel.shape.slant().is_some() { step.max(TILE + 4) } else { step };
        let slant = if panel.shape.slant().is_some() { step / 2 } else { 0 };
        let tiles = step * panel.columns.len() + slant * panel.rows.len().saturating_sub(1);
        let width = (margin + tiles + notes * TILE).max(7 * width_of(&panel.title));
        Self { margin, step, slant, width, height: 2 * LINE + TILE * panel.rows.len() + notes * LINE }
    }

    fn draw(&self, panel: &Panel, left: usize, top: usize) -> String {
        let small = |anchor: &str| format!(r#"font-size="11" fill="{MUTED}" text-anchor="{anchor}""#);
        let note = r#"font-weight="600" text-anchor="middle""#;
        let mut svg = label(left, top + 13, &panel.title, &small("start"));
        let (left, top) = (left + self.margin, top + 2 * LINE);
        let indent =
            |row| panel.shape.slant().map_or(0, |slant| slant.indent(row, panel.rows.len()) * self.slant);
        for (place, column) in panel.columns.iter().enumerate() {
            let middle = left + indent(0) + place * self.step + self.step / 2 - 1;
            svg += &label(middle, top - 5 - self.slant / 5, &column.label, &small("middle"));
            svg += &label(middle, top + TILE * panel.rows.len() + 13, &column.note, note);
        }
        for (place, (row, tiles)) in panel.lines().enumerate() {
            let (left, top) = (left + indent(place), top + place * TILE);
            svg += &label(left - 6, top + 17, &row.label, &small("end"));
            svg.extend(
                tiles
                    .iter()
                    .enumerate()
                    .map(|(place, drawn)| tile(drawn, panel.shape, left + place * self.step, top, self.step)),
            );
            svg += &label(left + tiles.len() * self.step + TILE / 2 - 2, top + 17, &row.note, note);
        }
        svg
    }
}

fn tile(
    drawn @ Tile(text, tone, mark, _): &Tile,
    shape: Shape,
    left: usize,
    top: usize,
    step: usize,
) -> String {
    let (fill, ink) = match tone {
        Tone::Hole => return String::new(),
        _ if *mark == Mark::Faded => ("#f6f6f6", "#b5bac4"),
        Tone::Plain => ("#eef0f4", INK),
        Tone::Off => ("#d9dde6", MUTED),
        Tone::On => ("#ffc53d", INK),
        Tone::Color(color) => (PALETTE[usize::from(*color)], INK),
    };
    // The marks differ in their line as well as in their colour.
    let outline = match mark {
        Mark::None | Mark::Faded => "",
        Mark::Acted => r##" stroke="#1d2433" stroke-width="2.5""##,
        Mark::Received => r##" stroke="#0b7a4b" stroke-width="3" stroke-dasharray="2 2""##,
        Mark::Changed => r##" stroke="#1d2433" stroke-width="1.2" stroke-dasharray="3 2""##,
        Mark::Wrong => r##" stroke="#c4122f" stroke-width="3" stroke-dasharray="7 3""##,
        Mark::Key => r##" stroke="#2350c8" stroke-width="2.5""##,
    };
    let radius = if *mark == Mark::Key { 12 } else { 5 };
    let (width, height) = (step - 3, TILE - 3);
    let body = match shape {
        Shape::Squares | Shape::Dials | Shape::Queues => {
            format!(
                r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"{outline}/>"#
            )
        }
        Shape::Hexagons | Shape::MirroredHexagons => {
            let (half, top) = (width as f64 / 2.0, top + 4);
            let path = format!("M{left} {top}l{half} -8 {half} 8v17l-{half} 8 -{half} -8z");
            format!(r#"<path d="{path}" fill="{fill}"{outline}/>"#)
        }
    };
    let lock = if drawn.is_locked() { lock(left + width - 5, top + 8) } else { String::new() };
    body + &label(left + step / 2 - 1, top + 17, text, &format!(r#"text-anchor="middle" fill="{ink}""#))
        + &lock
}

/// A small padlock around a point.
fn lock(x: usize, y: usize) -> String {
    format!(
        r#"<path d="M{x} {y}m-3 -1h6v5h-6zm0.5 0v-2a2.5 2.5 0 0 1 5 0v2h-1v-2a1.5 1.5 0 0 0 -3 0v2z" fill="{INK}"/>"#
    )
}

fn label(x: usize, y: usize, text: &str, attributes: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>\n", escaped(text))
    }
}

pub fn escaped(text: &str) -> String {
    let is_outside_xml =
        |character: char| character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_outside_xml, "\u{FFFD}")
}
