//! The files of a problem package, in each judge's layout.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

use crate::{Materials, Problem, Specification, sources, statement};

const SECRET_TESTS: usize = 48;
/// A problem on Hydro holds fewer than 100 files, and Luogu's archive at most 100 MB.
const FLAT_SECRET_TESTS: usize = 24;
/// Hydro allows 60 s for all tests together, and doubles the time limit for Java.
const HYDRO_SECONDS: usize = 30;
const SECRET_SEED: u64 = 1;
/// The secret tests of a sinolpack are so many groups of equal score.
const GROUPS: usize = 4;
/// The longest right answer has 7 MB, and the tools want twice that.
const OUTPUT_MEBIBYTES: usize = 16;

/// The text of each file, by its path.
pub type Files = BTreeMap<String, String>;

pub struct Package<'a> {
    pub problem: &'a Problem,
    /// They must be within the judge's limits: see [`Specification::fitted`].
    pub materials: Materials,
    pub specification: Specification,
    pub is_archive: bool,
    pub interrupted: &'a AtomicBool,
}

struct Case {
    shape: String,
    input: String,
    answer: String,
}

impl Package<'_> {
    pub fn files(&self) -> Result<Files> {
        let cases = self.cases(match self.specification {
            Specification::Luogu => FLAT_SECRET_TESTS,
            Specification::Hydro => {
                FLAT_SECRET_TESTS.min(HYDRO_SECONDS / self.materials.seconds as usize - 1)
            }
            _ => SECRET_TESTS,
        })?;
        let page = statement::html(self.problem.title, &self.materials, &cases[0].answer);
        let mut files = match self.specification {
            Specification::Legacy | Specification::September2025 => self.icpc(page),
            Specification::Testlib | Specification::Cms => self.loose(page),
            Specification::Luogu | Specification::Hydro => self.flat(cases.len()),
            Specification::Sio2 => self.sinolpack(page),
        };
        for (number, case) in cases.into_iter().enumerate() {
            files.extend(self.paths(number, &case.shape).into_iter().zip([case.input, case.answer]));
        }
        Ok(files)
    }

    /// The sample, and then the secret tests.
    fn cases(&self, secrets: usize) -> Result<Vec<Case>> {
        let jury = self.problem.jury;
        let sample = ("sample".into(), jury.validate(&mut self.materials.sample.as_bytes())?);
        let secrets = self
            .problem
            .tests(secrets, SECRET_SEED)
            .map(|test| test.map(|(order, test)| (order.shape.unwrap_or_default(), test)));
        let case = |test: Result<_>| {
            ensure!(!self.interrupted.load(Ordering::Relaxed), "interrupted; no package was written");
            let (shape, test) = test?;
            Ok(Case { shape, answer: jury.right_answer(&test)?, input: test.text })
        };
        std::iter::once(Ok(sample)).chain(secrets).map(case).collect()
    }

    /// Where the input and the answer of a test lie. The sample has the number 0.
    fn paths(&self, number: usize, shape: &str) -> [String; 2] {
        let pair = |stem: String, answer: &str| [format!("{stem}.in"), format!("{stem}.{answer}")];
        match self.specification {
            Specification::Legacy | Specification::September2025 if number == 0 => {
                pair("data/sample/1".into(), "ans")
            }
            Specification::Legacy | Specification::September2025 => {
                pair(format!("data/secret/{number:02}-{shape}"), "ans")
            }
            Specification::Testlib | Specification::Cms => pair(format!("tests/{number:02}-{shape}"), "ans"),
            Specification::Luogu | Specification::Hydro => {
                pair(format!("{}{:02}", self.problem.name, number + 1), "out")
            }
            Specification::Sio2 => {
                let (id, group_size) = (self.materials.short_name, SECRET_TESTS / GROUPS);
                let letter = char::from(b'a' + (number.saturating_sub(1) % group_size) as u8);
                ["in", "out"]
                    .map(|kind| format!("{id}/{kind}/{id}{}{letter}.{kind}", number.div_ceil(group_size)))
            }
        }
    }

    fn checker(&self) -> String {
        sources::checker(self.problem.title, &self.materials, self.specification)
    }

    fn validator(&self) -> String {
        sources::validator(self.problem.title, &self.materials, self.specification)
    }

    fn submissions(&self, folder: &str) -> impl Iterator<Item = (String, String)> {
        self.materials
            .submissions
            .iter()
            .map(move |&(verdict, name, code)| (format!("{folder}/{verdict}/{name}"), code.into()))
    }

    fn icpc(&self, page: String) -> Files {
        let (Problem { title, source, .. }, Materials { seconds, memory_mebibytes, statement, .. }) =
            (self.problem, &self.materials);
        let metadata = format!(
            "name: {title}\nuuid: {}\nsource: {source}\nlicense: permission\nrights_owner: The Rookwise project\n\
             limits:\n  memory: {memory_mebibytes}\n  output: {OUTPUT_MEBIBYTES}\n",
            uuid::Uuid::new_v4()
        );
        let mut files: Files = self.submissions("submissions").collect();
        let mut add = |name: &str, text: String| files.insert(name.into(), text);
        add("input_validators/rookwise/validator.cpp", self.validator());
        if self.specification == Specification::Legacy {
            add("problem.yaml", metadata + "author: The Rookwise project\nvalidation: custom\n");
            add(".timelimit", format!("{seconds}\n"));
            add("problem_statement/problem.en.tex", (*statement).into());
            add("output_validators/rookwise/checker.cpp", self.checker());
        } else {
            add(
                "problem.yaml",
                format!(
                    "problem_format_version: 2025-09\n{metadata}  time_limit: {seconds}.0\ncredits: The Rookwise project\n"
                ),
            );
            add("statement/problem.en.tex", (*statement).into());
            add("output_validator/checker.cpp", self.checker());
            // BAPCtools otherwise expects an answer to be accepted with its case swapped.
            for group in ["sample", "secret", "valid_output"] {
                add(
                    &format!("data/{group}/test_group.yaml"),
                    "output_validator_args: [case_sensitive]\n".into(),
                );
            }
        }
        if self.is_archive {
            add("problem.html", page);
            add("domjudge-problem.ini", format!("timelimit='{seconds}'\n"));
        }
        files
    }

    /// Parts that are uploaded one by one.
    fn loose(&self, page: String) -> Files {
        let parts = [
            ("statement.tex", self.materials.statement.into()),
            ("statement.html", page),
            ("checker.cpp", self.checker()),
            ("validator.cpp", self.validator()),
        ];
        parts
            .into_iter()
            .map(|(name, text)| (name.into(), text))
            .chain(self.submissions("solutions"))
            .collect()
    }

    /// Luogu and Hydro take the tests, the checker and its settings, with no folder and no other file.
    fn flat(&self, tests: usize) -> Files {
        let Materials { seconds, memory_mebibytes, .. } = self.materials;
        let settings = if self.specification == Specification::Luogu {
            let limits = format!(
                "  timeLimit: {}\n  memoryLimit: {}\n  score: {}\n",
                seconds * 1000,
                memory_mebibytes * 1024,
                100 / tests
            );
            (
                "config.yml".into(),
                (0..tests).map(|number| format!("{}:\n{limits}", self.paths(number, "")[0])).collect(),
            )
        } else {
            let limits = format!("time: {seconds}s\nmemory: {memory_mebibytes}m\n");
            (
                "config.yaml".into(),
                format!("type: default\n{limits}checker_type: testlib\nchecker: checker.cpp\n"),
            )
        };
        Files::from([settings, ("checker.cpp".into(), self.checker())])
    }

    fn sinolpack(&self, page: String) -> Files {
        let Materials { short_name: id, seconds, memory_mebibytes, submissions, .. } = self.materials;
        let scores: String = (1..=GROUPS).map(|group| format!("  {group}: {}\n", 100 / GROUPS)).collect();
        let settings = format!(
            "title: {}\nsinol_task_id: {id}\ntime_limit: {}\nmemory_limit: {}\nscores:\n{scores}",
            self.problem.title,
            seconds * 1000,
            memory_mebibytes * 1024
        );
        Files::from([
            (format!("{id}/config.yml"), settings),
            (format!("{id}/doc/{id}zad.html"), page),
            (format!("{id}/prog/{id}.cpp"), submissions[0].2.into()),
            (format!("{id}/prog/{id}chk.cpp"), self.checker()),
            (format!("{id}/prog/{id}inwer.cpp"), self.validator()),
        ])
    }
}
