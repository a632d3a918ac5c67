//! A board from a screenshot or a photograph, for the commands that take one in place of a text.

mod decode;
mod mark;
mod states;

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use image::DynamicImage;
use rookwise::spec::{AnyPuzzle, Name};
use rookwise::toggle::Toggle;
use rookwise::{Budget, Cell};
use rookwise_api::pictured;
use rookwise_vision::{Error, Guess, Hints, Numbering, Picture, Point, Sighting, Tiling};

use crate::advice::in_flags;
use crate::input::{blame, noting, open};
use crate::puzzles::ReadingFlags;
use crate::terminal::say;

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureFlags {
    /// The outer corners of the board, in pixels, clockwise from the top left
    #[arg(long, value_name = "X,Y X,Y X,Y X,Y", value_parser = parse_corners, requires = "size", allow_hyphen_values = true)]
    corners: Option<[Point; 4]>,
    /// Three or more states in the order in which presses change a tile, such as red,green,blue
    #[arg(long, value_name = "STATES")]
    order: Option<String>,
}

fn parse_corners(text: &str) -> Result<[Point; 4], &'static str> {
    let words = text.split([' ', ',', ';', '(', ')']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f32>> = words.map(|word| word.parse().ok()).collect();
    let corners = numbers
        .filter(|numbers| numbers.len() == 8)
        .and_then(|numbers| numbers.as_chunks().0.try_into().ok());
    corners.ok_or("give four corners, such as \"10,10 90,10 90,90 10,90\"")
}

/// What a command needs of a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Cells,
    /// The goal and the order of the states too, which the user must give.
    Puzzle,
}

/// A file, by what its first bytes are.
enum Input {
    Text(Box<dyn Read>),
    Picture(Box<dyn Read>),
}

/// The picture that a board was read from.
pub struct Seen {
    image: DynamicImage,
    sighting: Sighting,
}

impl PictureFlags {
    /// Reads a text or a picture, whichever the file holds.
    pub fn read(
        &self,
        flags: &ReadingFlags,
        name: Name,
        path: &Path,
        need: Need,
    ) -> Result<(AnyPuzzle, Option<Seen>)> {
        match self.sniff(path)? {
            Input::Text(text) => {
                Ok((noting(flags.family(name)?.read(text).map_err(|error| blame(path, error))?), None))
            }
            Input::Picture(input) => self.read_picture(flags, name, input, need),
        }
    }

    /// Reads a puzzle or a pack of at most `most_bytes` of text, or the board in a picture.
    pub fn read_several(
        &self,
        flags: &ReadingFlags,
        name: Name,
        path: &Path,
        most_bytes: u64,
    ) -> Result<Vec<AnyPuzzle>> {
        let input = match self.sniff(path)? {
            Input::Text(input) => input,
            Input::Picture(input) => return Ok(vec![self.read_picture(flags, name, input, Need::Puzzle)?.0]),
        };
        let (family, mut text) = (flags.family(name)?, Vec::new());
        input.take(most_bytes + 1).read_to_end(&mut text).map_err(|error| blame(path, error.into()))?;
        ensure!(text.len() as u64 <= most_bytes, "the pack is past the limit of {} MiB", most_bytes >> 20);
        Ok(noting(family.read_one_or_pack(&text).map_err(|error| blame(path, error))?))
    }

    fn sniff(&self, path: &Path) -> Result<Input> {
        let (mut input, mut head) = (open(path)?, Vec::new());
        input.by_ref().take(16).read_to_end(&mut head).map_err(|error| blame(path, error.into()))?;
        let is_picture = decode::is_picture(&head);
        ensure!(
            is_picture || self.corners.is_none() && self.order.is_none(),
            "--corners and --order are for a PNG, JPEG or WebP picture"
        );
        let whole = Box::new(Cursor::new(head).chain(input));
        Ok(if is_picture { Input::Picture(whole) } else { Input::Text(whole) })
    }

    fn read_picture(
        &self,
        flags: &ReadingFlags,
        name: Name,
        input: impl Read,
        need: Need,
    ) -> Result<(AnyPuzzle, Option<Seen>)> {
        let (family, mut bytes) = (flags.board.family_for(name, None, None)?, Vec::new());
        let Some(mut setup) = family.setup().cloned() else {
            bail!("a picture is read as a board of lights: fridge, toggle or lights-out")
        };
        input.take(decode::MOST_BYTES).read_to_end(&mut bytes).context("cannot read the picture")?;
        let image = decode::decoded(&bytes).context("cannot read the picture")?;
        let (size, modulus) = (flags.size.map(|size| (size.rows, size.columns)), setup.modulus());
        let hints = Hints {
            size,
            corners: self.corners,
            states: Some(modulus),
            tiling: Some(pictured::tiling_of(flags.board.rule.as_ref())),
            ..Hints::default()
        };
        let picture = Picture::new(image.width() as usize, image.height() as usize, image.as_bytes())?;
        let sighting = rookwise_vision::read(&picture, &hints).map_err(with_advice)?;
        report(&sighting, modulus);

        let is_ordered = need == Need::Puzzle || self.order.is_some();
        let places = if is_ordered {
            states::places(&sighting, modulus, self.order.as_deref())?
        } else {
            (0..modulus).collect()
        };
        if flags.board.goal.is_some() || need == Need::Puzzle && flags.board.target.is_none() {
            setup = setup.with_goal(states::goal(&sighting, modulus, flags.board.goal.as_deref(), &places)?);
        }
        let board = pictured::board_of(&sighting, |state| places[usize::from(state)], &setup);
        Ok((board.map_err(in_flags)?.into(), Some(Seen { image, sighting })))
    }
}

fn as_flags((rows, columns): (usize, usize), corners: [Point; 4]) -> String {
    // The cells of a tiny picture would not survive rounding to whole pixels.
    let unit = if (corners[1][0] - corners[0][0]).abs() < 12.0 * columns as f32 { 10.0 } else { 1.0 };
    let corners =
        corners.map(|corner| corner.map(|place| ((place * unit).round() / unit + 0.0).to_string()).join(","));
    format!("--size {rows}x{columns} --corners \"{}\"", corners.join(" "))
}

fn with_advice(error: Error) -> anyhow::Error {
    let advice = match (&error, error.guess()) {
        (Error::NoBoard, _) => {
            "give its --size, and its outer --corners as \"X,Y X,Y X,Y X,Y\" clockwise from the top left"
                .into()
        }
        (Error::TooManyStates(count), _) => format!("if so, give --modulus {count}"),
        (Error::OtherTiling(Guess { tiling: Tiling::Squares, .. }), _) => "give another --rule".into(),
        (Error::OtherTiling(_), _) => "read it as `toggle` with --rule hex".into(),
        (Error::States(_), Some(guess)) => {
            format!(
                "check the number of states (--modulus) and the place of the board ({})",
                as_flags(guess.size, guess.corners)
            )
        }
        (_, Some(guess)) => {
            format!("if this best guess is right, pass it back: {}", as_flags(guess.size, guess.corners))
        }
        (_, None) => return error.into(),
    };
    anyhow!("{error}; {advice}")
}

fn cell_list(cells: impl Iterator<Item = (usize, usize)>) -> String {
    cells.map(|(row, column)| Cell::new(row, column).to_string()).collect::<Vec<_>>().join(", ")
}

/// Says on standard error what was taken for what.
fn report(sighting: &Sighting, modulus: u8) {
    let (Sighting { cells, unsure, .. }, states) = (sighting, sighting.seen_states());
    say(format_args!("the board lies at {}", as_flags((cells.len(), cells[0].len()), sighting.corners)));
    say(states::listed(sighting));
    if states.len() < modulus.into() {
        say(format_args!(
            "note: the board shows only {} of the {modulus} states, so their numbers may be wrong",
            states.len()
        ));
    } else if sighting.looks_seen > modulus.into() {
        say(format_args!(
            "note: the tiles seem to have {0} looks; if so, give --modulus {0}",
            sighting.looks_seen
        ));
    } else if modulus > 2 && sighting.numbering == Numbering::Clockwise {
        say("the states are numbered clockwise; if a press turns a tile the other way, give --order");
    }
    if cells.iter().flatten().any(Option::is_none) {
        say("a cell with no tile is a hole, written _");
    }
    if !unsure.is_empty() {
        say(format_args!(
            "note: unsure of {}; check them against the picture",
            cell_list(unsure.iter().copied())
        ));
    }
}

impl Seen {
    /// Names the cells whose change would make an impossible board solvable, with the unsure ones first.
    pub fn suspects(&self, board: &Toggle, budget: &Budget) -> Vec<usize> {
        let columns = board.size().columns;
        let place = |cell: usize| (cell / columns, cell % columns);
        let unsure: Vec<usize> =
            self.sighting.unsure.iter().map(|(row, column)| row * columns + column).collect();
        let suspects = board.suspects(&unsure, budget).unwrap_or_default();
        let cells: Vec<usize> = suspects.lights.iter().map(|&(cell, _)| cell).collect();
        if !cells.is_empty() {
            let which = if suspects.needs_all { "all" } else { "any one" };
            say(format_args!(
                "it could be solved if {which} of these were misread: {}",
                cell_list(cells.iter().map(|&cell| place(cell)))
            ));
        }
        cells
    }

    pub fn write_marked(&self, badges: &[(usize, String)], path: &Path) -> Result<()> {
        mark::write(&self.image, &self.sighting, badges, path)
    }
}
