//! The debugger's panels, driven with a mouse and a keyboard.
#![cfg(feature = "desktop")]

mod code;
mod driver;
mod layout;
mod state;
mod video;

/// The times in the comments are microseconds, from the CPC's table of instruction times.
const PROGRAM: &str = "        org &4000
start:  di
        ld b,3
again:  call bump               ; 5
        djnz again              ; 3, or 4 if it jumps
done:   jr done

bump:   ld hl,count             ; 3
        inc (hl)                ; 3
        ret                     ; 3

count:  db 0
";

const GAME: &str = "
#NOM_JEU House
#LANGUE EN
#ARRIVEE 3
#LIBELLE ROOM,A room.
#VUE 1,1,ROOM
#SALLE 1
    #CHGT_VUE 1
    #HAUT 2
#SALLE 2
    #CHGT_VUE 1
    #NORD 3
#SALLE 3
    #CHGT_VUE 1
";
