; Two screens. One is drawn while the other is shown, so nothing is ever seen half drawn.
;
; Each is a picture, in any mode, above some rows of text in mode 1. An offset is a byte's distance
; from the start of a screen.

SECOND_SCREEN   equ &8000
SCREEN_BYTES    equ &4000
SCREENS_DIFFER  equ hi(SCREEN^SECOND_SCREEN)    ; flips a high byte from one screen to the other
CRTC_START_HIGH equ 12

; The interrupts at which the text may start. The row between it and the picture stays empty.
SPLIT_HIGH      equ PHASE_SPLIT
SPLIT_HIGH_ROWS equ 16                  ; of picture
SPLIT_LOW       equ PHASE_SPLIT+1
SPLIT_LOW_ROWS  equ 22
SPLIT_NONE      equ PHASE_LOST          ; the palette's mode holds to the bottom

; Clears both screens, which stay blank until display_show gives them a palette.
; In: A = a SPLIT_. Uses: all
screens_reset:
        push af
        call cells_reset
        pop af
        ld (split_phase),a
        ld hl,SECOND_SCREEN
        ld bc,SCREEN_BYTES
        xor a
        jp fill

; Waits for the next frame, and shows in it the screen that was hidden.
; Uses: AF BC
screens_flip:
        call frame_wait
        ld bc,CRTC_SELECT*256+CRTC_START_HIGH
        out (c),c
        inc b
        ld a,(screen_hidden)
        ld c,a
        xor SCREENS_DIFFER
        ld (screen_hidden),a
        srl c                           ; the CRTC wants the top two bits of the address in 5 and 4
        srl c
        out (c),c
        ret

; Unpacks a picture as wide as the screen onto the one that is shown. The hidden one is spoilt.
; In: HL = an `incpacked`, B = its lines. Uses: all
screens_unpack:
        push bc
        ld a,(screen_hidden)
        ld d,a
        ld e,0
        push de
        call zx0_unpack
        pop hl
        ld a,h
        xor SCREENS_DIFFER
        ld d,a
        ld e,l
        pop bc
.line:  push bc
        push de
        ld bc,LINE_BYTES
        ldir
        pop de
        call line_down
        pop bc
        djnz .line
        ret

; In: DE = a byte of either screen. Out: DE = the byte below. Uses: AF
line_down:
        ld a,d
        add a,hi(LINE_STEP)
        ld d,a
        and hi((ROW_LINES-1)*LINE_STEP)
        ret nz

; In: DE = a byte of either screen plus ROW_LINES*LINE_STEP. Out: DE = the byte a row below that one.
; Uses: AF
row_down:
        ld a,e
        add a,LINE_BYTES
        ld e,a
        ld a,d
        adc a,hi(-SCREEN_BYTES)
        ld d,a
        ret

screen_hidden:  db hi(SECOND_SCREEN)    ; the high byte of its address
