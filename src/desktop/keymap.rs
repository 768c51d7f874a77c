//! What the host's keys are on the CPC, unless they are bound to something else.

use crate::cpc::Key;
use crate::studio::Chord;
use winit::keyboard::{Key as HostKey, ModifiersState, NamedKey};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Key(Chord),
    /// A text, to be typed with whichever keys give it on the CPC.
    Text(String),
}

/// By host function key, the CPC's key that it is with Shift.
const FUNCTION_KEYS: [(NamedKey, &str); 12] = [
    (NamedKey::F1, "F1"),
    (NamedKey::F2, "F2"),
    (NamedKey::F3, "F3"),
    (NamedKey::F4, "F4"),
    (NamedKey::F5, "F5"),
    (NamedKey::F6, "F6"),
    (NamedKey::F7, "F7"),
    (NamedKey::F8, "F8"),
    (NamedKey::F9, "F9"),
    (NamedKey::F10, "F0"),
    (NamedKey::F11, "F_DOT"),
    (NamedKey::F12, "CAPS_LOCK"),
];

/// What a key press means on the CPC. `text` is what the host's layout makes of it, after any dead key.
pub fn meaning(key: &HostKey, text: Option<&str>, modifiers: ModifiersState) -> Option<Meaning> {
    match key {
        HostKey::Named(name) => named(*name, text, modifiers),
        HostKey::Character(character) => {
            let text = text.filter(|text| !text.contains(char::is_control));
            (!modifiers.super_key()).then(|| Meaning::Text(text.unwrap_or(character).into()))
        }
        HostKey::Dead(_) | HostKey::Unidentified(_) => text.map(|text| Meaning::Text(text.into())),
    }
}

fn named(name: NamedKey, text: Option<&str>, modifiers: ModifiersState) -> Option<Meaning> {
    let key = match name {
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
        _ if modifiers.alt_key() || !modifiers.shift_key() => return None,
        _ => {
            let (_, shifted) = FUNCTION_KEYS.into_iter().find(|row| row.0 == name)?;
            return Some(Meaning::Key(Chord {
                key: Key::from_name(shifted)?,
                shift: Some(false),
            }));
        }
    };
    Some(Meaning::Key(key.into()))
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
        for (name, cap) in FUNCTION_KEYS {
            assert_eq!(meaning(&name.into(), None, NONE), None);
            assert_eq!(meaning(&name.into(), None, ModifiersState::ALT), None);
            let shifted = meaning(&name.into(), None, ModifiersState::SHIFT);
            assert!(matches!(shifted, Some(Meaning::Key(chord)) if chord.key.name() == cap));
        }
    }
}
