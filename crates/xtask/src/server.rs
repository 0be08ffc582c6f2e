//! Serves a folder on loopback, as a static host would.
//!
//! It is written by hand because `tiny_http` can leave one of a browser's first connections waiting for ever.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Component, Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result};

pub struct Server {
    listener: TcpListener,
    pub url: String,
    folder: PathBuf,
    base: &'static str,
}

struct Response {
    status: &'static str,
    content_type: &'static str,
    body: Vec<u8>,
}

const NOT_FOUND: Response =
    Response { status: "404 Not Found", content_type: "text/plain", body: Vec::new() };

impl Server {
    /// Port 0 takes any free one. `base` begins and ends with a slash.
    pub fn bind(folder: PathBuf, port: u16, base: &'static str) -> Result<Self> {
        let listener = TcpListener::bind(("127.0.0.1", port)).with_context(|| {
            format!("cannot listen on port {port}; try `cargo xtask serve PORT`")
        })?;
        let url = format!("http://{}{base}", listener.local_addr()?);
        Ok(Self { listener, url, folder, base })
    }

    pub fn run(&self) {
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                // A browser may hang up at any time, so errors are dropped.
                scope.spawn(move || self.answer(&stream));
            }
        });
    }

    fn answer(&self, mut stream: &TcpStream) -> io::Result<()> {
        let lines = BufReader::new(stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        // The request line is a method, an address and a protocol.
        let url = head.first().and_then(|line| line.split(' ').nth(1));
        let response = url.and_then(|url| self.open(url)).unwrap_or(NOT_FOUND);
        let headers = [
            format!("HTTP/1.1 {}", response.status),
            format!("Content-Type: {}", response.content_type),
            format!("Content-Length: {}", response.body.len()),
            "Connection: close".to_owned(),
        ];
        write!(stream, "{}\r\n\r\n", headers.join("\r\n"))?;
        stream.write_all(&response.body)
    }

    fn open(&self, url: &str) -> Option<Response> {
        let name = url.split('?').next()?.strip_prefix(self.base)?;
        let path = Path::new(if name.is_empty() { "index.html" } else { name });
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let content_type = match path.extension()?.to_str()? {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css",
            "js" => "text/javascript",
            "svg" => "image/svg+xml",
            "wasm" => "application/wasm",
            _ => "application/octet-stream",
        };
        let body = fs::read(self.folder.join(path)).ok()?;
        Some(Response { status: "200 OK", content_type, body })
    }
}
