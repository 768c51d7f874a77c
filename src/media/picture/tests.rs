use super::*;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage};
use std::io::Cursor;

fn native_of(file: &[u8]) -> Native {
    match read(file, false).unwrap() {
        Art::Native(native) => native,
        Art::Modern(_) => panic!("read as an image"),
    }
}

fn refusal(file: &[u8]) -> String {
    read(file, false).unwrap_err().english()
}

/// Screen memory whose line 9 holds 0xAB in its third byte.
fn memory(length: usize) -> Vec<u8> {
    let mut memory = vec![0; length];
    memory[2048 + 80 + 2] = 0xAB;
    memory
}

fn assert_is_that_screen(native: &Native) {
    assert_eq!((native.lines.len(), native.dots.clone()), (200, 0..640));
    assert_eq!(native.lines[9][2], 0xAB);
    assert_eq!(
        native
            .lines
            .concat()
            .iter()
            .filter(|&&byte| byte != 0)
            .count(),
        1
    );
}

fn with_header(data: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 128];
    file[18] = 2;
    file[64..66].copy_from_slice(&(data.len() as u16).to_le_bytes());
    let sum: u16 = file.iter().map(|&byte| u16::from(byte)).sum();
    file[67..69].copy_from_slice(&sum.to_le_bytes());
    [&file, data, &[0x1A; 40]].concat()
}

fn mjh(plain: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    for block in plain.chunks(4096) {
        packed.extend(b"MJH".iter().chain(&(block.len() as u16).to_le_bytes()));
        for run in block
            .chunk_by(|a, b| a == b)
            .flat_map(|run| run.chunks(256))
        {
            match run {
                [value] if *value != 1 => packed.push(*value),
                _ => packed.extend([1, run.len() as u8, run[0]]),
            }
        }
    }
    packed
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    halves().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Black on the left, white on the right.
fn halves() -> RgbImage {
    RgbImage::from_fn(32, 16, |x, _| Rgb([if x < 16 { 0 } else { 255 }; 3]))
}

#[test]
fn screens_are_read_raw_or_packed_with_or_without_a_header() {
    for file in [
        memory(16384),
        memory(16383),
        memory(16336),
        mjh(&memory(16384)),
    ] {
        assert_is_that_screen(&native_of(&file));
        assert_is_that_screen(&native_of(&with_header(&file)));
        assert_eq!((native_of(&file).mode, native_of(&file).inks), (None, None));
    }
}

#[test]
fn a_screen_may_be_followed_by_other_data() {
    assert_is_that_screen(&native_of(&mjh(&memory(16384)).repeat(2)));
    assert!(refusal(&memory(20000)).contains("these 20000 bytes are no known picture"));
    assert_eq!(read(&memory(20000), true), read(&memory(16384), false));
}

#[test]
fn a_window_drops_its_unused_bits() {
    let window = [0x55, 0x80, 0x40, 0x00, 4, 8, 0, 2, 3];
    for file in [window.to_vec(), with_header(&mjh(&window))] {
        assert_eq!(native_of(&file).pens(Mode::Zero), [[15, 1], [1, 0]]);
    }
}

#[test]
fn four_thousand_bytes_are_160_by_100_in_mode_1() {
    let mut file = [0; 4000];
    file[41] = 0x08;
    let native = native_of(&file);
    let pens = native.pens(native.mode.unwrap());
    assert_eq!((pens[0].len(), pens.len(), pens[1][4]), (160, 100, 2));
}

#[test]
fn a_palette_gives_each_pen_s_first_step() {
    let mut file = [0x54; 239];
    (file[0], file[3 + 12], file[4 + 12]) = (1, 0x4E, 0x4B);
    let palette = read_palette(&with_header(&file)).unwrap();
    assert_eq!(
        (palette.mode, &palette.inks[..3]),
        (Mode::One, &[0, 15, 0][..])
    );
    assert!(
        read_palette(&[0; 48])
            .unwrap_err()
            .english()
            .contains("this has 48")
    );
    assert!(
        read_palette(&[7; 239])
            .unwrap_err()
            .english()
            .contains("mode 7")
    );
}

#[test]
fn convimgcpc_screens_carry_their_palette_however_they_are_packed() {
    let mut plain = memory(16336);
    plain[0x17D0..][..5].copy_from_slice(&[1, 0, 6, 18, 26]);
    let packed = |classic| {
        ::zx0::Compressor::new()
            .quick_mode(true)
            .classic_mode(classic)
            .compress(&plain)
            .output
    };
    for file in [plain.clone(), packed(false), packed(true)] {
        let native = native_of(&file);
        assert_is_that_screen(&native);
        assert_eq!(
            (native.mode, &native.inks.unwrap()[..4]),
            (Some(Mode::One), &[0, 6, 18, 26][..])
        );
    }
    plain[0x17D0..][..5].copy_from_slice(&[0x8C, 0xF0, 0x07, 0x0F, 0x00]);
    assert_eq!(native_of(&plain).inks.unwrap()[..2], [15, 2]);
}

#[test]
fn pksl_screens_are_stored_by_columns_with_every_kind_of_code() {
    let mut file = [&b"PKSL\0"[..], &[3; 16]].concat();
    file.extend([
        0b1111_1100,
        1,
        2,
        0x02,
        0x40,
        0x21,
        5,
        0x80,
        8,
        0x0F,
        1,
        0x10,
        0,
        255,
    ]);
    file.extend([[0xFF, 1, 1, 1, 1, 1, 1, 1, 1]; 7].concat());
    file.extend([0x7F, 1, 1, 1, 1, 1, 1, 0]);
    let native = native_of(&file);
    let column: Vec<_> = native.lines.iter().map(|line| line[0]).collect();
    assert_eq!(column[..15], [1, 2, 1, 2, 2, 2, 1, 2, 1, 1, 2, 1, 2, 1, 1]);
    assert_eq!(native.lines[72][1..3], [1, 1]);
    assert_eq!(
        (native.mode, native.inks),
        (Some(Mode::Zero), Some([3; 16]))
    );
    assert!(refusal(&file[..60]).contains("cut short"));
}

#[test]
fn the_mode_of_a_bare_screen_is_guessed_from_its_pixels() {
    for mode in [Mode::Zero, Mode::One] {
        let line = |y| {
            let pens = (0..640 / mode.dots()).map(|x| ((x + y) / 7 % mode.pens().min(6)) as u8);
            mode.encode(&pens.collect::<Vec<_>>())
        };
        assert_eq!(Native::from_lines((0..20).map(line)).likely_mode(), mode);
    }
}

#[test]
fn modern_formats_are_read_whole_or_not_at_all() {
    for format in [
        ImageFormat::Png,
        ImageFormat::Jpeg,
        ImageFormat::Gif,
        ImageFormat::Bmp,
    ] {
        let file = encoded(format);
        let Ok(Art::Modern(image)) = read(&file, false) else {
            panic!("{format:?} is not read");
        };
        assert!(
            image[(2, 2)][0] < 5 && image[(30, 2)][0] > 250,
            "{format:?}"
        );
        assert!(
            refusal(&file[..file.len() - 22]).contains("cannot be read"),
            "{format:?}"
        );
    }
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    let quarter_turn = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    halves().write_with_encoder(encoder).unwrap();
    let Ok(Art::Modern(image)) = read(&file, false) else {
        panic!("not read");
    };
    assert_eq!(image.dimensions(), (16, 32));
    assert!(image[(14, 2)][0] < 5 && image[(2, 30)][0] > 250);
}

#[test]
fn refusals_say_why() {
    let mut huge = encoded(ImageFormat::Gif);
    huge[6..10].fill(0xFF);
    assert!(refusal(&huge).contains("65535×65535"));
    assert!(refusal(b"RIFF\0\0\0\0WEBPVP8 ").contains("WEBP pictures are not read"));
    assert!(refusal(&memory(31936)).contains("overscan"));
    assert!(refusal(b"MJH\x04\0\x07").contains("cut short"));
    assert!(refusal(b"MJH\x04\0\x01\x09\0").starts_with("at byte 5"));
    assert!(refusal(b"MJH\x01\0\x07").contains("neither a screen nor a window"));
}

#[test]
fn damage_never_panics() {
    let mut random = fastrand::Rng::with_seed(3);
    let images = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif].map(encoded);
    let tags = [
        b"PKSL".to_vec(),
        b"PKSP".to_vec(),
        Vec::new(),
        mjh(&memory(16384)),
    ];
    for sound in images.iter().chain(&tags) {
        for _ in 0..200 {
            let mut file = sound.clone();
            file.extend((0..random.usize(1..60)).map(|_| random.u8(..)));
            let at = random.usize(..file.len());
            file[at] = random.u8(..);
            if let Ok(Art::Native(native)) = read(&file, true) {
                assert!(!native.pens(native.likely_mode())[0].is_empty());
            }
        }
    }
}
