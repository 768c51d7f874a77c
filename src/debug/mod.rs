//! The debugger, and two of its front ends: the console and the Debug Adapter Protocol.
//!
//! A session runs ahead unwatched, and its inputs are recorded. The debugger's own copy follows
//! that recording with an observer. Since the machine is deterministic, going back is following
//! it again from a checkpoint.

pub mod console;
pub mod dap;
pub mod frame_map;
pub mod view;

mod breakpoint;
mod calls;
mod debugger;
mod edit;
mod expression;
mod imported;
mod overlays;
mod profile;
mod reload;
mod reverse;
mod script;
mod search;
mod symbols;
mod target;
mod timeline;
mod trace;
mod visitor;

pub use breakpoint::{Breakpoint, Trap};
pub use debugger::{Debugger, Motion, Stop};
pub use symbols::{Home, Symbols};
pub use target::{Opened, open};
