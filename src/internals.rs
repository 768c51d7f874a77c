//! What dedale's own command, tests and benchmarks reach into.
//!
//! None of this is supported: any of it may change or go in any release.

macro_rules! expose {
    ($($module:ident)*) => {
        $(pub mod $module {
            pub use crate::$module::*;
        })*
    };
}

expose! {
    asm
    cli
    compile
    cpc
    debug
    diagnostic
    files
    firmware
    game
    host
    media
    replay
    script
    session
    signals
    solve
    studio
    terminal
    text
}
