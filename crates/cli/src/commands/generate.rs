//! `rookwise gen`

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rookwise::contest::{Contest, Recipe};
use rookwise::levels::Order;
use rookwise::spec::{AnyPuzzle, Name, Visitor};
use rookwise::{Budget, Method, Puzzle, Size};

use crate::advice::in_flags;
use crate::input::{noting, read_from};
use crate::puzzles::{BoardFlags, ContestName, puzzle_names, with_contest};
use crate::terminal::{exit_code, parse_seconds, print, say, search};

#[derive(Args)]
#[command(after_help = shapes_and_examples())]
pub struct Arguments {
    #[arg(value_parser = puzzle_names())]
    puzzle: Name,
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
    /// How to print them [default: json for the puzzle `json`, and text otherwise]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The number of chips in a table
    #[arg(long, value_name = "N")]
    chips: Option<usize>,
    /// The number of colours in a picture
    #[arg(long, value_name = "N", alias = "colours")]
    colors: Option<usize>,
    /// How long to look for levels
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    board: BoardFlags,
}

fn shapes_and_examples() -> String {
    let mut help = String::from("Shapes (* is outside the contest):\n");
    for &name in ContestName::value_variants() {
        let _ = writeln!(help, "  {name}");
        for shape in with_contest!(name, P => P::SHAPES) {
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
    /// The puzzles, parted by blank lines
    Text,
    /// A line for each, with the puzzle as data and its answer
    Json,
}

fn parse_moves(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let range = least.parse().and_then(|least| Ok(least..=most.trim_start_matches('=').parse()?));
    range.map_err(|_| "give a number, or a range such as 2..9")
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (levels, shortfall) = self.make()?;
        let own_format = if self.puzzle == Name::Json { Format::Json } else { Format::Text };
        match self.format.unwrap_or(own_format) {
            Format::Text => print(|output| {
                let gaps = std::iter::once("").chain(std::iter::repeat("\n"));
                gaps.zip(&levels).try_for_each(|(gap, level)| write!(output, "{gap}{level}"))
            })?,
            Format::Json => {
                let lines = levels.iter().map(|level| level.visit(WithAnswer(level, self.time_limit)));
                let lines = lines.collect::<Result<String>>()?;
                print(|output| output.write_all(lines.as_bytes()))?;
            }
        }
        if let Some(shortfall) = &shortfall {
            say(shortfall);
        }
        Ok(exit_code(shortfall.is_none()))
    }

    /// The puzzles, and why they are fewer than were asked for.
    fn make(&self) -> Result<(Vec<AnyPuzzle>, Option<String>)> {
        let family = self.board.family(self.puzzle, self.size.filter(|_| self.file.is_some()))?;
        let recipe = Recipe::new(self.seed).with_shape(self.shape.as_deref()).with_size(self.size);
        let recipe = recipe.with_chips(self.chips).with_colors(self.colors);
        let order =
            Order::new(self.seed).with_count(self.count.unwrap_or(1)).with_moves(self.presses.clone());
        let like = match &self.file {
            Some(file) => noting(read_from(file, |input| family.read(input))?),
            None if self.presses.is_none() && self.count.is_none() => {
                return Ok((vec![family.generate(&recipe).map_err(in_flags)?], None));
            }
            None => family.pattern(&recipe, &order).map_err(in_flags)?,
        };
        let pack = search(self.time_limit, |budget| like.levels(&order, budget)).0?;
        Ok((pack.levels.into_iter().map(|(level, _)| level).collect(), pack.shortfall))
    }
}

/// Gives the line of a level and its answer, for which it has this long.
struct WithAnswer<'a>(&'a AnyPuzzle, Duration);

impl Visitor for WithAnswer<'_> {
    type Output = Result<String>;

    fn visit<P: Puzzle>(self, level: &P) -> Result<String> {
        let (mut puzzle, mut answer) = (Vec::new(), Vec::new());
        self.0.write_json(&mut puzzle)?;
        rookwise::solve(level, Method::Best, &Budget::within(self.1))?.write_json(level, &mut answer)?;
        let (puzzle, answer) = (String::from_utf8(puzzle)?, String::from_utf8(answer)?);
        Ok(format!("{{\"puzzle\": {}, \"answer\": {}}}\n", puzzle.trim_end(), answer.trim_end()))
    }
}
