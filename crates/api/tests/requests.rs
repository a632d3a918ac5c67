use rookwise::Budget;
use rookwise_api::{Request, Sizes};
use serde_json::{Value, json};

fn ask(request: &Value, sizes: Sizes) -> Value {
    match Request::from_json(&request.to_string())
        .and_then(|request| request.reply(&Budget::default(), sizes, &mut Default::default()))
    {
        Ok(reply) => serde_json::from_str(reply.get()).unwrap(),
        Err(refusal) => json!(refusal),
    }
}

#[test]
fn text_becomes_data_that_can_be_played() {
    let flags = json!({"rule": [[1, 1, 0]], "symbols": ".x"});
    let read = ask(&json!({"read": {"name": "toggle", "text": "xx.", "flags": flags}}), Sizes::Any);
    assert_eq!(read["puzzle"]["start"], json!([[1, 1, 0]]));
    let hint = ask(&json!({"hint": {"puzzle": read["puzzle"], "moves": []}}), Sizes::Any);
    assert_eq!(hint["hint"]["move"], json!({"row": 1, "column": 2, "times": 1}));
    let played =
        ask(&json!({"play": {"puzzle": read["puzzle"], "moves": [hint["hint"]["move"]]}}), Sizes::Any);
    assert_eq!((&played["count"], &played["solved"]), (&json!(1), &json!(true)));
}

#[test]
fn a_refusal_names_the_field_at_fault() {
    let board = json!({"kind": "board", "rule": "plus", "start": [[1]]});
    let wide = json!({"kind": "board", "rule": "plus", "modulus": 3, "start": [vec![0; 3000]]});
    let cases = [
        (json!({"rate": {"puzzle": {"kind": "board", "rule": "plus", "start": [[1]], "goal": 2}}}), "goal"),
        (json!({"rate": {"puzzle": {"kind": "paint"}}}), "picture"),
        (json!({"rate": {"puzzle": wide}}), "puzzle"),
        (json!({"play": {"puzzle": board, "moves": [{"row": 2, "column": 1}]}}), "moves"),
        (json!({"explain": {"puzzle": board, "method": "guess"}}), "method"),
        (json!({"read": {"name": "paint", "text": "A", "flags": {"wrap": true}}}), "wrap"),
        (json!({"read": {"name": "fridge", "text": "1", "flags": {"locked": [[9, 9]]}}}), "locked"),
        (json!({"read": {"name": "fridge", "text": "1", "flags": {"modulus": 300}}}), "modulus"),
        (json!({"read": {"name": "fridge", "text": "1", "flags": {"goal": "7"}}}), "goal"),
        (json!({"read": {"name": "fridge", "text": "1", "flags": {"target": "1 1"}}}), "target"),
        (json!({"read": {"name": "fridge", "text": "1", "flags": {"target": "2"}}}), "target"),
        (json!({"read": {"name": "toggle", "text": "1", "flags": {"stencil": "11"}}}), "stencil"),
        (json!({"generate": {"name": "lights-out", "flags": {"locked": [[9, 9]]}}}), "locked"),
        (
            json!({"analyze_size": {"name": "fridge", "size": [2, 2], "flags": {"goal": "equal"}, "distances": false}}),
            "goal",
        ),
        (json!({"read": {"name": "fridge", "text": "1", "flags": {"modulos": 3}}}), "modulos"),
        (json!({"read": {"name": "sudoku", "text": "1"}}), "name"),
        (json!({"generate": {"like": board, "moves": 2}}), "moves"),
        (json!({"generate": {"name": "paint", "size": [101, 1]}}), "size"),
    ];
    for (request, field) in cases {
        assert_eq!(ask(&request, Sizes::Quick)["field"], field, "{request}");
    }
    let refusal = ask(&json!({"read": {"name": "fridge", "text": "--\n-X"}}), Sizes::Any);
    assert_eq!(
        [&refusal["line"], &refusal["column"], &refusal["remedy"]],
        [&json!(2), &json!(2), &json!("name_symbols")]
    );
}
