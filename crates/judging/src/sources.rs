//! Joins the C++ of `contests/` into files that build alone, since many judges take a single upload.

use crate::Specification;
use crate::materials::{Materials, contest_file};

const READER: &str = contest_file!("judging", "reader.hpp");

pub fn checker(title: &str, materials: &Materials, specification: Specification) -> String {
    let protocol = match specification {
        Specification::Legacy | Specification::September2025 => contest_file!("judging", "check_kattis.hpp"),
        Specification::Testlib | Specification::Luogu | Specification::Hydro => {
            contest_file!("judging", "check_testlib.hpp")
        }
        Specification::Sio2 => contest_file!("judging", "check_sio2.hpp"),
        Specification::Cms => contest_file!("judging", "check_cms.hpp"),
    };
    let (plan, judge) = (contest_file!("judging", "plan.hpp"), contest_file!("judging", "judge.hpp"));
    join("checker", title, &[READER, plan, materials.test_source, materials.check_source, judge, protocol])
}

pub fn validator(title: &str, materials: &Materials, specification: Specification) -> String {
    let protocol = if specification.is_icpc() {
        contest_file!("judging", "validate_kattis.hpp")
    } else {
        contest_file!("judging", "validate_testlib.hpp")
    };
    join("validator", title, &[READER, materials.test_source, materials.validate_source, protocol])
}

/// Each part comes after those that it includes. The standard headers are gathered at the top.
fn join(job: &str, title: &str, parts: &[&str]) -> String {
    let lines = || parts.iter().flat_map(|part| part.lines().chain([""]));
    let mut headers: Vec<&str> = lines().filter(|line| line.starts_with("#include <")).collect();
    headers.sort_unstable();
    headers.dedup();
    let mut code: Vec<&str> =
        lines().filter(|line| !line.starts_with("#include") && *line != "#pragma once").collect();
    code.dedup_by(|line, before| line.is_empty() && before.is_empty());
    format!(
        "// The {job} of {title}, from Rookwise (MIT or Apache-2.0). It builds alone: g++ -O2 -std=c++14\n\n{}\n\n{}",
        headers.join("\n"),
        code.join("\n")
    )
}
