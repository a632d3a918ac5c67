use std::collections::HashSet;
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
fn an_archive_has_what_domjudge_reads_and_replaces_no_file() {
    let desk = Desk::with(&[("mine.zip", "mine")]);
    assert!(desk.run("package fridge mine.zip", "").err.contains("exists already"));
    assert_eq!(desk.read("mine.zip"), "mine");

    let ran = desk.run("package fridge fridge.zip", "");
    assert_eq!((ran.code, &*ran.err), (0, "wrote the fridge package to fridge.zip\n"));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
    let mut archive = zip::ZipArchive::new(fs::File::open(desk.path("fridge.zip")).unwrap()).unwrap();
    let mut read = |name| std::io::read_to_string(archive.by_name(name).unwrap()).unwrap();
    assert!(read("problem.yaml").contains("validation: custom"));
    assert!(read("problem.html").contains(&format!("<pre>{}</pre>", read("data/sample/1.ans"))));
    assert_eq!(read("domjudge-problem.ini"), "timelimit='1'\n");
    assert!(read("output_validators/rookwise/checker.cpp").contains("judgemessage.txt"));
}

#[test]
fn the_packages_have_every_solution_new_tests_and_a_statement_without_tex() {
    let desk = Desk::with(&[]);
    for puzzle in ["fridge", "chips", "paint"] {
        assert_eq!(desk.run(&format!("package {puzzle} {puzzle} --spec testlib"), "").code, 0);
        let page = desk.read(&format!("{puzzle}/statement.html"));
        let (_, body) = page.split_once("</style>").unwrap();
        assert!(!body.contains(['\\', '$', '{', '}', '`', '&']), "{body}");

        let tests = fs::read_dir(desk.path(puzzle).join("tests")).unwrap().map(|test| test.unwrap().path());
        let inputs =
            tests.filter(|path| path.extension().unwrap() == "in").map(|path| fs::read(path).unwrap());
        assert_eq!(inputs.collect::<HashSet<_>>().len(), 49);
    }
    for (name, _) in SOLUTIONS.iter() {
        let mut verdicts =
            fs::read_dir(desk.path(name.split('_').next().unwrap()).join("solutions")).unwrap();
        assert!(
            verdicts.any(|verdict| verdict.unwrap().path().join(name).with_extension("rs").exists()),
            "{name}"
        );
    }
}

#[test]
fn every_package_has_the_contests_limits() {
    let desk = Desk::with(&[]);
    let settings = [
        ("legacy", "problem.yaml", "  memory: 256\n"),
        ("legacy", ".timelimit", "1\n"),
        ("2025-09", "problem.yaml", "  memory: 256\n  output: 16\n  time_limit: 1.0\n"),
        ("cms", "statement.html", "Time limit: 1 s. Memory limit: 256 MiB."),
        ("luogu", "config.yml", "fridge25.in:\n  timeLimit: 1000\n  memoryLimit: 262144\n  score: 4\n"),
        ("hydro", "config.yaml", "time: 1s\nmemory: 256m\nchecker_type: testlib\nchecker: checker.cpp\n"),
        ("sio2", "fri/config.yml", "time_limit: 1000\nmemory_limit: 262144\n"),
    ];
    for (number, (spec, file, limits)) in settings.into_iter().enumerate() {
        assert_eq!(desk.run(&format!("package fridge p{number} --spec {spec}"), "").code, 0);
        assert!(desk.read(&format!("p{number}/{file}")).contains(limits), "{spec}");
    }
    assert!(!desk.read("p2/output_validator/checker.cpp").contains("#include \""));
    for flat in ["p4", "p5"] {
        let files =
            fs::read_dir(desk.path(flat)).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_file());
        assert_eq!(files.count(), 2 * 25 + 2);
    }
    for test in ["0a", "1a", "4l"] {
        assert_eq!(
            desk.run(&format!("check fridge p6/fri/in/fri{test}.in p6/fri/out/fri{test}.out"), "").code,
            0
        );
    }
}

#[test]
fn paint_fits_the_default_settings_of_sio2_and_hydro() {
    let desk = Desk::with(&[]);
    let archive = |spec: &str| {
        assert_eq!(desk.run(&format!("package P10361 {spec}.zip --spec {spec}"), "").code, 0);
        zip::ZipArchive::new(fs::File::open(desk.path(&format!("{spec}.zip"))).unwrap()).unwrap()
    };
    let (mut sio2, mut hydro) = (archive("sio2"), archive("hydro"));
    assert!(
        ["pai/", "pai/in/", "pai/out/", "pai/prog/"].iter().all(|name| sio2.by_name(name).unwrap().is_dir())
    );
    let mut read = |name| std::io::read_to_string(sio2.by_name(name).unwrap()).unwrap();
    assert!(
        read("pai/config.yml").contains("memory_limit: 262144\n")
            && read("pai/doc/paizad.html").contains("256 MiB")
    );
    assert_eq!(hydro.file_names().filter(|name| name.contains(".in")).count(), 15);
    assert!(
        std::io::read_to_string(hydro.by_name("config.yaml").unwrap())
            .unwrap()
            .contains("time: 2s\nmemory: 512m")
    );
}
