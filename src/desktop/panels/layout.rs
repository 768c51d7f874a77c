//! Where the panels are docked, and the file that remembers it along with the watches.
//!
//! The file holds a [`Layout`], and not `egui_dock`'s own state. So it does not change with that
//! library's versions, and it can be checked before use.

use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, HostFiles};
use egui::{Rect, pos2, vec2};
use egui_dock::{DockState, Node, NodeIndex, Split, Surface, TabIndex, Tree};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Screen,
    Source,
    Disassembly,
    Memory,
    Registers,
    Calls,
    Stack,
    Trace,
    Watches,
    Breakpoints,
    Symbols,
    Stopwatch,
    Inks,
    Chips,
    Game,
    Graphics,
    FrameMap,
    Console,
}

impl Tab {
    #[rustfmt::skip]
    pub const ALL: [Self; 18] = {
        use Tab::*;
        [
            Screen, Source, Disassembly, Memory, Registers, Calls, Stack, Trace, Watches, Breakpoints,
            Symbols, Stopwatch, Inks, Chips, Game, Graphics, FrameMap, Console,
        ]
    };

    pub fn title(self) -> &'static str {
        match self {
            Self::Screen => "Screen",
            Self::Source => "Source",
            Self::Disassembly => "Disassembly",
            Self::Memory => "Memory",
            Self::Registers => "Registers",
            Self::Calls => "Calls",
            Self::Stack => "Stack",
            Self::Trace => "Trace",
            Self::Watches => "Watches",
            Self::Breakpoints => "Breakpoints",
            Self::Symbols => "Symbols",
            Self::Stopwatch => "Stopwatch",
            Self::Inks => "Inks",
            Self::Chips => "Chips",
            Self::Game => "Game",
            Self::Graphics => "Graphics",
            Self::FrameMap => "Frame map",
            Self::Console => "Console",
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Pane {
    /// Tabs that share a place, and the index of the one in front.
    Tabs(Vec<Tab>, usize),
    /// Two panes side by side, and the percentage of the width that the first has.
    Beside(u8, Box<[Pane; 2]>),
    /// One pane above another, and the percentage of the height that the first has.
    Above(u8, Box<[Pane; 2]>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Layout {
    main: Pane,
    /// Each floating pane, with its left, top, width and height.
    floating: Vec<(Pane, [u16; 4])>,
    #[serde(default)]
    watches: Vec<String>,
}

impl Pane {
    fn of(tree: &Tree<Tab>, index: NodeIndex) -> Self {
        let halves = || Box::new([index.left(), index.right()].map(|half| Self::of(tree, half)));
        let percent = |fraction: f32| (100.0 * fraction).round() as u8;
        match &tree[index] {
            Node::Horizontal(split) => Self::Beside(percent(split.fraction), halves()),
            Node::Vertical(split) => Self::Above(percent(split.fraction), halves()),
            Node::Leaf(leaf) => Self::Tabs(leaf.tabs.clone(), leaf.active.0),
            Node::Empty => Self::Tabs(Vec::new(), 0),
        }
    }

    /// Puts this pane in the place of a leaf.
    fn build(&self, tree: &mut Tree<Tab>, leaf: NodeIndex) {
        let (split, percent, halves) = match self {
            Self::Beside(percent, halves) => (Split::Right, percent, halves),
            Self::Above(percent, halves) => (Split::Below, percent, halves),
            Self::Tabs(tabs, front) => {
                if let Some(leaf) = tree[leaf].get_leaf_mut() {
                    (leaf.tabs, leaf.active) =
                        (tabs.clone(), TabIndex(*front.min(&(tabs.len() - 1))));
                }
                return;
            }
        };
        let fraction = f32::from(*percent.clamp(&1, &99)) / 100.0;
        let leaves = tree.split(leaf, split, fraction, Node::leaf(Tab::Screen));
        for (half, leaf) in halves.iter().zip(leaves) {
            half.build(tree, leaf);
        }
    }

    /// Puts the source in front wherever the disassembly hides it.
    fn uncover_source(&mut self) {
        match self {
            Self::Tabs(tabs, front) if tabs.get(*front) == Some(&Tab::Disassembly) => {
                *front = (tabs.iter().position(|&tab| tab == Tab::Source)).unwrap_or(*front);
            }
            Self::Tabs(..) => {}
            Self::Beside(_, halves) | Self::Above(_, halves) => {
                halves.iter_mut().for_each(Self::uncover_source)
            }
        }
    }

    /// The tabs of each of its places.
    fn groups(&self) -> Vec<&[Tab]> {
        match self {
            Self::Tabs(tabs, _) => vec![tabs],
            Self::Beside(_, halves) | Self::Above(_, halves) => {
                halves.iter().flat_map(Self::groups).collect()
            }
        }
    }
}

impl Default for Layout {
    fn default() -> Self {
        use Tab::*;
        let tabs = |tabs: &[Tab]| Pane::Tabs(tabs.to_vec(), 0);
        let beside = |percent, left, right| Pane::Beside(percent, Box::new([left, right]));
        let above = |percent, top, bottom| Pane::Above(percent, Box::new([top, bottom]));
        let left = above(70, tabs(&[Source, Disassembly]), tabs(&[Console, Trace]));
        let middle = above(60, tabs(&[Screen, FrameMap, Graphics]), tabs(&[Memory]));
        let right = above(
            52,
            above(54, tabs(&[Registers, Chips, Game]), tabs(&[Calls, Stack])),
            above(
                52,
                tabs(&[Watches, Breakpoints, Symbols]),
                tabs(&[Stopwatch, Inks]),
            ),
        );
        Self {
            main: beside(36, left, beside(65, middle, right)),
            floating: Vec::new(),
            watches: Vec::new(),
        }
    }
}

impl Layout {
    fn of(state: &DockState<Tab>, watches: &[String]) -> Self {
        let floating = state.iter_surfaces().filter_map(|surface| {
            let Surface::Window(tree, _) = surface else {
                return None;
            };
            let rect = tree.root_node()?.rect()?.expand(WINDOW_MARGIN);
            let place = [rect.left(), rect.top(), rect.width(), rect.height()];
            Some((Pane::of(tree, NodeIndex::root()), place.map(|it| it as u16)))
        });
        Self {
            main: Pane::of(state.main_surface(), NodeIndex::root()),
            floating: floating.collect(),
            watches: watches.into(),
        }
    }

    fn to_state(&self) -> DockState<Tab> {
        let mut state = DockState::new(vec![Tab::Screen]);
        self.main.build(state.main_surface_mut(), NodeIndex::root());
        for (pane, place) in &self.floating {
            let [left, top, width, height] = place.map(f32::from);
            let rect = Rect::from_min_size(pos2(left, top), vec2(width, height));
            let window = state.add_window(vec![Tab::Screen]);
            if let Some(Surface::Window(tree, window)) = state.get_surface_mut(window) {
                pane.build(tree, NodeIndex::root());
                window.set_position(rect.min).set_size(rect.size());
            }
        }
        state
    }

    fn read(path: &Path) -> Result<Self, Diagnostic> {
        let fault = |cause: String| {
            let message = format!("the panels have their usual layout, since {cause}");
            Diagnostic::in_file("invalid-layout", path, message)
        };
        let layout: Self = serde_json::from_str(HostFiles.source(path)?.text())
            .map_err(|cause| fault(format!("this is not a layout: {cause}")))?;
        let floating = layout.floating.iter().flat_map(|(pane, _)| pane.groups());
        let groups = Vec::from_iter(layout.main.groups().into_iter().chain(floating));
        let tabs = groups.concat();
        let is_repeated = |tab: &Tab| tabs.iter().filter(|other| *other == tab).count() > 1;
        if groups.iter().any(|tabs| tabs.is_empty()) || tabs.iter().any(is_repeated) {
            return Err(fault("a pane is empty, or a panel comes twice".into()));
        }
        match layout.main.groups().concat().contains(&Tab::Screen) {
            true => Ok(layout),
            false => Err(fault("this one lacks the screen".into())),
        }
    }

    fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        files::create_folder(files::folder_of(path))?;
        files::update(path, |_| Ok(serde_json::to_vec(self).ok()))
    }
}

/// The frame that egui draws around the panes of a floating window, in points.
const WINDOW_MARGIN: f32 = 7.0;

pub struct Dock {
    pub state: DockState<Tab>,
    file: Option<PathBuf>,
    /// The layout as it was last read or written.
    kept: Layout,
    /// Why the file could not be read or written, until the user is told.
    pub fault: Option<Diagnostic>,
}

impl Dock {
    pub fn open(file: Option<PathBuf>) -> Self {
        let read = (file.as_deref().filter(|path| path.exists())).map(Layout::read);
        let (kept, fault) = match read.transpose() {
            Ok(layout) => (layout.unwrap_or_default(), None),
            Err(fault) => (Layout::default(), Some(fault)),
        };
        Self {
            state: kept.to_state(),
            file,
            kept,
            fault,
        }
    }

    /// The watches that the file holds.
    pub fn watches(&self) -> &[String] {
        &self.kept.watches
    }

    /// Writes the layout and the watches if they have changed. After a failure, it is not tried again.
    /// A disassembly that only stands in for a missing source is not remembered as being in front.
    pub fn keep(&mut self, watches: &[String], stands_in_for_source: bool) {
        let mut layout = Layout::of(&self.state, watches);
        if stands_in_for_source {
            layout.main.uncover_source();
            (layout.floating.iter_mut()).for_each(|(pane, _)| pane.uncover_source());
        }
        // A window has no size until it has been drawn.
        let is_drawn = layout.floating.iter().all(|(_, [.., height])| *height > 0);
        if let Some(path) = self
            .file
            .as_ref()
            .filter(|_| is_drawn && layout != self.kept)
        {
            if let Err(fault) = layout.write(path) {
                (self.file, self.fault) = (None, Some(fault));
            }
            self.kept = layout;
        }
    }

    pub fn reset(&mut self) {
        self.state = Layout::default().to_state();
    }

    /// Whether a panel is open, and in front of those that share its place.
    pub fn is_shown(&self, tab: Tab) -> bool {
        let mut leaves = self.state.iter_leaves();
        leaves.any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&tab))
    }

    /// Shows a panel. One that was closed opens beside a usual neighbour, or else in the first pane.
    pub fn bring_forward(&mut self, tab: Tab) {
        if let Some(path) = self.state.find_tab(&tab) {
            // It cannot fail, since the path has just been found.
            let _ = self.state.set_active_tab(path);
            return;
        }
        let usual = Layout::default().main;
        let neighbours = usual.groups().into_iter().find(|tabs| tabs.contains(&tab));
        let neighbour = (neighbours.into_iter().flatten()).find_map(|it| self.state.find_tab(it));
        match neighbour.and_then(|path| self.state.node_mut(path.node_path()).ok()) {
            Some(pane) => pane.append_tab(tab),
            None => self.state.push_to_first_leaf(tab),
        }
    }
}
