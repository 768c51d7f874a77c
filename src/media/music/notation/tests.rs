use crate::diagnostic::Diagnostic;
use crate::media::music::Song;
use std::path::Path;

fn read(text: &str) -> Result<Song, Diagnostic> {
    Song::read(text.as_bytes(), Path::new("a.mus"))
}

#[track_caller]
fn song(text: &str) -> Song {
    read(text).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn each_shorthand_means_what_it_stands_for() {
    for (short, long) in [
        ("B: c d", "tempo 120 meter 4/4 B: @plain v15 c4/4 d4/4"),
        ("B: c5/8 d e3/2. f", "B: c5/8 d5/8 e3/2. f3/2."),
        ("B: db bb cb e#", "B: c# a# b3 f4"),
        ("b:C#5/8 R @Harp Bb", "B: c#5/8 r @harp bb"),
        ("B: c*3", "B: c c c"),
        ("B: (c (d e)*2)*2", "B: c d e d e c d e d e"),
        ("B: (c d)+7*2 (e)-12", "B: g a g a e3"),
        ("$x: c e\n$y: $x $x+2\nB: $y-1*2", "B: (b3 d#4 c# f)*2"),
        ("$x: c\nB: g5/8 $x a", "B: g5/8 c4/4 a5/8"),
        ("B: (c !kick)+2", "B: d @kick c3"),
        ("B: @harp c !kick d", "B: @harp c @kick c3 @harp d4"),
        ("B: c/2 _ d", "B: c/1 d/2"),
        ("B: c d ; e\n; f\n  g a|", "B: c d g a|"),
        ("A: c\nB: e\nA: d\nB: f", "A: c d\nB: e f"),
        ("\u{feff}B: c\r\n\r\nB: d", "B: c\n\nB: d"),
        ("@x: pitch (0 4 7)\nB: @x c", "@x:\nB: @x c+4+7"),
        (
            "@x: volume 9..7*2 3*2 0\nB: !x",
            "@x: volume 9 9 8 8 7 7 3 3 0\nB: !x",
        ),
        ("@harp: volume 14 13\nB: @harp c", "B: c"),
    ] {
        assert_eq!(song(short), song(long), "{short}");
    }
    assert_ne!(song("B: c d"), song("B: c e"));
}

#[test]
fn errors_give_the_line_the_column_and_the_cause() {
    for (text, place, cause) in [
        ("B: c h", "1:6", "this is not a note"),
        ("B: c\n   d8", "2:4", "an octave is a number from 0 to 7"),
        ("B: c/5", "1:4", "no note has this length"),
        ("B: c/4..", "1:8", "no meaning here"),
        ("B: (b7)+1", "1:5", "outside the range"),
        ("B: c d e |", "1:10", "last 3/4"),
        ("meter 6/8\nB: c/4. d | e/8 |", "2:17", "last 1/8"),
        ("A: c/1 d\nB: c/1 d/8", "2:1", "lasts 1 bar and 1/8"),
        ("B: (c d", "1:4", "no `)` closes"),
        ("B: c d)*2", "1:7", "no `(` opens"),
        ("B: c*0", "1:4", "a repeat is a number from 1 to 255"),
        ("B: v16 c", "1:4", "a volume is a number from 0 to 15"),
        ("B: r >c", "1:6", "a note to start from"),
        ("B: c0 >c5/16", "1:7", "cannot slide so fast"),
        ("tempo 400\nB: c/64", "2:4", "shorter than a fiftieth"),
        ("$x: c $x", "1:7", "no phrase of this name"),
        ("$x: c\n$X: d", "2:1", "given twice"),
        ("$é-b: c", "1:3", "no meaning here"),
        ("B: @ c", "1:4", "a name is missing"),
        ("B: !gong", "1:4", "no instrument of this name"),
        ("D: c", "1:1", "cannot start with this"),
        ("B: c\n\n  d", "3:3", "cannot start with this"),
        ("tempo", "1:1", "needs a value"),
        ("tempo 90 c", "1:10", "takes one value"),
        (
            "tempo 99999999999",
            "1:7",
            "a tempo is a number from 30 to 400",
        ),
        ("meter 3/5", "1:7", "a meter looks like"),
        ("loop\nloop", "2:1", "given twice"),
        ("loop 2", "1:6", "stands alone"),
        ("@x: volume 3 volume 4", "1:14", "given twice"),
        ("@x: noise 32", "1:11", "a noise is a number from 0 to 31"),
        ("@x: pitch (1 2) 3", "1:11", "must end with"),
        ("@x: pitch ()", "1:5", "at least one value"),
        ("@x: volume 15..0*20", "1:12", "at most 256 values"),
        (
            "@x: pitch (1..17) noise (1..19)",
            "1:1",
            "more than 256 steps",
        ),
        ("B: ((c*255)*255)*255", "1:16", "too many notes"),
        ("tempo 30\nB: c/1*255", "2:1", "at most 20 minutes"),
    ] {
        let error = read(text).expect_err(text);
        assert!(error.message.english().contains(cause), "{error}");
        assert_eq!(error.span.unwrap().to_string(), format!("a.mus:{place}"));
    }
}

#[test]
fn misspelt_names_get_a_suggestion() {
    for (text, meant) in [
        ("B: @flut c", "`flute`"),
        ("$verse: c\nB: $vers", "`verse`"),
        ("@x: volum 3", "`volume`"),
        ("tenpo 90", "`tempo`"),
        ("B: c\ntenpo 90", "`tempo`"),
    ] {
        let error = read(text).expect_err(text);
        assert!(error.hint.unwrap().english().contains(meant), "{text}");
    }
}

#[test]
fn a_file_with_no_song_is_named() {
    for (text, cause) in [("; soon", "has no notes"), ("AT10\0\0", "is not a song")] {
        let message = read(text).unwrap_err().message;
        assert!(message.english().starts_with("a.mus: ") && message.english().contains(cause));
    }
}

#[test]
fn a_bar_that_returns_in_another_key_is_stored_once() {
    let bar = "$x: c/16 d e f g a b c5 d c b4 a g f e d\n";
    let size = |voice: &str| song(&format!("{bar}B: {voice}")).len();
    // A position takes three pointers, and two bytes to transpose it; the notes would take 16.
    assert!(size("$x $x+1 $x+2 $x+3 $x+4") - size("$x") < 4 * 10);
}

#[test]
fn any_run_of_words_gives_a_song_or_a_placed_error() {
    let sound = "c d#2 bb6/8 c0/64 b7/1. e/12 g+3+7 r _ >a >c5/48 >c/1 !kick @bell v3 c*40 \
                 \nA: \n\nB: \n\nC: \n\nloop\nB: \ntempo\t30\nB: \ntempo\t400\nA: \nmeter\t7/8\nC:";
    let unsound = "( ) )*9 )+95 | $x $x: @y @y: volume pitch step 3..-3 é é: \n : * / > + ;";
    let words: Vec<_> = sound.split(' ').chain(unsound.split(' ')).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut songs = 0;
    for _ in 0..2000 {
        let choice = [sound.split(' ').count(), words.len()][random.usize(..2)];
        let text = (0..random.usize(..12)).map(|_| words[random.usize(..choice)]);
        match read(&format!("B: c {}", Vec::from_iter(text).join(" "))) {
            Ok(_) => songs += 1,
            Err(error) => assert!(error.span.is_some(), "{error}"),
        }
    }
    assert!((400..1600).contains(&songs), "{songs} songs");
}
