; The six interrupts of a frame. With the CRTC's values in machine.asm, they come at the ends of
; lines 233 (within VSYNC), 285, 25, 77, 129 and 181; the picture ends with line 127.

PHASE_MUSIC     equ 1
PHASE_SPLIT     equ 4
PHASE_LOST      equ &FF                 ; until the next VSYNC

interrupt:
        push af
        push bc
        ld b,PPI_B
        in a,(c)
        rra
        jr c,.frame
        ld a,(interrupt_phase)
        inc a
        jr z,.done
        ld (interrupt_phase),a
        cp PHASE_LOST
split_phase     equ $-1                 ; PHASE_SPLIT where there is text below a picture
        jr z,.split
        if HAS_MUSIC
        cp PHASE_MUSIC
        jr z,.music
        endif
.done:  pop bc
        pop af
        ei
        ret

; The empty row shows pen 0 alone. Its ink changes some 53 microseconds after the interrupt, while
; the beam is in the border.
.split: ld bc,GATE_ARRAY*256
        out (c),c
        ld a,INK_PAPER
        out (c),a
        push hl
        ld hl,palette_text
        ld c,TEXT_INKS
        call palette_apply
        pop hl
        jr .done

.frame: push de
        push hl
        xor a
        ld (interrupt_phase),a
        call display_frame
        if IS_ADVENTURE
        call keyboard_frame
        call drive_frame
        else
        call keyboard_scan              ; no key repeats
        endif
        pop hl
        pop de
        jr .done

        if HAS_MUSIC
; A long tick must not delay the next interrupt, or the split would move.
.music:
        if IS_ADVENTURE
        ld bc,GATE_ARRAY*256+GA_RAM_MAIN
        out (c),c
        endif
        ei
        push de
        push hl
        push ix
        push iy
        call music_tick
        pop iy
        pop ix
        pop hl
        pop de
        if IS_ADVENTURE
        ld b,GATE_ARRAY
        ld a,(cache_paging)
        out (c),a
        endif
        jr .done
        endif

interrupt_phase: db PHASE_LOST
