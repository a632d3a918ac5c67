//! Draws the presses on the user's picture.

use std::path::Path;

use anyhow::{Context, Result};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use rookwise_vision::{Picture, Sighting};

const BLUE: Rgb<u8> = Rgb([35, 80, 200]);
const RED: Rgb<u8> = Rgb([196, 18, 47]);
const WHITE: Rgb<u8> = Rgb([255; 3]);
/// A cell is enlarged to at least this many pixels, so that its number can be read.
const LEAST_STEP: f32 = 32.0;

/// Five rows of three pixels, with an octal digit for each row.
fn glyph(character: char) -> u16 {
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
    match character {
        '0'..='9' => DIGITS[character as usize - '0' as usize],
        '-' => 0o00700,
        ',' => 0o00024,
        _ => 0o71202,
    }
}

/// Writes a PNG with a badge on some cells: a number of presses, or `?` on a cell that may be misread.
pub fn write(
    image: &DynamicImage,
    sighting: &Sighting,
    badges: &[(usize, String)],
    path: &Path,
) -> Result<()> {
    let [[left, top], [right, bottom], ..] = sighting.corners;
    let step = (right - left).hypot(bottom - top) / sighting.cells[0].len() as f32;
    let zoom = (LEAST_STEP / step).ceil().min((4000 / image.width().max(image.height())).max(1) as f32);
    let picture = Picture::new(image.width() as usize, image.height() as usize, image.as_bytes())?;
    let zoomed = |place: u32| (place / zoom as u32) as usize;
    let (width, height) = (image.width() * zoom as u32, image.height() * zoom as u32);
    let mut pixels = RgbImage::from_fn(width, height, |x, y| Rgb(picture.at(zoomed(x), zoomed(y))));
    for (cell, text) in badges {
        badge(&mut pixels, sighting.centres[*cell].map(|place| place * zoom), 0.32 * step * zoom, text);
    }
    let save = || -> Result<()> {
        let path = std::path::absolute(path)?;
        let folder = tempfile::tempdir_in(path.parent().unwrap_or(&path))?;
        let staged = folder.path().join("marked.png");
        pixels.save_with_format(&staged, ImageFormat::Png)?;
        Ok(std::fs::rename(staged, path)?)
    };
    save().with_context(|| format!("cannot write {}", path.display()))
}

fn badge(pixels: &mut RgbImage, [middle_x, middle_y]: [f32; 2], radius: f32, text: &str) {
    let width = 4.0 * text.len() as f32 - 1.0;
    let dot = (1.3 * radius / width.max(6.0)).round().max(1.0);
    let span = |middle: f32, end: u32| (middle - radius) as u32..((middle + radius) as u32 + 1).min(end);
    for y in span(middle_y, pixels.height()) {
        for x in span(middle_x, pixels.width()) {
            let (right, down) = (x as f32 + 0.5 - middle_x, y as f32 + 0.5 - middle_y);
            let (column, row) = (right / dot + width / 2.0, down / dot + 2.5);
            let character = text
                .chars()
                .nth(column as usize / 4)
                .filter(|_| column >= 0.0 && column % 4.0 < 3.0 && (0.0..5.0).contains(&row));
            let is_ink = character.is_some_and(|character| {
                glyph(character) >> (14 - 3 * row as usize - column as usize % 4) & 1 == 1
            });
            let distance = right.hypot(down) / radius;
            if distance < 1.0 {
                pixels[(x, y)] = if is_ink || distance > 0.87 {
                    WHITE
                } else if text == "?" {
                    RED
                } else {
                    BLUE
                };
            }
        }
    }
}
