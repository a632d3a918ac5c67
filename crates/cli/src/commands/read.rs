//! `rookwise read`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rookwise::spec::Name;

use crate::picture::{Need, PictureFlags};
use crate::puzzles::{ReadingFlags, puzzle_names};
use crate::terminal::{is_watched, print, say};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise read lights-out screenshot.png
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
    #[command(flatten)]
    board: ReadingFlags,
    #[command(flatten)]
    picture: PictureFlags,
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
        // A board's text would lose its rule, and the puzzle `json` could not read it again.
        let own_format = if self.puzzle == Name::Json { Format::Json } else { Format::Text };
        let format = self.format.unwrap_or(own_format);
        let need = if matches!(format, Format::Json) { Need::Puzzle } else { Need::Cells };
        let (puzzle, _) = self.picture.read(&self.board, self.puzzle, &self.file, need)?;
        print(|output| match format {
            Format::Text => write!(output, "{puzzle}"),
            Format::Json => rookwise::write_json(&puzzle, output),
        })?;
        if is_watched() {
            say(puzzle.describe());
        }
        Ok(ExitCode::SUCCESS)
    }
}
