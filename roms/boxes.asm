; Fills and rolls (scrolls) boxes of character cells. A box is passed as H = its left column, D =
; its right column, L = its top row and E = its bottom row.

; Converts a box to screen bytes and lines.
; In: a box  Out: HL = its first byte, D = its width in bytes, E = its height in lines  Uses: AF, B
measure_box:
        ld a,e
        sub l
        inc a
        add a,a
        add a,a
        add a,a
        ld e,a
        ld a,d
        sub h
        inc a
        ld d,a
        call scr_char_position
        xor a
.widen: add a,d
        djnz .widen
        ld d,a
        ret

; In: a box, A = an encoded ink  Uses: AF, BC, DE, HL
scr_fill_box:
        ld c,a
        call measure_box
        ; falls through

; Fills a rectangle of screen bytes.
; In: HL, D, E as measure_box gives them, C = an encoded ink  Uses: AF, B, E, HL
scr_flood_box:
        push hl
        ld b,d
.byte:  ld (hl),c
        inc l
        call z,next_page
        djnz .byte
        pop hl
        call scr_next_line
        dec e
        jr nz,scr_flood_box
        ret

; Swaps two inks in a cell.  In: H = its column, L = its row, B and C = the inks, encoded
; Uses: AF, BC, DE, HL
scr_char_invert:
        ld a,b
        xor c
        ld c,a
        call scr_char_position
        ld d,b
        ld e,8
.line:  push hl
        ld b,d
.byte:  ld a,(hl)
        xor c
        ld (hl),a
        call scr_next_byte
        djnz .byte
        pop hl
        call scr_next_line
        dec e
        jr nz,.line
        ret

; Rolls the whole screen by a row, by moving its offset.
; In: B = 0 to roll down, else up; A = the encoded ink of the new row  Uses: AF, BC, DE, HL
scr_hw_roll:
        push af
        ld de,-ROW_BYTES
        ld c,0
        ld a,b
        or a
        jr z,.roll
        ld de,ROW_BYTES
        ld c,ROWS-1
.roll:  ld hl,(screen_offset)
        add hl,de
        call scr_set_offset
        ld a,(last_column)
        ld d,a
        ld h,0
        ld l,c
        ld e,c
        pop af
        jr scr_fill_box

; Rolls a box by a row, by copying.  In: a box; A, B as for scr_hw_roll  Uses: AF, BC, DE, HL
scr_sw_roll:
        push af
        ld c,1
        ld a,b
        or a
        jr nz,.row
        ld c,-1
        ld a,l
        ld l,e
        ld e,a
.row:   ld a,l
        cp e
        jr z,.clear
        push bc,de,hl
        call copy_row
        pop hl,de,bc
        ld a,l
        add a,c
        ld l,a
        jr .row
.clear: pop af
        jr scr_fill_box

; Copies part of one character row to another.
; In: H = the left column, D = the right, L = the row to write, L+C = the row to read
; Uses: AF, BC, DE, HL
copy_row:
        push hl
        ld a,l
        add a,c
        ld l,a
        call measure_box
        ld c,d
        ex (sp),hl
        call scr_char_position
        pop de
.line:  push de,hl
        ld b,c
.byte:  ld a,(de)
        ld (hl),a
        inc l
        call z,next_page
        ex de,hl
        inc l
        call z,next_page
        ex de,hl
        djnz .byte
        pop hl,de
        ld a,d
        add a,LINE_STEP
        ld d,a
        next_line_of_cell
        jr nz,.line
        ret
