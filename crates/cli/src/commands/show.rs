//! `rookwise show`

use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use rookwise::spec::{AnyPuzzle, Name};
use rookwise::story::{Story, Telling, Worksheet};
use rookwise::{Budget, Error, Method};

use crate::input::{is_standard_input, read_from};
use crate::picture::{Need, PictureFlags};
use crate::puzzles::{ReadingFlags, Subject, method_names, subject_names};
use crate::terminal::{UNKNOWN, exit_code, parse_seconds, print, search};

/// More text than the puzzles of any worksheet take.
const WORKSHEET_BYTES: u64 = 4 << 20;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise show fridge board.txt --explain
  rookwise show chips input.txt --answer output.txt
  rookwise show lights-out board.txt --whole > presses.svg
  rookwise show paint picture.txt --format html > replay.html
  rookwise gen lights-out --size 4x4 --count 12 | rookwise show lights-out --worksheet > worksheet.html")]
pub struct Arguments {
    #[arg(value_parser = subject_names(), ignore_case = true)]
    puzzle: Subject,
    /// The puzzle as text, or a PNG, JPEG or WebP of a board; `-` is standard input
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
    #[arg(long, value_enum, default_value_t, default_value_ifs([("whole", "true", "svg"), ("worksheet", "true", "html")]))]
    format: Format,
    /// How many moves get a frame, up to 2000 [default: 40, or 300 for html]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=2000))]
    frames: Option<u16>,
    /// How wide an SVG storyboard may be, such as 375 for a phone [default: 1116]
    #[arg(long, value_name = "PIXELS", conflicts_with = "whole")]
    width: Option<u16>,
    /// Draw all presses of a board in one SVG, up to 1000x1000
    #[arg(long, conflicts_with_all = ["answer", "explain", "frames"])]
    whole: bool,
    /// Write a puzzle or a pack as HTML to print: the rules, the puzzles without answers, and a key for --method
    #[arg(long, conflicts_with_all = ["answer", "explain", "frames", "width", "whole"])]
    worksheet: bool,
    /// When a search stops and gives the best found
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    board: ReadingFlags,
    #[command(flatten)]
    picture: PictureFlags,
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
        let story = match self.puzzle {
            Subject::Puzzle(name) if self.worksheet => {
                return self.print_worksheet(name).map(|()| ExitCode::SUCCESS);
            }
            Subject::Puzzle(name) => {
                let (puzzle, _) = self.picture.read(&self.board, name, &self.file, Need::Puzzle)?;
                if self.whole && self.print_chart(&puzzle)? {
                    return Ok(ExitCode::SUCCESS);
                }
                self.draw(|answer, telling, budget| puzzle.draw(answer, telling, budget))?
            }
            Subject::Problem(problem) => {
                let test = read_from(&self.file, |input| problem.jury.read(input))?;
                self.draw(|answer, telling, _| problem.jury.draw(&test, answer, telling))?
            }
        };
        print(|output| match self.format {
            Format::Text => story.write_text(
                output,
                AutoStream::auto(std::io::stdout()).current_choice() == ColorChoice::AlwaysAnsi,
            ),
            Format::Svg => story.write_svg(output, self.width),
            Format::Html => rookwise_page::write_replay(&story, output),
        })?;
        Ok(if story.is_unknown() { UNKNOWN.into() } else { exit_code(story.ends_well()) })
    }

    fn print_worksheet(&self, name: Name) -> Result<()> {
        ensure!(
            self.format == Format::Html,
            "a worksheet is HTML; open it in a browser to print it, or to save a PDF"
        );
        let puzzles = self.picture.read_several(&self.board, name, &self.file, WORKSHEET_BYTES)?;
        let worksheet = search(self.time_limit, |budget| Worksheet::new(&puzzles, self.method, budget)).0?;
        print(|output| worksheet.write_html(output))
    }

    /// Says whether there were presses to draw. An impossible board gets its proof, as without `--whole`.
    fn print_chart(&self, puzzle: &AnyPuzzle) -> Result<bool> {
        let Some(board) = puzzle.as_toggle().filter(|_| self.format == Format::Svg) else {
            bail!("--whole draws the presses of a toggle board, as SVG")
        };
        board.check_chart()?;
        let outcome = search(self.time_limit, |budget| rookwise::solve(board, self.method, budget)).0?;
        let Some(solution) = outcome.solution() else { return Ok(false) };
        let mut chart = Vec::new();
        solution.write_chart(board, &mut chart)?;
        print(|output| output.write_all(&chart)).map(|()| true)
    }

    fn draw(
        &self,
        draw: impl Fn(Option<&mut dyn Read>, &Telling, &Budget) -> Result<Story, Error>,
    ) -> Result<Story> {
        let frames = self.frames.or((self.format == Format::Html).then_some(300));
        let telling = Telling::default()
            .with_method(self.method)
            .with_explanation(self.explain)
            .with_most_moves(frames.map(usize::from));
        let (story, _) = search(self.time_limit, |budget| match &self.answer {
            Some(path) => read_from(path, |answer| draw(Some(answer), &telling, budget)),
            None => Ok(draw(None, &telling, budget)?),
        });
        story
    }
}
