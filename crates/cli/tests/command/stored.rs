//! What users stored with a release still opens. `tests/stored/README.md` describes the files.

use serde_json::Value;

use crate::support::{Desk, records, run};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn puzzles_get_the_same_count_and_their_answers_are_accepted() {
    for record in records(include_str!("../stored/puzzles.jsonl")) {
        let files = record["files"].as_object().unwrap();
        let desk = Desk::with(&files.iter().map(|(name, file)| (&**name, text(file))).collect::<Vec<_>>());
        let arguments = text(&record["arguments"]);
        let solved = desk.run(&format!("solve {arguments} puzzle --format json"), "");
        let [then, now] = [text(&record["json"]), &solved.out].map(|json| records(json).next());
        let (then, now) = (then.unwrap(), now.unwrap_or_else(|| panic!("{record}: {solved:?}")));
        for field in ["status", "count", "optimal"] {
            assert_eq!(now[field], then[field], "{record}");
        }
        for form in ["text", "json"] {
            let checked = desk.run(&format!("check {arguments} puzzle -"), text(&record[form]));
            assert_eq!(checked.code, 0, "{record}: {checked:?}");
        }
    }
}

#[test]
fn seeds_give_the_same_puzzle() {
    for record in records(include_str!("../stored/seeds.jsonl")) {
        let made = run(&format!("gen {} --time-limit 600", text(&record["arguments"])), "");
        assert_eq!(made.out, text(&record["puzzle"]), "{record}");
    }
}
