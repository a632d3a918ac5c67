//! `rookwise gen`

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use rookwise::levels::{Order, Pack};
use rookwise::spec::{Answer, AnyPuzzle, Family, Name};
use rookwise::{Budget, Size};
use rookwise_judging::Problem;
use serde::Serialize;

use crate::advice::in_flags;
use crate::input::{noting, read_from};
use crate::puzzles::{BoardFlags, Subject, subject_names};
use crate::terminal::{exit_code, parse_seconds, print, say, search};

#[derive(Args)]
#[command(after_help = shapes_and_examples())]
pub struct Arguments {
    #[arg(value_parser = subject_names(), ignore_case = true)]
    puzzle: Subject,
    /// A puzzle whose holes, wiring and goal the new ones take; `-` is standard input
    #[arg(conflicts_with_all = ["shape", "chips", "colors"])]
    file: Option<PathBuf>,
    /// The size [default: small, or the contest's largest for --shape largest]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,
    /// The same seed gives the same puzzle on every platform and in every release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// What the test stresses; see the list below [default: random]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// The fewest moves, proved: exactly N, or spread from A to B
    #[arg(long, visible_alias = "moves", value_name = "N|A..B", value_parser = parse_moves, conflicts_with = "shape")]
    presses: Option<RangeInclusive<u64>>,
    /// Make N levels in rising order, no two alike up to symmetry
    #[arg(long, value_name = "N", conflicts_with = "shape")]
    count: Option<usize>,
    /// Make only levels with exactly one shortest solution
    #[arg(long, conflicts_with = "shape")]
    unique: bool,
    /// Make N of the --count puzzles impossible, at random places
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, conflicts_with = "shape")]
    impossible: usize,
    /// How to print them [default: json for the puzzle `json`, and text otherwise]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The number of chips in a table
    #[arg(long, value_name = "N")]
    chips: Option<usize>,
    /// The number of colours in a picture
    #[arg(long, value_name = "N", alias = "colours")]
    colors: Option<usize>,
    /// When to give up, and print the levels that are ready
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    board: BoardFlags,
}

fn shapes_and_examples() -> String {
    let mut help = String::from("Shapes (* is outside the contest):\n");
    for (place, problem) in Problem::ALL.iter().enumerate() {
        let is_alike = |other: &&Problem| other.title == problem.title;
        if Problem::ALL[..place].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let names: Vec<_> = Problem::ALL.iter().filter(is_alike).map(|other| other.name).collect();
        let _ = writeln!(help, "  {}", names.join(", "));
        for shape in problem.jury.shapes() {
            let _ = writeln!(
                help,
                "    {:15}{}{}",
                shape.name,
                shape.about,
                if shape.in_contest { "" } else { " *" }
            );
        }
    }
    help + "
Examples:
  rookwise gen paint --size 20x30 --seed 7
  rookwise gen chips --shape huge-cell --size 300x300
  rookwise gen lights-out --size 5x5 --presses 12
  rookwise gen wired dials.json --count 20 --presses 2..9 --format json"
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The puzzles, separated by blank lines
    Text,
    /// A line for each, with the puzzle as data and its answer
    Json,
}

fn parse_moves(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let range = least.parse().and_then(|least| Ok(least..=most.trim_start_matches('=').parse()?));
    range.map_err(|_| "give a number, or a range such as 2..9")
}

/// A line of `--format json`.
#[derive(Serialize)]
struct Level<'a> {
    puzzle: &'a AnyPuzzle,
    answer: &'a Answer<'a>,
}

type Generator<Pattern, T> = fn(&Pattern, &Order, &Budget) -> Result<Pack<AnyPuzzle, T>, rookwise::Error>;

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        match self.puzzle {
            Subject::Puzzle(name) => self.print_levels(name),
            Subject::Problem(problem) => {
                ensure!(self.file.is_none(), "a judge's problem has its own rules, and takes no file");
                let test = problem.jury.generate(
                    &Order::new(self.seed).with_size(self.size).with_shape(self.shape.as_deref()),
                )?;
                print(|output| output.write_all(test.text.as_bytes())).map(|()| ExitCode::SUCCESS)
            }
        }
    }

    fn print_levels(&self, name: Name) -> Result<ExitCode> {
        let own_format = if name == Name::Json { Format::Json } else { Format::Text };
        let shortfall = match self.format.unwrap_or(own_format) {
            Format::Text => {
                let pack = self.generate(name, AnyPuzzle::generate, Family::generate)?;
                let gaps = std::iter::once("").chain(std::iter::repeat("\n"));
                print(|output| {
                    gaps.zip(&pack.levels).try_for_each(|(gap, (puzzle, _))| write!(output, "{gap}{puzzle}"))
                })?;
                pack.shortfall
            }
            Format::Json => {
                let pack = self.generate(name, AnyPuzzle::generate_solved, Family::generate_solved)?;
                let mut lines = pack.levels.iter().map(|(puzzle, answer)| Level { puzzle, answer });
                print(|output| lines.try_for_each(|line| rookwise::write_json(&line, &mut *output)))?;
                pack.shortfall
            }
        };
        if let Some(shortfall) = &shortfall {
            say(shortfall);
        }
        Ok(exit_code(shortfall.is_none()))
    }

    fn generate<T>(
        &self,
        name: Name,
        like_file: Generator<AnyPuzzle, T>,
        of_name: Generator<Family, T>,
    ) -> Result<Pack<AnyPuzzle, T>> {
        // With a file, the size says how to read that file.
        let (size_of_file, size) = if self.file.is_some() { (self.size, None) } else { (None, self.size) };
        let family = self.board.family(name, size_of_file)?;
        let like = self
            .file
            .as_ref()
            .map(|file| read_from(file, |input| family.read(input)).map(noting))
            .transpose()?;
        let order = Order::new(self.seed)
            .with_size(size)
            .with_shape(self.shape.as_deref())
            .with_chips(self.chips)
            .with_colors(self.colors)
            .with_moves(self.presses.clone())
            .with_unique(self.unique)
            .with_impossible(self.impossible)
            .with_count(self.count.or((self.impossible > 1).then_some(self.impossible)));
        let (pack, _) = search(self.time_limit, |budget| match &like {
            Some(like) => like_file(like, &order, budget),
            None => of_name(&family, &order, budget),
        });
        pack.map_err(in_flags)
    }
}
