//! `gliderlab serve`, as far as it can be tested without a browser. tests/page has the rest.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{PROGRAM, eventually, refusal};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
const BINARY_FRAME: u8 = 0x82;
const CLOSE_FRAME: u8 = 0x88;

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(args: &[&str]) -> Self {
        // With no PATH there is no way to open a browser.
        let mut command = Command::new(PROGRAM);
        command.args(args).env("PATH", "").stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        Self { child, address: url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned() }
    }

    fn on_any_port() -> Self {
        Self::start(&["serve", "--port", "0", "--no-open"])
    }

    /// The head of the response, and the stream with the rest.
    fn get(&self, path: &str, headers: &str) -> (String, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n").unwrap();
        let mut stream = BufReader::new(stream);
        let head: Vec<String> =
            stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        (head.join("\n"), stream)
    }

    fn status(&self, path: &str, headers: &str) -> String {
        self.get(path, headers).0[9..12].to_owned()
    }

    fn own_headers(&self) -> String {
        format!("Host: {0}\r\nOrigin: http://{0}\r\n", self.address)
    }

    /// An open socket, and the first byte that came over it.
    fn socket(&self) -> (BufReader<TcpStream>, u8) {
        let mut stream = self.get("/socket/new", &(self.own_headers() + UPGRADE)).1;
        let first = stream.fill_buf().unwrap()[0];
        (stream, first)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_serves_the_page_and_nothing_else() {
    let server = Server::on_any_port();
    assert!(server.address.starts_with("127.0.0.1:"));
    let (head, _) = server.get("/", &server.own_headers());
    assert!(head.contains("200 OK") && head.contains("text/html") && head.contains("default-src 'self'"), "{head}");
    assert!(server.get("/board/view.js", &server.own_headers()).0.contains("text/javascript"));
    for path in ["/../Cargo.toml", "/%2e%2e/Cargo.toml", "/board/../../Cargo.toml", "/board"] {
        assert_eq!(server.status(path, &server.own_headers()), "404", "{path}");
    }
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let server = Server::on_any_port();
    assert_eq!(server.status("/", "Host: localhost:9000\r\n"), "200");
    for host in ["example.test", "127.0.0.1.example.test", "localhost:80.example.test"] {
        assert_eq!(server.status("/", &format!("Host: {host}\r\n")), "403", "{host}");
    }
    assert_eq!(server.status("/socket/new", &(server.own_headers() + UPGRADE)), "101");
    for origin in ["http://example.test", "null", "http://127.0.0.1:1"] {
        let headers = format!("Host: {}\r\nOrigin: {origin}\r\n{UPGRADE}", server.address);
        assert_eq!(server.status("/socket/new", &headers), "403", "{origin}");
    }
}

#[test]
fn a_page_from_before_an_update_is_told_to_reload() {
    let server = Server::on_any_port();
    let greeting = |path| server.get(path, &(server.own_headers() + UPGRADE)).1.fill_buf().unwrap().to_vec();
    assert_eq!(greeting("/socket/0123?protocol=2")[0], BINARY_FRAME);
    let refusal = greeting("/socket/0123");
    assert_eq!(refusal[0], CLOSE_FRAME);
    assert!(String::from_utf8_lossy(&refusal).contains("Reload this page"));
}

#[test]
fn the_number_of_labs_is_capped_until_a_tab_closes() {
    let server = Server::on_any_port();
    let mut tabs: Vec<_> = (0..16).map(|_| server.socket()).collect();
    assert!(tabs.iter().all(|(_, first)| *first == BINARY_FRAME));
    let (mut refused, first) = server.socket();
    assert_eq!(first, CLOSE_FRAME);
    assert!(String::from_utf8_lossy(refused.fill_buf().unwrap()).contains("16 tabs open"));
    tabs.pop();
    eventually(|| server.socket().1 == BINARY_FRAME);
}

#[test]
#[cfg(target_os = "linux")]
fn tabs_that_close_in_mid_jump_leave_no_work_behind() {
    let chaos = "--random 64x64 --edges wrap --rule B35/S236 --threads 1 --port 0 --no-open";
    let server = Server::start(&crate::support::words(chaos));
    let jump = br#"{"type":"go_to","generation":"1e15"}"#;
    // The frame is masked with zeros.
    let request = [&[BINARY_FRAME, 0x84 + jump.len() as u8, 0, 0, 0, 0, jump.len() as u8, 0, 0, 0][..], jump].concat();
    let threads = || std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap().count();
    for _ in 0..12 {
        let mut tabs: Vec<_> = (0..8).map(|_| server.socket()).collect();
        for (socket, first) in &mut tabs {
            assert_eq!(*first, BINARY_FRAME);
            socket.get_mut().write_all(&request).unwrap();
        }
        // Each tab has a thread for its lab, and one for its jump.
        eventually(|| threads() > 16);
        drop(tabs);
        // The server's own, and the two labs that wait for their pages to come back.
        eventually(|| threads() == 3);
    }
}

#[test]
fn a_message_over_the_limit_ends_its_own_socket_only() {
    let server = Server::on_any_port();
    let (mut socket, _) = server.socket();
    let header = [&[BINARY_FRAME, 0xff][..], &(65u64 << 20).to_be_bytes(), &[0; 4]].concat();
    socket.get_mut().write_all(&header).unwrap();
    let ended = socket.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
    assert!(matches!(ended, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)), "{ended:?}");
    assert_eq!(server.socket().1, BINARY_FRAME);
}

#[test]
fn with_no_arguments_and_no_browser_it_finds_a_free_port() {
    let servers = [Server::start(&[]), Server::start(&[])];
    assert_ne!(servers[0].address, servers[1].address);
    assert!(servers.iter().all(|server| server.status("/", &server.own_headers()) == "200"));
}

#[test]
fn a_port_that_is_asked_for_and_taken_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(refusal(&["--port", &port, "--no-open"], 1).contains(&format!("cannot use port {port}")));
}

#[test]
fn a_mistyped_command_is_not_served() {
    assert!(refusal(&["identfy", "--no-open", "--port", "0"], 1).contains("identfy"));
}
