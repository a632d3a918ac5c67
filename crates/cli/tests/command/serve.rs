use std::io::Read;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use crate::server::Server;
use crate::support::run;

/// Long enough for any machine. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

fn request(action: &str, start: &[Vec<u8>]) -> String {
    json!({action: {"puzzle": {"kind": "board", "rule": "plus", "start": start}}}).to_string()
}

/// A search that cannot finish, so that it runs until its request is dropped.
fn endless_search() -> String {
    let board = run("read fridge --format json", &run("gen fridge --size 99x99 --seed 1", "").out).out;
    format!(r#"{{"solve": {{"puzzle": {board}}}}}"#)
}

#[test]
fn only_its_own_page_is_answered_and_within_limits() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    let own = format!("Host: {}", server.host);
    let rate = |row: Vec<u8>| request("rate", &[row]);
    let cases = [
        (
            format!("{own}\r\nOrigin: http://{}", server.host),
            rate(vec![1, 1, 1]),
            "200",
            r#"{"best":{"count":1,"optimal":true},"unknown":false}"#,
        ),
        (own.clone(), rate(vec![2]), "422", r#""field":"start""#),
        (own.clone(), rate(vec![1; 50_000]), "422", "rookwise solve"),
        (own.clone(), " ".repeat(8 << 20) + "{}", "413", "8 MiB"),
        ("Host: other.example".into(), rate(vec![1]), "403", ""),
        ("Host: localhost:1".into(), rate(vec![1]), "403", ""),
        (format!("{own}\r\nOrigin: http://other.example"), rate(vec![1]), "403", ""),
        (format!("{own}\r\nOrigin: null"), rate(vec![1]), "403", ""),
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
fn a_ninth_search_is_turned_away_and_dropped_requests_give_up_their_turns() {
    let server = Server::with(&["--time-limit", "100000"]);
    let (own, endless) = (format!("Host: {}", server.host), endless_search());
    let streams = [(); 9].map(|()| server.send(&own, &endless));
    // The requests may arrive in any order, and only the one that is turned away gets a response.
    let (sender, responses) = mpsc::channel();
    for stream in &streams {
        let (mut stream, sender) = (stream.try_clone().unwrap(), sender.clone());
        std::thread::spawn(move || {
            let mut response = String::new();
            let _ = stream.read_to_string(&mut response).map(|_| sender.send(response));
        });
    }
    let refused = responses.recv_timeout(PATIENCE).unwrap();
    assert!(refused.starts_with("HTTP/1.1 429") && refused.contains("too many searches"), "{refused}");
    let quick = server.post(&own, &request("describe", &[vec![1]]));
    assert!(quick.starts_with("HTTP/1.1 200"), "{quick}");

    for stream in streams {
        let _ = stream.shutdown(std::net::Shutdown::Both);
    }
    // The server may see the next request before it sees that the others were dropped.
    let attempts = (0..1000).map(|_| {
        let (mut stream, mut response) = (server.send(&own, &request("solve", &[vec![1]])), String::new());
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.read_to_string(&mut response).expect("the dropped searches still hold their turns");
        response
    });
    let admitted = attempts.into_iter().find(|response| !response.starts_with("HTTP/1.1 429")).unwrap();
    assert!(admitted.starts_with("HTTP/1.1 200"), "{admitted}");
}
