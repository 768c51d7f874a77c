//! The debugger: its console, its way back through time, and its adapter for editors.

pub mod adapter;
mod console;
mod editor;
mod imported;
mod reverse;
mod script;
mod stops;

/// The times in the comments are microseconds, from the CPC's table of instruction times.
pub const PROGRAM: &str = "        org &4000
start:  di
        ld b,3
.again: call bump               ; 5
        djnz .again
        ld hl,&8000
        ld (hl),&76
        ld a,(count)
        ld bc,&7FC0
        out (c),c
        ei
idle:   halt
        jr idle

bump:   ld hl,count             ; 3
        inc (hl)                ; 3
        call pause              ; 5
        ret                     ; 3

pause:  nop                     ; 1
        ret                     ; 3

count:  db 0
";
