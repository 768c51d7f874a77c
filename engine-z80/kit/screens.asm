; Double buffering: the program draws on the hidden screen while the other one is shown, so nothing
; is ever seen half drawn.
;
; A screen is split into a picture, in any mode, above some rows of text in mode 1.

SECOND_SCREEN   equ &8000
SCREEN_BYTES    equ &4000
SCREENS_DIFFER  equ hi(SCREEN^SECOND_SCREEN)    ; XOR with a high byte to change screens
CRTC_START_HIGH equ 12

; The split is made at one of the frame's interrupts, so the text can start at two heights. The row
; between the picture and the text stays empty.
SPLIT_HIGH      equ PHASE_SPLIT
SPLIT_HIGH_ROWS equ 16                  ; the picture's height in rows of characters
SPLIT_LOW       equ PHASE_SPLIT+1
SPLIT_LOW_ROWS  equ 22
SPLIT_NONE      equ PHASE_LOST          ; the palette's mode holds to the bottom

; Clears both screens, which stay blank until display_show gives them a palette.
; In: A = SPLIT_HIGH, SPLIT_LOW or SPLIT_NONE. Uses: all
screens_reset:
        push af
        call cells_reset
        pop af
        ld (split_phase),a
        ld hl,SECOND_SCREEN
        ld bc,SCREEN_BYTES
        xor a
        jp fill

; Waits for the next frame, then swaps the hidden screen and the one that is shown.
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

; Unpacks a full-width picture onto the screen that is shown. It overwrites the hidden screen, which
; serves as its buffer.
; In: HL = data from `incpacked`, B = the picture's height in lines. Uses: all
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

; Moves a screen address down by one line of pixels.
; In: DE = an address in either screen. Out: DE = the address below it. Uses: AF
line_down:
        ld a,d
        add a,hi(LINE_STEP)
        ld d,a
        and hi((ROW_LINES-1)*LINE_STEP)
        ret nz

; Corrects an address that has been moved down past the last line of a row of characters.
; In: DE = an address in either screen, plus ROW_LINES*LINE_STEP.
; Out: DE = the address one row below the original one. Uses: AF
row_down:
        ld a,e
        add a,LINE_BYTES
        ld e,a
        ld a,d
        adc a,hi(-SCREEN_BYTES)
        ld d,a
        ret

screen_hidden:  db hi(SECOND_SCREEN)    ; the high byte of the hidden screen's address
