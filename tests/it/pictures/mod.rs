//! Pictures, inks and fonts, as the emulated monitor shows them.

mod samples;
mod screens;
mod views;

use dedale::internals::compile::protocol::Wait;
use dedale::internals::cpc::{Frame, Key};
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::{Compiled, FRAME, SECOND, Session, Setup, Software};
use image::{ImageFormat, Rgba, RgbaImage};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Firmware colours, by line and then by dot of mode 2.
type Dots = Vec<Vec<u8>>;

/// The engine shows its screen a row lower than the firmware does.
const TOP: usize = Frame::SCREEN_Y + 8;
const WIDTH: usize = 640;
const VIEW_LINES: usize = 128;
const SCREEN_LINES: usize = 200;
/// A pixel of this colour is transparent.
const CLEAR: u8 = u8::MAX;

/// Three rooms in a row, of which the last wins. Further lines belong to the first.
const ROOMS: &str = "\
#LIBELLE PLAGE,Une plage
#LIBELLE GROTTE,Une grotte
#LIBELLE PHARE,Un phare
#VUE 1,1,PLAGE
#VUE 2,1,GROTTE
#VUE 3,1,PHARE
#ARRIVEE 3
#SALLE 3
#CHGT_VUE 3
#SALLE 2
#CHGT_VUE 2
#OUEST 1
#EST 3
#SALLE 1
#CHGT_VUE 1
#EST 2
";

fn compile(lines: &str, files: &[(&str, &[u8])]) -> Arc<Compiled> {
    let script = MemoryFiles::default().with("jeu.avg", [ROOMS, lines].concat());
    let files = files
        .iter()
        .fold(script, |all, &(name, bytes)| all.with(name, bytes));
    let compiled = Compiled::load(Path::new("jeu.avg"), &files);
    compiled.unwrap_or_else(|faults| panic!("{faults}"))
}

fn play(lines: &str, files: &[(&str, &[u8])]) -> Session {
    Session::at_first_prompt(&compile(lines, files), &Setup::default()).unwrap()
}

/// At the first screen of the intro.
fn boot(lines: &str, files: &[(&str, &[u8])]) -> Session {
    let mut session =
        Session::new(Software::Game(compile(lines, files)), &Setup::default()).unwrap();
    assert!(session.run_until(30 * SECOND, |session| session.wait() == Wait::Screen));
    session
}

/// Returns once the engine has dealt with the key.
fn press(session: &mut Session, key: Key) {
    session.tap(&[key]);
    session.finish_typing().unwrap();
    session.run_for(10 * FRAME);
    assert!(session.run_until(30 * SECOND, |session| session.wait() != Wait::Busy));
}

/// Red, green and blue, each from 0 to 2.
fn levels(colour: u8) -> [u8; 3] {
    [colour / 3 % 3, colour / 9, colour % 3]
}

fn image_file(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        Rgba(pixel(x as usize, y as usize))
    });
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn png(width: usize, height: usize, colour: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    image_file(width, height, |x, y| match colour(x, y) {
        CLEAR => [0; 4],
        colour => {
            let [red, green, blue] = levels(colour).map(|level| [0, 128, 255][usize::from(level)]);
            [red, green, blue, 255]
        }
    })
}

/// Colours from `first` on, no two neighbours alike.
fn busy(first: u8, colours: usize) -> impl Fn(usize, usize) -> u8 + Copy {
    move |x, y| first + ((x + y * y + y / 3) % colours) as u8
}

/// `inner`, from the top left corner of a rectangle, over `outer`.
fn inset(
    (across, down): (Range<usize>, Range<usize>),
    inner: impl Fn(usize, usize) -> u8,
    outer: impl Fn(usize, usize) -> u8,
) -> impl Fn(usize, usize) -> u8 {
    move |x, y| {
        let inside = across.contains(&x) && down.contains(&y);
        let colour = inside.then(|| inner(x - across.start, y - down.start));
        colour
            .filter(|&colour| colour != CLEAR)
            .unwrap_or_else(|| outer(x, y))
    }
}

/// What a picture of this many pixels across should show.
fn dots(width: usize, height: usize, colour: impl Fn(usize, usize) -> u8) -> Dots {
    let line = |y| {
        (0..WIDTH)
            .map(|dot| colour(dot * width / WIDTH, y))
            .collect()
    };
    (0..height).map(line).collect()
}

fn colour_at(frame: &Frame, x: usize, y: usize) -> u8 {
    let [red, green, blue] = frame.rgb(x, y).map(|value| value / 86);
    9 * green + 3 * red + blue
}

fn lines_of(frame: &Frame, lines: Range<usize>) -> Dots {
    let colour = |x, y| colour_at(frame, Frame::SCREEN_X + x, TOP + lines.start + y);
    dots(WIDTH, lines.len(), colour)
}

/// From the top of the screen.
#[track_caller]
fn assert_shows(session: &Session, expected: &Dots) {
    let shown = lines_of(&session.screenshot(), 0..expected.len());
    for (y, (shown, expected)) in shown.iter().zip(expected).enumerate() {
        if let Some(x) = (0..WIDTH).find(|&x| shown[x] != expected[x]) {
            panic!(
                "dot {x} of line {y} has colour {}, not {}",
                shown[x], expected[x]
            );
        }
    }
}

fn colours_of(dots: &Dots) -> Vec<u8> {
    (0..27)
        .filter(|colour| dots.iter().any(|line| line.contains(colour)))
        .collect()
}

/// The screen memory of a mode 0 or mode 1 picture.
fn screen_file(mode: usize, pen: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    let pixels_a_byte = 2 << mode;
    let mut memory = vec![0; 16384];
    for (x, y) in (0..SCREEN_LINES).flat_map(|y| (0..160 << mode).map(move |x| (x, y))) {
        for (rank, bit) in [7, 3, 5, 1].into_iter().enumerate().take(4 >> mode) {
            memory[y % 8 * 2048 + y / 8 * 80 + x / pixels_a_byte] |=
                (pen(x, y) >> rank & 1) << (bit - x % pixels_a_byte);
        }
    }
    memory
}
