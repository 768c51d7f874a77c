; The kit: the engine's drivers, for use in any other program. Write include "dedale:kit.asm" to get
; them. docs/z80-games.md lists the routines.
;
; The program must lie below KIT_LIMIT, call kit_start first, and define two labels:
;   font        a font made by `deffont`
;   pad_keys    the keys that act as buttons: see kit/pad.asm
;
; Each routine's contract lists the registers that it takes (In), returns (Out) and corrupts (Uses).
; "Uses: all" does not include IX and IY, unless it names them. The interrupt preserves every
; register.

IS_ADVENTURE    equ 0
HAS_MUSIC       equ 1
HAS_PATTERN     equ 0

; The text's inks, as values for the Gate Array. The paper is also the picture's pen 0.
INK_PAPER       equ &54                 ; black
INK_TEXT        equ &4B                 ; white
INK_ACCENT      equ &4A                 ; bright yellow
INK_PATTERN     equ INK_PAPER

STACK_BYTES     equ 128
KIT_ORIGIN      equ &0100               ; the lowest address at which a song can lie
KIT_LIMIT       equ SECOND_SCREEN

        include "symbols.asm"
        include "hardware.asm"
        include "input/keys.asm"

; Reads the keyboard's layout from the firmware, then takes over the machine for good: the
; firmware's memory becomes the second screen. It leaves both screens cleared and blanked, and
; interrupts on.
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
