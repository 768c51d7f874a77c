//! The host's window: it shows the latest scene, and turns events into orders for the machine's thread.

use super::Outcome;
use super::keymap::{self, Meaning};
use super::runner::Order;
use super::scene::{self, Scene};
use crate::diagnostic::Diagnostic;
use pixels::{Pixels, ScalingMode, SurfaceTexture};
use std::fmt::Display;
use std::sync::{Arc, Mutex, mpsc};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, WindowId};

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
    /// Until the window takes it. A window that falls behind skips scenes.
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
    orders: mpsc::Sender<Order>,
    latest: Arc<Mutex<Option<Scene>>>,
    surface: Option<Surface>,
    modifiers: ModifiersState,
    mouse: PhysicalPosition<f64>,
    outcome: Outcome,
}

struct Surface {
    pixels: Pixels<'static>,
    window: Arc<winit::window::Window>,
    size: PhysicalSize<u32>,
}

struct Handler<Start> {
    window: Window,
    start: Option<Start>,
}

impl Window {
    pub fn new(title: &str, orders: mpsc::Sender<Order>, screen: &Screen) -> Self {
        Self {
            title: title.replace(char::is_control, " "),
            orders,
            latest: Arc::clone(&screen.latest),
            surface: None,
            modifiers: ModifiersState::empty(),
            mouse: PhysicalPosition::default(),
            outcome: Ok(Ok(())),
        }
    }

    /// Calls `start` once the window is open, if it opens.
    pub fn run(self, event_loop: EventLoop<Signal>, start: impl FnOnce()) -> Outcome {
        let mut handler = Handler {
            window: self,
            start: Some(start),
        };
        let ended = event_loop.run_app(&mut handler);
        Ok(handler.window.outcome?.and(ended.map_err(failure)))
    }

    fn order(&self, order: Order) {
        // If the machine's thread has ended, the window is about to close.
        let _ = self.orders.send(order);
    }

    fn handle(&mut self, event: WindowEvent) -> Result<(), Diagnostic> {
        let Some(surface) = &mut self.surface else {
            return Ok(());
        };
        match event {
            WindowEvent::RedrawRequested => {
                if let Some(scene) = self.latest.lock().ok().and_then(|mut latest| latest.take()) {
                    scene.draw(surface.pixels.frame_mut());
                }
                surface.render()?;
            }
            WindowEvent::Resized(_) => surface.window.request_redraw(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Keys that were down before the window had the focus were meant for another.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.key(&event),
            WindowEvent::Focused(false) => self.order(Order::ReleaseAll),
            WindowEvent::DroppedFile(path) => self.order(Order::Open(path)),
            WindowEvent::CursorMoved { position, .. } => self.mouse = position,
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => {
                if let Some(point) = scene_point(self.mouse, surface.window.inner_size()) {
                    self.order(Order::Click(point));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn key(&self, event: &KeyEvent) {
        let source = event.physical_key;
        if !event.state.is_pressed() {
            return self.order(Order::Release(source));
        }
        // The CPC repeats a held key by itself.
        if event.repeat {
            return;
        }
        match keymap::meaning(&event.logical_key, event.text.as_deref(), self.modifiers) {
            Some(Meaning::Key(chord)) => self.order(Order::Press(source, chord)),
            Some(Meaning::Text(text)) => self.order(Order::Type(source, text)),
            Some(Meaning::Control(control)) => self.order(Order::Control(control)),
            Some(Meaning::Paste) => {
                let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
                self.order(Order::Paste(text.unwrap_or_default()));
            }
            Some(Meaning::FullScreen) => self.surface.iter().for_each(Surface::toggle_full_screen),
            None => {}
        }
    }
}

impl Surface {
    fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self, String> {
        let size = LogicalSize::new(scene::WIDTH as u32, scene::HEIGHT as u32);
        let attributes = winit::window::Window::default_attributes()
            .with_title(title)
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::new(size.width / 2, size.height / 2))
            .with_visible(false);
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|cause| format!("no window opens: {cause}"))?);
        let texture = SurfaceTexture::new(size.width, size.height, Arc::clone(&window));
        let mut pixels = Pixels::new(size.width, size.height, texture)
            .map_err(|_| "there is no graphics adapter")?;
        pixels.set_scaling_mode(ScalingMode::Fill);
        window.set_visible(true);
        Ok(Self {
            pixels,
            window,
            size: PhysicalSize::default(),
        })
    }

    fn render(&mut self) -> Result<(), Diagnostic> {
        // Asked now, since pixels retries for ever on a surface of the wrong size.
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        if size != self.size {
            self.pixels
                .resize_surface(size.width, size.height)
                .map_err(failure)?;
            self.size = size;
        }
        self.pixels.render().map_err(failure)
    }

    fn toggle_full_screen(&self) {
        let windowed = self.window.fullscreen().is_none();
        self.window
            .set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
    }
}

fn failure(cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("the window failed: {cause}"))
}

/// The scene is as large as fits, and centred.
fn scene_point(mouse: PhysicalPosition<f64>, window: PhysicalSize<u32>) -> Option<(usize, usize)> {
    let (width, height) = (f64::from(window.width), f64::from(window.height));
    let scale = (width / scene::WIDTH as f64).min(height / scene::HEIGHT as f64);
    let place = |at: f64, room: f64, size: usize| {
        let at = (at - room / 2.0) / scale + size as f64 / 2.0;
        (0.0..size as f64).contains(&at).then_some(at as usize)
    };
    place(mouse.x, width, scene::WIDTH).zip(place(mouse.y, height, scene::HEIGHT))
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
        // The surface must go while the display is still connected.
        self.window.surface = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouse_is_placed_on_a_scaled_scene_between_its_bars() {
        let point = |x, y| scene_point(PhysicalPosition::new(x, y), PhysicalSize::new(2000, 1088));
        assert_eq!(point(232.0, 0.0), Some((0, 0)));
        assert_eq!(point(1767.0, 1087.0), Some((767, 543)));
        assert_eq!((point(231.0, 9.0), point(1768.0, 9.0)), (None, None));
    }
}
