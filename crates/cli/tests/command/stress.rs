use std::collections::HashSet;

use crate::support::{Desk, ROOKWISE, SOLUTIONS, is_right, run};

/// Stresses a shell script in which `$0` is a right solution of the puzzle.
#[cfg(unix)]
fn stress_script(desk: &Desk, puzzle: &str, flags: &str, script: &str) -> crate::support::Ran {
    let (_, right) = SOLUTIONS.iter().find(|(name, _)| name.starts_with(puzzle) && is_right(name)).unwrap();
    desk.run(
        &format!("stress {puzzle} --time-limit 60 {flags} -- sh -c '{script}' '{}'", right.display()),
        "",
    )
}

#[test]
fn every_wrong_solution_is_caught_and_shrunk_and_no_right_one() {
    for (name, program) in SOLUTIONS.iter() {
        let (desk, puzzle) = (Desk::with(&[]), name.split('_').next().unwrap());
        // Only the slow solution may run out of time.
        let limits =
            if name == "paint_quadratic" { "--time-limit 0.5" } else { "--time-limit 60 --shrink-time 600" };
        let ran = desk.run(&format!("stress {puzzle} --runs 36 {limits} -- '{}'", program.display()), "");
        assert_eq!(ran.code, i32::from(!is_right(name)), "{name}: {ran:?}");
        let input = || desk.read(&format!("stress-{puzzle}-1/input.txt"));
        match name.as_str() {
            "fridge_counts_twice" => {
                assert_eq!(input(), "+---\n----\n----\n----\n");
                assert!(ran.out.contains("shrunk to a fridge with 1 closed handle"), "{ran:?}");
            }
            "fridge_off_by_one" => assert_eq!(input(), "++++\n".repeat(4)),
            "chips_self_move" => {
                assert!(input() == "2 2\n0 0\n0 0\n0 0\n0 0\n" && ran.out.contains("to itself"))
            }
            "chips_off_by_one" => {
                assert!(input().starts_with("2 300\n") && ran.out.contains("index out of bounds"));
                assert!(
                    ran.out.contains("an array that is too small") && ran.out.contains("bytes in 5 lines")
                );
                assert!(ran.out.len() < 2000, "{}", ran.out);
            }
            "paint_reversed" => assert!(input().starts_with("2 2\n"), "{}", input()),
            "paint_quadratic" => {
                assert!(ran.out.contains("time-out") && ran.out.contains("how its time grows"))
            }
            _ => assert!(ran.out.starts_with("no failure in 36 runs")),
        }
    }
}

#[test]
fn a_missing_program_is_named() {
    let ran = run("stress paint -- ./no-such-program", "");
    assert!(ran.code == 2 && ran.err.contains("cannot run \"./no-such-program\""), "{ran:?}");
    assert!(run("stress paint -- solution.cpp", "").err.contains("g++ -O2 -o a.out solution.cpp"));
}

#[cfg(unix)]
#[test]
fn nothing_is_overwritten() {
    let desk = Desk::with(&[("right.txt", "mine")]);
    assert!(desk.run("stress fridge --save . -- true", "").out.contains("must read standard input"));
    assert_eq!(desk.read("right.txt"), "mine");
    assert!(desk.run("stress fridge --save . -- true", "").err.contains("exists already"));
    assert!((1..=2).all(|number| {
        desk.run("stress fridge -- true", "").out.contains(&format!("saved in stress-fridge-{number}:"))
    }));
}

#[cfg(unix)]
#[test]
fn a_flood_is_cut_off() {
    let desk = Desk::with(&[]);
    assert!(
        desk.run("stress fridge --time-limit 60 --shrink-time 0 --save . -- yes", "")
            .out
            .contains("flood of output")
    );
    assert!(desk.read("output.txt").len() <= 64 << 10);
}

/// The grandchild holds a pipe open, so its end shows as the end of that pipe.
#[cfg(unix)]
#[test]
fn no_child_outlives_a_time_out_or_ctrl_c() {
    for (limit, last_words, code) in [("1", ":", 1), ("600", "kill -INT $PPID", 130)] {
        let desk = Desk::with(&[]);
        assert!(std::process::Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
        let pipe = desk.path("pipe");
        let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
        let script = format!("exec 3>pipe; (sleep 20; echo survived >&3) & {last_words}; wait");
        assert_eq!(
            desk.run(&format!("stress fridge --time-limit {limit} --shrink-time 0 -- sh -c '{script}'"), "")
                .code,
            code
        );
        assert_eq!(reader.join().unwrap(), "");
    }
}

#[cfg(unix)]
#[test]
fn no_input_is_tried_twice() {
    for (puzzle, runs) in [("fridge", 400), ("chips", 40), ("paint", 120)] {
        let desk = Desk::with(&[]);
        let script = r#"cat >input; cksum <input >>sums; "$0" <input"#;
        assert_eq!(stress_script(&desk, puzzle, &format!("--runs {runs}"), script).code, 0);
        assert_eq!(desk.read("sums").lines().collect::<HashSet<_>>().len(), runs);
    }
}

#[cfg(unix)]
#[test]
fn the_streams_may_be_opened_by_name() {
    let desk = Desk::with(&[]);
    let script = r#""$0" </dev/stdin | while read -r line; do echo "$line" >/dev/stdout; done"#;
    assert_eq!(stress_script(&desk, "fridge", "--runs 5", script).code, 0);
    let ran = stress_script(&desk, "fridge", "--shrink-time 0", "cat /dev/stdin");
    assert!(ran.code == 1 && !ran.out.contains("never read"), "{ran:?}");
}

/// `dd` holds one block in memory.
#[cfg(target_os = "linux")]
#[test]
fn memory_is_limited_and_a_pass_names_its_peak() {
    let desk = Desk::with(&[]);
    let script =
        r#"cat >input; grep -q ++++ input && dd if=/dev/zero of=/dev/null bs=300M count=2; "$0" <input"#;
    let ran = stress_script(&desk, "fridge", "--runs 12 --memory-limit 30 --save .", script);
    assert!(ran.code == 1 && ran.out.contains("too much memory: more than 30 MiB"), "{ran:?}");
    assert!(ran.out.contains("--memory-limit 30 --"));
    assert_eq!(desk.read("input.txt").matches('+').count(), 4);

    let ran = stress_script(&desk, "fridge", "--runs 12", script);
    let (_, peak) = ran.out.split_once("most memory: ").unwrap();
    assert!(ran.code == 0 && peak.starts_with("30") && peak.contains("over the contest's limit of 256 MiB"));
    let (_, command) = peak.split_once("rookwise ").unwrap();
    assert!(run(command.lines().next().unwrap(), "").out.contains("++++"));

    let ran = stress_script(&desk, "fridge", "--runs 12 --memory-limit 30", r#"exec "$0""#);
    assert!(ran.code == 0 && !ran.out.contains("limit of 256 MiB"), "{ran:?}");
}

/// An orphan falls to a subreaper just as it falls to process 1. The setting outlives `exec`.
#[cfg(target_os = "linux")]
#[test]
fn an_orphan_that_falls_to_the_command_is_no_error() {
    use std::os::unix::process::CommandExt;
    const NAME: &str = "stress::an_orphan_that_falls_to_the_command_is_no_error";
    if std::env::var_os("BE_THE_COMMAND").is_some() {
        nix::sys::prctl::set_child_subreaper(true).unwrap();
        let script = format!("sleep 30 & exec '{ROOKWISE}' solve fridge");
        let words = ["stress", "fridge", "--runs", "5", "--time-limit", "20", "--", "sh", "-c", &script];
        panic!("{}", std::process::Command::new(ROOKWISE).args(words).exec());
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let ran = again.args(["--exact", NAME]).env("BE_THE_COMMAND", "").output().unwrap();
    assert!(String::from_utf8_lossy(&ran.stdout).contains("no failure in 5 runs"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_sanitizers_report_is_a_failure_even_with_a_right_answer() {
    let script = r#"echo "a.cpp:3:5: runtime error: index 4 out of bounds" >&2; exec "$0""#;
    let ran = stress_script(&Desk::with(&[]), "fridge", "--shrink-time 0", script);
    assert!(ran.code == 1 && ran.out.contains("a sanitizer reports: a.cpp:3:5: runtime error"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_custom_problem_is_shrunk_and_its_helpers_get_the_blame_for_their_own_faults() {
    let desk = Desk::with(&[
        ("gen", "seq $1 $(($1 + $2 - 1))"),
        ("wrong", "head -n 3 | wc -l"),
        ("lenient", "[ $(cat $2) -le $(cat $3) ]"),
    ]);
    let stress =
        |flags: &str| desk.run(&format!("stress custom --runs 12 --time-limit 60 {flags} -- sh wrong"), "");
    let usual = "--generator 'sh gen' --reference 'wc -l'";
    let ran = stress(usual);
    assert!(ran.code == 1 && ran.out.contains("word 1 is `3`, but the reference has `4`"), "{ran:?}");
    assert_eq!(desk.read("stress-custom-1/input.txt"), "1\n2\n3\n4\n");
    let (_, again) = ran.out.split_once("repeat it all: rookwise").unwrap();
    assert_eq!(desk.run(again, "").code, 1);
    assert_eq!(stress(&format!("{usual} --max-size 3")).code, 0);
    assert_eq!(stress(&format!("{usual} --checker 'sh lenient'")).code, 0);
    assert!(
        stress("--generator 'sh -c \"echo 1\"' --reference 'wc -l'")
            .out
            .contains("only 1 of the inputs differed")
    );

    for (flags, cause) in [
        ("--generator false --reference cat", "the generator failed"),
        ("--generator true --reference cat", "the generator printed nothing"),
        ("--generator 'sh gen' --reference false", "the reference failed"),
        ("--generator 'sh gen' --reference cat --checker false", "the checker failed"),
        ("--generator gen.cpp --reference cat", "--generator: cannot run"),
        ("--generator 'sh gen'", "needs --reference"),
    ] {
        let ran = stress(flags);
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
    assert!(run("stress paint --reference cat -- cat", "").err.contains("is for `stress custom`"));
}

#[test]
fn the_command_is_a_right_solution_of_each_judges_problem() {
    for name in ["poj1753", "poj3279", "poj1222", "poj1166", "POJ2965", "AcWing116", "P1985"] {
        let ran = run(&format!("stress {name} --runs 18 --time-limit 60 -- '{ROOKWISE}' solve {name}"), "");
        assert_eq!(ran.code, 0, "{ran:?}");
        let test = run(&format!("gen {name}"), "").out;
        assert_eq!(["validate", "show"].map(|command| run(&format!("{command} {name}"), &test).code), [0, 0]);
        assert!(run(&format!("solve {name} --wrap"), &test).err.contains("--wrap does not apply"));
    }
}

#[cfg(unix)]
#[test]
fn a_wrong_order_is_reported_only_if_no_run_finds_another_fault() {
    let reversed = format!(
        r#"cat >input; "{ROOKWISE}" solve acwing116 input >answer; head -n 1 answer; tail -n +2 answer | sort -r"#
    );
    let desk =
        Desk::with(&[("reversed", &reversed), ("worse", &format!("{reversed}; grep -v - input | sed 1,3d"))]);
    let stress = |name, script| {
        desk.run(&format!("stress {name} --runs 12 --time-limit 60 --shrink-time 0 -- sh {script}"), "")
    };
    assert_eq!(stress("poj2965", "reversed").code, 0);
    let ran = stress("acwing116", "reversed");
    assert!(
        ran.out.contains("no run found a fault of another kind") && ran.out.contains("not in order"),
        "{ran:?}"
    );
    let ran = stress("acwing116", "worse");
    assert!(
        ran.code == 1 && ran.out.contains("16 closed handles") && !ran.out.contains("not in order"),
        "{ran:?}"
    );
}

#[cfg(unix)]
#[test]
fn only_a_validated_input_replaces_the_generators_own() {
    let desk = Desk::with(&[
        ("gen", "echo 12; seq -s ' ' $(($1 + 100)) $(($1 + 111))"),
        ("valid", "read count; read list; set -- $list; [ $# = $count ] && [ $count -ge 4 ]"),
        ("right", "read count; read list; set -- $list; echo $#"),
    ]);
    let stress = |flags: &str| {
        let helpers = "--generator 'sh gen' --reference 'sh right' --time-limit 60 --shrink-time 600";
        desk.run(&format!("stress custom {helpers} {flags} -- echo 1"), "")
    };
    let ran = stress("--validator 'sh valid' --save checked");
    assert!(ran.out.contains("shrunk to a test of 2 lines") && ran.out.contains("ignores SIZE"), "{ran:?}");
    assert_eq!(desk.read("checked/input.txt"), "4\n0 0 0 0\n");
    assert_eq!(desk.read("checked/right.txt"), "4\n");

    let ran = stress("--save unchecked");
    assert!(
        ran.out.contains("may break the problem's constraints") && !ran.out.contains("shrunk"),
        "{ran:?}"
    );
    assert!(desk.read("unchecked/input.txt").starts_with("12\n101 102"));
    assert_eq!(desk.read("unchecked/smaller.txt"), "2\n0 0\n");
    assert_eq!(desk.read("unchecked/right.txt"), "12\n");

    let ran = stress("--validator false");
    assert!(ran.code == 2 && ran.err.contains("rejects the generator's input"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_generator_that_seeds_itself_is_named_and_no_command_promises_a_repeat() {
    let desk = Desk::with(&[("process", "echo $$; seq 500"), ("clock", "date +%s; seq $2")]);
    for (generator, program) in [("process", "true"), ("process", "cat"), ("clock", "true")] {
        let flags = "--reference cat --runs 3 --time-limit 60 --shrink-time 0.2";
        let ran = desk.run(&format!("stress custom --generator 'sh {generator}' {flags} -- {program}"), "");
        assert!(ran.out.contains("ignores SEED and seeds itself"), "{ran:?}");
        assert!(
            !["too small", "repeat it all", "sh process"].iter().any(|words| ran.out.contains(words)),
            "{ran:?}"
        );
    }
}
