//! Generates the types of the page and of both packages, and holds the library's JSON to them.

mod data;
mod languages;

use std::path::Path;
use std::{env, fs};

use rookwise::spec::Name;
use rookwise::toggle::{Analysis, InferredWiring, Pull, Suspects};
use rookwise::{Budget, Method, Report};
use rookwise_api::{Request, Sizes};
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

const IN_PYTHON: &str = "Name Method Verdict Move Proof State States Closest Answer Solution Solutions Hint Position Report Factored Analysis";

fn definitions() -> Map<String, Value> {
    let mut read = SchemaSettings::default().into_generator();
    read.subschema_for::<(data::Puzzle, data::Answer, data::Solutions, data::Hint, data::Position, Pull)>();
    let mut written = SchemaSettings::default().for_serialize().into_generator();
    written.subschema_for::<(Name, Method, Report, Analysis, Suspects, InferredWiring)>();
    read.take_definitions(false).into_iter().chain(written.take_definitions(false)).collect()
}

#[test]
fn the_generated_files_are_current() {
    let (definitions, names) = (definitions(), Vec::from_iter(IN_PYTHON.split(' ')));
    for (file, text) in [
        ("wasm/js/data.d.ts", languages::typescript(&definitions)),
        ("python/package/rookwise/_data.py", languages::python(&definitions, &names)),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file);
        if env::var("INSTA_UPDATE").is_ok_and(|value| value == "always") {
            fs::write(&path, &text).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap().lines().eq(text.lines()),
            "renew {file} with INSTA_UPDATE=always"
        );
    }
}

/// The part of a reply at a JSON pointer must have this type, unless the request is refused.
fn fits<T: DeserializeOwned>(request: Value, pointer: &str) -> bool {
    let reply = Request::from_json(&request.to_string()).unwrap().reply(
        &Budget::default(),
        Sizes::Any,
        &mut Default::default(),
    );
    let Ok(reply) = reply.map(|reply| serde_json::from_str::<Value>(reply.get()).unwrap()) else {
        return false;
    };
    let Some(part) = reply.pointer(pointer).filter(|part| !part.is_null()) else { return false };
    T::deserialize(part).unwrap_or_else(|error| panic!("{request} gives {part}: {error}"));
    true
}

#[test]
fn replies_have_these_types() {
    let puzzles = [
        json!({"kind": "board", "rule": "plus", "start": [[0, 1, null]], "goal": "equal", "locked": [[1, 1]]}),
        json!({"kind": "board", "rule": [[1, 1, 0]], "start": [[2, 1]], "modulus": 3, "two_way": true, "symbols": "012"}),
        json!({"kind": "board", "rule": "rook", "start": [[0, 1]], "wrap": false}),
        json!({"kind": "wired", "symbols": ["a", "b", "c"], "start": ["b", "c"], "lights": ["x", "y"], "stops": ["x"],
            "two_way": ["A"], "limit": {"B": 2}, "buttons": {"A": {"x": 1, "y": -1}, "B": ["y"]}}),
        json!({"kind": "wired", "start": [1], "buttons": {"A": [1]}, "limit": 0}),
        json!({"kind": "flip", "start": [[1, 0]], "buttons": [[1, 2], [2]]}),
        json!({"kind": "chips", "start": [["00", "10"], ["01", "11"]], "target": [["10", "01"], ["10", "01"]]}),
        json!({"kind": "chips", "start": [["0", "0"], ["0", "0"]], "target": [["1", "0"], ["0", "0"]]}),
        json!({"kind": "paint", "picture": [["red", "red"], ["tan", "?"]]}),
        json!({"kind": "paint", "picture": ["AB", "BA"]}),
    ];
    let mut fitting = [0; 6];
    for puzzle in &puzzles {
        let results = [
            fits::<data::Puzzle>(json!({"describe": {"puzzle": puzzle}}), "/puzzle"),
            fits::<data::Answer>(json!({"solve": {"puzzle": puzzle}}), ""),
            fits::<data::Answer>(json!({"solve": {"puzzle": puzzle, "closest": true}}), ""),
            fits::<data::Solutions>(json!({"solutions": {"puzzle": puzzle, "all": false, "limit": 2}}), ""),
            fits::<data::Hint>(json!({"hint": {"puzzle": puzzle, "moves": []}}), "/hint"),
            fits::<data::Position>(json!({"position": {"puzzle": puzzle, "moves": []}}), ""),
        ];
        fitting.iter_mut().zip(results).for_each(|(count, fits)| *count += usize::from(fits));
    }
    assert!(fitting[..2] == [puzzles.len(); 2] && fitting.iter().all(|&count| count >= 3), "{fitting:?}");
}
