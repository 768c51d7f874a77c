//! How the time of `site build` grows with the number of pages, and how `site serve` bears a crowd.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

const READERS: usize = 100;
const REQUESTS_EACH: usize = 20;
const SERVED_PAGES: usize = 1000;

fn main() -> io::Result<()> {
    for pages in [250, 500, SERVED_PAGES, 2000, 4000] {
        let folder = tempfile::tempdir()?;
        write_site(&folder.path().join("www"), pages)?;
        let (first, again) = (build(folder.path())?, build(folder.path())?);
        let each = first / pages as u32;
        println!(
            "{pages} pages: built in {first:.2?} ({each:.2?} a page), and again in {again:.2?}"
        );
        if pages == SERVED_PAGES {
            serve(folder.path())?;
        }
    }
    Ok(())
}

/// A first page that lists every other. Each has a folder, settings, a picture, links and 2 KB of text.
fn write_site(root: &Path, pages: usize) -> io::Result<()> {
    let picture = include_bytes!("../examples/ys/images/quai.png");
    let text =
        "Some <B>bold</B> words, some <I>others</I>, and https://example.com/ to end the line.\n"
            .repeat(24);
    for rank in 1..pages {
        let (folder, next) = (root.join(format!("p{rank}")), rank % (pages - 1) + 1);
        fs::create_dir_all(&folder)?;
        let page = format!(
            "TITLE:Page {rank}:TITLE\n{text}[Next|../p{next}#page-{next}] [Home|/]\nIMAGE:\npicture.png\n:\nCODE:\n10 PRINT\n:CODE\n"
        );
        fs::write(folder.join("index.page"), page)?;
        fs::write(
            folder.join("index.settings"),
            format!("TITLE=Page {rank}\nSYNOPSIS=One of many\n"),
        )?;
        fs::write(folder.join("picture.png"), picture)?;
    }
    fs::write(
        root.join("index.page"),
        "TITLE:Home:TITLE\nARTICLES:\n*\n:\n",
    )
}

fn dedale(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dedale"));
    command
        .current_dir(folder)
        .args(line.split(' '))
        .stdout(Stdio::piped());
    command
}

fn build(folder: &Path) -> io::Result<Duration> {
    let start = Instant::now();
    assert!(
        dedale(folder, "site build www -o out")
            .output()?
            .status
            .success()
    );
    Ok(start.elapsed())
}

fn serve(folder: &Path) -> io::Result<()> {
    let mut server = dedale(folder, "site serve www --listen 127.0.0.1:0").spawn()?;
    let mut line = String::new();
    BufReader::new(server.stdout.as_mut().expect("it is piped")).read_line(&mut line)?;
    let address = line
        .split('/')
        .nth(2)
        .expect("the server prints its address");
    // The server answers once it has checked the whole site.
    get(address, "/")?;

    let (barrier, start) = (Barrier::new(READERS), Instant::now());
    let read = |reader: usize| {
        barrier.wait();
        let request = |rank: usize| {
            let page = (reader * REQUESTS_EACH + rank) % (SERVED_PAGES - 1) + 1;
            let file = if rank.is_multiple_of(2) {
                ""
            } else {
                "picture.png"
            };
            get(address, &format!("/p{page}/{file}")).ok()
        };
        Vec::from_iter((0..REQUESTS_EACH).map(request))
    };
    let mut times: Vec<_> = thread::scope(|scope| {
        let readers = Vec::from_iter((0..READERS).map(|reader| scope.spawn(move || read(reader))));
        readers
            .into_iter()
            .flat_map(|it| it.join().expect("a reader does not panic"))
            .flatten()
            .collect()
    });
    let (took, total) = (start.elapsed(), READERS * REQUESTS_EACH);
    server.kill()?;
    server.wait()?;
    times.sort();
    println!(
        "  {READERS} readers at once: {total} requests in {took:.2?}, {} errors, median {:.0?}, slowest {:.0?}",
        total - times.len(),
        times[times.len() / 2],
        times[times.len() - 1],
    );
    Ok(())
}

/// The time until the whole of a successful answer has arrived.
fn get(address: &str, path: &str) -> io::Result<Duration> {
    let (start, mut reply) = (Instant::now(), Vec::new());
    let mut stream = TcpStream::connect(address)?;
    stream.write_all(
        format!("GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    stream.read_to_end(&mut reply)?;
    match reply.starts_with(b"HTTP/1.1 200") {
        true => Ok(start.elapsed()),
        false => Err(io::Error::other("the server refused")),
    }
}
