; The engine's drivers, for any other program: include "dedale:kit.asm". docs/z80-games.md lists
; its routines.
;
; The program lies below KIT_LIMIT, calls kit_start first, and defines:
;   font        a `deffont`
;   pad_keys    its keys: see kit/pad.asm
;
; A routine's contract lists what it takes (In), gives (Out) and spoils (Uses). "Uses: all" spares
; IX and IY, unless it names them. The interrupt spoils no register.

IS_ADVENTURE    equ 0
HAS_MUSIC       equ 1
HAS_PATTERN     equ 0

; The text's inks, as the Gate Array takes them. The paper is also the picture's pen 0.
INK_PAPER       equ &54                 ; black
INK_TEXT        equ &4B                 ; white
INK_ACCENT      equ &4A                 ; bright yellow
INK_PATTERN     equ INK_PAPER

STACK_BYTES     equ 128
KIT_ORIGIN      equ &0100               ; the lowest place for a song
KIT_LIMIT       equ SECOND_SCREEN

        include "symbols.asm"
        include "hardware.asm"
        include "input/keys.asm"

; Learns the keyboard's layout, then takes the machine for good: the firmware's memory becomes the
; second screen. Both screens are left clear and blank, with the interrupts running.
; Out: SP = an empty stack. Uses: all, IX
kit_start:
        call keys_copy
        di
        pop hl
        ld sp,stack_top
        push hl
        call machine_take
        ei
        ld a,SPLIT_LOW
        jp screens_reset

        include "machine.asm"
        include "interrupt.asm"
        include "lookup.asm"
        include "input/layout.asm"
        include "input/keyboard.asm"
        include "display/frame.asm"
        include "display/cells.asm"
        include "display/zx0.asm"
        include "music/player.asm"

        include "kit/screens.asm"
        include "kit/text.asm"
        include "kit/pad.asm"
        include "kit/random.asm"
        include "kit/sprite.asm"

keys            equ key_table           ; where keys_copy writes

        align PAGE
key_queue:      ds PAGE
                ds STACK_BYTES
stack_top:
