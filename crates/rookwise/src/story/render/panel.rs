//! One panel as SVG, for a screen or for a printer.

use super::{label_width, tile_width, width_of};
use crate::frame::{Mark, PALETTE, Panel, Shape, Sign, Tile, Tone};

pub const TILE: usize = 28;
/// About the width of a character.
pub const CHARACTER: usize = 8;
pub const LINE: usize = 18;
const INK: &str = "#1d2433";
const FADED_INK: &str = "#b5bac4";
pub const MUTED: &str = "#5d6679";

#[derive(Clone, Copy, PartialEq)]
pub enum Inks {
    Colors,
    /// Outlines and light greys, which survive a photocopier.
    Greys,
}

pub struct Layout {
    margin: usize,
    step: usize,
    /// How far each row lies to the left of the one above.
    slant: usize,
    pub width: usize,
    pub height: usize,
}

impl Layout {
    pub fn new(panel: &Panel) -> Self {
        let (margin, step) =
            (CHARACTER * label_width(panel) + 8, TILE.max(CHARACTER * tile_width(panel) + 12));
        let notes = usize::from(panel.has_notes());
        let step = if panel.shape.slant().is_some() { step.max(TILE + 4) } else { step };
        let slant = if panel.shape.slant().is_some() { step / 2 } else { 0 };
        let tiles = step * panel.columns.len() + slant * panel.rows.len().saturating_sub(1);
        let note = panel.rows.iter().map(|row| CHARACTER * width_of(&row.note) + 8).max().unwrap_or(0);
        let width = (margin + tiles + notes * note.max(TILE)).max(7 * width_of(&panel.title));
        Self { margin, step, slant, width, height: 2 * LINE + TILE * panel.rows.len() + notes * LINE }
    }

    pub fn draw(&self, panel: &Panel, inks: Inks, left: usize, top: usize) -> String {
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
            svg.extend(tiles.iter().enumerate().map(|(place, drawn)| {
                tile(drawn, panel.shape, inks, left + place * self.step, top, self.step)
            }));
            svg += &label(left + tiles.len() * self.step + 6, top + 17, &row.note, r#"font-weight="600""#);
        }
        svg
    }
}

pub fn tile(
    drawn @ Tile(text, tone, mark, light): &Tile,
    shape: Shape,
    inks: Inks,
    left: usize,
    top: usize,
    step: usize,
) -> String {
    let mut code = None;
    let (fill, ink) = match tone {
        Tone::Hole => return String::new(),
        _ if *mark == Mark::Faded => ("#f6f6f6", FADED_INK),
        Tone::Plain | Tone::Off if inks == Inks::Greys => ("#fff", INK),
        Tone::On if inks == Inks::Greys => ("#bbb", INK),
        Tone::Color(color) if inks == Inks::Greys => {
            (["#eee", "#d4d4d4", "#b4b4b4"][usize::from(*color) % 3], INK)
        }
        Tone::Named(color) if inks == Inks::Greys => (if color.is_dark() { "#b4b4b4" } else { "#eee" }, INK),
        Tone::Named(color) => {
            (code.insert(color.code()).as_str(), if color.is_dark() { "#fff" } else { "#000" })
        }
        Tone::Plain => ("#eef0f4", INK),
        Tone::Off => ("#d9dde6", MUTED),
        Tone::On => ("#ffc53d", INK),
        Tone::Color(color) => (PALETTE[usize::from(*color)], INK),
    };
    // The marks differ in their line as well as in their colour.
    let outline = match mark {
        Mark::None if inks == Inks::Greys => r##" stroke="#555""##,
        _ if inks == Inks::Greys => r##" stroke="#000" stroke-width="3""##,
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
        Shape::Squares | Shape::Handles | Shape::Dials | Shape::Queues => {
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
    let sign = drawn.sign().map(|own| sign(own, left + width - 5, top + 8)).unwrap_or_default();
    let face = match light {
        Some(light) if shape == Shape::Handles => {
            handle(left + step / 2 - 1, top + 12, light.state == 1, *mark == Mark::Faded)
        }
        _ => String::new(),
    };
    let ink = if face.is_empty() { ink } else { "#fff" };
    let text = label(left + step / 2 - 1, top + 17, text, &format!(r#"text-anchor="middle" fill="{ink}""#));
    [body, face, text, sign].concat()
}

/// A bar that turns about a point. The sign of its state is written on the pivot.
fn handle(x: usize, y: usize, is_upright: bool, is_faded: bool) -> String {
    let ink = if is_faded { FADED_INK } else { INK };
    let bar = if is_upright { "m0 -8v17" } else { "m-9 0.5h17" };
    format!(
        r#"<path d="M{x} {y}{bar}" stroke="{ink}" stroke-width="5" stroke-linecap="round"/><circle cx="{x}" cy="{y}.5" r="5.5" fill="{ink}"/>"#
    )
}

/// A small padlock, person or flag around a point.
pub fn sign(sign: Sign, x: usize, y: usize) -> String {
    let path = match sign {
        Sign::Locked => "m-3 -1h6v5h-6zm0.5 0v-2a2.5 2.5 0 0 1 5 0v2h-1v-2a1.5 1.5 0 0 0 -3 0v2z",
        Sign::Walker => "m-2.2 -4a2.2 2.2 0 1 1 0 0.1zm-1.3 8a3.5 5.5 0 0 1 7 0z",
        Sign::Exit => "m-3 -6l7 2.5l-6 2.5v5h-1z",
    };
    format!(r#"<path d="M{x} {y}{path}" fill="{INK}"/>"#)
}

pub fn label(x: usize, y: usize, text: &str, attributes: &str) -> String {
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

pub fn opening_tag(width: usize, height: usize) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="{INK}">"#
    )
}
