; Takes the machine from the firmware.

; Installs our interrupt, sets the shape of the frame and blanks the screen.
; In: interrupts off. Uses: AF BC HL
machine_take:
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
        jp palette_apply

; A 50 Hz frame, whose VSYNC is a row earlier than the firmware's: that puts an interrupt in the
; empty row between the picture and the text.
crtc_values:
        db 63,40,46,&8E,38,0,SCREEN_ROWS,29,0,7,0,0,&30,0
CRTC_VALUE_COUNT equ $-crtc_values
