; From the loader to the first prompt.

; In: interrupts off, the motor on; the loader has set fdc_drive, fdc_track and key_table.
engine_start:
        ld sp,stack_top
        im 1
        ld a,JP_OPCODE
        ld (INTERRUPT_VECTOR),a
        ld hl,interrupt
        ld (INTERRUPT_VECTOR+1),hl

        ld hl,crtc_values
        ld bc,CRTC_SELECT*256
.crtc:  out (c),c
        ld a,(hl)
        inc hl
        inc b
        out (c),a
        dec b
        inc c
        ld a,c
        cp CRTC_VALUE_COUNT
        jr c,.crtc
        ld hl,palette_blank
        ld c,GA_BORDER+1
        call palette_apply

        call cache_start
        call journal_start
        ld hl,history
        ld bc,HISTORY_BYTES
        xor a
        call fill
        ei

engine_ready:
        ld ix,intro_screens
        call screens_show
        call window_open
        call random_seed
game_seeded:
        jp game_begin

; A 50 Hz frame, whose VSYNC is a row earlier than the firmware's: that puts an interrupt in the
; empty row between the picture and the text.
crtc_values:
        db 63,40,46,&8E,38,0,SCREEN_ROWS,29,0,7,0,0,&30,0
CRTC_VALUE_COUNT equ $-crtc_values
