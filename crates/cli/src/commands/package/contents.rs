//! The files of an ICPC problem package.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use rookwise::contest::{self, Contest};
use rookwise::{Budget, Method};

use crate::contests::{Problem, problem};
use crate::puzzles::ContestName;

const SECRET_TESTS: usize = 48;
const SECRET_SEED: u64 = 1;
/// The longest right answer has 7 MB, and the tools want twice that.
const OUTPUT_MEBIBYTES: usize = 16;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Specification {
    /// For problemtools and DOMjudge
    #[default]
    Legacy,
    /// For BAPCtools
    #[value(name = "2025-09")]
    September2025,
}

pub struct Package<'a> {
    pub folder: &'a Path,
    pub name: ContestName,
    pub specification: Specification,
    pub interrupted: &'a AtomicBool,
}

impl Package<'_> {
    pub fn write<P: Contest>(&self) -> Result<()> {
        let problem = problem(self.name);
        let (statement, checker) = match self.specification {
            Specification::Legacy => ("problem_statement", "output_validators/rookwise"),
            Specification::September2025 => ("statement", "output_validator"),
        };
        self.file("problem.yaml", self.metadata(&problem))?;
        self.file(&format!("{statement}/problem.en.tex"), problem.statement)?;
        self.validator("input_validators/rookwise", "validate")?;
        self.validator(checker, "check")?;
        for (verdict, name, code) in problem.submissions {
            self.file(&format!("submissions/{verdict}/{name}"), code)?;
        }

        if self.specification == Specification::September2025 {
            // BAPCtools otherwise expects an answer to be accepted with its case swapped.
            for group in ["sample", "secret", "valid_output"] {
                self.file(
                    &format!("data/{group}/test_group.yaml"),
                    "output_validator_args: [case_sensitive]\n",
                )?;
            }
        }
        self.test("sample/1", &contest::validate::<P>(problem.sample.as_bytes())?)?;
        let mut seen = HashSet::from([problem.sample.to_string()]);
        for recipe in contest::schedule::<P>(SECRET_TESTS, SECRET_SEED) {
            let puzzle: P = contest::generate(&recipe)?;
            if seen.insert(puzzle.to_string()) {
                self.test(
                    &format!("secret/{:02}-{}", seen.len() - 1, recipe.shape.unwrap_or_default()),
                    &puzzle,
                )?;
            }
        }
        Ok(())
    }

    fn metadata(&self, Problem { title, source, .. }: &Problem) -> String {
        let shared = format!(
            "name: {title}\nuuid: {}\nsource: {source}\nlicense: permission\nrights_owner: The Rookwise project\n\
             limits:\n  output: {OUTPUT_MEBIBYTES}\n",
            uuid::Uuid::new_v4()
        );
        match self.specification {
            Specification::Legacy => shared + "author: The Rookwise project\nvalidation: custom\n",
            Specification::September2025 => {
                format!(
                    "problem_format_version: 2025-09\n{shared}  time_limit: 1.0\ncredits: The Rookwise project\n"
                )
            }
        }
    }

    /// A validator is this very program, with the two scripts that the tools look for.
    fn validator(&self, folder: &str, command: &str) -> Result<()> {
        let run = format!(
            "#!/bin/sh\nexec \"$(dirname \"$0\")/rookwise\" {command} {} --protocol kattis \"$@\"\n",
            self.name
        );
        for (name, script) in
            [("build", "#!/bin/sh\ncd \"$(dirname \"$0\")\" && chmod +x rookwise run\n"), ("run", &run)]
        {
            let path = format!("{folder}/{name}");
            self.file(&path, script)?;
            #[cfg(unix)]
            fs::set_permissions(self.folder.join(path), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        let copied = std::env::current_exe()
            .and_then(|program| fs::copy(program, self.folder.join(folder).join("rookwise")));
        copied.map(drop).context("cannot copy this program into the package")
    }

    fn test<P: Contest>(&self, name: &str, puzzle: &P) -> Result<()> {
        let mut answer = Vec::new();
        rookwise::solve(puzzle, Method::Best, &Budget::default())?.write_text(puzzle, &mut answer)?;
        self.file(&format!("data/{name}.in"), puzzle.to_string())?;
        self.file(&format!("data/{name}.ans"), answer)
    }

    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        ensure!(!self.interrupted.load(Ordering::Relaxed), "interrupted; no package was written");
        let path = self.folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| fs::write(&path, contents));
        written.with_context(|| format!("cannot write {name}"))
    }
}
