//! Any program, live: the text of its screen, and its keyboard.

use super::{Error, keep_discs, tell};
use crate::cpc::Key;
use crate::host::HostStudio;
use crate::locale;
use crate::session::{FRAME, Session};
use crate::signals;
use crate::studio::Command;
use crate::text::harmless;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue, style::Print};
use std::io::{self, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// The emulated time between two looks at the screen.
const STEP: u64 = 3 * FRAME;
/// The errors of a source take the place of the screen, until they are mended.
const MOST_FAULT_ROWS: usize = 22;

/// Gives the terminal back as it was, however the run ends.
struct RawScreen;

impl RawScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }
}

impl Drop for RawScreen {
    fn drop(&mut self) {
        // Nothing more can be done for a terminal that has gone.
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

pub fn run(studio: &mut HostStudio) -> Result<(), Error> {
    let mut notices = Vec::new();
    let ended = show(studio, &mut notices);
    notices.iter().for_each(|notice| tell(notice));
    ended
}

fn show(studio: &mut HostStudio, notices: &mut Vec<String>) -> Result<(), Error> {
    let _screen = RawScreen::enter()?;
    let mut shown = Vec::new();
    // Reading a terminal that has hung up never returns, so that has a thread of its own.
    let (sender, events) = mpsc::channel();
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    while !signals::stop_requested() {
        let next_step = Instant::now() + Duration::from_micros(STEP);
        let reloaded = studio.reload(Duration::ZERO).is_some();
        studio.session.run_for(STEP);
        studio.session.take_text();
        notices.extend(keep_discs(studio));
        notices.dedup();
        let mut rows = match studio.faults() {
            Some(faults) => harmless(&locale::text(faults))
                .lines()
                .take(MOST_FAULT_ROWS)
                .map(String::from)
                .collect(),
            None => studio.session.screen_rows(),
        };
        if reloaded {
            execute!(io::stdout(), Clear(ClearType::All))?;
            shown.clear();
        }
        rows.push(format!(
            "Ctrl-C leaves. {}",
            harmless(notices.last().map_or("", String::as_str))
        ));
        if rows != shown {
            draw(&rows)?;
            shown = rows;
        }
        let time_left = || next_step.saturating_duration_since(Instant::now());
        while let Ok(event) = events.recv_timeout(time_left()) {
            match event? {
                Event::Key(key) if is_control(key, 'c') || is_control(key, 'd') => return Ok(()),
                Event::Key(key) if key.is_release() => {}
                Event::Key(key) if is_control(key, 'b') => {
                    let told = studio.execute(Command::BugReport).map(|reply| reply.notice);
                    let told = told.unwrap_or_else(|fault| locale::text(&fault.message));
                    notices.extend(told.lines().map(String::from));
                }
                Event::Key(key) => press(&mut studio.session, key),
                Event::Resize(..) => shown.clear(),
                _ => {}
            }
        }
    }
    Ok(())
}

/// Draws the rows. If the terminal is too short, empty rows are left out first, then the top ones.
fn draw(rows: &[String]) -> io::Result<()> {
    let height = usize::from(terminal::size()?.1);
    let mut rows: Vec<_> = rows.iter().collect();
    while height > 0 && rows.len() > height {
        rows.remove(rows.iter().rposition(|row| row.is_empty()).unwrap_or(0));
    }
    let mut stdout = io::stdout().lock();
    for (line, row) in (0..).zip(rows) {
        queue!(
            stdout,
            cursor::MoveTo(0, line),
            Print(row),
            Clear(ClearType::UntilNewLine)
        )?;
    }
    stdout.flush()
}

fn is_control(key: KeyEvent, letter: char) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char(letter)
}

fn press(session: &mut Session, event: KeyEvent) {
    let key = match event.code {
        KeyCode::Char(character) => {
            session.type_text(character.encode_utf8(&mut [0; 4]));
            return;
        }
        KeyCode::Enter => Key::RETURN,
        KeyCode::Backspace => Key::DEL,
        KeyCode::Delete => Key::CLR,
        KeyCode::Tab => Key::TAB,
        KeyCode::Esc => Key::ESC,
        KeyCode::Up => Key::UP,
        KeyCode::Down => Key::DOWN,
        KeyCode::Left => Key::LEFT,
        KeyCode::Right => Key::RIGHT,
        _ => return,
    };
    session.tap(&[key]);
}
