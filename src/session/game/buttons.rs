//! Playing with a game's buttons and timers.

use crate::compile::RuleFinder;
use crate::compile::protocol::{self, TEXT_COLUMNS, Wait};
use crate::diagnostic::Diagnostic;
use crate::game::Trigger;
use crate::game::interpreter::Interpreter;
use crate::media::font;
use crate::session::{SECOND, Session};
use crate::text::folded;

/// More than the engine is ever late in counting a timer's second.
const TIMER_SLACK: u64 = SECOND / 5;

/// A line of the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShownButton {
    pub label: String,
    pub is_greyed: bool,
}

impl Session {
    /// The buttons that the engine has listed for its prompt or, while it is busy, for its next prompt.
    pub fn buttons(&self) -> Result<Vec<ShownButton>, Diagnostic> {
        let Some(compiled) = self.compiled().filter(|it| it.game.has_interactions()) else {
            return Err(Diagnostic::error(
                "no-buttons",
                "there are no buttons here: this game takes typed commands",
            )
            .hint("give a command with `> text`, or point at a zone with `click X,Y`"));
        };
        if self.wait() != Wait::Command {
            let mut later = self.clone();
            later.release_controls();
            later.run_to_prompt()?;
            return later.buttons();
        }
        let game = &compiled.game;
        let play = Interpreter::resume(game, self.state());
        let offered = RuleFinder::new(&compiled.build.engine)
            .map(|finder| finder.buttons(game, self.machine.memory()));
        let shown = (offered.into_iter().flatten()).filter_map(|(rule, is_greyed)| {
            let Trigger::Button(button) = rule.trigger else {
                return None;
            };
            let label = play.label(button);
            Some(ShownButton { label, is_greyed })
        });
        Ok(shown.collect())
    }

    /// The status line, if the game has one.
    pub fn status_line(&self) -> Option<String> {
        let charset = &self.compiled()?.build.charset;
        let codes: [u8; TEXT_COLUMNS] = self.bytes_at(protocol::STATUS)?;
        let line = String::from_iter(codes.into_iter().filter_map(|it| charset.character(it)));
        Some(line.trim().to_owned())
    }

    /// Types the number of a button at the next prompt, and runs to the one after.
    pub fn press(&mut self, label: &str) -> Result<String, Diagnostic> {
        self.run_to_prompt()?;
        let buttons = self.buttons()?;
        match find_button(&buttons, label) {
            Some(index) => self.command(&(index + 1).to_string()),
            None => Err(Diagnostic::error(
                "missing-button",
                format!(
                    "expected a button {label:?}, but {}",
                    list_buttons(&buttons)
                ),
            )),
        }
    }

    /// Waits at the prompt for the seconds that a timer has left, or until it is stopped or set again.
    pub fn run_out_timer(&mut self, name: &str) -> Result<String, Diagnostic> {
        let timers = Vec::from_iter(self.compiled().into_iter().flat_map(|compiled| {
            let game = &compiled.game;
            (game.timers.iter()).map(|&it| (&game.names[it].text[..], it))
        }));
        let found = timers
            .iter()
            .find(|(known, _)| folded(known) == folded(name));
        let &(_, variable) = found.ok_or_else(|| {
            Diagnostic::error("unknown-timer", format!("the game has no timer `{name}`"))
                .suggest(name, timers.iter().map(|&(known, _)| known))
        })?;
        let seconds = |session: &Self| {
            let state = session.state();
            state.outcome.map_or(state.variables[variable], |_| 0)
        };
        self.run_to_prompt()?;
        let mut left = seconds(self);
        if left <= 0 {
            return Err(Diagnostic::error(
                "timer-not-running",
                format!("the timer `{name}` is not running"),
            ));
        }
        self.watch.text.clear();
        self.idle_until(left as u64 * SECOND + TIMER_SLACK, |session| {
            let before = std::mem::replace(&mut left, seconds(session));
            !(1..=before).contains(&left)
        })?;
        Ok(self.text().to_owned())
    }

    pub fn has_running_timer(&self) -> bool {
        let game = self.compiled().map(|it| &it.game);
        let game = game.filter(|it| !it.timers.is_empty() && self.game_has_begun());
        game.is_some_and(|game| {
            Interpreter::resume(game, self.state())
                .timers()
                .next()
                .is_some()
        })
    }

    /// Stays at the prompt for this much of the timers' time, and turns the pages of what they print.
    pub fn idle(&mut self, micros: u64) -> Result<(), Diagnostic> {
        self.idle_until(micros, |_| false)
    }

    /// Lets the timers run for `patience`, or until `is_done`, which is asked after each second of any
    /// timer.
    fn idle_until(
        &mut self,
        mut patience: u64,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Result<(), Diagnostic> {
        loop {
            let (since, printed) = (self.micros(), self.text().len());
            self.run_until(patience, |session| session.wait() != Wait::Command);
            let busy_since = self.micros();
            self.run_to_prompt()?;
            let is_silent = self.text().len() == printed;
            let counted_until = if is_silent { self.micros() } else { busy_since };
            patience = patience.saturating_sub(counted_until - since);
            if is_done(self) || patience == 0 {
                return Ok(());
            }
        }
    }
}

/// The index of the button with this label, or else of the first whose label contains it. Greyed
/// buttons come last. Case, accents and what the font lacks, such as emoji, do not count.
pub fn find_button(buttons: &[ShownButton], label: &str) -> Option<usize> {
    let (_, lacking) = font::printable(label);
    let sought = folded(&label.replace(&lacking[..], ""));
    let labels = buttons.iter().map(|button| folded(&button.label));
    let matches = labels.enumerate().filter(|(_, it)| it.contains(&sought));
    let best = matches.min_by_key(|(index, it)| (*it != sought, buttons[*index].is_greyed));
    best.map(|(index, _)| index)
}

/// Lists the buttons, as a clause for a message.
pub fn list_buttons(buttons: &[ShownButton]) -> String {
    let named = |button: &ShownButton| match button.is_greyed {
        true => format!("{:?} (greyed)", button.label),
        false => format!("{:?}", button.label),
    };
    match buttons {
        [] => "there is no button".to_owned(),
        _ => format!(
            "the buttons are {}",
            Vec::from_iter(buttons.iter().map(named)).join(", ")
        ),
    }
}
