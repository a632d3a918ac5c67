//! The protocols by which judges call a checker or a validator.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use rookwise::Verdict;

use crate::terminal::{exit_code, print, say};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Protocol {
    /// IN OUT [ANS]; also for `oj test --judge-command`
    #[default]
    Plain,
    /// IN OUT ANS [REPORT [-appes]]; Polygon, Luogu, Hydro
    Testlib,
    /// IN ANS FEEDBACK_DIR < OUT; DOMjudge, problemtools, BAPCtools
    Kattis,
    /// IN OUT ANS
    Sio2,
    /// IN ANS OUT
    Cms,
}

/// The files of one call to a checker.
pub struct Call {
    protocol: Protocol,
    pub input: PathBuf,
    /// The contestant's answer.
    pub output: PathBuf,
    /// The jury's answer.
    pub answer: Option<PathBuf>,
    /// Where the message goes, if to a file.
    report: Option<PathBuf>,
    is_xml: bool,
}

impl Protocol {
    /// The judge's protocol in a command line that could not be parsed.
    pub fn named_in(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let words: Vec<String> = arguments.map(|word| word.to_string_lossy().into_owned()).collect();
        let mut words =
            words.iter().flat_map(|word| word.splitn(2, '=')).skip_while(|word| *word != "--protocol");
        Self::from_str(words.nth(1)?, false).ok().filter(|&protocol| protocol != Self::Plain)
    }

    /// Reports a fault of the jury or of the call.
    pub fn fault(self, message: &str) -> ExitCode {
        say(format_args!("{} {message}", if self == Self::Testlib { "FAIL" } else { "error:" }));
        ExitCode::from(if matches!(self, Self::Testlib | Self::Sio2) { 3 } else { 2 })
    }

    pub fn call(self, files: &[PathBuf]) -> Result<Call> {
        let call = |input: &Path, output: &Path, answer: Option<&PathBuf>| Call {
            protocol: self,
            input: input.into(),
            output: output.into(),
            answer: answer.cloned(),
            report: None,
            is_xml: false,
        };
        Ok(match (self, files) {
            (Self::Plain, [input, output, answer @ ..]) if answer.len() <= 1 => {
                call(input, output, answer.first())
            }
            (Self::Testlib | Self::Sio2, [input, output, answer]) | (Self::Cms, [input, answer, output]) => {
                call(input, output, Some(answer))
            }
            (Self::Testlib, [input, output, answer, report, flags @ ..])
                if flags.len() <= 1
                    && flags.iter().all(|flag| flag.as_os_str().eq_ignore_ascii_case("-appes")) =>
            {
                Call {
                    report: Some(report.clone()),
                    is_xml: !flags.is_empty(),
                    ..call(input, output, Some(answer))
                }
            }
            (Self::Kattis, [input, answer, feedback, ..]) => Call {
                report: Some(feedback.join("judgemessage.txt")),
                ..call(input, Path::new("-"), Some(answer))
            },
            _ => {
                let help =
                    self.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string));
                bail!(
                    "this protocol takes {}",
                    help.unwrap_or_default().split(';').next().unwrap_or_default()
                )
            }
        })
    }

    /// Reports on a test's input, given its first breach if it has one.
    pub fn validation(self, breach: Option<&str>) -> ExitCode {
        if let Some(breach) = breach {
            say(format_args!("{} {breach}", if self == Self::Testlib { "FAIL" } else { "invalid:" }));
        }
        match (self, breach) {
            (Self::Testlib, Some(_)) => ExitCode::from(3),
            (Self::Kattis, _) => ExitCode::from(if breach.is_none() { 42 } else { 43 }),
            _ => exit_code(breach.is_none()),
        }
    }
}

impl Call {
    pub fn verdict(&self, verdict: Verdict, message: &str) -> Result<ExitCode> {
        let is_accepted = verdict == Verdict::Accepted;
        let (prefix, outcome, testlib_code) = match verdict {
            Verdict::Accepted => ("ok", "accepted", 0),
            Verdict::Wrong => ("wrong answer", "wrong-answer", 1),
            Verdict::Malformed => ("wrong output format", "presentation-error", 2),
        };
        let safe = printable(message);
        self.write_report(outcome, &safe)?;
        Ok(match self.protocol {
            Protocol::Plain => {
                print(|output| {
                    writeln!(output, "{}: {message}", if is_accepted { "accepted" } else { "rejected" })
                })?;
                exit_code(is_accepted)
            }
            Protocol::Testlib => {
                say(format_args!("{prefix} {safe}"));
                ExitCode::from(testlib_code)
            }
            Protocol::Kattis => ExitCode::from(if is_accepted { 42 } else { 43 }),
            Protocol::Sio2 => {
                print(|output| writeln!(output, "{}\n{safe}", if is_accepted { "OK" } else { "WRONG" }))?;
                ExitCode::SUCCESS
            }
            Protocol::Cms => {
                // The contestant reads the first line, and the message may give the answer away.
                let text = if is_accepted { "success" } else { "wrong" };
                say(format_args!("translate:{text}\nADMIN_MESSAGE: {safe}"));
                print(|output| writeln!(output, "{}", if is_accepted { "1.0" } else { "0.0" }))?;
                ExitCode::SUCCESS
            }
        })
    }

    /// Leaves a fault in the report too, if it can. The fault itself matters more than a failure to do so.
    pub fn note_fault(&self, fault: &anyhow::Error) {
        let _ = self.write_report("fail", &printable(&format!("{fault:#}")));
    }

    fn write_report(&self, outcome: &str, message: &str) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        let text = if self.is_xml {
            let message = message
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('"', "&quot;");
            format!(
                r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">{message}</result>"#
            )
        } else {
            message.into()
        };
        fs::write(path, text + "\n").with_context(|| format!("cannot write {}", path.display()))
    }
}

/// One line of printable ASCII within SIO2's 1024 bytes. CMS fails a test on much else.
fn printable(message: &str) -> String {
    let escaped = message.chars().flat_map(|character| match character {
        ' '..='~' => vec![character],
        '×' => vec!['*'],
        _ => character.escape_unicode().collect(),
    });
    escaped.take(1000).collect()
}
