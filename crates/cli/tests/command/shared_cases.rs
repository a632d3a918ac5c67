//! The cases that the Python and JavaScript packages are held to as well.

use crate::support::{records, run};

#[test]
fn the_shared_cases_give_their_counts_proofs_and_levels() {
    let cases =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../api/tests/cases.jsonl")).unwrap();
    for case in records(&cases) {
        if let Some(name) = case["name"].as_str() {
            let flags = case["options"].as_object().unwrap().iter().map(|(flag, value)| {
                match (flag.as_str(), value.as_str()) {
                    ("size", _) => format!(" --size {}x{}", value[0], value[1]),
                    ("moves", _) => format!(" --presses {value}"),
                    (_, Some(text)) => format!(" --{flag} {text}"),
                    (_, None) => format!(" --{flag} {value}"),
                }
            });
            let made = run(&format!("gen {name} --time-limit 600{}", flags.collect::<String>()), "");
            assert_eq!(made.out, run("read json --format text", &case["puzzle"].to_string()).out, "{case}");
        }
        let solved = run("solve json --format json --time-limit 600", &case["puzzle"].to_string());
        let answer = records(&solved.out).next().unwrap();
        for (field, expected) in case["expected"].as_object().unwrap() {
            assert_eq!(&answer[field], expected, "{case}");
        }
    }
}
