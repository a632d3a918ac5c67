//! Frames as a storyboard: a grid of cards in one SVG, with no style sheet that a blog could strip.

use std::io::{self, Write};

use super::panel::{CHARACTER, Inks, LINE, Layout, MUTED, TILE, escaped, label, opening_tag, sign, tile};
use super::{legend, signs, width_of, without_repeats, wrapped};
use crate::frame::{Frame, Panel, Shape, Tile, Tone};

/// The width of a storyboard, unless the user gives one.
pub const WIDTH: usize = 1116;
const PADDING: usize = 16;
const LEAST_CARD: usize = 254;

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
    writeln!(output, "{}", opening_tag(width, height))?;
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

/// The panels of one frame as an SVG of their own, without the caption.
pub fn picture(frame: &Frame) -> String {
    let card = Card::new("", frame.panels.iter().collect(), WIDTH);
    let (width, height) = (card.least_width, card.panel_height + PADDING);
    format!("{}\n{}</svg>\n", opening_tag(width, height), card.draw(width, height))
}

/// The legend below `top`, and where it ends.
fn draw_legend(frames: &[Frame], mut top: usize, width: usize) -> (String, usize) {
    let marks = legend(frames).into_iter().map(|(mark, meaning)| (Ok(mark), meaning));
    let (mut svg, mut left) = (String::new(), PADDING);
    for (mark, meaning) in marks.chain(signs(frames).map(|(sign, _, meaning)| (Err(sign), meaning))) {
        let length = TILE + PADDING + CHARACTER * width_of(meaning);
        if left + length > width {
            (left, top) = (PADDING, top + TILE + 4);
        }
        svg += &match mark {
            Ok(mark) => {
                tile(&Tile::new("", Tone::Plain).marked(mark), Shape::Squares, Inks::Colors, left, top, TILE)
            }
            Err(own) => sign(own, left + TILE / 2, top + 13),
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
            svg += &Layout::new(panel).draw(panel, Inks::Colors, left, top + PADDING / 2);
        }
        for (line, text) in (1..).zip(self.caption(width)) {
            svg += &label(PADDING, PADDING + self.panel_height + LINE * line, &text, "");
        }
        svg
    }
}
