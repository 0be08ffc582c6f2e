//! Serves a folder on loopback, as a static host would.
//!
//! `tiny_http` can leave one of a browser's first connections waiting for ever, hence this.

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

impl Server {
    /// Port 0 takes any free one. `base` begins and ends with a slash.
    pub fn bind(folder: PathBuf, port: u16, base: &'static str) -> Result<Self> {
        let listener = TcpListener::bind(("127.0.0.1", port)).with_context(|| {
            format!("cannot listen on port {port}; try `cargo xtask serve PORT`")
        })?;
        Ok(Self { url: format!("http://{}{base}", listener.local_addr()?), listener, folder, base })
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
        let found = head.first().and_then(|line| self.open(line.split(' ').nth(1)?));
        let (status, (kind, body)) = match found {
            Some(file) => ("200 OK", file),
            None => ("404 Not Found", ("text/plain", Vec::new())),
        };
        let length = body.len();
        write!(
            stream,
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        )?;
        stream.write_all(&body)
    }

    fn open(&self, url: &str) -> Option<(&'static str, Vec<u8>)> {
        let name = url.split('?').next()?.strip_prefix(self.base)?;
        let path = Path::new(if name.is_empty() { "index.html" } else { name });
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let kind = match path.extension()?.to_str()? {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css",
            "js" => "text/javascript",
            "svg" => "image/svg+xml",
            "wasm" => "application/wasm",
            _ => "application/octet-stream",
        };
        Some((kind, fs::read(self.folder.join(path)).ok()?))
    }
}
