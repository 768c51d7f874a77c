//! What each of the host's keys means.

use super::latch::Chord;
use crate::cpc::Key;
use winit::keyboard::{Key as HostKey, ModifiersState, NamedKey};

/// What the window does, rather than the CPC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Help,
    NextDisc,
    PreviousDisc,
    Joystick,
    Pause,
    Turbo,
    Mute,
    Reset,
    Screenshot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Key(Chord),
    /// Whichever keys type this on the CPC.
    Text(String),
    Control(Control),
    FullScreen,
    Paste,
}

pub const HELP: &[(&str, &str)] = &[
    ("F1", "this help"),
    ("F2, F3", "next disc, previous disc"),
    ("F4", "arrows and Space as the joystick"),
    ("F5", "pause"),
    ("F6", "turbo"),
    ("F7", "sound off and on"),
    ("F9 twice", "reset"),
    ("F11, Alt+Return", "full screen"),
    ("F12", "screenshot"),
    ("Ctrl+V", "paste"),
    ("drop a file", "insert a disc"),
    ("click", "point at the picture, or go on"),
    ("", ""),
    ("Backspace, Delete", "DEL, CLR"),
    ("Insert, End", "COPY"),
    ("Shift+F1 to F12", "f1 to f9, f0, f., CAPS LOCK"),
];

/// By host function key: what it does alone, and the CPC's key that it is with Shift.
const FUNCTION_KEYS: [(NamedKey, Option<Meaning>, &str); 12] = {
    const fn control(control: Control) -> Option<Meaning> {
        Some(Meaning::Control(control))
    }
    [
        (NamedKey::F1, control(Control::Help), "F1"),
        (NamedKey::F2, control(Control::NextDisc), "F2"),
        (NamedKey::F3, control(Control::PreviousDisc), "F3"),
        (NamedKey::F4, control(Control::Joystick), "F4"),
        (NamedKey::F5, control(Control::Pause), "F5"),
        (NamedKey::F6, control(Control::Turbo), "F6"),
        (NamedKey::F7, control(Control::Mute), "F7"),
        (NamedKey::F8, None, "F8"),
        (NamedKey::F9, control(Control::Reset), "F9"),
        (NamedKey::F10, None, "F0"),
        (NamedKey::F11, Some(Meaning::FullScreen), "F_DOT"),
        (NamedKey::F12, control(Control::Screenshot), "CAPS_LOCK"),
    ]
};

/// `text` is what the host's layout makes of the press, after any dead key.
pub fn meaning(key: &HostKey, text: Option<&str>, modifiers: ModifiersState) -> Option<Meaning> {
    match key {
        HostKey::Named(name) => named(*name, text, modifiers),
        HostKey::Character(character) => {
            let shortcut = modifiers.control_key() || modifiers.super_key();
            if shortcut && character.eq_ignore_ascii_case("v") {
                return Some(Meaning::Paste);
            }
            let text = text.filter(|text| !text.contains(char::is_control));
            (!modifiers.super_key()).then(|| Meaning::Text(text.unwrap_or(character).into()))
        }
        HostKey::Dead(_) | HostKey::Unidentified(_) => text.map(|text| Meaning::Text(text.into())),
    }
}

fn named(name: NamedKey, text: Option<&str>, modifiers: ModifiersState) -> Option<Meaning> {
    let key = match name {
        NamedKey::Enter if modifiers.alt_key() => return Some(Meaning::FullScreen),
        NamedKey::Insert if modifiers.shift_key() => return Some(Meaning::Paste),
        NamedKey::Paste => return Some(Meaning::Paste),
        NamedKey::Pause => return Some(Meaning::Control(Control::Pause)),
        // After a dead key, Space types the accent alone.
        NamedKey::Space => match text {
            Some(" ") | None => Key::SPACE,
            Some(accent) => return Some(Meaning::Text(accent.into())),
        },
        NamedKey::Enter => Key::RETURN,
        NamedKey::Backspace => Key::DEL,
        NamedKey::Delete => Key::CLR,
        NamedKey::Insert | NamedKey::End => Key::COPY,
        NamedKey::Escape => Key::ESC,
        NamedKey::Tab if !modifiers.alt_key() => Key::TAB,
        NamedKey::Shift => Key::SHIFT,
        NamedKey::Control => Key::CONTROL,
        NamedKey::ArrowUp => Key::UP,
        NamedKey::ArrowDown => Key::DOWN,
        NamedKey::ArrowLeft => Key::LEFT,
        NamedKey::ArrowRight => Key::RIGHT,
        // Alt and a function key belong to the desktop.
        _ if modifiers.alt_key() => return None,
        _ => {
            let (_, alone, shifted) = FUNCTION_KEYS.into_iter().find(|row| row.0 == name)?;
            if !modifiers.shift_key() {
                return alone;
            }
            return Some(Meaning::Key(Chord {
                key: Key::from_name(shifted)?,
                shift: Some(false),
            }));
        }
    };
    Some(Meaning::Key(key.into()))
}

/// The switch that a key stands for when the arrows are the joystick.
pub fn as_joystick(key: Key) -> Option<Key> {
    Some(match key {
        Key::UP => Key::JOY_UP,
        Key::DOWN => Key::JOY_DOWN,
        Key::LEFT => Key::JOY_LEFT,
        Key::RIGHT => Key::JOY_RIGHT,
        Key::SPACE => Key::JOY_FIRE,
        Key::TAB => Key::JOY_FIRE2,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: ModifiersState = ModifiersState::empty();

    #[test]
    fn a_key_means_the_text_that_the_host_makes_of_it() {
        let text = |text: &str| Some(Meaning::Text(text.into()));
        let e = HostKey::Character("e".into());
        assert_eq!(meaning(&HostKey::Dead(Some('^')), None, NONE), None);
        assert_eq!(meaning(&e, Some("ê"), NONE), text("ê"));
        assert_eq!(meaning(&NamedKey::Space.into(), Some("^"), NONE), text("^"));
        assert_eq!(
            meaning(&e, Some("\x05"), ModifiersState::CONTROL),
            text("e")
        );
        assert_eq!(meaning(&e, Some("e"), ModifiersState::SUPER), None);
    }

    #[test]
    fn function_keys_are_the_cpc_s_with_shift_and_the_desktop_s_with_alt() {
        for (name, alone, cap) in FUNCTION_KEYS {
            assert_eq!(meaning(&name.into(), None, NONE), alone);
            assert_eq!(meaning(&name.into(), None, ModifiersState::ALT), None);
            let shifted = meaning(&name.into(), None, ModifiersState::SHIFT);
            assert!(matches!(shifted, Some(Meaning::Key(chord)) if chord.key.name() == cap));
        }
    }
}
