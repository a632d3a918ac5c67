//! `rookwise show`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use rookwise::spec::{Name, Visitor};
use rookwise::story::{Story, Telling};
use rookwise::{Method, Puzzle};

use crate::puzzles::{ReadingFlags, method_names, puzzle_names};
use crate::terminal::{exit_code, is_standard_input, parse_seconds, print, read_from, search};
use crate::web;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise show fridge board.txt --explain
  rookwise show chips input.txt --answer output.txt
  rookwise show paint picture.txt --format html > replay.html")]
pub struct Arguments {
    #[arg(value_parser = puzzle_names())]
    puzzle: Name,
    /// The puzzle; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Replay this answer, up to the move that goes wrong
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Teach the method on this input first
    #[arg(long)]
    explain: bool,
    /// How to solve it
    #[arg(long, value_parser = method_names(), default_value_t)]
    method: Method,
    /// How to draw it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many moves get a frame, up to 2000 [default: 40, or 300 for html]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=2000))]
    frames: Option<u16>,
    /// When a search stops and gives the best found
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    board: ReadingFlags,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// For the terminal
    #[default]
    Text,
    /// A storyboard
    Svg,
    /// One file with a player, which works offline
    Html,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if is_standard_input(&self.file) && self.answer.as_deref().is_some_and(is_standard_input) {
            bail!("the puzzle and the answer cannot both be standard input");
        }
        let story = self.board.read(self.puzzle, &self.file)?.visit(&self)?;
        print(|output| match self.format {
            Format::Text => story.write_text(
                output,
                AutoStream::auto(std::io::stdout()).current_choice() == ColorChoice::AlwaysAnsi,
            ),
            Format::Svg => story.write_svg(output),
            Format::Html => web::write_replay(&story, output),
        })?;
        Ok(exit_code(story.ends_well()))
    }
}

impl Visitor for &Arguments {
    type Output = Result<Story>;

    fn visit<P: Puzzle>(self, puzzle: &P) -> Result<Story> {
        let frames = self.frames.unwrap_or(if self.format == Format::Html { 300 } else { 40 });
        let telling = Telling::default()
            .with_method(self.method)
            .with_explanation(self.explain)
            .with_most_moves(frames.into());
        let told = search(self.time_limit, |budget| match &self.answer {
            Some(path) => read_from(path, |answer| Story::of_answer(puzzle, answer, &telling, budget)),
            None => Ok(Story::of_solution(puzzle, &telling, budget)?),
        });
        told.0
    }
}
