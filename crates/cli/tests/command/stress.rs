use crate::support::{Desk, SOLUTIONS, is_right, run};

#[test]
fn every_wrong_solution_is_caught_and_shrunk_and_no_right_one() {
    for (name, program) in SOLUTIONS.iter() {
        let (desk, puzzle) = (Desk::with(&[]), name.split('_').next().unwrap());
        // Only the slow solution may run out of time, and its shrinking would take long.
        let limits = if name == "paint_quadratic" {
            "--time-limit 0.5 --shrink-time 0"
        } else {
            "--time-limit 60 --shrink-time 600"
        };
        let ran = desk.run(&format!("stress {puzzle} --runs 36 {limits} -- '{}'", program.display()), "");
        assert_eq!(ran.code, i32::from(!is_right(name)), "{name}: {ran:?}");
        let input = || desk.read(&format!("stress-{puzzle}-1/input.txt"));
        match name.as_str() {
            "fridge_counts_twice" => assert_eq!(input(), "+---\n----\n----\n----\n"),
            "fridge_off_by_one" => assert_eq!(input(), "++++\n".repeat(4)),
            "chips_self_move" => {
                assert!(input() == "2 2\n0 0\n0 0\n0 0\n0 0\n" && ran.out.contains("to itself"))
            }
            "chips_off_by_one" => {
                assert!(input().starts_with("2 300\n") && ran.out.contains("index out of bounds"))
            }
            "paint_reversed" => assert!(input().starts_with("2 2\n"), "{}", input()),
            "paint_quadratic" => assert!(ran.out.contains("time-out")),
            _ => assert!(ran.out.starts_with("no failure in 36 runs")),
        }
    }
}

#[test]
fn a_missing_program_is_named() {
    let ran = run("stress paint -- ./no-such-program", "");
    assert!(ran.code == 2 && ran.err.contains("cannot run \"./no-such-program\""), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn nothing_is_overwritten() {
    let desk = Desk::with(&[("right.txt", "mine")]);
    assert!(desk.run("stress fridge --save . -- true", "").out.contains("never read its input"));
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
