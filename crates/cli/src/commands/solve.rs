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

use crate::puzzles::{ReadingFlags, method_names, puzzle_names};
use crate::terminal::{exit_code, is_watched, parse_seconds, print, say, search};

const USUAL_TIME: Duration = Duration::from_secs(10);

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
    /// When a search stops and gives the best found; with --batch, for each puzzle. If it is given, chips and paint
    /// search on past their usual work [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Read a pack of puzzles, and print a line or a grid for each
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    board: ReadingFlags,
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

/// How the solving of one puzzle ended.
struct Ending {
    is_solved: bool,
    is_optimal: bool,
    was_interrupted: bool,
    summary: String,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if self.batch {
            return self.solve_pack();
        }
        let puzzle = self.board.read(self.puzzle, &self.file)?;
        let Ending { is_solved, is_optimal, summary, .. } = self.solve(&puzzle, None)?;
        // An answer that falls short of a proved plan is explained anywhere.
        match puzzle.as_toggle() {
            _ if is_optimal && !is_watched() => {}
            Some(board) => say(format_args!("{summary} ({})", board.describe())),
            None => say(summary),
        }
        Ok(exit_code(is_solved))
    }

    fn solve_pack(mut self) -> Result<ExitCode> {
        let pack = self.board.read_pack(self.puzzle, &self.file)?;
        // Nothing is printed until all are solved, since an error must leave standard output empty.
        let (mut lines, mut impossible) = (Vec::new(), 0);
        for (number, puzzle) in (1..).zip(&pack) {
            lines.extend((self.format == Format::Grid && number > 1).then_some(b'\n'));
            let ending = self.solve(puzzle, Some(&mut lines)).with_context(|| format!("board {number}"))?;
            if ending.was_interrupted {
                self.time_limit = Some(Duration::ZERO);
            }
            if !ending.is_solved {
                impossible += 1;
                say(format_args!("board {number} is {}", ending.summary));
            } else if !ending.is_optimal && self.format == Format::Grid {
                say(format_args!("board {number} takes {}", ending.summary));
            }
        }
        print(|output| output.write_all(&lines))?;
        let noun = if pack.len() == 1 { "board" } else { "boards" };
        say(format_args!("{} {noun}{}, {impossible} impossible", pack.len(), sizes(&pack)));
        Ok(exit_code(impossible == 0))
    }

    /// Solves a puzzle, and prints its answer or adds it to those of a `pack`.
    fn solve(&self, puzzle: &AnyPuzzle, pack: Option<&mut Vec<u8>>) -> Result<Ending> {
        let job = Job { arguments: self, pack };
        match (puzzle.as_toggle(), self.format) {
            (Some(board), Format::Grid) => job.run(board, |outcome, output| match outcome.solution() {
                Some(solution) => solution.write_grid(board, output),
                None => outcome.write_text(board, output),
            }),
            (None, Format::Grid) => bail!("--format grid is for the toggle puzzles; use text or json"),
            _ => puzzle.visit(job),
        }
    }
}

struct Job<'a> {
    arguments: &'a Arguments,
    pack: Option<&'a mut Vec<u8>>,
}

impl Job<'_> {
    fn run<P: Puzzle>(
        self,
        puzzle: &P,
        write: impl FnOnce(&Outcome<P>, &mut dyn Write) -> io::Result<()>,
    ) -> Result<Ending> {
        let Arguments { time_limit, method, .. } = *self.arguments;
        let (outcome, was_interrupted) = search(time_limit.unwrap_or(USUAL_TIME), |budget| {
            let budget = if time_limit.is_some() { budget.clone().searching_on() } else { budget.clone() };
            rookwise::solve(puzzle, method, &budget)
        });
        let outcome = outcome?;
        match self.pack {
            Some(lines) => write(&outcome, lines)?,
            None => print(|output| write(&outcome, output))?,
        }
        Ok(Ending {
            is_solved: outcome.solution().is_some(),
            is_optimal: outcome.solution().is_some_and(|solution| solution.is_optimal()),
            was_interrupted,
            summary: outcome.summary(puzzle),
        })
    }
}

impl Visitor for Job<'_> {
    type Output = Result<Ending>;

    fn visit<P: Puzzle>(self, puzzle: &P) -> Result<Ending> {
        let Arguments { format, batch, .. } = *self.arguments;
        self.run(puzzle, |outcome, output| match outcome.solution() {
            _ if format == Format::Json => outcome.write_json(puzzle, output),
            Some(best) if batch && best.is_optimal() => writeln!(output, "{}", best.count()),
            Some(best) if batch => {
                writeln!(output, "{} (not proved fewest; at least {})", best.count(), best.lower_bound())
            }
            _ => outcome.write_text(puzzle, output),
        })
    }
}

/// " (3 of 5x5, 1 of 6x6)", if all are boards.
fn sizes(pack: &[AnyPuzzle]) -> String {
    const MOST: usize = 8;
    let sizes = pack.iter().map(|puzzle| puzzle.as_toggle().map(Toggle::size));
    let Some(mut sizes) = sizes.collect::<Option<Vec<Size>>>() else { return String::new() };
    sizes.sort_by_key(|size| (size.rows, size.columns));
    let mut groups: Vec<String> =
        sizes.chunk_by(|a, b| a == b).map(|same| format!("{} of {}", same.len(), same[0])).collect();
    if groups.len() > MOST {
        groups.splice(MOST - 1..groups.len() - 1, ["...".into()]);
    }
    format!(" ({})", groups.join(", "))
}
