//! The files of a problem package, in each judge's layout.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use rookwise::contest::{self, Contest};

use crate::problem::{Problem, right_answer};
use crate::{Specification, sources, statement};

const SECRET_TESTS: usize = 48;
const SECRET_SEED: u64 = 1;
/// The longest right answer has 7 MB, and the tools want twice that.
const OUTPUT_MEBIBYTES: usize = 16;
/// DOMjudge's own default of 10 s lets the quadratic solution of paint through on a fast judge.
const DOMJUDGE_SECONDS: u32 = 2;

/// The text of each file, by its path.
pub type Files = BTreeMap<String, String>;

pub struct Package<'a> {
    pub problem: Problem,
    pub specification: Specification,
    pub is_archive: bool,
    pub interrupted: &'a AtomicBool,
}

impl Package<'_> {
    pub fn files<P: Contest>(&self) -> Result<Files> {
        let Self { problem, specification, .. } = self;
        let layout = specification.layout();
        let sample_answer = right_answer(&contest::validate::<P>(problem.sample.as_bytes())?)?;
        let mut files = self.settings(&sample_answer);
        files.extend([
            (layout.statement.into(), problem.statement.into()),
            (layout.checker.into(), sources::checker(problem, *specification)),
            (layout.validator.into(), sources::validator(problem, *specification)),
            (format!("{}.in", layout.sample), problem.sample.into()),
            (format!("{}.ans", layout.sample), sample_answer),
        ]);
        for &(verdict, name, code) in problem.submissions {
            files.insert(format!("{}/{verdict}/{name}", layout.solutions), code.into());
        }
        for (number, test) in (1..).zip(problem.tests::<P>(SECRET_TESTS, SECRET_SEED)) {
            let (order, puzzle) = test?;
            let name = format!("{}/{number:02}-{}", layout.secrets, order.shape.unwrap_or_default());
            files.insert(format!("{name}.in"), puzzle.to_string());
            files.insert(format!("{name}.ans"), right_answer(&puzzle)?);
            ensure!(!self.interrupted.load(Ordering::Relaxed), "interrupted; no package was written");
        }
        Ok(files)
    }

    /// The files that only some judges read.
    fn settings(&self, sample_answer: &str) -> Files {
        let Problem { title, source, .. } = self.problem;
        let metadata = format!(
            "name: {title}\nuuid: {}\nsource: {source}\nlicense: permission\nrights_owner: The Rookwise project\n\
             limits:\n  output: {OUTPUT_MEBIBYTES}\n",
            uuid::Uuid::new_v4()
        );
        let page = statement::html(&self.problem, sample_answer);
        let mut files = Files::new();
        let mut add = |name: &str, text: String| files.insert(name.into(), text);
        match self.specification {
            Specification::Legacy => {
                add("problem.yaml", metadata + "author: The Rookwise project\nvalidation: custom\n");
            }
            Specification::September2025 => {
                add(
                    "problem.yaml",
                    format!("problem_format_version: 2025-09\n{metadata}credits: The Rookwise project\n"),
                );
                // BAPCtools otherwise expects an answer to be accepted with its case swapped.
                for group in ["sample", "secret", "valid_output"] {
                    let arguments = "output_validator_args: [case_sensitive]\n";
                    add(&format!("data/{group}/test_group.yaml"), arguments.into());
                }
            }
            Specification::Testlib | Specification::Sio2 | Specification::Cms => {
                add("statement.html", page.clone());
            }
        }
        if self.is_archive && self.specification.is_icpc() {
            add("problem.html", page);
            add("domjudge-problem.ini", format!("timelimit='{DOMJUDGE_SECONDS}'\n"));
        }
        files
    }
}
