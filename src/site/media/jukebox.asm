; The engine's music player alone, on a bare machine. Rust starts the Z80 at `start`, then at `tick`
; fifty times a second, and records the sound chip.

PPI_SOUND_OUTPUT equ &F782              ; the control port, and the mode in which port A is an output

        org &4000                       ; between the two ROMs, which are both on at power-on

; Plays the song once, as the engine plays a sound.
; Uses: AF BC DE HL SP
start:  di
        ld sp,song
        ld bc,PPI_SOUND_OUTPUT
        out (c),c
        ld hl,song
        call sound_start
        halt

; Advances the song. Out: A = 0 once it is over.
; Uses: AF BC DE HL IX IY
tick:   call music_tick
        ld a,(sound_song+MUSIC_SONG_RATE)
        halt

        include "dedale:symbols.asm"
        include "dedale:music/player.asm"

        ds 32                           ; the stack
song:
