//! The functions that the page calls, which `src/publish/page/machine.js` wraps.
//!
//! Numbers are passed as they are. For each argument that is bytes, text or [`tokens`], the page first calls
//! [`argument`] and fills the memory that it gets. A result that is bytes goes to the page's `give`.

#![allow(
    clippy::disallowed_methods,
    reason = "the page is the host, and the player must last between its calls"
)]
#![allow(unsafe_code, reason = "exports and imports are declared as unsafe")]

use super::{Player, tokens};
use crate::compile::protocol::SAVE_DISC;
use crate::cpc::Key;
use crate::media::dsk::Disc;
use crate::session::{SaveOrigins, Slot};
use crate::studio::HostKey;
use std::cell::RefCell;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Has the page copy these bytes.
    safe fn give(start: *const u8, length: usize);
}

thread_local! {
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// The keys of a pad, by their bit.
const PAD: [Key; 8] = [
    Key::JOY_UP,
    Key::JOY_DOWN,
    Key::JOY_LEFT,
    Key::JOY_RIGHT,
    Key::JOY_FIRE,
    Key::JOY_FIRE2,
    Key::RETURN,
    Key::ESC,
];

fn with_player<T: Default>(act: impl FnOnce(&mut Player) -> T) -> T {
    PLAYER.with_borrow_mut(|player| player.as_mut().map(act).unwrap_or_default())
}

/// The earliest argument that has not been taken.
fn bytes() -> Vec<u8> {
    ARGUMENTS.with_borrow_mut(|arguments| arguments.remove(0))
}

fn text() -> String {
    String::from_utf8(bytes()).unwrap_or_default()
}

fn origins() -> SaveOrigins {
    tokens::read(&bytes()).unwrap_or_default()
}

fn give_all<T>(result: Option<impl AsRef<[T]>>) {
    if let Some(items) = result.as_ref().map(AsRef::as_ref) {
        give(items.as_ptr().cast(), size_of_val(items));
    }
}

fn slot(side: u8) -> Slot {
    match side {
        SAVE_DISC => Slot::Saves,
        side => Slot::Side(side),
    }
}

#[unsafe(no_mangle)]
extern "C" fn argument(length: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| arguments.push_mut(vec![0; length]).as_mut_ptr())
}

/// Takes the manifest, the ROM, then each side. Returns the picture's width plus 65,536 times its
/// height, or 0 if an argument is damaged.
#[unsafe(no_mangle)]
extern "C" fn switch_on(seed: u32) -> usize {
    let (manifest, rom) = (tokens::read(&bytes()), bytes());
    let sides = ARGUMENTS.take();
    let sides = Option::from_iter(sides.iter().map(|side| Disc::parse(side).ok()));
    PLAYER.set((manifest.zip(sides)).and_then(|(it, sides)| Player::new(it, &rom, sides, seed)));
    let (width, height) = with_player(|player| player.picture_size());
    width | height << 16
}

#[unsafe(no_mangle)]
extern "C" fn boot() {
    with_player(Player::boot);
}

#[unsafe(no_mangle)]
extern "C" fn suspend() {
    give_all(with_player(Player::suspend));
}

#[unsafe(no_mangle)]
extern "C" fn wake() -> bool {
    with_player(|player| player.wake(&bytes()))
}

/// Returns whether the player is ahead of the game.
#[unsafe(no_mangle)]
extern "C" fn run_frame(pad: u32, is_shown: bool) -> bool {
    with_player(|player| {
        let mut keys = std::collections::BTreeSet::new();
        keys.extend(
            (0..PAD.len())
                .filter(|bit| pad >> bit & 1 != 0)
                .map(|bit| PAD[bit]),
        );
        player.run_frame(keys, is_shown);
        player.is_behind()
    })
}

#[unsafe(no_mangle)]
extern "C" fn take_picture() {
    with_player(|player| give_all(player.take_picture()));
}

#[unsafe(no_mangle)]
extern "C" fn take_samples() {
    give_all(Some(with_player(Player::take_samples)));
}

/// Gives the events in JSON, if there are any.
#[unsafe(no_mangle)]
extern "C" fn take_events() {
    let events = Some(with_player(Player::take_events)).filter(|it| !it.is_empty());
    give_all(events.and_then(|it| serde_json::to_vec(&it).ok()));
}

#[unsafe(no_mangle)]
extern "C" fn set_draft() {
    with_player(|player| player.set_draft(&text()));
}

#[unsafe(no_mangle)]
extern "C" fn enter() -> bool {
    with_player(|player| player.enter(&text()))
}

#[unsafe(no_mangle)]
extern "C" fn click(x: usize, y: usize) {
    with_player(|player| player.click((x, y)));
}

#[unsafe(no_mangle)]
extern "C" fn press(source: usize) {
    with_player(|player| player.press(HostKey(source), &text()));
}

#[unsafe(no_mangle)]
extern "C" fn release(source: usize) {
    with_player(|player| player.release(HostKey(source)));
}

#[unsafe(no_mangle)]
extern "C" fn insert(side: u8) {
    with_player(|player| player.insert(side));
}

/// Gives a disc that has changed, if there is one, and returns its side: 0 for the save disc.
#[unsafe(no_mangle)]
extern "C" fn take_changed_disc() -> u8 {
    let (slot, image) = with_player(Player::take_changed_disc).unzip();
    give_all(image);
    match slot {
        Some(Slot::Side(side)) => side,
        _ => SAVE_DISC,
    }
}

#[unsafe(no_mangle)]
extern "C" fn put_disc(side: u8) -> bool {
    let disc = Disc::parse(&bytes());
    with_player(|player| disc.map(|disc| player.put_disc(slot(side), disc)).is_ok())
}

/// Takes a disc image, then the origins of saved games.
#[unsafe(no_mangle)]
extern "C" fn is_own_save_disc() -> bool {
    let (disc, origins) = (Disc::parse(&bytes()), origins());
    with_player(|player| disc.is_ok_and(|disc| player.is_own_save_disc(&disc, &origins)))
}

/// Gives the headers in JSON.
#[unsafe(no_mangle)]
extern "C" fn own_saves() {
    give_all(serde_json::to_vec(&with_player(|player| player.own_saves())).ok());
}

/// Takes the origins of saved games. Returns false if it cannot read them.
#[unsafe(no_mangle)]
extern "C" fn translate_saves() -> bool {
    let origins = tokens::read(&bytes());
    with_player(|player| origins.map(|it| player.translate_saves(&it))).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn exported_saves() {
    give_all(with_player(|player| player.exported_saves(&origins())));
}

/// Takes the names of a state, then that state.
#[unsafe(no_mangle)]
extern "C" fn carry() -> bool {
    let (names, state) = (tokens::read(&bytes()), bytes());
    with_player(|player| player.carry(&names?, &state)).is_some()
}
