//! `rookwise solve --batch`

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use rookwise::Method;
use rookwise::spec::{AnyPuzzle, Group, Name};
use tempfile::SpooledTempFile;

use super::{Arguments, Format};
use crate::input::{blame, noting, open};
use crate::terminal::{UNKNOWN, exit_code, print, say};

/// Output past this size waits in a temporary file.
const SPOOLED_BYTES: usize = 4 << 20;
/// Only so many impossible boards have their reason printed.
const MOST_REASONS: usize = 20;

pub struct Batch {
    arguments: Arguments,
    /// Nothing is printed until all are solved, since an error must leave standard output empty.
    output: BufWriter<SpooledTempFile>,
    boards: usize,
    impossible: usize,
    unknown: usize,
    /// The number of toggle puzzles by their rows and columns.
    sizes: BTreeMap<(usize, usize), usize>,
}

impl Batch {
    pub fn run(arguments: Arguments, name: Name) -> Result<ExitCode> {
        let (family, path) = (arguments.board.family(name)?, arguments.file.clone());
        let output = BufWriter::new(SpooledTempFile::new(SPOOLED_BYTES));
        let mut batch =
            Self { arguments, output, boards: 0, impossible: 0, unknown: 0, sizes: BTreeMap::new() };
        let mut groups = family.read_groups(open(&path)?);
        for group in groups.by_ref() {
            batch.solve_group(&group.map_err(|error| blame(&path, error))?)?;
        }
        noting(((), groups.into_doubt()));
        batch.finish()
    }

    fn solve_group(&mut self, group: &Group) -> Result<()> {
        if let Some(size) = group.puzzle(0).as_toggle().map(|first| first.size()) {
            *self.sizes.entry((size.rows, size.columns)).or_default() += group.count();
        }
        let Arguments { format, method, closest, .. } = self.arguments;
        let needs_only_counts = format == Format::Text && method == Method::Best;
        let counts = needs_only_counts.then(|| group.fewest_presses()).flatten();
        for index in 0..group.count() {
            self.boards += 1;
            match counts.as_ref().map(|counts| counts[index]) {
                Some(count @ 0..) => {
                    self.output.write_all(itoa::Buffer::new().format(count).as_bytes())?;
                    self.output.write_all(b"\n")?;
                }
                Some(_) if self.impossible >= MOST_REASONS && !closest => {
                    self.impossible += 1;
                    self.output.write_all(b"impossible\n")?;
                }
                _ => self.solve(&group.puzzle(index)).with_context(|| format!("board {}", self.boards))?,
            }
        }
        Ok(())
    }

    fn solve(&mut self, puzzle: &AnyPuzzle) -> Result<()> {
        let (number, is_grid) = (self.boards, self.arguments.format == Format::Grid);
        if is_grid && number > 1 {
            writeln!(self.output)?;
        }
        let (answer, was_interrupted) = self.arguments.solve(puzzle)?;
        self.arguments.write(&answer, &mut self.output)?;
        if was_interrupted {
            self.arguments.time_limit = Some(Duration::ZERO);
        }
        if answer.count().is_none() {
            *(if answer.is_unknown() { &mut self.unknown } else { &mut self.impossible }) += 1;
            if answer.is_unknown() || self.impossible <= MOST_REASONS {
                say(format_args!("board {number} is {}", answer.summary()));
            }
        } else if !answer.is_optimal() && is_grid {
            say(format_args!("board {number} takes {}", answer.summary()));
        }
        Ok(())
    }

    fn finish(self) -> Result<ExitCode> {
        let Self { boards, impossible, unknown, .. } = self;
        let (noun, sizes) = (if boards == 1 { "board" } else { "boards" }, self.listed_sizes());
        let mut lines = self.output.into_inner().context("cannot keep the output in a temporary file")?;
        print(|output| lines.rewind().and_then(|()| io::copy(&mut lines, output)).map(drop))?;
        let undecided = if unknown > 0 { format!(", {unknown} unknown") } else { String::new() };
        say(format_args!("{boards} {noun}{sizes}, {impossible} impossible{undecided}"));
        Ok(if unknown > 0 { UNKNOWN.into() } else { exit_code(impossible == 0) })
    }

    /// " (3 of 5x5, 1 of 6x6)", if all are toggle puzzles.
    fn listed_sizes(&self) -> String {
        const MOST: usize = 8;
        if self.sizes.values().sum::<usize>() < self.boards {
            return String::new();
        }
        let mut groups: Vec<String> = self
            .sizes
            .iter()
            .map(|((rows, columns), count)| format!("{count} of {rows}x{columns}"))
            .collect();
        if groups.len() > MOST {
            groups.splice(MOST - 1..groups.len() - 1, ["...".into()]);
        }
        format!(" ({})", groups.join(", "))
    }
}
