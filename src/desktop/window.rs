//! The host's window: it shows the latest scene, and turns events into requests for the machine's thread.

use super::Outcome;
use super::bindings::{Action, Bindings};
use super::controls::Control;
use super::ending;
use super::keymap::{self, Meaning};
use super::runner::Request;
use super::scene::Scene;
use super::shell::Shell;
use super::surface::{Surface, failure};
use crate::diagnostic::Diagnostic;
use crate::studio::{Command, HostKey};
use indexmap::IndexSet;
use std::sync::{Arc, Mutex, mpsc};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use winit::window::WindowId;

pub enum Signal {
    NewScene,
    Ended,
}

pub fn event_loop() -> Result<EventLoop<Signal>, String> {
    #[cfg(target_os = "linux")]
    {
        if std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
            return Err("there is no display".into());
        }
        // winit would panic.
        if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            return Err("the library libxkbcommon-x11 is not installed".into());
        }
    }
    let event_loop = EventLoop::with_user_event().build();
    event_loop.map_err(|_| "the display cannot be opened".into())
}

/// The machine's way to the window, which closes when this is dropped.
pub struct Screen {
    /// The latest scene, until the window takes it. A window that falls behind skips scenes.
    latest: Arc<Mutex<Option<Scene>>>,
    signals: EventLoopProxy<Signal>,
}

impl Screen {
    pub fn new(event_loop: &EventLoop<Signal>) -> Self {
        Self {
            latest: Arc::default(),
            signals: event_loop.create_proxy(),
        }
    }

    pub fn show(&self, scene: Scene) {
        if self
            .latest
            .lock()
            .is_ok_and(|mut latest| latest.replace(scene).is_none())
        {
            // It fails only once the window is closed.
            let _ = self.signals.send_event(Signal::NewScene);
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.signals.send_event(Signal::Ended);
    }
}

pub struct Window {
    title: String,
    requests: mpsc::Sender<Request>,
    latest: Arc<Mutex<Option<Scene>>>,
    surface: Option<Surface>,
    modifiers: ModifiersState,
    /// Every key that has been used. Its index here is its [`HostKey`].
    keys: IndexSet<PhysicalKey>,
    shell: Shell,
    scene: Scene,
    outcome: Outcome,
}

struct Handler<Start> {
    window: Window,
    start: Option<Start>,
}

impl Window {
    pub fn new(
        title: &str,
        requests: mpsc::Sender<Request>,
        screen: &Screen,
        bindings: Bindings,
    ) -> Self {
        Self {
            title: title.replace(char::is_control, " "),
            requests,
            latest: Arc::clone(&screen.latest),
            surface: None,
            modifiers: ModifiersState::empty(),
            keys: IndexSet::new(),
            shell: Shell::new(
                bindings,
                Bindings::path().map(|keys| keys.with_file_name("panels.json")),
            ),
            scene: Scene::default(),
            outcome: Ok(Ok(())),
        }
    }

    /// Calls `start` once the window is open, if it opens.
    pub fn run(self, event_loop: EventLoop<Signal>, start: impl FnOnce()) -> Outcome {
        let mut handler = Handler {
            window: self,
            start: Some(start),
        };
        let ended = ending::catch_panic(|| event_loop.run_app(&mut handler));
        ending::end_machine();
        let ended = match ended {
            Ok(ended) => ended.map_err(|cause| cause.to_string()),
            Err(panic) if ending::means_window_destroyed(&panic) => Ok(()),
            Err(panic) => Err(panic),
        };
        // After a failure the display may be gone, and the surface cannot go without it.
        std::mem::forget(handler.window.surface);
        Ok(handler.window.outcome?.and(ended.map_err(failure)))
    }

    fn send(&mut self, request: Request) {
        let request = match request {
            Request::Control(control) if self.shell.toggle(control) => return self.redraw(),
            Request::Control(Control::FullScreen) => {
                return self.surface.iter().for_each(Surface::toggle_full_screen);
            }
            Request::Control(Control::Paste) => match &mut self.surface {
                Some(surface) if surface.is_editing() => return surface.paste_in_field(),
                Some(surface) => Request::Command(Command::Paste(surface.clipboard_text())),
                None => return,
            },
            request => request,
        };
        // If the machine's thread has ended, the window is about to close.
        let _ = self.requests.send(request);
    }

    fn redraw(&self) {
        (self.surface.iter()).for_each(|surface| surface.window.request_redraw());
    }

    fn handle(&mut self, event: WindowEvent) -> Result<(), Diagnostic> {
        let Some(surface) = &mut self.surface else {
            return Ok(());
        };
        let is_copy = matches!(&event, WindowEvent::KeyboardInput { event, .. } if copies(&event.logical_key, self.modifiers));
        let is_editing = surface.is_editing() || is_copy && surface.has_selection();
        match &event {
            WindowEvent::RedrawRequested => {}
            // Else Tab and the arrows would wander among the buttons.
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !is_editing => {
            }
            event => surface.tell_egui(event),
        }
        match event {
            WindowEvent::RedrawRequested => {
                if let Some(scene) = self.latest.lock().ok().and_then(|mut latest| latest.take()) {
                    surface.set_scene(&scene);
                    if scene.debugger.is_some() && self.scene.debugger.is_none() {
                        surface.grow_to(super::panels::ROOMY);
                    }
                    if let Some(title) = scene
                        .title
                        .as_ref()
                        .filter(|_| scene.title != self.scene.title)
                    {
                        surface
                            .window
                            .set_title(&title.replace(char::is_control, " "));
                    }
                    self.scene = scene;
                }
                let mut requests = Vec::new();
                surface.render(|ui, picture| {
                    self.shell.show(ui, picture, &self.scene, &mut requests)
                })?;
                requests.into_iter().for_each(|request| self.send(request));
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Keys that were down before the window had the focus were meant for another.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self
                .key(&event, is_editing)
                .into_iter()
                .for_each(|request| self.send(request)),
            WindowEvent::Focused(false) => self.send(Request::Command(Command::ReleaseAllKeys)),
            WindowEvent::DroppedFile(path) => self.send(Request::Open(path)),
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent, is_editing: bool) -> Option<Request> {
        let source = HostKey(self.keys.insert_full(event.physical_key).0);
        let key = &event.logical_key;
        if !event.state.is_pressed() {
            return Some(Request::Command(Command::ReleaseKey(source)));
        }
        let is_for_field = is_editing && edits(key);
        let debugger_move = self.shell.debugger_key(key, self.modifiers, &self.scene);
        Some(match self.shell.bindings.action(key, self.modifiers) {
            Some(Action::Control(Control::Paste)) if !event.repeat => {
                Request::Control(Control::Paste)
            }
            _ if is_for_field => return None,
            _ if debugger_move.is_some() => return debugger_move,
            // The CPC repeats a held key by itself.
            _ if event.repeat => return None,
            _ if *key == NamedKey::Escape && self.shell.close_menu() => {
                self.redraw();
                return None;
            }
            Some(Action::Control(Control::Rewind)) => Request::Rewind(source),
            Some(Action::Control(control)) => Request::Control(control),
            _ if is_editing => return None,
            Some(Action::Nothing) => return None,
            Some(Action::Key(key)) => Request::Command(Command::PressKey(source, key.into())),
            None => match keymap::meaning(key, event.text.as_deref(), self.modifiers)? {
                Meaning::Key(chord) => Request::Command(Command::PressKey(source, chord)),
                Meaning::Text(text) => Request::Command(Command::PressText(source, text)),
            },
        })
    }
}

/// Whether a field or the memory panel has a use for a key, whatever control it is bound to.
fn edits(key: &Key) -> bool {
    use NamedKey::*;
    let moves = [
        Insert, Delete, Home, End, PageUp, PageDown, ArrowUp, ArrowDown, ArrowLeft, ArrowRight,
    ];
    key.to_text().is_some() || moves.iter().any(|it| key == it)
}

fn copies(key: &Key, modifiers: ModifiersState) -> bool {
    (modifiers.control_key() || modifiers.super_key())
        && key.to_text().is_some_and(|it| it.eq_ignore_ascii_case("c"))
}

impl<Start: FnOnce()> ApplicationHandler<Signal> for Handler<Start> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(start) = self.start.take() else {
            return;
        };
        match Surface::open(event_loop, &self.window.title) {
            Ok(surface) => {
                self.window.surface = Some(surface);
                start();
            }
            Err(why) => {
                self.window.outcome = Err(why);
                event_loop.exit();
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match (signal, &self.window.surface) {
            (Signal::NewScene, Some(surface)) => surface.window.request_redraw(),
            _ => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        } else if let Err(error) = self.window.handle(event) {
            self.window.outcome = Ok(Err(error));
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // On macOS, the process may end as soon as this returns.
        ending::end_machine();
        // The surface must go while the display is still connected.
        self.window.surface = None;
    }
}
