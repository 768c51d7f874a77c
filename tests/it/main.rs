//! The tests that use dedale from outside, as one program so that they link once.
//!
//! A test whose name holds `needs_` is ignored by default: `docs/testing.md` says what each kind needs.

mod assembler;
mod build;
mod command_line;
mod debugger;
mod directives;
mod discs;
mod editor;
mod engine_folder;
mod firmware;
mod flagship;
mod fuzz;
mod generated;
mod hardware;
mod heavy_game;
mod inputs;
mod interpreter;
mod joystick;
mod keeping;
mod large_world;
mod library;
mod live;
mod loader;
mod manual;
mod mishaps;
mod mouse;
mod music;
mod old_saves;
mod outputs;
mod outside;
mod panels;
mod parser;
mod pictures;
mod play;
mod publish;
mod random_games;
mod replays;
mod run;
mod scenarios;
mod script;
#[cfg(feature = "site")]
mod site;
mod solve;
mod starting;
mod support;
mod turns;
mod typing;
mod window;
mod yaml;
mod z80_games;
mod z80_single_step;
