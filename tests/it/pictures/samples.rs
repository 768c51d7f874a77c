//! Real files, against a second and plainer reading of their formats.

use super::*;
use crate::support::outside;

/// The Gate Array's codes, by firmware colour.
const HARDWARE: &[u8; 27] = b"TDU\\X]LEMVFW^@_NGORBSZY[JCK";
/// For a file that has no palette.
const INKS: [u8; 16] = [0, 26, 6, 18, 2, 24, 20, 8, 13, 3, 9, 1, 15, 11, 16, 22];

/// With the mode of each that does not state its own.
const PICTURES: [(&str, usize); 18] = [
    ("convimgcpc/PKSL-G.SCR", 0),
    ("convimgcpc/PKSL-M.SCR", 0),
    ("convimgcpc/RAW-INTRO.SCR", 0),
    ("ocp-scr/CPCTELERA.SCR", 0),
    ("ocp-scr/MINE.SCR", 1),
    ("ocp-scr/MOUSE.SCR", 1),
    ("ocp-scr/PACMAN4.SCR", 0),
    ("ocp-scr-mjh/COVERPIC.SCR", 1),
    ("ocp-scr-mjh/CYCLEDEM.SCR", 0),
    ("ocp-scr-mjh/FRUITMCH.SCR", 0),
    ("ocp-win/CLOUD.WIN", 0),
    ("ocp-win/DEV.WIN", 1),
    ("ocp-win/DOOR.WIN", 0),
    ("ocp-win/HILOGRID.WIN", 0),
    ("ocp-win/LOGAMS.WIN", 1),
    ("ocp-win/REPEAT.WIN", 0),
    ("ocp-win/ROTATE.WIN", 0),
    ("ocp-win/SMALLET.WIN", 0),
];

fn sample(name: impl AsRef<Path>) -> Option<Vec<u8>> {
    std::fs::read(outside("DEDALE_SAMPLES").join(name)).ok()
}

fn word(bytes: &[u8], at: usize) -> usize {
    usize::from(bytes[at]) + 256 * usize::from(bytes[at + 1])
}

fn payload(file: &[u8]) -> &[u8] {
    let sum: usize = file[..67].iter().map(|&byte| usize::from(byte)).sum();
    match sum > 0 && sum == word(file, 67) {
        true => &file[128..file.len().min(128 + word(file, 64))],
        false => file,
    }
}

fn without_mjh(data: &[u8]) -> Vec<u8> {
    if !data.starts_with(b"MJH") {
        return data.to_vec();
    }
    let (mut plain, mut at, mut block_end) = (Vec::new(), 0, 0);
    while at < data.len() {
        if plain.len() == block_end {
            block_end += word(data, at + 3);
            at += 5;
        } else if data[at] == 1 {
            plain.extend(vec![
                data[at + 2];
                usize::from(data[at + 1].wrapping_sub(1)) + 1
            ]);
            at += 3;
        } else {
            plain.push(data[at]);
            at += 1;
        }
    }
    plain
}

fn without_lz(data: &[u8]) -> Vec<u8> {
    let (mut plain, mut at, mut flags) = (Vec::new(), 0, 1);
    while plain.len() < 16000 {
        if flags == 1 {
            (flags, at) = (0x100 | usize::from(data[at]), at + 1);
        }
        let [a, b, c] = [0, 1, 2].map(|next| usize::from(*data.get(at + next).unwrap_or(&0)));
        let (size, length, distance) = match a {
            _ if flags & 1 == 0 => {
                plain.push(data[at]);
                (1, 0, 0)
            }
            0x80.. => (2, 3 + a / 16 % 8, a % 16 * 256 + b + 1),
            0x40.. => (1, 2, a - 0x3F),
            0x20.. => (2, a - 0x1E, b + 1),
            0x10.. => (3, c + 1, a % 16 * 256 + b + 1),
            0x0F => (2, b + 1, b + 1),
            1 => (1, 256, 256),
            _ => (1, a, a),
        };
        (0..length).for_each(|_| plain.push(plain[plain.len() - distance]));
        (at, flags) = (at + size, flags >> 1);
    }
    plain
}

/// The picture's colours, dot by dot.
fn decode(name: &str, data: &[u8], mode: usize, inks: &[u8]) -> Dots {
    let end = data.len();
    let (first_dot, width, height) = match name.ends_with(".WIN") {
        true => (
            data[end - 5].into(),
            word(data, end - 4),
            data[end - 2].into(),
        ),
        false => (0, WIDTH, SCREEN_LINES),
    };
    let by_columns = data.starts_with(b"PKSL").then(|| without_lz(&data[21..]));
    let byte = |column: usize, y: usize| match &by_columns {
        Some(columns) => columns[200 * column + y],
        None if name.ends_with(".WIN") => data[(end - 5) / height * y + column],
        None => data[y % 8 * 2048 + y / 8 * 80 + column],
    };
    let colour = |dot: usize, y: usize| {
        let bits = byte(dot / 8, y) << (dot % 8 / (4 >> mode));
        let pen = bits >> 7 | bits >> 2 & 2 | bits >> 3 & 4 | bits << 2 & 8;
        inks[usize::from(pen) % [16, 4][mode]]
    };
    let line = |y| {
        (first_dot..first_dot + width)
            .map(|dot| colour(dot, y))
            .collect()
    };
    (0..height).map(line).collect()
}

/// The picture is centred, to within a pixel, and shrunk if it must be. Its every dot is compared, or
/// once shrunk the mean colour of each eighth of its width and half of its height.
fn assert_holds(shown: &Dots, picture: &Dots, what: &str) {
    let (width, height) = (picture[0].len(), picture.len());
    let zoom = (WIDTH as f64 / width as f64).min(shown.len() as f64 / height as f64);
    if zoom >= 1.0 {
        let lines = || shown[(shown.len() - height) / 2..].iter().zip(picture);
        let mut lefts = ((WIDTH - width) / 2).saturating_sub(2)..=(WIDTH - width) / 2 + 2;
        let fits = |left: usize| lines().all(|(shown, line)| shown[left..].starts_with(line));
        return assert!(lefts.any(fits), "{what}");
    }
    let mean = |dots: &Dots, zoom: f64, (column, row): (usize, usize), channel: usize| {
        let span = |room: usize, size: usize, part: usize, parts: usize| {
            let edge = |part| {
                (room as f64 / 2.0 + size as f64 * zoom * (part as f64 / parts as f64 - 0.5))
                    as usize
            };
            edge(part)..edge(part + 1)
        };
        let (across, down) = (
            span(dots[0].len(), width, column, 8),
            span(dots.len(), height, row, 2),
        );
        let area = (across.len() * down.len()) as f64;
        let block = dots[down].iter().flat_map(|line| &line[across.clone()]);
        block
            .map(|&colour| f64::from(levels(colour)[channel]))
            .sum::<f64>()
            / area
    };
    for (block, channel) in (0..48).map(|n| ((n % 8, n / 8 % 2), n / 16)) {
        let error = mean(shown, zoom, block, channel) - mean(picture, 1.0, block, channel);
        assert!(error.abs() < 0.3, "{what}: block {block:?} is {error} out");
    }
}

#[test]
#[ignore]
fn every_picture_shows_as_the_intro_and_as_a_view_needs_samples() {
    for (name, mode) in PICTURES {
        let file = sample(name).unwrap();
        let data = without_mjh(payload(&file));
        let palette = sample(Path::new(name).with_extension("PAL"));
        let mut lines =
            "#INTRO_AVECIMAGE\n#INTRO_NOM_IMAGE ART.BIN\n#IMAGE 1,1,ART.BIN\n".to_owned();
        let inks = if let Some(palette) = &palette {
            let ink = |code: &u8| HARDWARE.iter().position(|known| known % 32 == code % 32);
            payload(palette)[3..]
                .iter()
                .step_by(12)
                .map(|code| ink(code).unwrap_or(0) as u8)
                .collect()
        } else if data.starts_with(b"PKSL") {
            data[5..21].to_vec()
        } else {
            let inks = INKS.map(|ink| ink.to_string())[..[16, 4][mode]].join(",");
            for image in ["1", "INTRO"] {
                lines += &format!("#RENDU {image},MODE{mode}\n#PALETTE {image},{inks}\n");
            }
            INKS.to_vec()
        };
        let mut files = vec![("ART.BIN", &file[..])];
        files.extend(palette.as_deref().map(|palette| ("ART.PAL", palette)));

        let mut picture = decode(name, &data, mode, &inks);
        let mut session = boot(&lines, &files);
        assert_holds(
            &lines_of(&session.screenshot(), 0..SCREEN_LINES),
            &picture,
            name,
        );
        session.run_to_prompt().unwrap();
        let view = lines_of(&session.screenshot(), 0..VIEW_LINES);
        // These screens are drawn on few enough lines to be cut rather than shrunk.
        if ["CPCTELERA", "CYCLEDEM", "MOUSE"]
            .iter()
            .any(|short| name.contains(short))
        {
            let blank = picture[SCREEN_LINES - 1].clone();
            picture.retain(|line| *line != blank);
            assert!(
                view.iter().filter(|&line| *line != blank).eq(&picture),
                "{name} as a view"
            );
        } else {
            assert_holds(&view, &picture, &format!("{name} as a view"));
        }
    }
}

#[test]
#[ignore]
fn every_font_prints_its_own_glyphs_needs_samples() {
    let text = b"Portez ce vieux WHISKY, 0123456789 fois!";
    for name in ["FATCAT", "FLY", "HITECH", "ITALIC", "VIRTERM"] {
        let file = sample(format!("ocp-fnt/{name}.FNT")).unwrap();
        let lines = format!(
            "#INTRO_AVECTEXTE\n#INTRO_TXTCOULFOND 0\n#INTRO_TXTCOULTEXTE 26\n#INTRO_TXTFONT A.FNT\n#INTRO_TEXTE >{}",
            text.escape_ascii()
        );
        let row = |x: usize, y: usize| payload(&file)[8 * usize::from(text[x / 8] - 32) + y];
        let expected = dots(320, 8, |x, y| 26 * (row(x, y) >> (7 - x % 8) & 1));
        assert_shows(&boot(&lines, &[("A.FNT", &file)]), &expected);
    }
}
