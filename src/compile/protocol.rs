//! How tools watch the engine: the names of its symbols, and what their values mean.

/// Fetched for each character of the game's texts, before word wrap, with its code in A.
/// [`super::Charset::character`] reads the code. What the player types does not pass here.
pub const TRANSCRIPT: &str = "transcript_char";

/// Fetched once, after the intro, when key timing has seeded the generator and nothing is drawn yet.
/// A tool may then overwrite the four bytes at [`RANDOM`], low byte first.
pub const SEEDED: &str = "game_seeded";
pub const RANDOM: &str = "state_random";

/// Fetched at each start and restart, with the drawn room at [`ROOM`], where a tool may change it.
pub const START_DRAWN: &str = "game_start_drawn";
pub const ROOM: &str = "state_room";

/// A byte, which [`Wait::from_byte`] reads. It means nothing before [`STARTED`] is fetched.
pub const WAIT: &str = "engine_wait";

/// The addresses at which the loader runs.
pub const LOADER: std::ops::Range<usize> =
    super::codes::LOADER_START..super::codes::LOADER_START + super::codes::LOADER_BYTES;

/// Fetched once, when the loader has handed over to the engine.
pub const STARTED: &str = "engine_start";

/// Fetched once, before the intro. There, or while the engine is halted at its prompt, a tool may
/// write a whole state at [`STATE`] and jump to [`RESUME`], which shows the room, or to [`ENTER`],
/// which also runs its rules. Nothing earlier can then be undone.
pub const READY: &str = "engine_ready";
pub const STATE: &str = "state";
pub const RESUME: &str = "tool_resume";
pub const ENTER: &str = "tool_enter";

/// Fetched for each verb with its objects, before any rule is tried. [`super::order_of`] reads it at [`COMMAND`].
pub const ORDER: &str = "verb_run";
pub const COMMAND: &str = "command_verb";

/// Fetched on arriving in a room; before a view's label is printed; before an object is described;
/// when the pointer fires, with any command at [`COMMAND`]; and at each prompt.
pub const ARRIVAL: &str = "room_arrive";
pub const LABEL: &str = "view_say_label";
pub const DESCRIPTION: &str = "verb_describe";
pub const POINTER_FIRES: &str = "pointer_run.fire";
pub const PROMPT: &str = "editor_read";

/// One is fetched for each input: with carry for a command, which is at [`COMMAND`]; without, for
/// a line, which is at [`LINE`] and ends with 0.
pub const INPUT_GIVEN: [&str; 2] = ["turn_prompt.given", "game_over.given"];
pub const LINE: &str = "line_buffer";

/// Fetched when the clock of a game's timers starts, and when it stops.
pub const CLOCK_TOGGLE: &str = "clock_toggle";

/// Fetched before a packed text is printed, with its address in HL. For a rule's text that waits
/// for the room's description, it is fetched with the rule in IY, and later again with 0 there.
pub const TEXT: &str = "say_text";

/// Fetched for each entry of the journal that undo reads, which keeps the last so many.
pub const JOURNAL_ADD: &str = "journal_add";
pub const JOURNAL_ENTRIES: u64 = 255;

/// A restart or a load that changes so many bytes of the state cannot be undone. The rest of the
/// journal is kept for what the first room's rules and the timers go on to change.
pub const TOO_MANY_CHANGES: usize = 224;

/// A byte, which is not 0 while the prompt asks the player to confirm such a restart or load.
pub const UNCONFIRMED: &str = "unconfirmed";

/// A byte, which is not 0 at the prompt if the parser did not understand the last line to its end.
pub const MISUNDERSTOOD: &str = "misunderstood";

/// Bytes, which are not 0 once the player has confirmed QUIT, and while a transcript is wanted. A game
/// that is short of memory lacks them.
pub const HAS_QUIT: &str = "has_quit";
pub const TRANSCRIPT_IS_ON: &str = "transcript_is_on";

/// In a game with timers, the routine that starts each [`crate::game::Command::Tick`]. The byte at
/// [`TICK_TIMER`] then says which timer is due.
pub const TICK: &str = "clock_tick";
pub const TICK_TIMER: &str = "clock_timer";

/// A byte, then [`super::codes::BUTTON_BYTES`] for each button that the prompt offers.
pub const BUTTON_COUNT: &str = "button_count";
pub const BUTTON_TABLE: &str = "button_table";

/// Two routines that a tool may call. One prints the packed text at HL. The other prints the words of
/// the command at [`COMMAND`], whose verb is in A. Each character goes to the routine whose address
/// is at [`TEXT_SINK`].
pub const PRINT_TEXT: &str = "text_print";
pub const ECHO_WORDS: &str = "command_echo.words";
pub const TEXT_SINK: &str = "text_sink";

/// The codes that the status line shows, if the game has one.
pub const STATUS: &str = "status_codes";

/// Fetched when a saved game has been read to [`SAVE_BUFFER`], where a tool may replace it; and
/// when the one that is there has been loaded.
pub const SAVE_READ: &str = "save_examine";
pub const SAVE_ADOPTED: &str = "game_load.adopted";
pub const SAVE_BUFFER: &str = "scratch";

/// A byte: during [`Wait::Disc`], the side asked for, from 1, or [`SAVE_DISC`].
pub const WANTED_SIDE: &str = "wanted_side";
pub const SAVE_DISC: u8 = 0;

/// Two bytes: the pointer's column and row, in cells of [`POINTER_CELL`]. Only a game with zones has
/// the symbol. At the prompt of a view that has zones, pushing the joystick shows the pointer
/// ([`Wait::Pointer`]); it then moves a cell for each frame that the stick is held. Fire gives the
/// command of the zone under it or, outside every zone, opens the menu ([`Wait::Menu`]), which ESC closes.
pub const POINTER: &str = "pointer_position";

/// The width and height of the pointer's step, on the 320×128 grid of a view.
pub const POINTER_CELL: (u16, u16) = (4, 2);

/// Four bytes, during [`Wait::Menu`]: the chosen item, from 0; how many there are; how many a page has;
/// and the width of each of its lists. The lists stand side by side on [`MENU_ROWS`].
pub const MENU: &str = "menu_choice";
pub const MENU_ROWS: std::ops::Range<usize> = 19..24;

/// Three bytes about the buttons below the prompt: the chosen one, from 1; how many have scrolled off
/// the top; and how many rows they have.
pub const PANEL: &str = "panel_choice";

/// Two addresses: that of the prompt's row on the screen, and where the font would have code 0.
pub const WINDOW_ROW: &str = "window_row";
pub const FONT: &str = "cell_font";

/// The most characters that a command may have.
pub const MAX_LINE: usize = 79;

/// Text is 40 columns of mode 1, in pens 1 and 2 over pens 0 and 3. Below a view, it takes these rows.
pub const TEXT_ROWS: std::ops::Range<usize> = 17..25;
pub const TEXT_COLUMNS: usize = 40;

/// What the engine is waiting for, once it has used every key typed so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Busy,
    /// A line: a command, the answer to a question, or whether to play again.
    Command,
    /// The window is full. Return goes on.
    More,
    /// A picture or a text of the intro or the ending. Return goes on.
    Screen,
    /// The disc that [`WANTED_SIDE`] names, then Return. ESC gives up a save or a load.
    Disc,
    Menu,
    Pointer,
}

impl Wait {
    pub const ALL: [Self; 7] = [
        Self::Busy,
        Self::Command,
        Self::More,
        Self::Screen,
        Self::Disc,
        Self::Menu,
        Self::Pointer,
    ];

    pub fn from_byte(byte: u8) -> Self {
        Self::ALL
            .get(usize::from(byte))
            .copied()
            .unwrap_or(Self::Busy)
    }
}
