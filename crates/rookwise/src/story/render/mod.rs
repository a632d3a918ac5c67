//! Frames as text and as SVG. Nothing here knows a puzzle or makes a move.

pub mod panel;
pub mod svg;
pub mod text;

use unicode_width::UnicodeWidthStr;

use crate::frame::{Frame, Mark, Panel, Shape, Sign, Tile};

/// A tile of text or SVG is one line, so a long queue shows only its ends.
pub fn with_short_queues(frames: &[Frame]) -> Vec<Frame> {
    const END: usize = 8;
    let mut frames = frames.to_vec();
    let queues =
        frames.iter_mut().flat_map(|frame| &mut frame.panels).filter(|panel| panel.shape == Shape::Queues);
    for Tile(text, ..) in queues.flat_map(|panel| &mut panel.tiles).filter(|tile| tile.0.len() > 2 * END + 2)
    {
        *text = format!("{}…{}", &text[..END], &text[text.len() - END..]);
    }
    frames
}

/// Each frame's caption and panels, without the asides that the frame before it had too.
fn without_repeats(frames: &[Frame]) -> Vec<(&str, Vec<&Panel>)> {
    let (mut kept, mut before): (_, &[Panel]) = (Vec::new(), &[]);
    for frame in frames {
        let is_wrong = frame.panels.iter().flat_map(|panel| &panel.tiles).any(|tile| tile.2 == Mark::Wrong);
        let panels = frame.panels.iter().filter(|panel| !panel.aside || is_wrong || !before.contains(panel));
        kept.push((frame.caption.as_str(), panels.collect()));
        before = &frame.panels;
    }
    kept
}

/// The marks that some frame uses, with what they mean.
fn legend(frames: &[Frame]) -> Vec<(Mark, &'static str)> {
    let meanings = [
        (Mark::Acted, "the move"),
        (Mark::Received, "receives"),
        (Mark::Changed, "changed"),
        (Mark::Wrong, "wrong"),
        (Mark::Key, "see the caption"),
    ];
    let tiles = || frames.iter().flat_map(|frame| &frame.panels).flat_map(|panel| &panel.tiles);
    meanings.into_iter().filter(|(mark, _)| tiles().any(|tile| tile.2 == *mark)).collect()
}

/// The signs that occur, each with its character in a text and its meaning.
fn signs(frames: &[Frame]) -> impl Iterator<Item = (Sign, char, &'static str)> {
    let tiles = || frames.iter().flat_map(|frame| &frame.panels).flat_map(|panel| &panel.tiles);
    SIGNS.into_iter().filter(move |(sign, ..)| tiles().any(|tile| tile.sign() == Some(*sign)))
}

const SIGNS: [(Sign, char, &str); 3] =
    [(Sign::Locked, '#', "locked"), (Sign::Walker, '@', "you"), (Sign::Exit, '>', "the exit")];

/// In the columns of a terminal, of which an emoji takes two.
pub fn width_of(text: &str) -> usize {
    text.width()
}

/// The widest text in a tile, or in the heading above one.
fn tile_width(panel: &Panel) -> usize {
    let headings = panel.columns.iter().flat_map(|column| [&column.label, &column.note]);
    panel.tiles.iter().map(|tile| &tile.0).chain(headings).map(|text| width_of(text)).max().unwrap_or(1)
}

fn label_width(panel: &Panel) -> usize {
    panel.rows.iter().map(|row| width_of(&row.label)).max().unwrap_or(0)
}

/// Breaks a caption between words. A cell such as (2, 3) stays on one line.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let words: Vec<&str> = text.split(' ').collect();
    let pieces = words.chunk_by(|_, next| next.trim_end_matches([',', '.']).ends_with(')'));
    filled(pieces.map(|piece| piece.join(" ")), width)
}

/// Joins pieces with spaces into lines of at most `width` columns. A piece is never split.
pub fn filled(pieces: impl IntoIterator<Item = String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if width_of(line) + 1 + width_of(&piece) <= width => line.extend([" ", &piece]),
            _ => lines.push(piece),
        }
    }
    lines
}
