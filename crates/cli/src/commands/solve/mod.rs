//! `rookwise solve`

mod batch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use rookwise::spec::{Answer, AnyPuzzle, Name};
use rookwise::toggle::{Change, Closest, Toggle};
use rookwise::{Budget, Method};

use crate::input::read_from;
use crate::picture::{Need, PictureFlags, Seen};
use crate::puzzles::{ReadingFlags, Subject, method_names, subject_names};
use crate::terminal::{UNKNOWN, exit_code, is_watched, parse_seconds, print, say, search};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise solve paint picture.txt
  echo 011/100/101 | rookwise solve lights-out --format grid
  rookwise solve toggle board.txt --rule king --modulus 3 --goal equal
  rookwise solve lights-out screenshot.png --goal dark --mark presses.png
  rookwise solve lights-out levels.txt --batch")]
pub struct Arguments {
    #[arg(value_parser = subject_names(), ignore_case = true)]
    puzzle: Subject,
    /// The puzzle as text, or a PNG, JPEG or WebP of a board; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// How to solve it
    #[arg(long, value_parser = method_names(), default_value_t)]
    method: Method,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// When a search stops and gives the best found; with --batch, for each puzzle. If it is given, chips and paint
    /// keep searching past their usual work [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Read a pack of puzzles, and print a line or a grid for each
    #[arg(long)]
    batch: bool,
    /// If a toggle puzzle is impossible, also find the presses that leave the fewest lights wrong
    #[arg(long)]
    closest: bool,
    /// Write the picture again as a PNG, with the presses drawn on it
    #[arg(long, value_name = "FILE.png", conflicts_with = "batch")]
    mark: Option<PathBuf>,
    #[command(flatten)]
    board: ReadingFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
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
        match self.puzzle {
            Subject::Puzzle(name) if self.batch => batch::Batch::run(self, name),
            Subject::Puzzle(name) => self.solve_puzzle(name),
            Subject::Problem(problem) => {
                let test = read_from(&self.file, |input| problem.jury.read(input))?;
                let answer = problem.jury.right_answer(&test)?;
                print(|output| output.write_all(answer.as_bytes()))?;
                // As a solution that a judge runs, it has done its job on an impossible board too.
                Ok(ExitCode::SUCCESS)
            }
        }
    }

    fn solve_puzzle(&self, name: Name) -> Result<ExitCode> {
        let (puzzle, seen) = self.picture.read(&self.board, name, &self.file, Need::Puzzle)?;
        self.check_mark(&puzzle, seen.is_some())?;
        let (answer, _) = self.solve(&puzzle)?;
        print(|output| self.write(&answer, output))?;
        // An answer that falls short of a proved plan is explained in a pipe too.
        match puzzle.as_toggle() {
            _ if answer.is_optimal() && !is_watched() => {}
            Some(_) => say(format_args!("{} ({})", answer.summary(), puzzle.describe())),
            None => say(answer.summary()),
        }
        let impossible = puzzle.as_toggle().filter(|_| answer.count().is_none() && !answer.is_unknown());
        if let Some(toggle) = impossible {
            suggest_causes(toggle, answer.closest(), seen.is_some());
        }
        if let Some(seen) = &seen {
            self.mark(seen, &answer, impossible)?;
        }
        Ok(if answer.is_unknown() { UNKNOWN.into() } else { exit_code(answer.count().is_some()) })
    }

    fn check_mark(&self, puzzle: &AnyPuzzle, is_picture: bool) -> Result<()> {
        let Some(path) = &self.mark else { return Ok(()) };
        ensure!(is_picture, "--mark draws on a picture, and the puzzle is a text");
        ensure!(
            puzzle.as_toggle().is_some_and(Toggle::has_buttons_on_cells),
            "--mark needs a rule whose buttons are the cells"
        );
        ensure!(
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")),
            "--mark writes a PNG; end its name with .png"
        );
        let is_input =
            path.canonicalize().is_ok_and(|path| self.file.canonicalize().is_ok_and(|input| input == path));
        ensure!(!is_input, "--mark would overwrite the picture itself; name another file");
        Ok(())
    }

    /// Draws the presses or, on an impossible board, the cells that may be misread.
    fn mark(&self, seen: &Seen, answer: &Answer<'_>, impossible: Option<&Toggle>) -> Result<()> {
        let presses = answer.presses().unwrap_or_default().concat().into_iter().enumerate();
        let mut badges: Vec<_> = presses
            .filter_map(|(cell, times)| Some((cell, times.filter(|&times| times != 0)?.to_string())))
            .collect();
        badges = answer.step_numbers().unwrap_or(badges);
        if let Some(board) = impossible {
            let suspects = seen.suspects(board, &Budget::within(Duration::from_secs(1)));
            badges.extend(suspects.into_iter().map(|cell| (cell, "?".into())));
        }
        self.mark.as_deref().map_or(Ok(()), |path| seen.write_marked(&badges, path))
    }

    /// The answer, and whether Ctrl-C cut the search short.
    fn solve<'a>(&self, puzzle: &'a AnyPuzzle) -> Result<(Answer<'a>, bool)> {
        if self.format == Format::Grid && puzzle.as_toggle().is_none() {
            bail!("--format grid is for the toggle puzzles; use text or json");
        } else if self.format == Format::Grid && puzzle.as_toggle().is_some_and(Toggle::is_ordered) {
            bail!("--format grid cannot give the order of the presses, which matters here; use text or json");
        }
        let (answer, was_interrupted) = search(self.time_limit.unwrap_or(USUAL_TIME), |budget| {
            let budget = if self.time_limit.is_some() { &budget.clone().searching_on() } else { budget };
            if self.closest {
                puzzle.solve_closest(self.method, budget)
            } else if self.batch && self.method == Method::Best {
                puzzle.solve_prepared(budget)
            } else {
                puzzle.solve(self.method, budget)
            }
        });
        Ok((answer?, was_interrupted))
    }

    fn write(&self, answer: &Answer<'_>, output: &mut dyn Write) -> io::Result<()> {
        match (self.format, answer.count().zip(answer.lower_bound())) {
            (Format::Json, _) => rookwise::write_json(answer, output),
            (Format::Grid, _) => answer.write_grid(output),
            (Format::Text, Some((count, _))) if self.batch && answer.is_optimal() => {
                writeln!(output, "{count}")
            }
            (Format::Text, Some((count, bound))) if self.batch => {
                writeln!(output, "{count} (not proved fewest; at least {bound})")
            }
            (Format::Text, None) if self.batch && !answer.is_unknown() => {
                let closest = answer.closest().map(|closest| format!(" (closest: {})", closest.summary()));
                writeln!(output, "impossible{}", closest.unwrap_or_default())
            }
            (Format::Text, _) => answer.write_text(output),
        }
    }
}

/// A puzzle from a game can be solved, so an impossible one was most likely entered wrongly.
fn suggest_causes(toggle: &Toggle, closest: Option<&Closest>, is_picture: bool) {
    let flag = |change: Change| match change {
        Change::Rule(rule) => Some(format!("--rule {}", rule.name())),
        Change::Wrap(wrap) => Some(if wrap { "--wrap" } else { "no --wrap" }.into()),
        Change::Goal(_) if is_picture => Some("another --goal".into()),
        Change::Goal(state) => Some(format!("--goal {}", toggle.state_name(state))),
        _ => None,
    };
    let mut flags: Vec<String> = toggle.solvable_variants().into_iter().filter_map(flag).collect();
    flags.dedup();
    if !flags.is_empty() {
        say(format_args!("it could be solved with any one of: {}", flags.join(", ")));
    }
    match closest {
        Some(closest) => {
            say(format_args!("it could be solved if {}", toggle.describe_corrections(&closest.corrections)))
        }
        None if !is_picture && !flags.is_empty() && !toggle.is_ordered() => {
            say("if a cell may be miscopied, --closest names the closest solvable board")
        }
        None => {}
    }
}
