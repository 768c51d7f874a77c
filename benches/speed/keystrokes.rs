//! The time from a keystroke in an editor to its diagnostics, through `dedale lsp` and its pipes.

use crate::process::DEDALE;
use crate::{flagship, heading, outside, repository, say};
use lsp_server::{Message, Notification, Request};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const KEYSTROKES: usize = 100;
/// A quick typist's pace.
const BETWEEN_KEYS: Duration = Duration::from_millis(100);

pub fn report() {
    let largest = outside("DEDALE_GAMES", "largest.avg", "the largest game");
    heading(&["Script", "Median", "95th percentile", "Median CPU time"]);
    row(
        "L'Horloge d'Ys",
        &flagship().with_file_name("script/bourg.avg"),
    );
    largest.inspect(|script| row("`largest.avg`", script));
    row(
        "The Night Mail, a scenario",
        &repository("examples/night-mail/night-mail.yaml"),
    );
}

/// Adds and removes a faulty line at the end of a file, so that an error comes and goes. The build and
/// the solver run meanwhile, as they do when a file has just been opened.
fn row(name: &str, path: &Path) {
    let mut command = Command::new(DEDALE);
    let mut server = command
        .arg("lsp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        server.stdin.take().unwrap(),
        BufReader::new(server.stdout.take().unwrap()),
    );
    let mut send = |message: Message| message.write(&mut input).unwrap();
    let notice =
        |method: &str, parameters: Value| Notification::new(method.into(), parameters).into();
    let steps = path
        .iter()
        .skip(1)
        .map(|it| utf8_percent_encode(it.to_str().unwrap(), NON_ALPHANUMERIC).to_string());
    let uri = format!("file:///{}", Vec::from_iter(steps).join("/"));
    let text = std::fs::read_to_string(path).unwrap();
    let mistake = if path.extension().unwrap() == "avg" {
        "\n#QQQQ"
    } else {
        "\nqqqq: 1"
    };
    send(Request::new(0.into(), "initialize".into(), json!({})).into());
    send(notice("initialized", json!({})));
    send(notice(
        "textDocument/didOpen",
        json!({ "textDocument": { "uri": uri, "text": text } }),
    ));

    let (mut times, mut cpu_times) = (Vec::new(), Vec::new());
    for keystroke in 0..KEYSTROKES {
        std::thread::sleep(BETWEEN_KEYS);
        let is_wrong = keystroke % 2 == 0;
        let change = json!({ "text": text.clone() + if is_wrong { mistake } else { "" } });
        let (start, cpu_before) = (Instant::now(), main_thread_time(server.id()));
        send(notice(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri }, "contentChanges": [change] }),
        ));
        loop {
            if let Message::Notification(list) = Message::read(&mut output).unwrap().unwrap()
                && list.params["uri"]
                    .as_str()
                    .is_some_and(|it| it.ends_with(path.file_name().unwrap().to_str().unwrap()))
                && list.params["diagnostics"]
                    .to_string()
                    .to_lowercase()
                    .contains("qqqq")
                    == is_wrong
            {
                break;
            }
        }
        times.push(start.elapsed());
        std::thread::sleep(Duration::from_millis(10));
        cpu_times.extend(
            main_thread_time(server.id())
                .zip(cpu_before)
                .map(|(after, before)| after - before),
        );
    }
    server.kill().unwrap();
    server.wait().unwrap();
    let percentile = |times: &mut [Duration], rank: usize| {
        times.sort();
        times
            .get(times.len() * rank / 100)
            .map_or("?".into(), |it| format!("{:.0} ms", it.as_secs_f64() * 1e3))
    };
    let cells = [
        percentile(&mut times, 50),
        percentile(&mut times, 95),
        percentile(&mut cpu_times, 50),
    ];
    say(format!("| {name} | {} |", cells.join(" | ")));
}

/// The CPU time of the thread that answers the editor. Only Linux tells it.
fn main_thread_time(process: u32) -> Option<Duration> {
    let figures = std::fs::read_to_string(format!("/proc/{process}/schedstat")).ok()?;
    Some(Duration::from_nanos(
        figures.split(' ').next()?.parse().ok()?,
    ))
}
