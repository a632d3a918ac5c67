use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::support::ROOKWISE;

pub struct Server {
    child: Child,
    pub host: String,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        let mut child = Command::new(ROOKWISE)
            .args(["serve", "--port", "0", "--no-open"])
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.trim_start_matches("http://").trim_end_matches('/').into() }
    }

    pub fn post(&self, headers: &str, body: &str) -> String {
        let mut response = String::new();
        let _ = self.send(headers, body).read_to_string(&mut response);
        response
    }

    pub fn send(&self, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!(
            "POST /api/page HTTP/1.1\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        // The server may hang up on a request that it refuses before all of it has been sent.
        let _ = stream.write_all(format!("{head}\r\n{headers}\r\n\r\n{body}").as_bytes());
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}
