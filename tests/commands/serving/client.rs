//! A running `labyrinth serve`, and plain HTTP to it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::folder::Folder;

/// It is killed when it is dropped, with no chance to tidy up.
pub struct Server {
    process: Child,
    pub client: Client,
    /// The path of the link for everybody.
    pub everybody: String,
}

#[derive(Clone)]
pub struct Client(String);

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(folder: &Folder, served: &str) -> Self {
        let mut command = folder.command(&format!("serve {served} --port 0 --json"));
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        output.read_line(&mut line).unwrap();
        let said: serde_json::Value = serde_json::from_str(&line).unwrap();
        let url = said["url"].as_str().unwrap().trim_end_matches('/');
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        Self {
            process,
            client: Client(url.replace("http://", "")),
            everybody: said["everybody"]
                .as_str()
                .unwrap_or_default()
                .replace(url, ""),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Client {
    /// `headers` are whole lines. Nothing of the request is tidied, as a library would tidy `..`.
    pub fn send(&self, request: &str, headers: &str, body: &[u8]) -> io::Result<Answer> {
        let mut stream = TcpStream::connect(&self.0)?;
        // Shorter than the server's own patience, so that waiting for a body is a failure.
        stream.set_read_timeout(Some(Duration::from_secs(45)))?;
        let head = format!("{request} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n{headers}\r\n");
        // A server that refuses early may hang up on the rest.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let mut bytes = Vec::new();
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = (text.split_once("\r\n\r\n")).ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(Answer {
            status: head[9..12].parse().unwrap(),
            head: head.to_lowercase(),
            body: body.to_owned(),
        })
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), "", &[]).unwrap()
    }

    pub fn post(&self, path: &str, body: &str) -> Answer {
        let length = format!("Content-Length: {}\r\n", body.len());
        self.send(&format!("POST {path}"), &length, body.as_bytes())
            .unwrap()
    }

    pub fn put(&self, pass: &str, name: &str, at: usize, piece: &[u8]) -> io::Result<Answer> {
        let headers = format!(
            "Authorization: Bearer {pass}\r\nContent-Length: {}\r\n",
            piece.len()
        );
        self.send(&format!("PUT /recordings/{name}?at={at}"), &headers, piece)
    }
}
