//! Lowers pictures, music, colours, the title, and the intro and ending screens.

use super::Lowering;
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{self, Asset, Effect, MAX_TITLE_LENGTH, Phrase, Theme, View, ViewId};
use crate::media::picture::rgb;
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Cues, Picture, Room, Screen};
use crate::script::{about, assets, messages};
use std::collections::BTreeMap;

const SCREEN_COLUMNS: usize = 40;
const SILENCE: &[&str] = &["stop", "none", "aucune"];
const PICTURE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "bmp", "scr", "win"];
const SONG_EXTENSIONS: [&str; 2] = ["mus", "sks"];
/// The default ink and accent on a light paper: black and blue.
const ON_LIGHT_PAPER: (u8, u8) = (0, 1);

/// Whether the text inside `[[ ]]` or `<< >>` is a URL or a file's name, rather than words.
pub fn is_a_file(text: &Scalar) -> bool {
    let (_, extension) = text.text().rsplit_once('.').unwrap_or_default();
    let mut known = PICTURE_EXTENSIONS.iter().chain(&SONG_EXTENSIONS);
    is_an_address(text) || known.any(|it| it.eq_ignore_ascii_case(extension))
}

fn is_an_address(text: &Scalar) -> bool {
    text.text().starts_with("http://") || text.text().starts_with("https://")
}

impl Lowering<'_> {
    pub fn presentation(&mut self) {
        let document = self.document;
        if let Some(title) = &document.title {
            let whole = self.printable(title).replace('\n', " ");
            self.game.title = whole.chars().take(MAX_TITLE_LENGTH).collect();
            self.check_width(
                &[game::Piece::Literal(whole)],
                MAX_TITLE_LENGTH,
                title.whole_span(),
            );
        }
        let cover = document.cover.as_ref();
        let cover = cover.and_then(|file| self.asset(file, &["png", "jpg", "jpeg"]));
        let ifid = document.ifid.as_ref();
        self.game.about = game::About {
            author: document.author.as_ref().map(|it| it.text().trim().into()),
            cover: cover.and_then(|asset| about::cover(asset, self.report)),
            ifid: ifid.and_then(|it| about::ifid(it.text(), &it.span(), self.report)),
        };
        for (name, text) in &document.messages {
            let words = self.printable(text).replace("+n+", "\n");
            let wording = Phrase {
                text: words,
                span: text.span(),
            };
            messages::replace(&mut self.game, &name.span(), wording, self.report);
        }
        self.game.theme = self.theme();
        self.game.intro = self.screen(&document.intro);
        self.game.ending = self.screen(&document.ending);
        self.first_panels();
    }

    /// The game's colours. An ink or accent that is missing, or is the same as the paper (the
    /// background), is replaced by one that stands out from the paper.
    fn theme(&self) -> Theme {
        let (colours, standard) = (&self.document.colours, Theme::default());
        let paper = colours.paper.unwrap_or(standard.paper);
        let [red, green, blue] = rgb(paper).map(u32::from);
        let (ink, accent) = match 3 * red + 6 * green + blue > 1400 {
            true => ON_LIGHT_PAPER,
            false => (standard.ink, standard.accent),
        };
        Theme {
            paper,
            ink: colours.ink.filter(|&it| it != paper).unwrap_or(ink),
            accent: colours.accent.filter(|&it| it != paper).unwrap_or(accent),
            ..standard
        }
    }

    fn screen(&mut self, screen: &Screen) -> game::Screen {
        let mut lines = Vec::new();
        if let Some(written) = &screen.text {
            let text = self.printable(written).replace("+n+", "\n");
            lines.extend(
                textwrap::wrap(&text, SCREEN_COLUMNS)
                    .iter()
                    .map(|line| Phrase {
                        text: line.to_string(),
                        span: written.span(),
                    }),
            );
        }
        game::Screen {
            picture: screen.picture.as_ref().and_then(|it| self.picture(it)),
            lines,
            tune: screen
                .tune
                .as_ref()
                .and_then(|it| self.song(it, |game| &mut game.tunes)),
            ..game::Screen::default()
        }
    }

    /// Returns the effects that show the picture and status panels of `cues`, and play its tune and
    /// sound.
    pub fn cues(&mut self, cues: &Cues) -> Vec<Effect> {
        let view = cues.picture.as_ref().and_then(|it| self.view(it));
        let mut effects = Vec::from_iter(view.map(Effect::SetView));
        effects.extend(cues.hud.iter().map(|panel| self.show_panel(panel)));
        match &cues.tune {
            Some(word) if word.is(SILENCE) => effects.push(Effect::PlayTune(None)),
            Some(file) => effects.push(Effect::PlayTune(self.song(file, |game| &mut game.tunes))),
            None => {}
        }
        effects.extend(cues.sound.as_ref().and_then(|file| self.sound(file)));
        effects
    }

    /// Returns the effects that show and play a room's cues on entry, followed by `marked`, the
    /// effects of the markup in its text. The first picture is taken out, and becomes the room's
    /// view.
    pub fn room_cues(&mut self, room: &Room, marked: Vec<Effect>) -> Vec<Effect> {
        let mut effects = [self.cues(&room.cues), marked].concat();
        let first_view = effects
            .iter()
            .position(|it| matches!(it, Effect::SetView(_)));
        if let Some(Effect::SetView(view)) = first_view.map(|at| effects.remove(at))
            && let Some(room) = self
                .context
                .room
                .and_then(|id| self.game.rooms.get_mut(&id))
        {
            room.view = Some(view);
        }
        effects
    }

    /// The effect of the markup `[[file]]`, which shows a picture.
    pub fn seen(&mut self, file: &Scalar) -> Option<Effect> {
        let picture = Picture {
            file: file.clone(),
            mode: None,
            dither: false,
        };
        self.view(&picture).map(Effect::SetView)
    }

    /// The effect of the markup `<<file>>` or `<<stop>>`. Anything else between the angles is
    /// speech, which is left out.
    pub fn heard(&mut self, inside: &Scalar) -> Option<Effect> {
        if inside.is(&["stop"]) {
            Some(Effect::PlayTune(None))
        } else if is_a_file(inside) {
            self.sound(inside)
        } else {
            self.ignore_once(&tr!("<<speech>>", "<<parole>>"), inside);
            None
        }
    }

    fn sound(&mut self, file: &Scalar) -> Option<Effect> {
        self.song(file, |game| &mut game.sounds)
            .map(Effect::PlaySound)
    }

    /// Returns the number of a song's file among the game's tunes or sounds, whichever `kind`
    /// selects. The file is added if it is new.
    fn song(
        &mut self,
        file: &Scalar,
        kind: fn(&mut game::Game) -> &mut BTreeMap<u8, Asset>,
    ) -> Option<u8> {
        let asset = self.asset(file, &SONG_EXTENSIONS)?;
        let songs = kind(&mut self.game);
        if let Some((&id, _)) = songs.iter().find(|(_, known)| known.path == asset.path) {
            return Some(id);
        }
        let (count, name) = (songs.len(), || {
            tr!("tunes, and as many sounds", "musiques, et autant de sons")
        });
        self.fits(count, u8::MAX.into(), name, &asset.span)
            .then(|| {
                kind(&mut self.game).insert(count as u8, asset);
                count as u8
            })
    }

    /// Returns the view that shows a picture. A view is added unless one already has the same file,
    /// mode and dithering.
    fn view(&mut self, written: &Picture) -> Option<ViewId> {
        let picture = self.picture(written)?;
        let looks = |it: &game::Picture| (it.asset.path.clone(), it.mode, it.dither);
        let is_same = |view: &View| view.picture.as_ref().map(looks) == Some(looks(&picture));
        if let Some((&id, _)) = self.game.views.iter().find(|(_, view)| is_same(view)) {
            return Some(id);
        }
        let (count, span) = (self.game.views.len(), written.file.span());
        let kind = || tr!("pictures", "images");
        self.fits(count, u8::MAX.into(), kind, &span).then(|| {
            let view = View {
                label: self.text_of(Vec::new(), &span),
                sides: 1,
                picture: Some(picture),
                zones: Vec::new(),
                span,
            };
            self.game.views.insert(ViewId(count as u8 + 1), view);
            ViewId(count as u8 + 1)
        })
    }

    fn picture(&mut self, written: &Picture) -> Option<game::Picture> {
        let asset = self.asset(&written.file, &PICTURE_EXTENSIONS)?;
        match assets::picture(self.files, asset) {
            Ok(picture) => Some(game::Picture {
                mode: written.mode,
                dither: written.dither,
                ..picture
            }),
            Err(fault) => self.report.fail(fault),
        }
    }

    /// Opens a file. A URL stands for the file beside the scenario that has the same stem and one
    /// of these extensions.
    fn asset(&mut self, file: &Scalar, extensions: &[&str]) -> Option<Asset> {
        let span = file.span();
        if !is_an_address(file) {
            let opened = assets::open_named(self.files, file.text(), &span);
            return opened.map_or_else(|fault| self.report.fail(fault), Some);
        }
        let path = file.text().split(['?', '#']).next().unwrap_or_default();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let mut names = extensions
            .iter()
            .map(|extension| format!("{stem}.{extension}"));
        let found = names.find_map(|name| assets::open_named(self.files, &name, &span).ok());
        found.or_else(|| {
            let message = tr!(
                "a CPC cannot fetch this address, so it is left out",
                "un CPC ne peut pas consulter cette adresse, qui sera donc omise"
            );
            let hint = tr!(
                "put a file `{stem}.{}` beside the scenario, and it will take its place",
                "placez un fichier `{stem}.{}` à côté du scénario, et il en tiendra lieu",
                extensions[0]
            );
            self.report.fail(
                Diagnostic::warning("remote-address", message)
                    .at(&span)
                    .hint(hint),
            )
        })
    }
}
