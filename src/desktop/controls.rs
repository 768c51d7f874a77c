//! What the window does itself, rather than the CPC.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Menu,
    NextDisc,
    PreviousDisc,
    Joystick,
    Pause,
    Turbo,
    Mute,
    Reset,
    FullScreen,
    Green,
    Paste,
    Rewind,
    QuickSave,
    QuickLoad,
    Cheats,
    Trace,
    Debugger,
    Scrollback,
    SaveTranscript,
    Screenshot,
    Film,
    Sound,
    BugReport,
}

pub struct Entry {
    pub control: Control,
    /// The control's name in `keys.txt`.
    pub name: &'static str,
    pub label: &'static str,
    /// The control's default keys, which the user's `keys.txt` may change.
    pub keys: &'static [&'static str],
}

const fn entry(
    control: Control,
    name: &'static str,
    label: &'static str,
    keys: &'static [&'static str],
) -> Entry {
    Entry {
        control,
        name,
        label,
        keys,
    }
}

/// Every control, under its heading in the menu.
#[rustfmt::skip]
pub const CONTROLS: &[(&str, &[Entry])] = &[
    ("Machine", &[
        entry(Control::NextDisc, "next-disc", "Next disc", &["F2"]),
        entry(Control::PreviousDisc, "previous-disc", "Previous disc", &["F3"]),
        entry(Control::Joystick, "joystick", "Arrows as the joystick", &["F4"]),
        entry(Control::Pause, "pause", "Pause", &["F5", "Pause"]),
        entry(Control::Turbo, "turbo", "Turbo", &["F6"]),
        entry(Control::Mute, "mute", "Sound off", &["F7"]),
        entry(Control::Reset, "reset", "Reset (twice)", &["F9"]),
        entry(Control::Paste, "paste", "Paste", &["Ctrl+V", "Shift+Insert", "Cmd+V", "Paste"]),
    ]),
    ("Play-testing", &[
        entry(Control::Rewind, "rewind", "Rewind (hold the key)", &["F8"]),
        entry(Control::QuickSave, "quick-save", "Quick save", &["Ctrl+F5"]),
        entry(Control::QuickLoad, "quick-load", "Quick load", &["Ctrl+F8"]),
        entry(Control::Cheats, "cheats", "Go, give, set a variable", &["Ctrl+F9"]),
        entry(Control::Trace, "trace", "Trace of the rules", &["Ctrl+F6"]),
        entry(Control::Debugger, "debugger", "Debugger", &["F10"]),
    ]),
    ("Window", &[
        entry(Control::Menu, "menu", "This menu", &["F1"]),
        entry(Control::Scrollback, "scrollback", "Scrollback", &["PageUp"]),
        entry(Control::FullScreen, "full-screen", "Full screen", &["F11", "Alt+Enter"]),
        entry(Control::Green, "green", "Green monitor", &["Ctrl+F11"]),
    ]),
    ("Capture", &[
        entry(Control::Screenshot, "screenshot", "Screenshot", &["F12"]),
        entry(Control::Film, "record-gif", "Record a GIF", &["Ctrl+F12"]),
        entry(Control::Sound, "record-wav", "Record a WAV", &["Ctrl+F7"]),
        entry(Control::SaveTranscript, "save-transcript", "Save the transcript", &["Ctrl+T"]),
        entry(Control::BugReport, "bug-report", "Bug report: all play so far", &["Ctrl+B"]),
    ]),
];

pub fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    CONTROLS.iter().flat_map(|(_, entries)| entries.iter())
}
