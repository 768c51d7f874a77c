//! The debugger's panels, docked around the CPC's picture. `docs/panels.md` describes them.
//!
//! The debugger stays on the machine's thread, in [`Debugging`]. The panels draw its latest
//! [`Report`], and send it a [`DebugRequest`] for anything that moves or changes the machine.

mod breakpoints;
mod chips;
mod code_line;
mod console;
mod debugging;
mod disassembly;
mod frame_map;
mod graphics;
mod layout;
mod memory;
mod registers;
mod screen;
mod source;
mod stack;
mod stopwatch;
mod symbols;
mod syntax;
mod toolbar;
mod view;
mod watches;
mod widgets;

pub use debugging::{DebugRequest, Debugging, Report, Shared};
pub use screen::show_beam;

use super::bindings::Bindings;
use super::controls::Control;
use super::runner::Request;
use crate::debug::Stop;
use crate::debug::view::Level;
use debugging::Wanted;
use egui::{Panel, Pos2, Rect, Ui, Vec2, WidgetText};
use egui_dock::{DockArea, Style, TabViewer};
use layout::{Dock, Tab};
use std::path::PathBuf;
use view::{Jump, View};

/// The window grows to this when the panels open.
pub const ROOMY: [u32; 2] = [1360, 820];

pub struct Panels {
    dock: Dock,
    toolbar: toolbar::Toolbar,
    states: States,
    /// The time and the PC of the stop that the code panels were last scrolled to.
    followed: Option<(u64, u16)>,
    /// Whether the disassembly came to the front only because the code had no source.
    stands_in_for_source: bool,
}

/// What each panel remembers from one frame to the next.
#[derive(Default)]
struct States {
    source: source::SourcePanel,
    disassembly: disassembly::DisassemblyPanel,
    memory: memory::MemoryPanel,
    registers: registers::RegistersPanel,
    calls: stack::CallsPanel,
    watches: watches::WatchesPanel,
    breakpoints: breakpoints::BreakpointsPanel,
    symbols: symbols::SymbolsPanel,
    graphics: graphics::GraphicsPanel,
    frame_map: frame_map::FrameMapPanel,
    console: console::ConsolePanel,
}

impl Panels {
    /// Panels that take their arrangement and their watches from `layout_file`, and keep them there.
    pub fn new(layout_file: Option<PathBuf>) -> Self {
        let (dock, mut states) = (Dock::open(layout_file), States::default());
        states.watches.expressions = dock.watches().into();
        Self {
            dock,
            toolbar: toolbar::Toolbar::default(),
            states,
            followed: None,
            stands_in_for_source: false,
        }
    }

    /// The request for a key or a button that moves through the program.
    pub fn request_for(&self, control: Control) -> Request {
        self.toolbar.request_for(control)
    }

    /// Fills `ui` with the panels. `show_screen` draws the CPC's picture in the room that it is given.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        report: &Report,
        bindings: &Bindings,
        show_screen: &mut dyn FnMut(&mut Ui),
    ) -> Vec<Request> {
        let bounds = self.floating_bounds(ui);
        self.follow(report);
        let mut view = View::new(report);
        Panel::top("moves").show(ui, |ui| {
            self.toolbar.show(ui, &mut view, bindings, &mut self.dock)
        });
        let mut viewer = Viewer {
            states: &mut self.states,
            view: &mut view,
            show_screen,
            wanted: Wanted::default(),
        };
        let mut style = Style::from_egui(ui.style());
        style.tab.tab_body.inner_margin = 4.into();
        style.separator.extra = 60.0;
        DockArea::new(&mut self.dock.state)
            .style(style)
            .window_bounds(bounds)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut viewer);
        let wanted = viewer.wanted;
        if wanted != report.wanted {
            view.ask(DebugRequest::Want(wanted));
        }
        if let Some(jump) = view.jump.take() {
            self.jump(jump);
            ui.ctx().request_repaint();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            (self.dock).keep(&self.states.watches.expressions, self.stands_in_for_source);
        }
        if let Some(fault) = self.dock.fault.take() {
            view.ask(DebugRequest::Complain(fault));
        }
        view.requests
    }

    /// Where floating panels may be. They must keep their places while the window has yet to grow,
    /// and in their first frame, when egui only guesses their sizes.
    fn floating_bounds(&self, ui: &Ui) -> Rect {
        let roomy = Vec2::from(ROOMY.map(|side| side as f32));
        let size = ui.ctx().content_rect().size().max(roomy);
        let is_first_frame = self.followed.is_none();
        Rect::from_min_size(Pos2::ZERO, if is_first_frame { 4.0 * size } else { size })
    }

    /// Shows the code at each new stop. While the machine runs, the panels stay where they are.
    fn follow(&mut self, report: &Report) {
        let machine = report.now.machine();
        let stop = Some((machine.micros(), machine.registers().pc));
        if self.followed != stop && (!report.is_running() || self.followed.is_none()) {
            self.followed = stop;
            // These stops say whether the user is debugging the script or the Z80 code.
            if let Some(Stop::Breakpoint { .. } | Stop::ScriptStep) = report.now.stop() {
                self.toolbar.steps_by_lines = report.now.is_stopped_in_script();
            }
            let is_wanted = |level: &Level| level.is_rule == self.toolbar.steps_by_lines;
            self.states.calls.level = report.stack.iter().position(is_wanted).unwrap_or(0);
            let level = &report.stack[self.states.calls.level];
            // Between two rules, the script's place is the player's room.
            let in_script = (self.toolbar.steps_by_lines).then(|| report.now.script_stack());
            let line = in_script.and_then(|levels| levels.first()?.line.clone());
            self.jump(Jump::Code(level.address, line.or(level.line.clone())));
        }
    }

    fn jump(&mut self, jump: Jump) {
        let states = &mut self.states;
        match jump {
            Jump::Code(address, line) => {
                states.disassembly.show_address(address);
                match line {
                    Some(line) => {
                        states.source.show_line(&line);
                        if std::mem::take(&mut self.stands_in_for_source) {
                            self.dock.bring_forward(Tab::Source);
                        }
                    }
                    None if self.dock.is_shown(Tab::Source) => {
                        self.dock.bring_forward(Tab::Disassembly);
                        self.stands_in_for_source = true;
                    }
                    None => {}
                }
            }
            Jump::Source(line) => {
                states.source.show_line(&line);
                self.dock.bring_forward(Tab::Source);
            }
            Jump::Disassembly(address) => {
                states.disassembly.show_address(address);
                self.dock.bring_forward(Tab::Disassembly);
            }
            Jump::Memory(space, address) => {
                states.memory.show_address(space, address);
                self.dock.bring_forward(Tab::Memory);
            }
            Jump::Graphics(space, address) => {
                states.graphics.show_address(space, address);
                self.dock.bring_forward(Tab::Graphics);
            }
            Jump::Watch(expression) => {
                states.watches.add(expression);
                self.dock.bring_forward(Tab::Watches);
            }
        }
    }
}

/// Draws the panel of each tab that is in front.
struct Viewer<'a, 'b> {
    states: &'a mut States,
    view: &'a mut View<'b>,
    show_screen: &'a mut dyn FnMut(&mut Ui),
    /// What the panels that have been drawn need from the history.
    wanted: Wanted,
}

impl TabViewer for Viewer<'_, '_> {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        tab.title().into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let (states, view) = (&mut *self.states, &mut *self.view);
        self.wanted.frame_map |= *tab == Tab::FrameMap;
        self.wanted.trace |= *tab == Tab::Trace;
        match tab {
            Tab::Screen => (self.show_screen)(ui),
            Tab::Source => states.source.show(ui, view),
            Tab::Disassembly => states.disassembly.show(ui, view),
            Tab::Memory => states.memory.show(ui, view),
            Tab::Registers => states.registers.show(ui, view),
            Tab::Calls => states.calls.show(ui, view),
            Tab::Stack => stack::show_words(ui, view),
            Tab::Trace => stack::show_trace(ui, view),
            Tab::Watches => states.watches.show(ui, view),
            Tab::Breakpoints => states.breakpoints.show(ui, view),
            Tab::Symbols => states.symbols.show(ui, view),
            Tab::Stopwatch => stopwatch::show(ui, view),
            Tab::Inks => chips::show_inks(ui, view),
            Tab::Chips => chips::show_groups(ui, view, |it| it.machine().chips()),
            Tab::Game => chips::show_groups(ui, view, |it| it.game_state()),
            Tab::Graphics => states.graphics.show(ui, view),
            Tab::FrameMap => states.frame_map.show(ui, view),
            Tab::Console => states.console.show(ui, view),
        }
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        *tab != Tab::Screen
    }

    fn allowed_in_windows(&self, tab: &mut Tab) -> bool {
        *tab != Tab::Screen
    }

    /// Each panel scrolls its own contents, below its fields and buttons.
    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false, false]
    }
}
