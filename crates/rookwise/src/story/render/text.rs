//! Frames for a terminal. Brackets carry every mark, so colour adds nothing that is needed.

use std::io::{self, Write};

use super::{SIGNS, label_width, legend, signs, tile_width, width_of, without_repeats, wrapped};
use crate::frame::{Frame, Mark, PALETTE, Panel, Tile, Tone};

const WIDTH: usize = 100;
const GAP: usize = 4;

fn brackets(mark: Mark) -> [char; 2] {
    match mark {
        Mark::Acted => ['[', ']'],
        Mark::Received => ['{', '}'],
        Mark::Changed => ['(', ')'],
        Mark::Wrong => ['!', '!'],
        Mark::Key => ['<', '>'],
        Mark::None | Mark::Faded => [' ', ' '],
    }
}

pub fn write(title: &str, frames: &[Frame], in_color: bool, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{title}")?;
    let keys: Vec<String> = legend(frames)
        .into_iter()
        .map(|(mark, meaning)| format!("{}x{} {meaning}", brackets(mark)[0], brackets(mark)[1]))
        .chain(signs(frames).map(|(_, character, meaning)| format!("x{character} {meaning}")))
        .collect();
    if !keys.is_empty() {
        writeln!(output, "{}", keys.join("   "))?;
    }
    for (caption, panels) in without_repeats(frames) {
        writeln!(output, "\n{}", wrapped(caption, WIDTH - 20).join("\n"))?;
        let blocks: Vec<Block> =
            panels.iter().map(|panel| Block::new(panel, panels.len() > 1, in_color)).collect();
        let side_by_side = blocks.iter().map(|block| block.width() + GAP).sum::<usize>() <= WIDTH;
        for blocks in blocks.chunks(if side_by_side { blocks.len().max(1) } else { 1 }) {
            for line in 0..blocks.iter().map(|block| block.0.len()).max().unwrap_or(0) {
                let parts = blocks.iter().map(|block| {
                    let (text, width) =
                        block.0.get(line).map_or(("", 0), |(text, width)| (text.as_str(), *width));
                    format!("{text}{}", " ".repeat(block.width() + GAP - width))
                });
                writeln!(output, "{}", format!("  {}", parts.collect::<String>()).trim_end())?;
            }
        }
    }
    Ok(())
}

/// A panel's lines, each with its width on the screen.
struct Block(Vec<(String, usize)>);

impl Block {
    fn new(panel: &Panel, has_company: bool, in_color: bool) -> Self {
        let is_slanted = panel.shape.slant().is_some();
        let (margin, width) = (
            label_width(panel),
            tile_width(panel) + usize::from(panel.tiles.iter().any(|tile| tile.sign().is_some())),
        );
        // Half a hexagon must be a whole number of columns.
        let width = if is_slanted { width.next_multiple_of(2) } else { width };
        let slant = |row: usize| {
            panel.shape.slant().map_or(0, |slant| slant.indent(row, panel.rows.len()) * (width + 2) / 2)
        };
        let plain = |text: String| (width_of(&text), text);
        let across = |row: usize, texts: Vec<&str>| {
            let indent = " ".repeat(slant(row) + margin + 1);
            plain(texts.iter().fold(indent, |line, text| format!("{line} {} ", centred(text, width))))
        };
        let mut lines = Vec::new();
        if has_company || panel.is_part {
            lines.push(plain(panel.title.clone()));
        }
        lines.push(across(0, panel.columns.iter().map(|column| column.label.as_str()).collect()));
        for (place, (row, tiles)) in panel.lines().enumerate() {
            let drawn: String = tiles.iter().map(|tile| draw(tile, width, in_color)).collect();
            let indent = " ".repeat(slant(place) + margin - width_of(&row.label));
            let text = format!("{indent}{} {drawn} {}", row.label, row.note);
            lines.push((slant(place) + margin + 2 + tiles.len() * (width + 2) + width_of(&row.note), text));
        }
        if panel.has_notes() {
            lines.push(across(
                panel.rows.len(),
                panel.columns.iter().map(|column| column.note.as_str()).collect(),
            ));
        }
        Self(lines.into_iter().map(|(width, text)| (text, width)).collect())
    }

    fn width(&self) -> usize {
        self.0.iter().map(|(_, width)| *width).max().unwrap_or(0)
    }
}

fn centred(text: &str, width: usize) -> String {
    let room = width.saturating_sub(width_of(text));
    format!("{}{text}{}", " ".repeat(room / 2), " ".repeat(room.div_ceil(2)))
}

fn draw(tile @ Tile(text, tone, mark, _): &Tile, width: usize, in_color: bool) -> String {
    let [open, close] = brackets(*mark);
    let text = match mark {
        Mark::Faded => "·".into(),
        _ => text
            .chars()
            .chain(SIGNS.iter().filter(|(sign, ..)| tile.sign() == Some(*sign)).map(|sign| sign.1))
            .collect::<String>(),
    };
    let text = format!("{open}{}{close}", centred(&text, width));
    let ink = if matches!(tone, Tone::Named(color) if color.is_dark()) { 231 } else { 16 };
    let fill: String = match tone {
        _ if !in_color || *mark == Mark::Faded => return text,
        Tone::Hole | Tone::Plain | Tone::Off => {
            return if *mark == Mark::None { text } else { format!("\x1b[1m{text}\x1b[0m") };
        }
        Tone::On => PALETTE[2].into(),
        Tone::Color(color) => PALETTE[usize::from(*color)].into(),
        Tone::Named(color) => color.code(),
    };
    // The nearest of the 6x6x6 colours that every terminal has, whose levels are 0, 95, 135, ... 255.
    let level =
        |start: usize| u8::from_str_radix(&fill[start..start + 2], 16).unwrap_or(0).saturating_sub(35) / 40;
    format!("\x1b[38;5;{ink};48;5;{}m{text}\x1b[0m", 16 + 36 * level(1) + 6 * level(3) + level(5))
}
