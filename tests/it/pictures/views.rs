//! The picture above the text.

use super::*;
use dedale::internals::cpc::{CrtcType, Model, Output};
use dedale::internals::game::RoomId;

const TEXT_LINES: Range<usize> = 136..200;

#[test]
fn views_of_either_mode_sit_still_above_mode_1_text() {
    let (wide, fine) = (busy(3, 16), busy(20, 4));
    let game = compile(
        "#IMAGE 1,1,plage.png\n#IMAGE 2,1,grotte.png\n#COULEURS 1,26,19",
        &[
            ("plage.png", &png(160, 128, wide)),
            ("grotte.png", &png(320, 128, fine)),
        ],
    );
    for (crtc, model) in CrtcType::ALL
        .into_iter()
        .zip([Model::Cpc6128, Model::Cpc464])
    {
        let setup = Setup {
            crtc,
            model,
            ..Setup::default()
        };
        let mut session = Session::at_first_prompt(&game, &setup).unwrap();
        for (label, picture, leave) in [
            ("Une plage", dots(160, 128, wide), "est"),
            ("Une grotte", dots(320, 128, fine), "ouest"),
            ("Une plage", dots(160, 128, wide), "regarder"),
        ] {
            assert!(
                session.screen_text().contains(label),
                "{}",
                session.screen_text()
            );
            // Printing and scrolling must not move the split.
            type_from_flyback(&mut session, "inventaire\nattendre\n");
            while session.is_typing() || session.wait() == Wait::Busy {
                let frame = next_frame(&mut session);
                assert!(
                    lines_of(&frame, 0..VIEW_LINES) == picture,
                    "{label} on CRTC {crtc}"
                );
                assert_eq!(text_colours(&frame, &[3, 20]), [1, 19, 26]);
            }
            session.command(leave).unwrap();
        }
    }
}

/// The colours below the split. Before it come three plain lines of the picture's pen 0, one of `rims`.
fn text_colours(frame: &Frame, rims: &[u8]) -> Vec<u8> {
    const SPLIT: usize = VIEW_LINES + 3;
    let rim = colours_of(&lines_of(frame, VIEW_LINES..SPLIT));
    assert!(rim.len() == 1 && rims.contains(&rim[0]), "{rim:?}");
    colours_of(&lines_of(frame, SPLIT..SCREEN_LINES))
}

/// The frames that follow are then whole.
fn type_from_flyback(session: &mut Session, text: &str) {
    session.run_frame(&mut Output::default());
    session.type_text(text);
}

fn next_frame(session: &mut Session) -> Frame {
    let mut frame = Frame::new();
    session.run_frame(&mut Output {
        frame: Some(&mut frame),
        samples: None,
    });
    frame
}

#[test]
fn slices_of_one_file_hold_raw_bytes_or_any_picture() {
    let second = png(160, 128, busy(3, 16));
    // Line y has pens 1, 2, 3, 0 in byte y mod 40.
    let raw = (0..4000).map(|at| if at % 40 == at / 40 % 40 { 0xA6 } else { 0 });
    let map = [
        vec![0xFF; 300 + 7],
        raw.collect(),
        second.clone(),
        vec![0xFF; 50],
    ]
    .concat();
    let mut session = play(
        &format!(
            "#NOM_IMAGE C:\\JEUX\\JEU.MAP\n#OFFSET_IMAGE 300\n#IMAGE 1,1,7,4000\n#IMAGE 2,1,4007,{}\n\
             #PALETTE 1,0,6,18,2",
            second.len()
        ),
        &[("jeu.map", &map)],
    );
    let first = |x: usize, y: usize| {
        if x / 4 == y % 40 {
            [6, 18, 2, 0][x % 4]
        } else {
            0
        }
    };
    assert_shows(
        &session,
        &dots(320, 128, inset((80..240, 14..114), first, |_, _| 0)),
    );
    session.command("est").unwrap();
    assert_shows(&session, &dots(160, 128, busy(3, 16)));
}

#[test]
fn rendu_sets_the_mode_and_the_dithering_and_palette_the_inks() {
    let ramp = image_file(320, 128, |x, _| {
        let grey = (x * 4 / 5) as u8;
        [grey, grey, grey, 255]
    });
    let shown = |settings: &str| {
        let session = play(
            &format!("#IMAGE 1,1,a.png\n{settings}"),
            &[("a.png", &ramp)],
        );
        lines_of(&session.screenshot(), 0..VIEW_LINES)
    };
    let edges = |dots: &Dots| Vec::from_iter((1..WIDTH).filter(|&x| dots[0][x] != dots[0][x - 1]));

    let plain = shown("#RENDU 1,MODE0,SANS_TRAMAGE");
    assert_eq!(colours_of(&plain), [0, 13, 26]);
    assert!(matches!(edges(&plain)[..], [156..=164, 476..=484]));

    for (mode, pixel_dots) in [("MODE0", 4), ("MODE1", 2)] {
        let dithered = shown(&format!("#RENDU 1,{mode},TRAMAGE\n#PALETTE 1,0,26"));
        assert_eq!(colours_of(&dithered), [0, 26]);
        let runs = edges(&dithered)
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .min();
        assert_eq!(runs, Some(pixel_dots));
        for left in (0..WIDTH).step_by(80) {
            let band = dithered.iter().flat_map(|line| &line[left..left + 80]);
            let white = band.filter(|&&colour| colour == 26).count() as f64 / (80.0 * 128.0);
            assert!(
                (white - (left + 40) as f64 / 640.0).abs() < 0.03,
                "{white} at {left}"
            );
        }
    }
}

#[test]
fn a_sprite_covers_the_view_until_the_next_turn() {
    let ring = |x: usize, y: usize| {
        if (2..5).contains(&x) && (2..9).contains(&y) {
            CLEAR
        } else {
            24
        }
    };
    for (width, under) in [(160, busy(1, 15)), (320, busy(1, 3))] {
        let mut session = play(
            "#COMMANDE CMD_LIRE\n#RESULTAT ACT_AFF_SPT,5\n#RESULTAT ACT_AFF_SPT,6\n\
             #IMAGE 1,1,a.png\n#SPRITE 5,102,37,s.png\n#SPRITE 6,314,120,s.png",
            &[
                ("a.png", &png(width, 128, under)),
                ("s.png", &png(7, 11, ring)),
            ],
        );
        let place = |x: usize, y: usize| (x * width / 320..x * width / 320 + 7, y..y + 11);
        let both = inset(place(102, 37), ring, inset(place(314, 120), ring, under));
        session.command("lire").unwrap();
        assert_shows(&session, &dots(width, 128, both));
        session.command("attendre").unwrap();
        assert_shows(&session, &dots(width, 128, under));
    }
}

#[test]
fn zones_answer_inside_their_shapes_and_the_pointer_leaves_no_trace() {
    let picture = busy(3, 16);
    let start = play(
        "#LIBELLE OUI,Bien lu\n#COMMANDE CMD_LIRE\n#RESULTAT RES_CMD_AFFLIBELLE,OUI\n#IMAGE 1,1,a.png\n\
         #ZONE 1,RECTANGLE(20,10,59,29),EST\n#ZONE 1,CERCLE(160,64,30),CMD_LIRE\n\
         #ZONE 1,POLYGONE(140,64,300,20,300,108),RES_CMD_DEPL,3",
        &[("a.png", &png(160, 128, picture))],
    );
    let (east, read, jump, nothing) = ((2, false), (1, true), (3, false), (1, false));
    for (point, expected) in [
        ((20, 10), east),
        ((56, 28), east),
        ((12, 20), nothing),
        ((64, 20), nothing),
        ((40, 32), nothing),
        ((160, 38), read),
        ((180, 64), read),
        ((136, 40), nothing),
        ((292, 28), jump),
        ((200, 64), jump),
        ((220, 30), nothing),
    ] {
        let mut session = start.clone();
        let has_read = session.click(point).unwrap().contains("Bien lu");
        session.run_to_prompt().unwrap();
        assert_eq!((session.state().room.0, has_read), expected, "at {point:?}");
        if session.state().room == RoomId(1) {
            assert_shows(&session, &dots(160, 128, picture));
        }
    }
}

#[test]
fn the_pattern_lies_around_a_small_picture_and_behind_the_text() {
    let mut session = play(
        "#IMAGE 1,1,a.png\n#COULEURS 1,25,20\n#TRAME 4,&80,0,0,0,%00000110,0,0,0",
        &[("a.png", &png(96, 64, busy(15, 2)))],
    );
    let pattern = |x: usize, y: usize| {
        if matches!((x % 8, y % 8), (0, 0) | (5 | 6, 4)) {
            4
        } else {
            1
        }
    };
    assert_shows(
        &session,
        &dots(320, 128, inset((112..208, 32..96), busy(15, 2), pattern)),
    );
    for _ in 0..4 {
        session.command("attendre").unwrap();
    }
    let text = lines_of(&session.screenshot(), TEXT_LINES);
    assert_eq!(colours_of(&text), [1, 4, 20, 25]);
    for (shown, behind) in text
        .concat()
        .into_iter()
        .zip(dots(320, 64, pattern).concat())
    {
        assert!([behind, 20, 25].contains(&shown));
    }
}

#[test]
fn no_frame_of_a_room_change_is_garbled() {
    let pictures = [dots(160, 128, busy(2, 16)), dots(320, 128, busy(18, 4))];
    let game = compile(
        "#IMAGE 1,1,a.png\n#IMAGE 2,2,b.png\n#COULEURS 1,26,25",
        &[
            ("a.png", &png(160, 128, busy(2, 16))),
            ("b.png", &png(320, 128, busy(18, 4))),
        ],
    );
    // With 128K, the way back comes from memory.
    for (crtc, model) in CrtcType::ALL
        .into_iter()
        .zip([Model::Cpc464, Model::Cpc6128])
    {
        let setup = Setup {
            crtc,
            model,
            ..Setup::default()
        };
        let mut session = Session::at_first_prompt(&game, &setup).unwrap();
        for (command, arrival) in [("est\n", 1), ("ouest\n", 0)] {
            type_from_flyback(&mut session, command);
            while session.is_typing() || session.wait() != Wait::Command {
                let frame = next_frame(&mut session);
                let at = format!("CRTC {crtc}, {} µs", session.micros());
                for (y, line) in lines_of(&frame, 0..VIEW_LINES).iter().enumerate() {
                    let is_right = |x: usize| {
                        line[x] == 1 || pictures.iter().any(|dots| dots[y][x] == line[x])
                    };
                    assert!((0..WIDTH).all(is_right), "line {y}, {at}");
                }
                // In another mode, or with the picture's inks, the text would take other colours.
                let text = text_colours(&frame, &[1, 2, 18]);
                assert!(
                    text.iter().all(|colour| [1, 25, 26].contains(colour)),
                    "{text:?}, {at}"
                );
                assert_eq!(colour_at(&frame, 8, 100), 1, "the border, {at}");
            }
            assert_shows(&session, &pictures[arrival]);
        }
    }
}
