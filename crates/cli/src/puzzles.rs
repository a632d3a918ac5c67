//! The library's names as arguments, and the flags that say how to read a board.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::toggle::{Goal, Rule, Setup, Stencil, Target};
use rookwise::{Cell, Error, Method, Size};
use rookwise_judging::{Problem, Specification};

use crate::advice::in_flags;
use crate::input::{noting, read_from};

/// Parses the name of one of `values`.
fn one_of<T: Clone + Send + Sync>(
    values: &'static [T],
    describe: fn(&T) -> PossibleValue,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(describe)).map(move |name| {
        values
            .iter()
            .find(|value| describe(value).get_name() == name)
            .expect("clap has checked the name")
            .clone()
    })
}

pub fn puzzle_names() -> impl TypedValueParser<Value = Name> {
    one_of(Name::ALL, |name| PossibleValue::new(name.name()).help(name.about()))
}

pub fn method_names() -> impl TypedValueParser<Value = Method> {
    one_of(Method::ALL, |method| PossibleValue::new(method.name()).help(method.about()))
}

fn rule_names() -> impl TypedValueParser<Value = Rule> {
    one_of(Rule::NAMED, |rule| PossibleValue::new(rule.name()).help(rule.about()))
}

/// The names of the problems for which `is_listed` holds.
pub fn problem_values(is_listed: fn(&Problem) -> bool) -> impl Iterator<Item = PossibleValue> {
    let problems = Problem::ALL.iter().filter(move |problem| is_listed(problem));
    problems.map(|problem| {
        PossibleValue::new(problem.name)
            .help(format!("{}, in the format of {}", problem.title, problem.source))
    })
}

pub fn problem_names(is_listed: fn(&Problem) -> bool) -> impl TypedValueParser<Value = &'static Problem> {
    PossibleValuesParser::new(problem_values(is_listed))
        .map(|name| Problem::named(&name).expect("clap has checked the name"))
}

/// A puzzle, or a judge's problem with that judge's limits and formats.
#[derive(Clone, Copy)]
pub enum Subject {
    Puzzle(Name),
    Problem(&'static Problem),
}

pub fn subject_names() -> impl TypedValueParser<Value = Subject> {
    let puzzles = Name::ALL.iter().map(|name| PossibleValue::new(name.name()).help(name.about()));
    PossibleValuesParser::new(puzzles.chain(problem_values(Problem::is_numbered))).try_map(|name| {
        match Problem::named(&name).filter(|problem| problem.is_numbered()) {
            Some(problem) => Ok(Subject::Problem(problem)),
            None => name.to_ascii_lowercase().parse().map(Subject::Puzzle),
        }
    })
}

pub fn specification_names() -> impl TypedValueParser<Value = Specification> {
    one_of(Specification::ALL, |specification| {
        PossibleValue::new(specification.name()).help(specification.about())
    })
}

#[derive(Args)]
#[command(next_help_heading = "Boards (fridge, toggle, lights-out)")]
pub struct BoardFlags {
    /// Which lights a press turns
    #[arg(long, value_parser = rule_names())]
    pub rule: Option<Rule>,
    /// A grid of digits, centred on the pressed cell: how many times each light turns
    #[arg(long, value_name = "FILE", conflicts_with = "rule")]
    pub stencil: Option<PathBuf>,
    /// The number of states, 2 to 255 [default: 2, or the number of --symbols]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(2..))]
    pub modulus: Option<u8>,
    /// Join opposite edges into a torus
    #[arg(long)]
    pub wrap: bool,
    /// Let a press go backwards too
    #[arg(long)]
    pub two_way: bool,
    /// Allow a press only where all of its pattern lies on the board
    #[arg(long)]
    pub fit: bool,
    /// Allow a press only while the cell is in this state
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    pub press_only: Option<String>,
    /// Stand on this cell, such as 1,1. Each move steps to a neighbouring cell and presses it
    #[arg(long, value_name = "CELL")]
    pub walk_from: Option<Cell>,
    /// End the walk on this cell
    #[arg(long, value_name = "CELL", requires = "walk_from")]
    pub walk_to: Option<Cell>,
    /// The symbol of a hole or a wall, besides `_`
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    pub hole: Option<String>,
    /// The state that all lights must reach, or `equal` for all alike [default: 0]. A picture needs it, and also
    /// takes `dark`, `light` or the name of a colour
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// A board to reach, in which `?` is any state
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    pub target: Option<PathBuf>,
    /// A character for each state, state 0 first, such as `.x`
    #[arg(long, allow_hyphen_values = true)]
    pub symbols: Option<String>,
    /// Cells that are lights but cannot be pressed, such as "1,2 3,3"
    #[arg(long, value_name = "CELLS", value_parser = parse_cells)]
    pub locked: Vec<Vec<Cell>>,
    /// Whether the first line is `ROWS COLUMNS`, where it could also be a row
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub size_line: Option<bool>,
}

fn parse_cells(text: &str) -> Result<Vec<Cell>, Error> {
    let text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    text.split([' ', ';']).filter(|cell| !cell.is_empty()).map(str::parse).collect()
}

impl BoardFlags {
    /// The puzzles that these flags describe. `size` is what a text's cells fill.
    pub fn family(&self, name: Name, size: Option<Size>) -> Result<Family> {
        self.family_for(name, size, self.goal.as_deref())
    }

    /// The same with another goal, since the goal of a picture is in words that only the picture explains.
    pub fn family_for(&self, name: Name, size: Option<Size>, goal: Option<&str>) -> Result<Family> {
        let stencil =
            self.stencil.as_deref().map(|path| read_from(path, |input| Stencil::read(input))).transpose()?;
        let mut setup = Setup::default()
            .with_rule(stencil.map(Rule::Stencil).or(self.rule.clone()))
            .with_modulus(self.modulus)
            .with_wrap(self.wrap)
            .with_two_way(self.two_way)
            .with_walk_from(self.walk_from)
            .with_walk_to(self.walk_to)
            .with_fit(self.fit)
            .with_hole(self.hole.as_deref())
            .with_symbols(self.symbols.as_deref())
            .with_size_line(self.size_line)
            .with_size(size)
            .with_locked(self.locked.concat());
        if let Some(state) = &self.press_only {
            setup = setup.with_typed_press_only(state).map_err(in_flags)?;
        }
        if let Some(goal) = goal {
            setup = setup.with_typed_goal(goal).map_err(in_flags)?;
        }
        if let Some(path) = &self.target {
            let target = read_from(path, |input| Target::read(input, &setup))?;
            setup = setup.with_goal(Goal::Target(target));
        }
        Family::new(name, &setup).map_err(in_flags)
    }
}

// The flags of the commands that read a puzzle, and have no other use for a size. As a doc comment, this would replace
// those commands' own descriptions in their help.
#[derive(Args)]
#[command(next_help_heading = "Boards (fridge, toggle, lights-out)")]
pub struct ReadingFlags {
    #[command(flatten)]
    pub board: BoardFlags,
    /// Take the cells in reading order as a board of this size, whatever the line breaks
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    pub size: Option<Size>,
}

impl ReadingFlags {
    pub fn family(&self, name: Name) -> Result<Family> {
        self.board.family(name, self.size)
    }

    pub fn read(&self, name: Name, path: &Path) -> Result<AnyPuzzle> {
        let family = self.family(name)?;
        read_from(path, |input| family.read(input)).map(noting)
    }
}
