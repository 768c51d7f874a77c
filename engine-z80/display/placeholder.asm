; Draws what a view with no picture shows: the game's name, in a frame. To save memory, the frame is
; stored as one strip, and the name as one bit for each dot.

TITLE_ROWS      equ 8
TITLE_LETTERS   equ PLACEHOLDER_TITLE_BYTES/TITLE_ROWS

; The letters are twice as tall as those of the text, and twice as wide too if they fit.
        if TITLE_LETTERS*2*CELL_BYTES < LINE_BYTES
TITLE_DOT_WIDTH equ 2
TITLE_FIRST_DOT equ %11001100           ; the bits of a screen byte that its first dot takes
        else
TITLE_DOT_WIDTH equ 1
TITLE_FIRST_DOT equ %10001000
        endif
TITLE_MARGIN    equ (LINE_BYTES-TITLE_LETTERS*TITLE_DOT_WIDTH*CELL_BYTES)/2
TITLE_ADDRESS   equ SCREEN+(STRIP_LINES/ROW_LINES/2-1)*LINE_BYTES+TITLE_MARGIN

; Uses: all
placeholder_draw:
        ld hl,placeholder_strip
        call picture_draw               ; which leaves the strip in scratch
        ld hl,SCREEN+LINE_BYTES-STRIP_COLUMNS
.strip: ld a,STRIP_LINES/ROW_LINES
        ld (strip_rows),a
        push hl
        call strip_show
        pop hl
        ld a,l
        sub STRIP_COLUMNS
        ld l,a
        jr nz,.strip
        if TITLE_LETTERS == 0
        ret
        else

        ld de,placeholder_title
        ld hl,TITLE_ADDRESS
        call .half
        ld hl,TITLE_ADDRESS+LINE_BYTES

; Each half of the letters fills a row of the screen, and each row of dots fills two lines.
.half:  push de
        call placeholder_draw_line
        pop de
        call placeholder_draw_line
        jr nc,.half
        ret

; In: DE = a row of the name's dots, HL = screen address.
; Out: DE = the next row of dots, HL = the next line; carry if that is past the screen's row. Uses: all
placeholder_draw_line:
        push hl
        ld b,TITLE_LETTERS
.letter:
        ld a,(de)
        inc de
        push de
        ld e,TITLE_FIRST_DOT
        scf
        rla                             ; the bit that comes in marks the end of the letter
        ld c,a
.dot:   jr nc,.next
        ld a,(hl)
        xor MODE_1_PEN_1
        and e
        xor (hl)
        ld (hl),a
.next:  rept TITLE_DOT_WIDTH
        rrc e
        endr
        jr nc,.same_byte
        inc hl
.same_byte:
        sla c
        jr nz,.dot
        pop de
        djnz .letter
        pop hl
        ld bc,LINE_STEP
        add hl,bc
        ret
        endif
