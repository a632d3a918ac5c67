//! `rookwise solve`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use rookwise::spec::{AnyPuzzle, Name, Visitor};
use rookwise::toggle::Toggle;
use rookwise::{Method, Outcome, Puzzle, Size};

use crate::puzzles::{BoardFlags, method_names, puzzle_names};
use crate::terminal::{exit_code, is_watched, parse_seconds, print, read_from, say, search};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise solve paint picture.txt
  echo 011/100/101 | rookwise solve lights-out --format grid
  rookwise solve toggle board.txt --rule king --modulus 3 --goal equal
  rookwise solve lights-out levels.txt --batch")]
pub struct Arguments {
    #[arg(value_parser = puzzle_names())]
    puzzle: Name,
    /// The puzzle; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// How to solve it
    #[arg(long, value_parser = method_names(), default_value_t)]
    method: Method,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// When a search stops and gives the best found; with --batch, for each board
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Read many boards, parted by blank lines (flip: one ID a line), and print a line for each
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// The number of moves, then a line for each
    #[default]
    Text,
    /// The presses of each cell, in the shape of the board
    Grid,
    /// The moves and the lower bound, or the proof
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if self.batch && self.format != Format::Grid {
            return self.solve_pack();
        }
        match self.board.read(self.puzzle, &self.file)? {
            AnyPuzzle::Toggle(puzzle) if !self.batch => {
                let (outcome, _) = self.solve(&puzzle)?;
                print(|output| match outcome.solution() {
                    Some(solution) if self.format == Format::Grid => solution.write_grid(&puzzle, output),
                    _ => self.write(&puzzle, &outcome, output),
                })?;
                Ok(conclude(&outcome, || format!("{} ({})", outcome.summary(&puzzle), puzzle.describe())))
            }
            _ if self.format == Format::Grid => {
                bail!("--format grid is for one toggle puzzle; use text or json")
            }
            other => other.visit(&self),
        }
    }

    /// The outcome, and whether Ctrl-C cut the search short.
    fn solve<P: Puzzle>(&self, puzzle: &P) -> Result<(Outcome<P>, bool)> {
        let (outcome, interrupted) =
            search(self.time_limit, |budget| rookwise::solve(puzzle, self.method, budget));
        Ok((outcome?, interrupted))
    }

    fn write<P: Puzzle>(&self, puzzle: &P, outcome: &Outcome<P>, output: &mut dyn Write) -> io::Result<()> {
        if self.format == Format::Json {
            outcome.write_json(puzzle, output)
        } else {
            outcome.write_text(puzzle, output)
        }
    }

    fn solve_pack(mut self) -> Result<ExitCode> {
        let family = self.board.family(self.puzzle)?;
        let pack = read_from(&self.file, |input| family.read_pack(input))?;
        let boards: Vec<&Toggle> = pack.iter().filter_map(AnyPuzzle::as_toggle).collect();
        // Nothing is printed until all are solved, since an error must leave standard output empty.
        let (mut lines, mut impossible) = (Vec::new(), 0);
        for (number, &board) in (1..).zip(&boards) {
            let (outcome, interrupted) = self.solve(board).with_context(|| format!("board {number}"))?;
            if interrupted {
                self.time_limit = Duration::ZERO;
            }
            match outcome.solution() {
                _ if self.format == Format::Json => outcome.write_json(board, &mut lines)?,
                None => writeln!(lines, "impossible")?,
                Some(best) if best.is_optimal() => writeln!(lines, "{}", best.count())?,
                Some(best) => {
                    writeln!(lines, "{} (not proved fewest; at least {})", best.count(), best.lower_bound())?
                }
            }
            if outcome.solution().is_none() {
                impossible += 1;
                say(format_args!("board {number} is {}", outcome.summary(board)));
            }
        }
        print(|output| output.write_all(&lines))?;
        let noun = if boards.len() == 1 { "board" } else { "boards" };
        say(format_args!("{} {noun} ({}), {impossible} impossible", boards.len(), sizes(&boards)));
        Ok(exit_code(impossible == 0))
    }
}

impl Visitor for &Arguments {
    type Output = Result<ExitCode>;

    fn visit<P: Puzzle>(self, puzzle: &P) -> Result<ExitCode> {
        let (outcome, _) = self.solve(puzzle)?;
        print(|output| self.write(puzzle, &outcome, output))?;
        Ok(conclude(&outcome, || outcome.summary(puzzle)))
    }
}

/// Sums up on a terminal. An answer that falls short of a proved plan is explained anywhere.
fn conclude<P: Puzzle>(outcome: &Outcome<P>, summary: impl FnOnce() -> String) -> ExitCode {
    if !outcome.solution().is_some_and(|solution| solution.is_optimal()) || is_watched() {
        say(summary());
    }
    exit_code(outcome.solution().is_some())
}

/// "3 of 5x5, 1 of 6x6"
fn sizes(boards: &[&Toggle]) -> String {
    const MOST: usize = 8;
    let mut sizes: Vec<Size> = boards.iter().map(|board| board.size()).collect();
    sizes.sort_by_key(|size| (size.rows, size.columns));
    let mut groups: Vec<String> =
        sizes.chunk_by(|a, b| a == b).map(|same| format!("{} of {}", same.len(), same[0])).collect();
    if groups.len() > MOST {
        groups.splice(MOST - 1..groups.len() - 1, ["...".into()]);
    }
    groups.join(", ")
}
