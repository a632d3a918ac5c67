use std::fs;

use crate::support::{Desk, SOLUTIONS};

#[test]
fn a_folder_that_is_not_empty_is_left_alone() {
    let desk = Desk::with(&[("notes", "mine")]);
    let ran = desk.run("package fridge .", "");
    assert!(ran.code == 2 && ran.err.contains("not empty"));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn the_packages_share_every_solution() {
    let desk = Desk::with(&[]);
    for puzzle in ["fridge", "chips", "paint"] {
        assert_eq!(desk.run(&format!("package {puzzle} {puzzle}"), "").code, 0);
        assert!(desk.path(puzzle).join("problem_statement/problem.en.tex").exists());
    }
    for (name, _) in SOLUTIONS.iter() {
        let mut verdicts =
            fs::read_dir(desk.path(name.split('_').next().unwrap()).join("submissions")).unwrap();
        assert!(
            verdicts.any(|verdict| verdict.unwrap().path().join(name).with_extension("rs").exists()),
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_package_judges_its_own_tests() {
    let desk = Desk::with(&[]);
    assert_eq!(desk.run("package fridge . --spec 2025-09", "").code, 0);
    assert!(desk.read("problem.yaml").starts_with("problem_format_version: 2025-09\n"));
    let code = |script: &str| {
        std::process::Command::new("sh")
            .args(["-c", script])
            .current_dir(desk.path(""))
            .status()
            .unwrap()
            .code()
    };
    let test = "data/secret/01-random";
    assert_eq!(code(&format!("input_validators/rookwise/run <{test}.in")), Some(42));
    assert_eq!(code(&format!("output_validator/run {test}.in {test}.ans data <{test}.ans")), Some(42));
    assert_eq!(code(&format!("output_validator/run {test}.in {test}.ans data <{test}.in")), Some(43));
}
