//! Starts the server on loopback, and speaks HTTP to it by hand so as to cut requests short.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};
use std::{fs, path::PathBuf, time::Duration};

use skinny_romulus::{Key, stream};
use tempfile::TempDir;

struct Server {
    child: Child,
    address: String,
    home: TempDir,
}

struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Server {
    fn start() -> Self {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("key"), "42".repeat(16) + "\n").unwrap();
        let mut child = Command::new(env!("CARGO_BIN_EXE_upload"))
            .current_dir(&home)
            .args(["key", "objects", "127.0.0.1:0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let address = line.unwrap().unwrap().replace("listening on ", "");
        Self {
            child,
            address,
            home,
        }
    }

    fn send(&self, request: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        socket
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        let head =
            format!("{request} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n");
        socket.write_all(&[head.as_bytes(), body].concat()).unwrap();
        socket
    }

    fn put(&self, name: &str, data: &[u8]) -> u16 {
        let length = format!("Content-Length: {}\r\n", data.len());
        reply(self.send(&format!("PUT /{name}"), &length, data)).status
    }

    fn get(&self, name: &str, range: Option<&str>) -> Reply {
        let range = range.map(|range| format!("Range: bytes={range}\r\n"));
        reply(self.send(&format!("GET /{name}"), &range.unwrap_or_default(), b""))
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.home.path().join("objects")).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The status is 0 if the connection was broken before there was one.
fn reply(mut socket: TcpStream) -> Reply {
    let mut bytes = Vec::new();
    socket.read_to_end(&mut bytes).unwrap();
    let end = bytes.windows(4).position(|window| window == b"\r\n\r\n");
    let body = bytes.split_off(end.map_or(0, |end| end + 4));
    let head = String::from_utf8(bytes).unwrap();
    let status = head.get(9..12).map_or(0, |code| code.parse().unwrap());
    Reply { status, head, body }
}

const LEN: usize = 300_000;

fn sample() -> Vec<u8> {
    (0..LEN).map(|i| (i % 251) as u8).collect()
}

#[test]
fn an_object_is_sealed_under_its_name_and_never_replaced() {
    for data in [sample(), Vec::new()] {
        let server = Server::start();
        assert_eq!(server.get("a", None).status, 404);
        assert_eq!(server.put("a", &data), 201);
        assert_eq!(server.put("a", b"another"), 409);
        let whole = server.get("a", None);
        assert!(whole.status == 200 && whole.body == data);

        let [path] = server.files().try_into().unwrap();
        let file = fs::read(&path).unwrap();
        assert!(stream::open(&Key::from([0x42; 16]), b"a", &file).unwrap() == data);
        fs::write(path.with_file_name("62"), file).unwrap();
        assert_eq!(server.get("b", None).status, 500);
    }
}

#[test]
fn ranges_are_served() {
    let (server, data) = (Server::start(), sample());
    server.put("a", &data);
    for (range, first, last) in [
        ("0-0", 0, 0),
        ("131000-132000", 131_000, 132_000),
        ("200000-", 200_000, LEN - 1),
        ("299999-400000", LEN - 1, LEN - 1),
        ("-7", LEN - 7, LEN - 1),
        ("-400000", 0, LEN - 1),
    ] {
        let part = server.get("a", Some(range));
        assert!(
            part.status == 206 && part.body == data[first..=last],
            "{range}"
        );
        assert!(
            part.head
                .contains(&format!("content-range: bytes {first}-{last}/{LEN}\r"))
        );
    }
    let beyond = server.get("a", Some("300000-"));
    assert!(beyond.status == 416 && beyond.head.contains("bytes */300000"));
    for range in ["0-1,5-6", "9-1", "x"] {
        let whole = server.get("a", Some(range));
        assert!(whole.status == 200 && whole.body == data, "{range}");
    }
}

#[test]
fn an_upload_that_is_cut_off_leaves_nothing() {
    let server = Server::start();
    let one_chunk = [format!("{LEN:x}\r\n").as_bytes(), &sample(), b"\r\n"].concat();
    for (header, body) in [
        ("Content-Length: 300001\r\n", sample()),
        ("Transfer-Encoding: chunked\r\n", one_chunk),
    ] {
        let socket = server.send("PUT /a", header, &body);
        socket.shutdown(Shutdown::Write).unwrap();
        assert_ne!(reply(socket).status, 201);
        assert_eq!(server.get("a", None).status, 404);
        assert!(server.files().is_empty());
    }
}

#[test]
fn names_stay_in_the_folder() {
    let server = Server::start();
    let names = ["..", "..%2Fkey", "..%5Cout", "%00", "NUL", &"x".repeat(127)];
    for name in names {
        assert_eq!(server.get(name, None).status, 404);
        assert_eq!(server.put(name, name.as_bytes()), 201);
        assert_eq!(server.get(name, None).body, name.as_bytes());
    }
    assert_eq!(server.put(&"x".repeat(128), b""), 400);
    assert_eq!(server.files().len(), names.len());
    assert_eq!(fs::read_dir(&server.home).unwrap().count(), 2);
}

#[test]
fn a_damaged_file_never_gives_a_complete_response() {
    let (server, data) = (Server::start(), sample());
    server.put("a", &data);
    let [path] = server.files().try_into().unwrap();
    let mut file = fs::read(&path).unwrap();
    for damaged in [&file[..file.len() - 1], &[&file[..], b"\n"].concat(), b""] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(server.get("a", None).status, 500);
        assert_eq!(server.get("a", Some("0-9")).status, 500);
    }

    file[200_000] ^= 1;
    fs::write(&path, file).unwrap();
    let whole = server.get("a", None);
    assert!(whole.head.contains("content-length: 300000\r"));
    assert!(whole.body.len() < 200_000 && data.starts_with(&whole.body));
    assert!(server.get("a", Some("190000-209999")).body.len() < 20_000);
    assert_eq!(
        server.get("a", Some("250000-250009")).body,
        data[250_000..][..10]
    );
}
