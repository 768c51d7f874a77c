//! The pictures, zones, sprites, music and Z80 code of the random worlds.

use super::{Author, STATEFUL_VERBS};
use crate::generated::picture;
use crate::support::red_square;
use dedale::internals::files::MemoryFiles;
use fastrand::Rng;

const SOUNDS: usize = 3;
/// It uses each routine that an author's code may call, and spoils the registers that it may.
const NATIVE: &str = "
        ld hl,3
        call game_random
        ex de,hl
        ld hl,var_a
        call game_set
        ld hl,(var_b)
        call game_print_number
        call game_end_line
        ld hl,sound_s0
        call game_sound
        ld ix,0
        ld iy,0
        ld hl,text
        jp game_print
text:   db \"Z80\",0
";

/// What a world has besides text. Few have Z80 code, since the turns that call it are not judged.
#[derive(Clone, Copy, Default)]
pub struct Media {
    has_pictures: bool,
    has_music: bool,
    has_native: bool,
}

impl Media {
    pub fn draw(rng: &mut Rng) -> Self {
        let has_native = rng.u8(..5) == 0;
        Self {
            has_pictures: rng.bool(),
            has_music: has_native || rng.u8(..3) == 0,
            has_native,
        }
    }
}

/// The files that any random world may name.
pub fn files() -> MemoryFiles {
    let files = MemoryFiles::default()
        .with("view.png", picture(&mut Rng::with_seed(0), 1000))
        .with("sprite.png", red_square())
        .with("tune.mus", "B: c d e")
        .with("native.asm", NATIVE);
    (0..SOUNDS).fold(files, |files, rank| {
        files.with(
            format!("s{rank}.mus"),
            format!("A:{}", " g".repeat(rank + 1)).as_str(),
        )
    })
}

impl Author {
    /// Writes a directive whose arguments are already joined.
    fn plain_line(&mut self, keyword: &str, arguments: &str) {
        self.line(keyword, &[arguments.into()]);
    }

    pub(super) fn declare_media(&mut self) {
        if self.media.has_pictures {
            self.plain_line("SPRITE", "square,40,8,sprite.png");
            self.drawn("VUE|VIEW", [|_| "other".into(), Self::text]);
            self.plain_line("IMAGE|PICTURE", "other,view.png");
        }
        if self.media.has_music {
            self.plain_line("MUSIQUE_JEU|TUNE", "air,tune.mus");
            for rank in 0..SOUNDS {
                self.plain_line("SON_JEU|SOUND", &format!("s{rank},s{rank}.mus"));
            }
        }
        if self.media.has_native {
            self.plain_line("Z80", "native,native.asm");
        }
        if self.if_small_one_in(6) {
            self.plain_line("PROLOGUE EPILOGUE", "\"Once, and for all.\"");
        }
    }

    /// Gives the room being written a picture, zones, both or neither.
    pub(super) fn illustrate_room(&mut self) {
        if !self.media.has_pictures {
            return;
        }
        if !self.one_in(4) {
            self.plain_line("IMAGE|PICTURE", "view.png");
            if self.one_in(4) {
                self.plain_line("RENDU|RENDER", "MODE0");
            }
        }
        // The pointer moves a step a frame from the middle of the view, so these lie near it.
        let shapes = [
            "RECTANGLE(130,50,150,70)",
            "CERCLE(160,64,8)|CIRCLE(160,64,8)",
            "POLYGONE(170,70,180,50,190,70)|POLYGON(170,70,180,50,190,70)",
        ];
        for shape in shapes {
            let command = match self.rng.u8(..6) {
                0 => self.way(),
                1 => format!("MOVE_PLAYER,{}", self.room()),
                2 | 3 => format!("{},{}", self.word(STATEFUL_VERBS), self.object()),
                4 => format!(
                    "{},{},{}",
                    self.word(STATEFUL_VERBS),
                    self.object(),
                    self.object()
                ),
                _ => continue,
            };
            let shape = self.word(shape);
            self.line("ZONE", &[shape, command]);
        }
    }

    /// Writes a line of a rule that shows, plays or calls something, or else one that prints.
    pub(super) fn media_step(&mut self) {
        match self.rng.u8(..8) {
            0 if self.media.has_pictures => {
                self.drawn("AFFICHER_VUE|SHOW_VIEW", [|it| it.word("other r0 r1")]);
            }
            1 if self.media.has_pictures => {
                self.plain_line("AFFICHER_SPRITE|SHOW_SPRITE", "square")
            }
            2 if self.media.has_music => self.drawn("JOUER|PLAY", [|it| it.word("air air|")]),
            3 | 4 if self.media.has_music => {
                self.drawn(
                    "JOUER_SON|PLAY_SOUND",
                    [|it| format!("s{}", it.rng.usize(..SOUNDS))],
                );
            }
            5 | 6 if self.media.has_native => self.plain_line("APPELER|CALL", "native"),
            _ => self.drawn("DIRE|SAY", [Self::text]),
        }
    }
}
