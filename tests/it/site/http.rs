//! A server of the test's own on loopback, and a client that sends it exactly what it is told to.

use super::password;
use crate::support::Folder;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

pub struct Server {
    process: Child,
    address: String,
}

impl Server {
    pub fn start(folder: &Folder, options: &str) -> Self {
        let mut command = folder.process(&format!("site serve www --listen 127.0.0.1:0 {options}"));
        let errors = std::fs::File::create(folder.path("errors.txt")).unwrap();
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(errors)
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = super::between(&line, "http://", "/")[0].to_owned();
        Self { process, address }
    }

    pub fn visitor(&self) -> Client {
        Client {
            address: self.address.clone(),
            headers: String::new(),
        }
    }

    pub fn user(&self, name: &str) -> Client {
        let reply = self.visitor().sign_in(name, &password(name));
        assert_eq!(reply.status, 303);
        self.visitor().with(
            "Cookie",
            reply.header("set-cookie").split(';').next().unwrap(),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[derive(Clone)]
pub struct Client {
    address: String,
    headers: String,
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub status: u16,
    /// All but the date.
    pub headers: Vec<String>,
    pub body: String,
}

impl Client {
    pub fn with(&self, header: &str, value: &str) -> Self {
        Self {
            headers: format!("{}{header}: {value}\r\n", self.headers),
            ..self.clone()
        }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "")
    }

    pub fn sign_in(&self, name: &str, password: &str) -> Reply {
        let encoded =
            |text: &str| String::from_iter(text.bytes().map(|byte| format!("%{byte:02X}")));
        let form = format!("name={}&password={}", encoded(name), encoded(password));
        self.with("Content-Type", "application/x-www-form-urlencoded")
            .send("POST", "/login", &form)
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Reply {
        let Self { address, headers } = self;
        let mut stream = TcpStream::connect(address).unwrap();
        let length = body.len();
        let request = format!(
            "{method} {path} HTTP/1.0\r\nHost: {address}\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        );
        // A server that refuses a body may close the connection before it is all sent.
        let mut reply = Vec::new();
        let _ = stream.write_all(request.as_bytes());
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8_lossy(&reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            headers: head
                .lines()
                .skip(1)
                .filter(|it| !it.starts_with("date:"))
                .map(String::from)
                .collect(),
            body: body.into(),
        }
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        let prefix = format!("{name}: ");
        self.headers
            .iter()
            .find_map(|it| it.strip_prefix(&prefix))
            .unwrap_or_else(|| panic!("no {name}: {self:?}"))
    }
}
