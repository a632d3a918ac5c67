use std::process::{Command, Stdio};

use crate::support::{Desk, ROOKWISE, records, run};

#[test]
fn a_proved_answer_is_all_that_a_pipe_gets() {
    for method in ["best", "classic", "bfs"] {
        let ran = run(&format!("solve fridge --method {method}"), "-+--\n----\n----\n-+--\n");
        assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "6\n1 1\n1 3\n1 4\n4 1\n4 3\n4 4\n", ""));
    }
}

#[test]
fn an_impossible_puzzle_exits_1_with_its_reason() {
    let ran = run("solve paint --format json", "AB\nBA");
    assert_eq!(
        (ran.code, &*ran.out),
        (1, "{\"status\": \"impossible\", \"proof\": {\"rows\": [1, 2], \"columns\": [1, 2]}}\n")
    );
    assert!(ran.err.contains("can be painted last"));
}

#[test]
fn an_answer_that_is_not_proved_says_so() {
    let board = run("gen fridge --size 61x61", "").out;
    assert!(run("solve fridge --time-limit 0", &board).err.contains("not proved the fewest"));
    assert!(run("solve fridge --time-limit 0 --batch", &board).out.contains("(not proved fewest; at least "));
}

/// An all-lit board has many plans of the fewest presses, so the choice among them shows.
#[test]
fn a_proved_plan_is_the_same_on_any_number_of_threads() {
    let level = |order: &str| run(&format!("gen {order} --seed 1"), "").out;
    for (puzzle, board, fewest) in [
        ("fridge", level("fridge --size 45x45"), "787"),
        ("fridge", format!("{}\n", "+".repeat(35)).repeat(35), "35"),
        ("lights-out", level("lights-out --size 65x65"), "1876"),
        ("lights-out", format!("{}\n", "1".repeat(61)).repeat(61), "1629"),
    ] {
        let plans = ["1", "5"].map(|threads| {
            let mut command = assert_cmd::Command::new(ROOKWISE);
            command.args(["solve", puzzle, "--time-limit", "600"]).env("RAYON_NUM_THREADS", threads);
            String::from_utf8(command.write_stdin(&*board).assert().stderr("").get_output().stdout.clone())
                .unwrap()
        });
        assert!(plans[0] == plans[1] && plans[0].lines().next() == Some(fewest), "{puzzle}, {fewest}");
    }
}

#[test]
fn the_help_of_each_command_begins_as_the_list_of_commands_describes_it() {
    let list = run("--help", "").out.split_whitespace().collect::<Vec<_>>().join(" ");
    for command in
        ["solve", "check", "show", "read", "gen", "analyze", "validate", "stress", "package", "serve"]
    {
        let help = run(&format!("{command} -h"), "").out;
        assert!(list.contains(&format!("{command} {}", help.lines().next().unwrap())), "{help}");
    }
}

#[test]
fn board_flags_are_followed() {
    let desk = Desk::with(&[("target", "?x?\nxxx\n?x?"), ("stencil", "121")]);
    for (line, board, expected) in [
        ("lights-out --symbols .x --target target", ".../.../...", "000\n010\n000\n"),
        ("lights-out --symbols RGB --goal B", "GGB", "100\n"),
        ("toggle --stencil stencil --modulus 12 --wrap", "10 11 _ 11", "1 0 _ 0\n"),
        ("fridge --goal equal", "++\n++", "00\n00\n"),
    ] {
        assert_eq!(desk.run(&format!("solve {line} --format grid"), board).out, expected, "{line}");
    }
}

#[test]
fn bad_usage_and_bad_input_exit_2_and_print_nothing() {
    for (line, input, cause) in [
        ("solve paint", "2 2\nAB\nA", "line 3, column 2"),
        ("solve paint missing.txt", "", "cannot open missing.txt"),
        ("solve toggle", "1", "--rule"),
        ("solve lights-out --modulus 4", "4 2 4/2 2 1", "--symbols 1234"),
        ("solve lights-out", "OX", "--symbols .x"),
        ("solve lights-out --modulus 3", "2 2/0 1/1 0", "--size-line yes"),
        ("solve flip", "1x1:8,8\n1x1:8,8", "--batch"),
        ("solve json --wrap", "{}", "--wrap: json takes its rules from its input"),
        ("analyze json -", r#"{"kind": "paint", "picture": ["A"]}"#, "toggle puzzles"),
        ("solve paint --wrap", "A", "takes its rules from its input"),
        ("solve paint --format grid", "A", "toggle puzzle"),
        (
            "solve lights-out --goal 2",
            "1",
            "--goal: state 2 is outside 0 to 1; give the number of states with --modulus",
        ),
        ("solve lights-out --symbols aa", "a", "same symbol"),
        ("solve lights-out --batch", "1\n\n12", "line 3, column 2"),
        ("solve lights-out --time-limit=-1", "1", "seconds"),
        ("gen paint --size 1000000x1000000", "", "past the limit"),
        ("gen lights-out --locked 9,9", "", "--locked: a 5x5 board has no cell (9, 9)"),
        ("solve lights-out --locked 9,9", "1", "--locked: a 1x1 board has no cell (9, 9)"),
        ("analyze fridge --size 2x2 --goal equal", "", "--goal: analyze needs a goal that fixes every light"),
        ("gen chips --shape round", "", "the shapes are"),
        ("analyze lights-out --size 9x9 --distances", "", "smaller size"),
    ] {
        let ran = run(line, input);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{line}: {ran:?}");
    }
    let ran = run("solve paint --method bfs", &run("gen paint --size 200x200", "").out);
    assert!(ran.code == 2 && ran.err.contains("past the 16 KiB"), "{ran:?}");
    let ran = run("solve fridge --method bfs", &run("gen fridge --size 200x200", "").out);
    assert!(ran.code == 2 && ran.err.contains("past its budget"), "{ran:?}");
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let generate = || {
        let mut command = Command::new(ROOKWISE);
        command.args(["gen", "paint", "--size", "1000x1000"]).stderr(Stdio::piped());
        command
    };
    let mut child = generate().stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    if cfg!(target_os = "linux") {
        assert_eq!(
            generate().stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap().status.code(),
            Some(2)
        );
    }
}

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let completions = run("completions bash", "").out;
    for command in [
        "solve",
        "check",
        "read",
        "validate",
        "gen",
        "stress",
        "package",
        "analyze",
        "show",
        "serve",
        "completions",
        "man",
    ] {
        assert!(
            run(&format!("{command} --help"), "").out.contains(&format!("\n  rookwise {command} ")),
            "{command}"
        );
        assert!(
            run(&format!("man {command}"), "").out.contains(".SH SYNOPSIS") && completions.contains(command)
        );
    }
}

#[test]
fn read_gives_data_that_every_command_takes() {
    let data = run("read toggle --rule rook --symbols RGB --goal equal --format json", "R,G\nB,_\n").out;
    let expected = r#"{"kind": "board", "rule": "rook", "start": [[0, 1], [2, null]], "modulus": 3, "wrap": false, "goal": "equal", "symbols": "RGB"}"#;
    assert_eq!(data.trim_end(), expected);
    assert_eq!(run("read json", &data).out, data);
    assert_eq!(run("read json --format text", &data).out, "RG\nB_\n");
    let desk = Desk::with(&[("data", &data), ("answer", &run("solve json", &data).out)]);
    for line in ["check json data answer", "show json data", "gen json data"] {
        assert_eq!(desk.run(line, "").code, 0, "{line}");
    }
}

#[test]
fn a_doubt_is_told_in_a_pipe_and_a_size_settles_it() {
    let doubted = run("solve lights-out", "[0,1,0,0,1,0,0,0,1]");
    assert!(doubted.err.contains("1x9") && doubted.err.contains("--size 3x3"), "{doubted:?}");
    let sized = run("solve lights-out --size 3x3", "[0,1,0,0,1,0,0,0,1]");
    assert_eq!((sized.out.lines().next(), sized.err.as_str()), (Some("2"), ""));
}

#[test]
fn a_pack_of_levels_is_read_back_as_text_and_as_data() {
    let order = "gen toggle --rule hex --locked '1,1 (2, 3)' --count 3 --moves 1..3";
    let counts = run("solve toggle --rule hex --locked 1,1 --locked 2,3 --batch", &run(order, "").out);
    assert_eq!(counts.out, "1\n2\n3\n");
    let lines = run(&format!("{order} --format json"), "").out;
    assert!(records(&lines).map(|line| line["answer"]["count"].as_u64()).eq([1, 2, 3].map(Some)));
    assert_eq!(run("solve json --batch --format grid", &lines).out.split("\n\n").count(), 3);
    let few = run("gen lights-out --size 3x3 --count 4 --presses 1", "");
    assert_eq!((few.code, few.out.split("\n\n").count()), (1, 3));
}

#[test]
fn a_long_pack_is_answered_in_order_or_not_at_all() {
    let pack = "110\n100\n\n100\n000\n\n000\n000\n\n".repeat(5000);
    let ran = run("solve lights-out --batch", &pack);
    assert_eq!((ran.code, ran.out), (1, "1\nimpossible\n0\n".repeat(5000)));
    assert_eq!(
        ran.err.lines().skip(20).collect::<Vec<_>>(),
        ["15000 boards (15000 of 2x3), 5000 impossible"]
    );
    let damaged = run("solve lights-out --batch", &format!("{pack}110\n1O0\n"));
    assert_eq!((damaged.code, damaged.out.as_str()), (2, ""));
    assert!(damaged.err.contains("line 45002, column 2"), "{}", damaged.err);
}

#[test]
fn solutions_are_counted_and_listed_in_order() {
    let wiring = r#"{"start": [1, 1], "buttons": {"A": [1], "B": [2], "C": [1, 2], "D": [1, 2]}}"#;
    let ran = run("solutions wired --format json", wiring);
    let listing = records(&ran.out).next().unwrap();
    assert_eq!((ran.code, &listing["total"]), (0, &2.into()));
    assert_eq!(listing["solutions"][0]["moves"][0]["button"], "D");
    assert!(run("solutions wired --all --limit 1", wiring).out.starts_with("4 solutions\n\nsolution 1: "));
    assert_eq!(run("solutions lights-out", "10").code, 1);
    assert_eq!(run("solutions paint", "AB").code, 2);
}

#[test]
fn the_closest_plan_of_an_impossible_puzzle_keeps_exit_1() {
    let ran = run("solve lights-out --closest --format json", "10000/00000/00000/00000/00000");
    let closest = &records(&ran.out).next().unwrap()["closest"];
    assert_eq!((ran.code, &closest["wrong"], &closest["moves"]), (1, &1.into(), &serde_json::json!([])));
}

#[test]
fn a_lock_is_answered_in_order_or_called_unknown() {
    let lock = r#"{"modulus": 3, "start": [0, 2], "goal": 1, "stops": true, "two_way": true,
                   "buttons": {"A": [1, 2], "B": [2]}}"#;
    assert_eq!(run("solve wired", lock).out, "3\nB back\nB back\nA\n");
    let refused = run("solve wired --format grid", lock);
    assert!(refused.code == 2 && refused.err.contains("order"), "{refused:?}");
    let gears = r#"{"modulus": [251, 241, 239, 233], "start": [1, 1, 1, 1], "buttons": {"A": [1, 2, 3, 4]}}"#;
    let undecided = run("solve wired --time-limit 0 --format json", gears);
    assert!(undecided.code == 3 && undecided.out.contains(r#""status": "unknown""#), "{undecided:?}");
    assert_eq!(run("solve lights-out --modulus 5 --two-way", "11/10").out, "1\n1 1 back\n");
}
