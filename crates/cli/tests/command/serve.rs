use crate::server::Server;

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
