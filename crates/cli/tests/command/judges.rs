use crate::support::{Desk, run};

const RIGHT: &str = "2\nR 2 P\nR 1 A\n";

#[test]
fn each_judge_gets_its_verdict() {
    let json = r#"{"moves": [{"line": "row", "index": 2, "color": "P"}, {"line": "row", "index": 1, "color": "A"}]}"#;
    let outputs = [
        (RIGHT, 0, "ok "),
        ("1\nR 1 A", 1, "wrong answer "),
        ("\u{1b}[2J§<", 2, "wrong output format "),
        (json, 2, "wrong output format "),
    ];
    for (output, code, prefix) in outputs {
        let desk = Desk::with(&[("in", "2 3\nAAA\nPPP\n"), ("ans", RIGHT), ("out", output), ("empty", "")]);
        let testlib = desk.run(
            "check paint --protocol testlib --testset tests in out --group 1 ans report -appes --group 2",
            "",
        );
        assert!(testlib.code == code && testlib.err.starts_with(prefix), "{testlib:?}");
        assert_eq!(desk.read("report").matches('<').count(), 3);

        assert_eq!(
            desk.run("check paint --protocol kattis in empty . case_sensitive", output).code,
            if code == 0 { 42 } else { 43 }
        );
        assert_eq!(prefix.to_string() + &desk.read("judgemessage.txt"), testlib.err);

        let sio2 = desk.run("check paint --protocol sio2 in out ans", "");
        assert!(sio2.code == 0 && sio2.out.starts_with(if code == 0 { "OK\n" } else { "WRONG\n" }));

        let cms = desk.run("check paint --protocol cms in ans out", "");
        assert_eq!((cms.code, &*cms.out), (0, if code == 0 { "1.0\n" } else { "0.0\n" }));
        let (shown, hidden) = cms.err.trim_end().split_once("\nADMIN_MESSAGE: ").unwrap();
        assert_eq!(shown, if code == 0 { "translate:success" } else { "translate:wrong" });
        assert!(hidden.bytes().all(|byte| (b' '..=b'~').contains(&byte)));

        assert_eq!(desk.run("check paint in -", output).code, i32::from(code != 0 && output != json));
    }
}

#[test]
fn a_fault_of_the_jury_or_the_call_is_never_a_verdict() {
    let desk =
        Desk::with(&[("in", "2 3\nAAA\nPPP\n"), ("cut", "2 3\nAAA\n"), ("ans", RIGHT), ("bad", "0\n")]);
    for (protocol, code) in [("plain", 2), ("testlib", 3), ("sio2", 3), ("cms", 2), ("kattis", 2)] {
        for files in ["cut ans ans", "in bad bad", "in", "in ans ans --unknown"] {
            let ran = desk.run(&format!("check paint --protocol {protocol} {files}"), RIGHT);
            assert!(ran.code == code && ran.out.is_empty(), "{protocol} {files}: {ran:?}");
            assert_eq!(ran.err.starts_with("FAIL "), protocol == "testlib");
        }
    }
}

#[test]
fn validators_have_their_own_exit_codes() {
    for (protocol, valid, invalid) in [("plain", 0, 1), ("testlib", 0, 3), ("kattis", 42, 43)] {
        let code = |input| run(&format!("validate paint --protocol {protocol}"), input).code;
        assert_eq!((code("1 1\nA\n"), code("1 1\nA")), (valid, invalid));
    }
}

#[test]
fn the_validator_takes_testlibs_options_and_writes_its_log() {
    let desk = Desk::with(&[]);
    let options =
        "--testset tests --group 1 --testMarkupFileName markup --testCase 1 --testCaseFileName case";
    let ran = desk.run(
        &format!("validate paint --protocol testlib {options} --testOverviewLogFileName log"),
        "1 2\nAB\n",
    );
    assert_eq!((ran.code, &*desk.read("log")), (0, "\"n\": min-value-hit\n\"m\":\n"));
}

#[test]
fn a_judges_name_teaches_the_method_that_passes_and_keeps_to_the_judges_limits() {
    for (name, input, method) in [
        ("poj2965", "-+--\r\n----\r\n----\r\n-+--", "odd"),
        ("CF1054E", "2 2\n00 10\n01 11\n10 01\n10 01\n", "two piles"),
        ("p10361", "2 3\nAAB\nCCB\n", "count the colours"),
        ("poj3279", "1 2\n1 1\n", "2 tie for the fewest"),
        ("p1985", "1 2\n1 0\n", "no first row works"),
        ("poj1753", "bwwb\nbbwb\nbwwb\nbwww\n", "try all 16 first rows"),
        ("poj1166", "3 3 0\n2 2 2\n2 1 2\n", "0 to 3 times"),
    ] {
        let lesson = crate::support::run(&format!("show {name} --explain"), input).out.replace('\n', " ");
        let (before, last) = lesson.rsplit_once("  Complexity: O(").unwrap();
        assert!(before.contains(method) && before.contains("The algorithm") && last.len() < 200, "{lesson}");
    }
    let ran = crate::support::run("solve poj2965", "+--\n---\n---\n");
    assert!(ran.code == 2 && ran.err.contains("the judge never gives this test (3x3"), "{ran:?}");
    assert!(crate::support::run("solve cf1054e --method bfs", "").err.contains("use `chips`"));
}
