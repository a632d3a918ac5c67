//! A board from a screenshot or a photograph.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, ensure};
use image::{DynamicImage, ImageDecoder, ImageReader, Limits};
use rookwise::toggle::{Setup, Toggle};
use rookwise::{Cell, Size};
use rookwise_vision::{Error, Hints, MOST_PIXELS, Picture, Point, Sighting};

use crate::advice::in_flags;
use crate::terminal::say;

pub const MOST_BYTES: u64 = 1 << 30;

pub fn parse_corners(text: &str) -> Result<[Point; 4], &'static str> {
    let words = text.split([' ', ',', ';', '(', ')']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f32>> = words.map(|word| word.parse().ok()).collect();
    let corners = numbers
        .filter(|numbers| numbers.len() == 8)
        .and_then(|numbers| numbers.as_chunks().0.try_into().ok());
    corners.ok_or("give four corners, such as \"10,10 90,10 90,90 10,90\"")
}

/// Reads the board, and says on standard error what was taken for what.
pub fn board(bytes: &[u8], setup: &Setup, size: Option<Size>, corners: Option<[Point; 4]>) -> Result<Toggle> {
    ensure!((bytes.len() as u64) < MOST_BYTES, "the picture is past the limit of 1 GiB");
    let image = decoded(bytes).context("cannot read the picture")?;
    let (width, height) = (image.width() as usize, image.height() as usize);
    let pixels =
        if image.color().has_alpha() { image.into_rgba8().into_raw() } else { image.into_rgb8().into_raw() };
    let hints =
        Hints { size: size.map(|size| (size.rows, size.columns)), corners, states: Some(setup.modulus()) };
    let sighting = rookwise_vision::read(&Picture::new(width, height, &pixels)?, &hints).map_err(|error| match error {
        Error::NoBoard | Error::OtherSize(..) => {
            anyhow!("{error}; give its --size, and its outer --corners as \"X,Y X,Y X,Y X,Y\" clockwise from the top left")
        }
        _ => error.into(),
    })?;
    report(&sighting, setup.modulus());
    Toggle::new(sighting.cells, setup).map_err(in_flags)
}

/// The picture the way up that the camera was held.
fn decoded(bytes: &[u8]) -> Result<DynamicImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(8 * MOST_PIXELS as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    Picture::check_size(width as usize, height as usize)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn report(Sighting { cells, corners, colors, colors_seen, unsure, .. }: &Sighting, modulus: u8) {
    let corners = corners.map(|[x, y]| format!("{},{}", x.round() as i32, y.round() as i32)).join(" ");
    say(format_args!("a {}x{} board lies at --corners \"{corners}\"", cells.len(), cells[0].len()));
    let states: Vec<String> =
        colors.iter().enumerate().map(|(state, color)| format!("state {state} is {color}")).collect();
    say(format_args!("from dark to light, {}", states.join(", ")));
    if colors.len() < modulus.into() {
        say(format_args!(
            "note: only {} of the {modulus} states can be told apart, so their numbers may be wrong",
            colors.len()
        ));
    } else if *colors_seen > modulus.into() {
        say(format_args!(
            "note: the tiles seem to have {colors_seen} colours; if so, give --modulus {colors_seen}"
        ));
    }
    if cells.iter().flatten().any(Option::is_none) {
        say("a cell with no tile is a hole, written _");
    }
    if !unsure.is_empty() {
        let cells: Vec<String> =
            unsure.iter().map(|&(row, column)| Cell::new(row, column).to_string()).collect();
        say(format_args!("note: unsure of {}; check them against the picture", cells.join(", ")));
    }
}
