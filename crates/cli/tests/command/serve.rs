use std::io::Read;
use std::time::Duration;

use crate::server::Server;
use crate::support::run;

#[test]
fn only_its_own_page_is_answered_and_within_limits() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    let own = format!("Host: {}", server.host);
    let rate =
        |text: &str| format!(r#"{{"action": "rate", "puzzle": {{"name": "lights-out", "text": "{text}"}}}}"#);
    let cases = [
        (
            format!("{own}\r\nOrigin: http://{}", server.host),
            rate("010/111/010"),
            "200",
            r#"{"best":{"count":1,"optimal":true}}"#,
        ),
        (own.clone(), rate("01/2"), "422", r#""field":"text""#),
        (own.clone(), rate(&"1".repeat(50_000)), "422", "rookwise solve"),
        (own.clone(), rate(&"1".repeat(8 << 20)), "413", "8 MiB"),
        ("Host: other.example".into(), rate("1"), "403", ""),
        ("Host: localhost:1".into(), rate("1"), "403", ""),
        (format!("{own}\r\nOrigin: http://other.example"), rate("1"), "403", ""),
        (format!("{own}\r\nOrigin: null"), rate("1"), "403", ""),
    ];
    for (headers, body, status, words) in cases {
        let response = server.post(&headers, &body);
        assert!(
            response.starts_with(&format!("HTTP/1.1 {status}")) && response.contains(words),
            "{headers}: {response}"
        );
    }
}

#[test]
fn dropped_requests_give_up_their_turns() {
    let server = Server::with(&["--time-limit", "100000"]);
    let own = format!("Host: {}", server.host);
    let solve = |text: &str| {
        serde_json::json!({"action": "solve", "puzzle": {"name": "fridge", "text": text}}).to_string()
    };
    let endless = solve(&run("gen fridge --size 99x99 --seed 1", "").out);
    let streams = [(); 2].map(|()| server.send(&own, &endless));
    // A quick request is answered beside the searches, by which time the server has taken them up.
    server.post(&own, r#"{"action": "read", "puzzle": {"name": "fridge", "text": "+-/--"}}"#);
    drop(streams);
    let mut next = server.send(&own, &solve("+-/--"));
    next.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    let mut response = String::new();
    next.read_to_string(&mut response).expect("the searches hold their turns");
    assert!(response.starts_with("HTTP/1.1 200"), "{response}");
}
