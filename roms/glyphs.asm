; Draws characters on the screen and reads them back. A character's bitmap is its "matrix", of eight
; bytes.

MATRIX_BYTES    equ 8

; Draws a character at the cursor, and advances the cursor. A control code is drawn, not obeyed.
; In: A = a character  Uses: AF, BC, DE, HL
txt_wr_char:
        ld hl,text_disabled
        bit 0,(hl)
        ret nz
        call txt_get_matrix
        push hl
        call settle_cursor
        ld a,h
        inc a
        ld (cursor_column),a
        call scr_char_position
        pop de
.line:  ld a,(de)
        inc de
        ld c,a
        push bc,de,hl
        call draw_line_of_cell
        pop hl,de,bc
        next_line_of_cell
        jr nz,.line
        ret

; Draws one line of a character in the text pen and paper.
; In: HL = the line's first byte on the screen, B = its width in bytes, C = its eight pixels
; Uses: AF, BC, DE, HL
draw_line_of_cell:
        ld a,(first_pixel)
        ld d,a
        xor a
.pixel: sla c
        jr nc,.paper
        or d
.paper: rrc d
        jr nc,.pixel
        ld d,a
        ld e,(hl)
        ld a,(text_transparent)
        or a
        jr nz,.mix
        ld a,(text_paper+1)
        ld e,a
.mix:   ld a,(text_pen+1)
        xor e
        and d
        xor e
        ld (hl),a
        inc l
        call z,next_page
        djnz draw_line_of_cell
        ret

; Reads the character at the cursor from the screen.
; Out: carry and A = the character, or no carry and A = 0 if none matches  Uses: F
txt_rd_char:
        push bc,de,hl
        ld a,(text_paper+1)
        ld c,0
        call recognise_cell
        jr c,.done
        ld a,(text_pen+1)
        ld c,&FF
        call recognise_cell
.done:  ld a,c
        pop hl,de,bc
        ret

; Finds the character whose matrix matches the cell at the cursor.
; In: A = an encoded ink; C = 0 if that is the cell's paper, &FF if it is its pen
; Out: carry and C = the character, or no carry and C = 0  Uses: AF, B, DE, HL
recognise_cell:
        ld b,a
        push bc
        call settle_cursor
        call scr_char_position
        pop bc
        ld de,cell_pixels
.line:  push bc,de,hl
        call read_line_of_cell
        pop hl,de,bc
        xor c
        ld (de),a
        inc de
        next_line_of_cell
        jr nz,.line

        ld c,' '
.character:
        ld a,c
        call txt_get_matrix
        ld de,cell_pixels
        ld b,MATRIX_BYTES
.compare:
        ld a,(de)
        cp (hl)
        jr nz,.other
        inc de
        inc hl
        djnz .compare
        scf
        ret
.other: inc c
        jr nz,.character
        or a
        ret

; Reads one line of a cell back into a byte of a matrix.
; In: HL = the first byte, B = an encoded ink  Out: A = the eight pixels, set if in another ink
; Uses: F, C, D, HL
read_line_of_cell:
        ld a,(first_pixel)
        ld d,a
        ld c,1                  ; this bit reaches the carry after eight pixels
.pixel: ld a,(hl)
        xor b
        and d
        add a,&FF
        rl c
        ld a,c
        ret c
        rrc d
        call c,scr_next_byte
        jr .pixel

; Finds a character's matrix.
; In: A = a character  Out: HL = its matrix; carry if that is in the program's table, not the ROM
; Uses: A
txt_get_matrix:
        push de
        ld e,a
        call txt_get_m_table
        jr nc,.in_rom
        ld d,a
        ld a,e
        sub d
        jr c,.in_rom
        call .index
        scf
        pop de
        ret
.in_rom:
        ld hl,FONT
        ld a,e
        call .index
        pop de
        ret
.index: ex de,hl
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de
        ret

; Redefines a character, if the program's table of matrices covers it.
; In: A = a character, HL = a matrix  Out: carry if it was redefined  Uses: A, BC, DE, HL
txt_set_matrix:
        ex de,hl
        call txt_get_matrix
        ret nc
        ex de,hl
        ld bc,MATRIX_BYTES
        jp kl_ldir

; Makes the characters from a given code upwards redefinable. They keep their present matrices.
; In: DE = the first character, or 256 or more for none; HL = room for their matrices
; Out: the previous table, as txt_get_m_table returns it  Uses: BC, DE
txt_set_m_table:
        push hl
        call txt_get_m_table
        ex (sp),hl
        push af
        ld a,d
        or a
        jr z,.some
        ld hl,0
        jr .set
.some:  push de,hl
        ld a,e
        ex de,hl
.copy:  push af
        call txt_get_matrix
        ld bc,MATRIX_BYTES
        ldir
        pop af
        inc a
        jr nz,.copy
        pop hl,de
.set:   ld (matrix_table),hl
        ld a,e
        ld (first_matrix),a
        pop af,hl
        ret

; Finds the program's table of matrices, which txt_set_m_table has set.
; Out: carry if there is a table, and then A = its first character, HL = its address
txt_get_m_table:
        ld hl,(matrix_table)
        ld a,h
        or l
        ret z
        ld a,(first_matrix)
        scf
        ret
