; Dedale's firmware: one lower ROM. docs/firmware.md says what it offers.
;
; The entries' addresses and contracts are those of Amstrad's firmware guide, SOFT 968. As there,
; BC' always holds the Gate Array's port and its ROM-and-mode byte, and a call through the jump
; block may change AF', DE' and HL'.
;
; A routine that implements an entry has the guide's name for it, such as `txt_output` for TXT
; OUTPUT. The prefixes are km (keyboard), txt (text), gra (graphics), scr (screen), cas (files), kl
; (kernel) and mc (hardware). In a routine's contract, `In` and `Out` give its arguments and
; results, and `Uses` lists the other registers that it may change.
;
; Routines in this ROM run with it paged in and the upper ROM paged out. Unless their contracts say
; otherwise they keep IX and IY.
;
; A snapshot holds addresses in this ROM, and not the ROM. So no instruction or variable may move: a
; change keeps its length, and new code goes after the kernel's image.
;
; src/firmware/own.rs gives MODEL, the addresses that tools know, the HEADER_ offsets and the
; .bin files.

        include "hardware.asm"
        include "memory.asm"

        org 0
        limit FONT-1
        include "restarts.asm"
        include "jumpblock.asm"
        include "machine.asm"
        include "events.asm"
        include "keyboard.asm"
        include "screen.asm"
        include "boxes.asm"
        include "inks.asm"
        include "text.asm"
        include "glyphs.asm"
        include "controls.asm"
        include "graphics.asm"
        include "controller.asm"
        include "directory.asm"
        include "files.asm"
        include "messages.asm"
        include "launcher.asm"

kernel_image:
        org KERNEL,kernel_image
        include "kernel.asm"
KERNEL_SIZE equ $-KERNEL
        assert $ <= JUMP_BLOCK,"the kernel runs into the jump block"

        org kernel_image+KERNEL_SIZE
        include "kicks.asm"
        include "cpm.asm"

        org FONT
        limit ROM_END-1
        incbin "font.bin"
        assert $ == ROM_END,"the font has 256 glyphs"
