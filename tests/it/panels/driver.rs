//! The window's contents without a window. It gives egui the events of a mouse and a keyboard, and
//! reads the text that egui paints.

use dedale::internals::cpc::{Machine, Output};
use dedale::internals::debug::Debugger;
use dedale::internals::desktop::{Bindings, Debugging, Picture, Request, Scene, Shell};
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::{Session, Setup, Software};
use egui::epaint::{ImageData, TextShape};
use egui::text::CCursor;
use egui::{Color32, ColorImage, Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, vec2};
use std::path::PathBuf;
use std::sync::Arc;
use winit::keyboard::{ModifiersState, NamedKey};

/// A run that takes longer than this many frames is left running.
const LONGEST_RUN: usize = 20;

pub struct Driver {
    context: egui::Context,
    shell: Shell,
    scene: Scene,
    pub debugging: Debugging,
    pub modifiers: Modifiers,
    seconds: f64,
    /// The text of the last frame in the order of painting, each with the area that it shows in.
    painted: Vec<(Rect, TextShape)>,
    /// The picture that a panel last made.
    pub image: Option<Arc<ColorImage>>,
    /// The requests that were not for the debugger.
    pub requests: Vec<Request>,
}

pub fn session_of(source: &str) -> Session {
    let files = MemoryFiles::default().with("a.asm", source);
    let software = Software::open("a.asm".as_ref(), &files).unwrap();
    Session::new(software, &Setup::default()).unwrap()
}

impl Driver {
    pub fn of(source: &str) -> Self {
        Self::new(session_of(source), None)
    }

    pub fn new(session: Session, layout_file: Option<PathBuf>) -> Self {
        let context = egui::Context::default();
        context.all_styles_mut(|style| style.animation_time = 0.0);
        let mut driver = Self {
            context,
            shell: Shell::new(Bindings::default(), layout_file),
            scene: Scene::default(),
            debugging: Debugging::new(Debugger::new(session), ""),
            modifiers: Modifiers::NONE,
            seconds: 0.0,
            painted: Vec::new(),
            image: None,
            requests: Vec::new(),
        };
        driver.send(Vec::new());
        driver
    }

    pub fn machine(&self) -> &Machine {
        self.debugging.debugger.machine()
    }

    pub fn value(&self, expression: &str) -> i64 {
        self.debugging.debugger.evaluate(expression).unwrap()
    }

    #[track_caller]
    pub fn assert_at(&self, address: &str) {
        assert_eq!(self.value("pc"), self.value(address), "not at {address}");
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.scene.debugger = Some(self.debugging.report(&mut self.scene.frame));
        self.seconds += 0.05;
        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1360.0, 820.0))),
            time: Some(self.seconds),
            modifiers: self.modifiers,
            events,
            ..Default::default()
        };
        let (mut requests, texture) = (Vec::new(), egui::TextureId::User(0));
        let picture = Picture {
            sharp: texture,
            smooth: texture,
        };
        let output = self.context.run_ui(input, |ui| {
            self.shell.show(ui, picture, &self.scene, &mut requests)
        });
        let texts = output.shapes.into_iter().filter_map(|it| match it.shape {
            Shape::Text(text) => Some((it.clip_rect, text)),
            _ => None,
        });
        self.painted = texts.collect();
        for (id, change) in output.textures_delta.set {
            // The first texture is the font's.
            if id != egui::TextureId::default() {
                let ImageData::Color(image) = change.image;
                self.image = Some(image);
            }
        }
        requests.into_iter().for_each(|request| self.obey(request));
    }

    /// Does what the window and the machine's thread do with a request.
    fn obey(&mut self, request: Request) {
        match request {
            Request::Debug(request) => self.debugging.obey(request),
            Request::Control(control) if self.shell.toggle(control) => {}
            other => self.requests.push(other),
        }
        for _ in 0..LONGEST_RUN {
            if self.debugging.is_running() {
                self.debugging.run_frame(&mut Output::default(), |_| {});
            }
        }
    }

    /// Shows a frame with these events, and then those that it takes for their results to show.
    pub fn send(&mut self, events: Vec<Event>) {
        // The pause keeps two clicks from making a double click.
        self.seconds += 1.0;
        self.frame(events);
        self.frame(Vec::new());
        self.frame(Vec::new());
    }

    /// Finds `part` within a text that holds `whole`. A text that is `whole` and no more is preferred,
    /// and then the one on top. Returns the middle of the first character of `part`, and its colour.
    fn locate(&self, whole: &str, part: &str) -> Option<(Pos2, Color32)> {
        let found = self.painted.iter().filter_map(|(clip, shape)| {
            let text = shape.galley.text();
            let start = text.find(whole)? + whole.find(part)?;
            let index = text[..start].chars().count();
            let cursor = shape.galley.pos_from_cursor(CCursor::new(index));
            let place = shape.pos + cursor.center().to_vec2() + vec2(3.0, 0.0);
            let colour = shape.galley.job.format_at_byte(start.into()).color;
            clip.contains(place)
                .then_some((text == whole, place, colour))
        });
        found
            .max_by_key(|it| it.0)
            .map(|(_, place, colour)| (place, colour))
    }

    #[track_caller]
    fn expect(&self, whole: &str, part: &str) -> (Pos2, Color32) {
        let all = || Vec::from_iter(self.painted.iter().map(|it| it.1.galley.text())).join("\n");
        let found = self.locate(whole, part);
        assert!(found.is_some(), "`{whole}` is not shown in:\n{}", all());
        found.unwrap()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.locate(text, text).is_some()
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        self.find(text);
    }

    #[track_caller]
    pub fn find(&self, text: &str) -> Pos2 {
        self.find_in(text, text)
    }

    #[track_caller]
    pub fn find_in(&self, whole: &str, part: &str) -> Pos2 {
        self.expect(whole, part).0
    }

    #[track_caller]
    pub fn colour_in(&self, whole: &str, part: &str) -> Color32 {
        self.expect(whole, part).1
    }

    fn button(&self, pos: Pos2, button: PointerButton, pressed: bool) -> Event {
        let modifiers = self.modifiers;
        Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        }
    }

    fn clicking(&self, place: Pos2, button: PointerButton) -> Vec<Event> {
        let [press, release] = [true, false].map(|is_down| self.button(place, button, is_down));
        vec![Event::PointerMoved(place), press, release]
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.send(self.clicking(place, PointerButton::Primary));
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.click_at(self.find(text));
    }

    #[track_caller]
    pub fn double_click(&mut self, text: &str) {
        let click = self.clicking(self.find(text), PointerButton::Primary);
        self.send([&click[..], &click].concat());
    }

    /// Chooses an item of the context menu of a place.
    #[track_caller]
    pub fn choose(&mut self, place: Pos2, item: &str) {
        self.send(self.clicking(place, PointerButton::Secondary));
        self.click(item);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.frame(vec![
            Event::PointerMoved(from),
            self.button(from, PointerButton::Primary, true),
        ]);
        self.send(vec![Event::PointerMoved(from.lerp(to, 0.5))]);
        self.send(vec![Event::PointerMoved(to)]);
        self.send(vec![self.button(to, PointerButton::Primary, false)]);
    }

    /// Turns the wheel over a place, by this many points down the page.
    pub fn scroll(&mut self, place: Pos2, points: f32) {
        let wheel = Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -points),
            phase: egui::TouchPhase::Move,
            modifiers: Modifiers::NONE,
        };
        self.send(vec![Event::PointerMoved(place), wheel]);
        self.send(Vec::new());
    }

    /// Types a text in the field that has the keyboard, and then presses a key.
    pub fn type_then(&mut self, text: &str, key: Key) {
        let key = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let text = (!text.is_empty()).then(|| Event::Text(text.into()));
        self.send(text.into_iter().chain([key(true), key(false)]).collect());
    }

    /// Clicks the field that shows a hint, and enters a line there.
    #[track_caller]
    pub fn enter(&mut self, hint: &str, line: &str) {
        self.click(hint);
        self.type_then(line, Key::Enter);
    }

    /// Presses keys of the debugger, with no frame between them.
    pub fn press(&mut self, keys: &[NamedKey], modifiers: ModifiersState) {
        for &key in keys {
            let request = self.shell.debugger_key(&key.into(), modifiers, &self.scene);
            self.obey(request.unwrap());
        }
        self.frame(Vec::new());
    }
}
