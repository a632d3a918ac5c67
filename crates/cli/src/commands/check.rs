//! `rookwise check`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use rookwise::{Accept, Budget, Report, Verdict};

use crate::input::{is_standard_input, read_from};
use crate::judges::{Call, Protocol};
use crate::puzzles::{ReadingFlags, Subject, subject_names};
use crate::terminal::parse_seconds;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise check paint picture.txt answer.txt
  ./a.out < picture.txt | rookwise check paint picture.txt -
  rookwise check chips --protocol testlib test.in contestant.out jury.ans")]
pub struct Arguments {
    #[arg(value_parser = subject_names(), ignore_case = true)]
    puzzle: Subject,
    /// The puzzle
    input: PathBuf,
    /// The answer to judge, as text or JSON; `-` is standard input
    output: PathBuf,
    /// The jury's answer
    answer: Option<PathBuf>,
    /// Whatever else the judge passes
    #[arg(allow_hyphen_values = true, hide = true)]
    rest: Vec<PathBuf>,
    /// The judge whose order of files, exit codes and messages to use
    #[arg(long, value_enum, default_value_t)]
    pub protocol: Protocol,
    /// How long to look for a shorter answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    #[arg(long, alias = "group", hide = true)]
    testset: Vec<String>,
    #[command(flatten)]
    board: ReadingFlags,
}

/// Judges the answer in a file, within a time.
type Check<'a> = dyn Fn(&Path, Accept, Duration) -> Result<Report> + 'a;

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut files: Vec<PathBuf> =
            [&self.input, &self.output].into_iter().chain(&self.answer).cloned().collect();
        let mut rest = self.rest.iter();
        while let Some(word) = rest.next() {
            match word.to_string_lossy() {
                // testlib's options may stand anywhere, and have a value each.
                option if option == "--testset" || option == "--group" => _ = rest.next(),
                option if option.starts_with("--") && self.protocol != Protocol::Kattis => {
                    bail!("unexpected {option}; a flag must come before the fourth file")
                }
                _ => files.push(word.clone()),
            }
        }
        let call = self.protocol.call(&files)?;
        let (verdict, message) = self.judge(&call).inspect_err(|fault| call.note_fault(fault))?;
        call.verdict(verdict, &message)
    }

    /// Judges the contestant's answer, beside the jury's if there is one.
    fn judge(&self, call: &Call) -> Result<(Verdict, String)> {
        if is_standard_input(&call.input) && is_standard_input(&call.output) {
            bail!("the puzzle and the answer cannot both be standard input");
        }
        let (check, wants_fewest): (Box<Check<'_>>, bool) = match self.puzzle {
            Subject::Puzzle(name) => {
                let puzzle = self.board.read(name, &call.input)?;
                let wants_fewest = puzzle.as_toggle().is_some();
                (
                    Box::new(move |path, accept, limit| {
                        read_from(path, |answer| puzzle.check(answer, accept, &Budget::within(limit)))
                    }),
                    wants_fewest,
                )
            }
            Subject::Problem(problem) => {
                let test = read_from(&call.input, |input| problem.jury.read(input))?;
                (
                    Box::new(move |path, _, _| read_from(path, |answer| problem.jury.judge(&test, answer))),
                    false,
                )
            }
        };
        // Except under testlib, a test may come with an empty answer from the jury.
        let is_given = |path: &&PathBuf| {
            self.protocol == Protocol::Testlib
                || !path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
        };
        let jury = call
            .answer
            .as_ref()
            .filter(is_given)
            .map(|path| check(path, Accept::TextOrJson, Duration::ZERO))
            .transpose()?;
        if let Some(jury) = jury.as_ref().filter(|jury| jury.verdict != Verdict::Accepted) {
            bail!("the jury's answer is wrong: {}", jury.message);
        }
        if self.protocol == Protocol::Testlib && !is_standard_input(&call.output) && !call.output.exists() {
            return Ok((Verdict::Malformed, "the output file is missing".into()));
        }

        let accept = if self.protocol == Protocol::Plain { Accept::TextOrJson } else { Accept::Text };
        let report = check(&call.output, accept, self.time_limit)?;
        match (report.count, jury.and_then(|jury| jury.count).filter(|_| wants_fewest)) {
            (Some(count), Some(jury)) if count < jury && self.protocol != Protocol::Plain => {
                bail!("the contestant's {count} presses beat the jury's {jury}")
            }
            (Some(count), Some(jury)) if count > jury && report.verdict == Verdict::Accepted => {
                Ok((Verdict::Wrong, format!("{count} presses, but the jury has {jury}")))
            }
            _ => Ok((report.verdict, report.message)),
        }
    }
}
