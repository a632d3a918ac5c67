//! `rookwise read`

mod picture;

use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use rookwise::spec::{AnyPuzzle, Name};
use rookwise_vision::Point;

use crate::input::{noting, read_from};
use crate::puzzles::{ReadingFlags, puzzle_names};
use crate::terminal::{is_watched, print, say};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise read lights-out screenshot.png | rookwise solve lights-out --format grid
  rookwise read lights-out photo.jpg --size 5x5 --corners \"170,120 850,190 800,640 110,700\"
  rookwise read paint picture.csv
  rookwise read toggle board.txt --rule king --modulus 3 --format json > puzzle.json")]
pub struct Arguments {
    #[arg(value_parser = puzzle_names())]
    puzzle: Name,
    /// The puzzle as text, or a PNG, JPEG or WebP of a board; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// How to print it [default: json for the puzzle `json`, and text otherwise]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The outer corners of a board in a picture, in pixels, clockwise from the top left
    #[arg(long, value_name = "X,Y X,Y X,Y X,Y", value_parser = picture::parse_corners, requires = "size", allow_hyphen_values = true)]
    corners: Option<[Point; 4]>,
    #[command(flatten)]
    board: ReadingFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Clean text, which is read with the same flags
    Text,
    /// Data, which holds the flags too
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let puzzle = self.read()?;
        // A board's text would lose its rule, and the puzzle `json` could not read it again.
        let own_format = if self.puzzle == Name::Json { Format::Json } else { Format::Text };
        print(|output| match self.format.unwrap_or(own_format) {
            Format::Text => write!(output, "{puzzle}"),
            Format::Json => rookwise::write_json(&puzzle, output),
        })?;
        if is_watched() {
            say(puzzle.describe());
        }
        Ok(ExitCode::SUCCESS)
    }

    fn read(&self) -> Result<AnyPuzzle> {
        enum Contents {
            Puzzle(Box<AnyPuzzle>),
            Picture(Vec<u8>),
        }

        let family = self.board.family(self.puzzle)?;
        let contents = read_from(&self.file, |input| {
            let mut bytes = Vec::new();
            input.take(16).read_to_end(&mut bytes)?;
            if !image::guess_format(&bytes).is_ok_and(|format| format.reading_enabled()) {
                return Ok(Contents::Puzzle(Box::new(noting(family.read(bytes.chain(input))?))));
            }
            input.take(picture::MOST_BYTES).read_to_end(&mut bytes)?;
            Ok(Contents::Picture(bytes))
        })?;
        match (contents, family.setup()) {
            (Contents::Puzzle(_), _) if self.corners.is_some() => {
                bail!("--corners is for a PNG, JPEG or WebP picture")
            }
            (Contents::Puzzle(puzzle), _) => Ok(*puzzle),
            (Contents::Picture(bytes), Some(setup)) => {
                Ok(picture::board(&bytes, setup, self.board.size, self.corners)?.into())
            }
            (Contents::Picture(_), None) => {
                bail!("a picture is read as a board of lights: fridge, toggle or lights-out")
            }
        }
    }
}
