; Characters and rows of cells, in mode 1. A row is given by the address of its first byte.

; A line of a glyph in pen 1, rightwards or leftwards.
; In: DE = its pixels, HL = the cell's left or right byte, B = MODE_1_PEN_1.
        macro glyph_line is_leftwards
        ld a,(de)
        ld c,a
        if is_leftwards
        rept 4
        add a,a
        endr
        ld (hl),a
        dec l
        ld a,c
        and b
        else
        and b
        ld (hl),a
        inc l
        ld a,c
        rept 4
        add a,a
        endr
        endif
        ld (hl),a
        endm

; In: A = code, HL = cell. Out: HL = the next cell. Uses: AF
cell_draw:
        push bc
        push de
        push hl
        ex de,hl
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld bc,(cell_font)
        add hl,bc
        ex de,hl
        ld a,(text_accent)
        or a
        jp nz,.accent

        ld b,MODE_1_PEN_1
lines_left = ROW_LINES
        rept ROW_LINES/2
        glyph_line 0
        inc de
        set 3,h
        glyph_line 1
lines_left = lines_left-2
        if lines_left
        inc de
        ld a,h
        add a,hi(LINE_STEP)
        ld h,a
        endif
        endr
        jr .drawn

.accent:
        ld bc,ROW_LINES*256+hi(LINE_STEP)
.line:  ld a,(de)
        rept 4
        rrca
        endr
        and MODE_1_PEN_2
        ld (hl),a
        inc l
        ld a,(de)
        and MODE_1_PEN_2
        ld (hl),a
        dec l
        inc de
        ld a,h
        add a,c
        ld h,a
        djnz .line

.drawn: pop hl
        if HAS_PATTERN
        ld de,(cell_background)
        call byte_underlay
        inc l
        inc de
        call byte_underlay
        else
        inc l
        endif
        inc hl
        pop de
        pop bc
        ret

        if HAS_PATTERN
; Puts the background where a column of bytes shows pen 0.
; In: HL = its top byte, DE = every other byte of the background. Uses: AF B
byte_underlay:
        push de
        push hl
        ld b,ROW_LINES
.line:  ld a,(hl)
        rept 4
        rrca
        endr
        or (hl)
        cpl
        ex de,hl
        and (hl)
        inc hl
        inc hl
        ex de,hl
        or (hl)
        ld (hl),a
        ld a,h
        add a,hi(LINE_STEP)
        ld h,a
        djnz .line
        pop hl
        pop de
        ret
        endif

; Shows or hides the cursor.
; In: HL = cell. Uses: AF B HL
cell_invert:
        ld b,ROW_LINES
.line:  ld a,(hl)
        xor MODE_1_PEN_2
        ld (hl),a
        inc l
        ld a,(hl)
        xor MODE_1_PEN_2
        ld (hl),a
        dec l
        ld a,h
        add a,hi(LINE_STEP)
        ld h,a
        djnz .line
        ret

; In: HL = the first row, B = how many. Uses: all
rows_clear:
        push bc
        call row_clear
        ld bc,LINE_BYTES
        add hl,bc
        pop bc
        djnz rows_clear
        ret

; Fills a row with the background.
; In: HL = row. Uses: AF BC DE
row_clear:
        push hl
        ld bc,(cell_background)
.line:  ld a,(bc)
        ld e,a
        inc bc
        ld a,(bc)
        ld d,a
        inc bc
        push hl
        ld a,LINE_BYTES/16
.run:   rept 7
        ld (hl),e
        inc l
        ld (hl),d
        inc l
        endr
        ld (hl),e
        inc l
        ld (hl),d
        inc hl                          ; only a run's end can be a page's
        dec a
        jr nz,.run
        pop hl
        ld a,h
        add a,hi(LINE_STEP)
        ld h,a
        jr nc,.line
        pop hl
        ret

; Moves each row into the place of the one before, and clears the last.
; In: HL = the row that is lost, DE = LINE_BYTES or its opposite, B = how many rows move.
; Out: HL = the cleared row. Uses: all
rows_scroll:
        push bc
        push de
        ex de,hl
        add hl,de
        push hl
        ld a,ROW_LINES
.line:  ld bc,LINE_BYTES
.run:   rept LINE_BYTES/4
        ldi
        endr
        jp pe,.run
        ld bc,LINE_STEP-LINE_BYTES
        add hl,bc
        ex de,hl
        add hl,bc
        ex de,hl
        dec a
        jr nz,.line
        pop hl
        pop de
        pop bc
        djnz rows_scroll
        jr row_clear

; Blanks the screen and fills it with pen 0, in our own font.
; Uses: all
cells_reset:
        call display_blank
        call display_settle
        ld hl,font-ROW_LINES*' '
        ld (cell_font),hl
        ld hl,background_plain
        ld (cell_background),hl
        ld hl,SCREEN
        ld b,SCREEN_ROWS
        jp rows_clear

cell_font:        dw font-ROW_LINES*' '
cell_background:  dw background_plain
background_plain: ds CELL_BYTES*ROW_LINES,0
