//! Joins the C++ of `contests/` into files that build alone, since many judges take a single upload.

use crate::Specification;
use crate::problem::{Problem, contest_file};

const READER: &str = contest_file!("judging", "reader.hpp");

pub fn checker(problem: &Problem, specification: Specification) -> String {
    let protocol = match specification {
        Specification::Legacy | Specification::September2025 => contest_file!("judging", "check_kattis.hpp"),
        Specification::Testlib => contest_file!("judging", "check_testlib.hpp"),
        Specification::Sio2 => contest_file!("judging", "check_sio2.hpp"),
        Specification::Cms => contest_file!("judging", "check_cms.hpp"),
    };
    let (plan, judge) = (contest_file!("judging", "plan.hpp"), contest_file!("judging", "judge.hpp"));
    join("checker", problem, &[READER, plan, problem.test_source, problem.check_source, judge, protocol])
}

pub fn validator(problem: &Problem, specification: Specification) -> String {
    let protocol = if specification.is_icpc() {
        contest_file!("judging", "validate_kattis.hpp")
    } else {
        contest_file!("judging", "validate_testlib.hpp")
    };
    join("validator", problem, &[READER, problem.test_source, problem.validate_source, protocol])
}

/// Each part comes after those that it includes. The standard headers are gathered at the top.
fn join(job: &str, problem: &Problem, parts: &[&str]) -> String {
    let lines = || parts.iter().flat_map(|part| part.lines().chain([""]));
    let mut headers: Vec<&str> = lines().filter(|line| line.starts_with("#include <")).collect();
    headers.sort_unstable();
    headers.dedup();
    let mut code: Vec<&str> =
        lines().filter(|line| !line.starts_with("#include") && *line != "#pragma once").collect();
    code.dedup_by(|line, before| line.is_empty() && before.is_empty());
    format!(
        "// The {job} of {}, from Rookwise (MIT or Apache-2.0). It builds alone: g++ -O2 -std=c++17\n\n{}\n\n{}",
        problem.title,
        headers.join("\n"),
        code.join("\n")
    )
}
