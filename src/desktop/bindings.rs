//! The keys of the window's controls, and the user's own keys and pad buttons.

use super::controls::{self, Control};
use crate::cpc::Key;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::files::{Files, HostFiles};
use gilrs::Button;
use std::fmt;
use std::path::PathBuf;
use winit::keyboard::{Key as HostKey, ModifiersState, NamedKey};

const MODIFIERS: [(&str, ModifiersState); 4] = [
    ("Ctrl", ModifiersState::CONTROL),
    ("Alt", ModifiersState::ALT),
    ("Shift", ModifiersState::SHIFT),
    ("Cmd", ModifiersState::SUPER),
];

macro_rules! named {
    ($kind:ident: $($name:ident)*) => { &[$((stringify!($name), $kind::$name)),*] };
}

const NAMED_KEYS: &[(&str, NamedKey)] = named! { NamedKey:
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Enter Space Tab Escape Backspace Delete Insert Home End
    PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight CapsLock ScrollLock Pause PrintScreen
    ContextMenu Paste
};

const BUTTONS: &[(&str, Button)] = named! { Button:
    South East North West Start Select Mode DPadUp DPadDown DPadLeft DPadRight
    LeftTrigger LeftTrigger2 RightTrigger RightTrigger2 LeftThumb RightThumb
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Control(Control),
    Key(Key),
    Nothing,
}

#[derive(Clone, PartialEq, Eq)]
struct Shortcut {
    modifiers: ModifiersState,
    /// A character is in lower case.
    key: HostKey,
}

#[derive(Clone)]
pub struct Bindings {
    keys: Vec<(Shortcut, Action)>,
    /// The pad buttons that the user has remapped.
    pub buttons: Vec<(Button, Option<Key>)>,
}

impl Default for Bindings {
    fn default() -> Self {
        let keys = controls::entries().flat_map(|entry| {
            let shortcuts = entry
                .keys
                .iter()
                .filter_map(|key| Shortcut::parse(key).ok());
            shortcuts.map(|shortcut| (shortcut, Action::Control(entry.control)))
        });
        Self {
            keys: keys.collect(),
            buttons: Vec::new(),
        }
    }
}

impl Bindings {
    pub fn path() -> Option<PathBuf> {
        dirs::config_dir().map(|folder| folder.join("dedale").join("keys.txt"))
    }

    /// The usual keys, with the changes in the user's file if there is one.
    pub fn load() -> Result<Self, Diagnostic> {
        match Self::path().filter(|path| path.exists()) {
            Some(path) => Self::parse(&HostFiles.source(&path)?),
            None => Ok(Self::default()),
        }
    }

    fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let mut bindings = Self::default();
        let says_something = |line: &Span| {
            let text = line.text().trim();
            !text.is_empty() && (!text.starts_with('#') || text.starts_with("# ="))
        };
        for line in source.lines().filter(says_something) {
            (bindings.bind(line.text())).map_err(|fault| fault.at(&line))?;
        }
        Ok(bindings)
    }

    fn bind(&mut self, line: &str) -> Result<(), Diagnostic> {
        let (input, action) = line.rsplit_once('=').ok_or_else(|| {
            Diagnostic::error("invalid-binding", "expected a key, `=` and what it does")
                .hint("for example `Ctrl+S = quick-save` or `pad South = SPACE`")
        })?;
        let (input, action) = (input.trim(), Action::parse(action.trim())?);
        if let Some(button) = input.strip_prefix("pad ") {
            let key = match action {
                Action::Key(key) => Some(key),
                Action::Nothing => None,
                Action::Control(_) => {
                    return Err(Diagnostic::error(
                        "invalid-binding",
                        "a pad's button takes a key of the CPC",
                    ));
                }
            };
            let button = look_up("button", button.trim(), BUTTONS)?;
            self.buttons.insert(0, (button, key));
        } else {
            let shortcut = Shortcut::parse(input)?;
            self.keys.retain(|(other, _)| *other != shortcut);
            self.keys.insert(0, (shortcut, action));
        }
        Ok(())
    }

    /// What a key does, unless the debugger's panels take it.
    pub fn action(&self, key: &HostKey, modifiers: ModifiersState) -> Option<Action> {
        let mut actions = self.actions(key, modifiers);
        actions.find(|action| !matches!(action, Action::Control(control) if control.is_move()))
    }

    /// The move that a key makes while the debugger's panels are open.
    pub fn debugger_move(&self, key: &HostKey, modifiers: ModifiersState) -> Option<Control> {
        self.actions(key, modifiers)
            .find_map(|action| match action {
                Action::Control(control) if control.is_move() => Some(control),
                _ => None,
            })
    }

    fn actions(
        &self,
        key: &HostKey,
        mut modifiers: ModifiersState,
    ) -> impl Iterator<Item = Action> {
        let key = match key {
            HostKey::Character(character) => {
                // Shift is how some layouts reach the character.
                modifiers.remove(ModifiersState::SHIFT);
                HostKey::Character(character.to_lowercase().into())
            }
            named => named.clone(),
        };
        let pressed = Shortcut { modifiers, key };
        let bound = self
            .keys
            .iter()
            .filter(move |(shortcut, _)| *shortcut == pressed);
        bound.map(|&(_, action)| action)
    }

    /// Whether the debugger's panels take a control's first key while they are open.
    pub fn is_hidden_by_a_move(&self, control: Control) -> bool {
        let bound = (self.keys.iter()).find(|(_, action)| *action == Action::Control(control));
        bound.is_some_and(|(it, _)| self.debugger_move(&it.key, it.modifiers).is_some())
    }

    /// The name of a control's first key. It is empty if there is none.
    pub fn key_of(&self, control: Control) -> String {
        let bound = (self.keys.iter()).find(|(_, action)| *action == Action::Control(control));
        bound.map_or_else(String::new, |(shortcut, _)| shortcut.to_string())
    }
}

impl Action {
    fn parse(name: &str) -> Result<Self, Diagnostic> {
        let controls = controls::entries().map(|it| (it.name, Self::Control(it.control)));
        let keys = Key::all().map(|key| (key.name(), Self::Key(key)));
        let actions = Vec::from_iter(controls.chain(keys).chain([("none", Self::Nothing)]));
        look_up("control or CPC key", name, &actions)
    }
}

impl Shortcut {
    fn parse(text: &str) -> Result<Self, Diagnostic> {
        let (mut modifiers, mut rest) = (ModifiersState::empty(), text);
        while let Some((modifier, key)) = rest.split_once('+').filter(|(it, _)| !it.is_empty()) {
            modifiers |= look_up("modifier", modifier.trim(), &MODIFIERS)?;
            rest = key.trim();
        }
        let key = match rest.chars().count() {
            1 if modifiers.shift_key() => {
                return Err(Diagnostic::error(
                    "invalid-binding",
                    "Shift does not go with a character",
                )
                .hint("write the character that the key types"));
            }
            1 => HostKey::Character(rest.to_lowercase().into()),
            _ => HostKey::Named(look_up("key", rest, NAMED_KEYS)?),
        };
        Ok(Self { modifiers, key })
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut held = MODIFIERS.iter().filter(|it| self.modifiers.contains(it.1));
        held.try_for_each(|(name, _)| write!(f, "{name}+"))?;
        match &self.key {
            HostKey::Named(name) => write!(f, "{name:?}"),
            other => f.write_str(&other.to_text().unwrap_or_default().to_uppercase()),
        }
    }
}

fn look_up<T: Copy>(kind: &str, name: &str, known: &[(&str, T)]) -> Result<T, Diagnostic> {
    let found = known.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    found.map(|it| it.1).ok_or_else(|| {
        Diagnostic::error("unknown-key", format!("there is no {kind} `{name}`"))
            .suggest(name, known.iter().map(|it| it.0))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: ModifiersState = ModifiersState::empty();

    #[test]
    fn every_control_has_keys_of_its_own() {
        let bindings = Bindings::default();
        for entry in controls::entries() {
            assert_eq!(bindings.key_of(entry.control), entry.keys[0]);
            for key in entry.keys {
                let Shortcut { modifiers, key } = Shortcut::parse(key).unwrap();
                let action = match entry.control.is_move() {
                    true => bindings.debugger_move(&key, modifiers).map(Action::Control),
                    false => bindings.action(&key, modifiers),
                };
                assert_eq!(action, Some(Action::Control(entry.control)));
            }
        }
    }

    #[test]
    fn the_user_s_lines_replace_the_usual_keys() {
        let text = "# mine\nctrl+s = quick-save\nF8 = none\n= = COPY\npad South = space\n";
        let bindings = Bindings::parse(&Source::new("keys.txt", text)).unwrap();
        let typed =
            |text: &str, modifiers| bindings.action(&HostKey::Character(text.into()), modifiers);
        assert_eq!(
            typed("S", ModifiersState::CONTROL),
            Some(Action::Control(Control::QuickSave))
        );
        assert_eq!(typed("s", NONE), None);
        assert_eq!(
            typed("=", ModifiersState::SHIFT),
            Some(Action::Key(Key::COPY))
        );
        assert_eq!(
            bindings.action(&NamedKey::F8.into(), NONE),
            Some(Action::Nothing)
        );
        assert_eq!(bindings.key_of(Control::QuickSave), "Ctrl+S");
        assert_eq!(bindings.key_of(Control::Rewind), "");
        assert_eq!(bindings.buttons, [(Button::South, Some(Key::SPACE))]);
    }

    #[test]
    fn a_jumble_of_words_is_bound_or_refused_at_its_line() {
        let words = [
            "Ctrl", "Shift", "+", "=", " = ", "pad ", "South", "F8", "rewind", "none", "#", " ",
            "İ", "é",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let line = String::from_iter((0..random.u8(..8)).filter_map(|_| random.choice(words)));
            match Bindings::parse(&Source::new("keys.txt", &line)) {
                Ok(bindings) => _ = bindings.key_of(Control::Rewind),
                Err(fault) => assert!(fault.to_string().contains("keys.txt:1"), "{line}"),
            }
        }
    }

    #[test]
    fn a_faulty_line_is_named() {
        for (line, cause) in [
            ("F8", "expected a key"),
            ("F8 = rewnd", "did you mean `rewind`"),
            ("Crtl+F8 = rewind", "no modifier `Crtl`"),
            ("Hom = rewind", "did you mean `Home`"),
            ("pad South = rewind", "takes a key of the CPC"),
        ] {
            let source = Source::new("keys.txt", format!("\n{line}"));
            let fault = Bindings::parse(&source).err().unwrap().to_string();
            assert!(
                fault.contains("keys.txt:2") && fault.contains(cause),
                "{fault}"
            );
        }
    }
}
