//! What the window does itself, rather than the CPC.

use crate::debug::Motion;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Menu,
    Open,
    InsertDisc,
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
    Hint,
    Debugger,
    Scrollback,
    SaveTranscript,
    Screenshot,
    Film,
    Sound,
    BugReport,
    /// A move of the debugger, forwards.
    Go(Motion),
    GoBack(Motion),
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

/// The controls of the menu, under their headings. None has Ctrl with a function key, since Xfce takes
/// those for its workspaces.
#[rustfmt::skip]
pub const CONTROLS: &[(&str, &[Entry])] = &[
    ("Machine", &[
        entry(Control::Open, "open", "Open a file…", &["Ctrl+O"]),
        entry(Control::InsertDisc, "insert-disc", "Insert a disc…", &["Ctrl+D"]),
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
        entry(Control::QuickSave, "quick-save", "Quick save", &["Ctrl+S"]),
        entry(Control::QuickLoad, "quick-load", "Quick load", &["Ctrl+L"]),
        entry(Control::Cheats, "cheats", "Go, give, set a variable", &["Ctrl+G"]),
        entry(Control::Trace, "trace", "Trace of the rules", &["Ctrl+R"]),
        entry(Control::Hint, "hint", "Can it still be won?", &["Ctrl+H"]),
        entry(Control::Debugger, "debugger", "Debugger", &["F10"]),
    ]),
    ("Window", &[
        entry(Control::Menu, "menu", "This menu", &["F1"]),
        entry(Control::Scrollback, "scrollback", "Scrollback", &["PageUp"]),
        entry(Control::FullScreen, "full-screen", "Full screen", &["F11", "Alt+Enter"]),
        entry(Control::Green, "green", "Green monitor", &["Ctrl+M"]),
    ]),
    ("Capture", &[
        entry(Control::Screenshot, "screenshot", "Screenshot", &["F12"]),
        entry(Control::Film, "record-gif", "Record a GIF", &["Ctrl+F"]),
        entry(Control::Sound, "record-wav", "Record a WAV", &["Ctrl+U"]),
        entry(Control::SaveTranscript, "save-transcript", "Save the transcript", &["Ctrl+T"]),
        entry(Control::BugReport, "bug-report", "Bug report: all play so far", &["Ctrl+B"]),
    ]),
];

/// The controls of the debugger's bar. While the panels are open, their keys hide those of the menu.
#[rustfmt::skip]
pub const MOVES: &[Entry] = &[
    entry(Control::Go(Motion::Continue), "continue", "Continue", &["F9"]),
    entry(Control::Go(Motion::Step), "step", "Step", &["F7"]),
    entry(Control::Go(Motion::Over), "next", "Next", &["F8"]),
    entry(Control::Go(Motion::Out), "finish", "Finish", &["F6"]),
    entry(Control::GoBack(Motion::Continue), "back-continue", "Back continue", &["Shift+F9"]),
    entry(Control::GoBack(Motion::Step), "back-step", "Back step", &["Shift+F7"]),
    entry(Control::GoBack(Motion::Over), "back-next", "Back next", &["Shift+F8"]),
    entry(Control::GoBack(Motion::Out), "back-finish", "Back finish", &["Shift+F6"]),
];

impl Control {
    pub fn is_move(self) -> bool {
        matches!(self, Self::Go(_) | Self::GoBack(_))
    }
}

pub fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    let in_menu = CONTROLS.iter().flat_map(|(_, entries)| entries.iter());
    in_menu.chain(MOVES)
}
