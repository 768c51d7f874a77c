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
    compile
    cpc
    diagnostic
    files
    firmware
    game
    media
    platform
    player
    replay
    script
    session
    solve
    studio
    text
}

#[cfg(not(target_family = "wasm"))]
expose! {
    cli
    debug
    host
    lsp
    publish
    signals
    terminal
}

#[cfg(feature = "desktop")]
expose! {
    desktop
}

#[cfg(feature = "site")]
expose! {
    site
}
