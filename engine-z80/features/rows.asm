; Rows that change while the player waits: the status line and the buttons. A row is written to
; row_text, and its shadow, [style][codes], says which cells the screen already shows.

STYLE_INVERSE   equ %01
STYLE_GREY      equ %10
SHADOW_BYTES    equ 1+TEXT_COLUMNS
; In the plain style, these first cells are in the accent's ink.
ROW_NUMBER_CELLS equ 3

; Sends what follows to row_text, until direct_end.
; Uses: all
row_begin:
        ld hl,row_char
        ld (text_sink),hl
        xor a
        ld (row_length),a
        ld hl,row_text
        ld bc,TEXT_COLUMNS
        ld a,' '
        jp fill

; A text_sink.
row_char:
        push hl
        push af
        ld a,(row_length)
        ld hl,row_text
        call add_hl_a
        cp TEXT_COLUMNS
        adc a,0
        ld (row_length),a
        pop af
        cp ' '
        jr nc,.store
        ld a,' '
.store: ld (hl),a
        pop hl
        ret

; In: HL = a shadow. Out: HL = the next. Uses: all
shadow_blank:
        ld (hl),0
        inc hl
        ld bc,TEXT_COLUMNS
        ld a,' '
        call fill
        ex de,hl
        ret

; In: HL = row, DE = its shadow, C = style. Out: HL and DE = the next of each. Uses: all, IX
row_paint:
        ld a,(de)
        xor c
        ld (.restyled),a
        ld a,c
        ld (de),a
        inc de
        ld ix,row_text
        ld b,TEXT_COLUMNS
.cell:  ld a,(de)
        xor (ix+0)
        or 0
.restyled       equ $-1
        ld a,(ix+0)
        ld (de),a
        call nz,cell_draw_styled
        inc de
        inc hl
        inc hl
        inc ix
        djnz .cell
        xor a
        ld (text_accent),a
        ret

; In: A = code, HL = cell, C = style, B = the cells from here to the row's end. Uses: AF
cell_draw_styled:
        push bc
        push hl
        push af
        ld a,c
        or a
        jr nz,.styled
        ld a,TEXT_COLUMNS-ROW_NUMBER_CELLS
        sub b
        sbc a,a
        jr .inked
.styled:
        and STYLE_GREY
        xor STYLE_GREY
.inked: ld (text_accent),a
        pop af
        call cell_draw
        pop hl
        push hl
        ld a,c
        assert STYLE_INVERSE == 1
        srl a
        jr c,.inverse
        call nz,cell_grey
        jr .done
.inverse:
        call cell_invert
.done:  pop hl
        pop bc
        ret

; Turns pen 1 to pen 3.
; In: HL = cell. Uses: AF B HL
cell_grey:
        ld b,ROW_LINES
.line:  call .byte
        inc l
        call .byte
        dec l
        ld a,h
        add a,hi(LINE_STEP)
        ld h,a
        djnz .line
        ret
.byte:  ld a,(hl)
        rept 4
        rrca
        endr
        or (hl)
        ld (hl),a
        ret

row_length:     db 0
; The last byte takes what does not fit.
row_text:       ds TEXT_COLUMNS+1,0
