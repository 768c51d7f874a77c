//! The intro and the ending. Each test runs on both.

use super::*;

const PARTS: [&str; 2] = ["INTRO", "FIN"];

/// At the first screen of a part, for which `#X_` stands in `lines`.
fn reach(part: &str, lines: &str, files: &[(&str, &[u8])]) -> Session {
    let lines = lines.replace("#X_", &format!("#{part}_"));
    if part == "INTRO" {
        return boot(&lines, files);
    }
    let mut session = play(&lines, files);
    session.command("est").unwrap();
    session.type_text("est\n");
    assert!(session.run_until(30 * SECOND, |session| session.wait() == Wait::More));
    while session.wait() == Wait::More {
        press(&mut session, Key::RETURN);
    }
    assert!(session.run_until(30 * SECOND, |session| session.wait() == Wait::Screen));
    session
}

#[test]
fn an_image_fills_the_screen_in_any_mode() {
    for part in PARTS {
        for (width, colours) in [(160, 16), (320, 4), (640, 2)] {
            let picture = busy(7, colours);
            let file = png(width, 200, picture);
            let mut session = reach(
                part,
                "#X_AVECIMAGE\n#X_NOM_IMAGE a.png",
                &[("a.png", &file)],
            );
            session.run_for(2 * SECOND);
            // The Gate Array draws mode 2 a dot early.
            let early = usize::from(width == WIDTH);
            let frame = session.screenshot();
            let shown = |x, y| colour_at(&frame, Frame::SCREEN_X - early + x, TOP + y);
            assert!(
                dots(WIDTH, 200, shown) == dots(width, 200, picture),
                "{part}, {width} wide"
            );
            session.run_to_prompt().unwrap();
            assert!(session.screen_text().contains('>'));
        }
    }
}

#[test]
fn a_raw_screen_within_a_file_takes_the_script_s_mode_and_inks() {
    for (part, mode) in [("INTRO", 0), ("INTRO", 1), ("FIN", 0), ("FIN", 1)] {
        let pens = [16, 4][mode];
        let ink = |pen: u8| 26 - pen;
        let inks = (0..pens).map(|pen| format!("#X_COUL {pen},{}\n", ink(pen)));
        let lines = format!(
            "#X_AVECIMAGE\n#X_OFFSET_IMAGE 1000\n#X_NOM_IMAGE Ecran.pja\n#X_MODEECR {mode}\n{}",
            String::from_iter(inks)
        );
        let pen = busy(0, pens.into());
        let file = [vec![0x55; 1000], screen_file(mode, pen), vec![0xAA; 900]].concat();
        let session = reach(part, &lines, &[("Ecran.pja", &file)]);
        assert_shows(&session, &dots(160 << mode, 200, |x, y| ink(pen(x, y))));
    }
}

/// Each character's glyph spells its code, unlike any real font's.
fn glyph(code: u8) -> [u8; 8] {
    match code {
        b' ' => [0; 8],
        _ => [code, !code, code, 0, 0x81, code, 0x7E, 1],
    }
}

fn page(rows: &[String], paper: u8, ink: u8) -> Dots {
    dots(320, 8 * 24, |x, y| {
        let code = rows.get(y / 8).and_then(|row| row.as_bytes().get(x / 8));
        let lit = glyph(*code.unwrap_or(&b' '))[y % 8] << (x % 8) & 0x80 != 0;
        if lit { ink } else { paper }
    })
}

#[test]
fn a_text_follows_the_picture_in_its_own_font_and_colours_and_scrolls() {
    let mut rows: Vec<_> = (0..27)
        .map(|row| format!("{:row$}Ligne  {row};#", ""))
        .collect();
    rows[3].clear();
    rows[5] = "0123456789".repeat(4);
    let text = String::from_iter(rows.iter().map(|row| format!("#X_TEXTE >{row}\n")));
    let lines = format!(
        "#X_AVECIMAGE\n#X_NOM_IMAGE a.png\n#X_AVECTEXTE\n#X_TXTCOULFOND 3\n#X_TXTCOULTEXTE 22\n\
         #X_OFFSET_FONTE 40\n#X_TXTFONT police.bin\n{text}"
    );
    let font: Vec<_> = [0xEE; 40]
        .into_iter()
        .chain((32..128).flat_map(glyph))
        .collect();
    let picture = png(160, 200, busy(7, 16));
    for part in PARTS {
        let mut session = reach(part, &lines, &[("a.png", &picture), ("police.bin", &font)]);
        assert_shows(&session, &dots(160, 200, busy(7, 16)));
        for (key, top) in [
            (Key::SPACE, 0),
            (Key::UP, 0),
            (Key::DOWN, 1),
            (Key::JOY_DOWN, 2),
            (Key::DOWN, 3),
            (Key::DOWN, 3),
            (Key::JOY_UP, 2),
            (Key::UP, 1),
        ] {
            press(&mut session, key);
            assert_shows(&session, &page(&rows[top..], 3, 22));
        }
        let keys_row = lines_of(&session.screenshot(), 192..200);
        assert!(colours_of(&keys_row).len() > 1, "row 25 recalls the keys");
        press(&mut session, Key::RETURN);
        assert_eq!(session.wait(), Wait::Command);
        assert!(session.screen_text().contains('>'));
    }
}

#[test]
fn a_text_needs_no_picture_and_no_font() {
    for part in PARTS {
        let session = reach(part, "#X_AVECTEXTE\n#X_TEXTE >  Où est le cœur ?", &[]);
        assert_eq!(session.screen_rows()[0], "  Où est le cœur ?");
    }
}
