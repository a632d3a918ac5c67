use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::support::ROOKWISE;

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut child = Command::new(ROOKWISE)
            .args(["serve", "--port", "0", "--no-open"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.trim_start_matches("http://").trim_end_matches('/').into() }
    }

    fn post(&self, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!(
            "POST /api/v1 HTTP/1.1\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        // The server may hang up on a request that it refuses before all of it has been sent.
        let _ = stream.write_all(format!("{head}\r\n{headers}\r\n\r\n{body}").as_bytes());
        let mut response = String::new();
        let _ = stream.read_to_string(&mut response);
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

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
