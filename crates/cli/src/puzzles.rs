//! The puzzles by name, and the flags that say how to read one.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use rookwise::chips::Chips;
use rookwise::paint::Paint;
use rookwise::toggle::{Goal, Rule, Setup, Stencil, Target, Toggle};
use rookwise::{Error, Method};

use crate::terminal::read_from;

#[derive(Clone, Copy, PartialEq, ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Name {
    /// A switch flips its row and column (POJ 2965, at any size)
    Fridge,
    /// Move chips between queues to match a target (Codeforces 1054E)
    Chips,
    /// Make a picture from row and column strokes (Potyczki Algorytmiczne 2024)
    Paint,
    /// A board with any --rule or --stencil
    Toggle,
    /// A press flips a light and its four neighbours
    LightsOut,
    /// A game ID of Simon Tatham's Flip
    Flip,
    /// Any buttons and lights, as JSON
    Wired,
}

/// The puzzles that were set in a contest.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ContestName {
    Fridge,
    Chips,
    Paint,
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum AnyPuzzle {
    Toggle(Toggle),
    Chips(Chips),
    Paint(Paint),
}

/// Evaluates `$body` with `$puzzle` bound to whichever puzzle `$any` holds.
macro_rules! with_puzzle {
    ($any:expr, $puzzle:ident => $body:expr) => {
        match $any {
            $crate::puzzles::AnyPuzzle::Toggle($puzzle) => $body,
            $crate::puzzles::AnyPuzzle::Chips($puzzle) => $body,
            $crate::puzzles::AnyPuzzle::Paint($puzzle) => $body,
        }
    };
}

/// Evaluates `$body` with `$contest` as the type of the puzzle that `$name` names.
macro_rules! with_contest {
    ($name:expr, $contest:ident => $body:expr) => {
        match $name {
            $crate::puzzles::ContestName::Fridge => {
                type $contest = rookwise::toggle::Toggle;
                $body
            }
            $crate::puzzles::ContestName::Chips => {
                type $contest = rookwise::chips::Chips;
                $body
            }
            $crate::puzzles::ContestName::Paint => {
                type $contest = rookwise::paint::Paint;
                $body
            }
        }
    };
}

pub(crate) use {with_contest, with_puzzle};

/// A value as it is typed on the command line.
pub fn spelled(value: &impl ValueEnum, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    value.to_possible_value().map_or(Ok(()), |value| formatter.write_str(value.get_name()))
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        spelled(self, formatter)
    }
}

impl fmt::Display for ContestName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        spelled(self, formatter)
    }
}

impl Name {
    /// Reads a puzzle. The three that are boards need their `setup`.
    pub fn read(self, input: impl Read, setup: Option<&Setup>) -> Result<AnyPuzzle, Error> {
        match (self, setup) {
            (_, Some(setup)) => Toggle::read(input, setup).map(AnyPuzzle::Toggle),
            (Self::Chips, _) => Chips::read(input).map(AnyPuzzle::Chips),
            (Self::Paint, _) => Paint::read(input).map(AnyPuzzle::Paint),
            (Self::Flip, _) => Toggle::read_flip(input).map(AnyPuzzle::Toggle),
            _ => Toggle::read_wired(input).map(AnyPuzzle::Toggle),
        }
    }

    pub fn is_board(self) -> bool {
        matches!(self, Self::Fridge | Self::Toggle | Self::LightsOut)
    }
}

#[derive(Clone, Copy, Default, ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MethodName {
    /// The shortest answer that can be found
    #[default]
    Best,
    /// The textbook construction
    Classic,
    /// Breadth-first search, for small puzzles
    Bfs,
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Self {
        match name {
            MethodName::Best => Self::Best,
            MethodName::Classic => Self::Classic,
            MethodName::Bfs => Self::Bfs,
        }
    }
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Boards (fridge, toggle, lights-out)")]
pub struct BoardFlags {
    /// Which lights a press turns
    #[arg(long, value_parser = PossibleValuesParser::new(["rook", "plus", "x", "king", "knight", "ring"]).try_map(|name| name.parse::<Rule>()))]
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
    /// The state that all lights must reach, or `equal` for all alike [default: 0]
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// A board to reach, in which `?` is any state
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    pub target: Option<PathBuf>,
    /// A character for each state, state 0 first, such as `.x`
    #[arg(long, allow_hyphen_values = true)]
    pub symbols: Option<String>,
    /// Whether the first line is `ROWS COLUMNS`, where it could also be a row
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub size_line: Option<bool>,
}

impl BoardFlags {
    /// How to read the board, or `None` for a puzzle that is no board.
    pub fn setup(&self, name: Name) -> Result<Option<Setup>> {
        (name.is_board() || *self != Self::default()).then(|| self.board_setup(name)).transpose()
    }

    pub fn board_setup(&self, name: Name) -> Result<Setup> {
        let rule = match (name, &self.rule, &self.stencil) {
            (Name::Fridge, None | Some(Rule::Rook), None) => Rule::Rook,
            (Name::LightsOut, None | Some(Rule::Plus), None) => Rule::Plus,
            (Name::Toggle, Some(rule), _) => rule.clone(),
            (Name::Toggle, None, Some(path)) => Rule::Stencil(read_from(path, |input| Stencil::read(input))?),
            (Name::Toggle, None, None) => {
                bail!("toggle needs --rule rook|plus|x|king|knight|ring, or --stencil FILE")
            }
            (Name::Fridge | Name::LightsOut, ..) => {
                bail!("{name} has its own rule; use `toggle` for another")
            }
            _ => bail!(
                "{name} takes its rules from its input; flags such as --rule are for fridge, toggle and lights-out"
            ),
        };
        let mut setup = Setup::new(rule);
        let named_states = self.symbols.as_ref().map(|symbols| symbols.chars().count().clamp(2, 255) as u8);
        setup.modulus = self.modulus.or(named_states).unwrap_or(2);
        (setup.wrap, setup.size_line) = (self.wrap, self.size_line);
        setup.symbols.clone_from(&self.symbols);
        if let Some(goal) = &self.goal {
            setup.goal = self
                .goal(goal)
                .context("--goal is a state, such as 0 or one of the --symbols, or `equal`")?;
        } else if let Some(path) = &self.target {
            setup.goal = Goal::Target(read_from(path, |input| Target::read(input, &setup))?);
        }
        Ok(setup)
    }

    fn goal(&self, text: &str) -> Option<Goal> {
        let symbols = self.symbols.as_deref().unwrap_or("-+");
        let by_symbol =
            || symbols.chars().position(|symbol| text.chars().eq([symbol])).map(|state| state as u8);
        match text.to_ascii_lowercase().as_str() {
            "equal" => Some(Goal::Equal),
            "off" => Some(Goal::State(0)),
            "on" => Some(Goal::State(1)),
            // With `--symbols 123`, a goal of 1 is the cell that is written 1.
            _ => by_symbol().or(text.parse().ok()).map(Goal::State),
        }
    }

    pub fn read(&self, name: Name, path: &Path) -> Result<AnyPuzzle> {
        let setup = self.setup(name)?;
        read_from(path, |input| name.read(input, setup.as_ref()))
    }
}
