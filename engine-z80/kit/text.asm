; Prints in mode 1, on both screens at once. A string ends with a 0.

TEXT_COLUMNS    equ LINE_BYTES/CELL_BYTES
; In a string, these two codes choose the ink of the characters that follow.
PLAIN           equ 1
ACCENT          equ 2
GROUP_DIGITS    equ 3                   ; text_number puts a space before the last three digits

; Moves the cursor, and goes back to the plain ink.
; In: D = row, E = column. Uses: AF
text_at:
        push hl
        push bc
        ld hl,SCREEN-LINE_BYTES
        ld bc,LINE_BYTES
        ld a,d
.row:   add hl,bc
        sub 1
        jr nc,.row
        ld c,e
        add hl,bc
        add hl,bc
        ld (text_cell),hl
        ld a,TEXT_COLUMNS
        sub e
        ld (text_room),a
        pop bc
        pop hl
        ld a,PLAIN

; Prints a character, unless the row is full.
; In: A = the character, or PLAIN or ACCENT. Uses: AF
text_put:
        cp ' '
        jr nc,.glyph
        sub PLAIN
        ld (text_accent),a
        ret
.glyph: push hl
        push bc
        ld c,a
        ld a,(text_room)
        sub 1
        jr c,.done
        ld (text_room),a
        ld hl,(text_cell)
        push hl
        ld a,h
        xor SCREENS_DIFFER
        ld h,a
        ld a,c
        call cell_draw
        pop hl
        ld a,c
        call cell_draw
        ld (text_cell),hl
.done:  pop bc
        pop hl
        ret

; Prints a string in the middle of a row.
; In: HL = string, D = row. Out: HL = just past the string. Uses: AF E
text_centre:
        call text_margin
        call text_at

; Prints a string at the cursor.
; In: HL = string. Out: HL = just past the string. Uses: AF
text_print:
        ld a,(hl)
        inc hl
        or a
        ret z
        call text_put
        jr text_print

; Finds the column at which a string must start to be centred.
; In: HL = a string that fits in a row. Out: E = column. Uses: AF
text_margin:
        push hl
        ld e,TEXT_COLUMNS
.code:  ld a,(hl)
        inc hl
        cp ' '
        jr c,.control
        dec e
.control:
        or a
        jr nz,.code
        srl e
        pop hl
        ret

; Centres strings on one row after another.
; In: HL = the strings, one after another, D = the first row, B = how many. Uses: all
text_page:
        call text_centre
        inc d
        djnz text_page
        ret

; Blanks the rest of the row.
; Uses: AF E
text_finish:
        ld e,TEXT_COLUMNS

; Prints spaces up to a column.
; In: E = column. Uses: AF
text_tab:
        ld a,(text_room)
        add a,e
        cp TEXT_COLUMNS+1
        ret c
        ld a,' '
        call text_put
        jr text_tab

; Prints a number, aligned on the right, with a space after its thousands.
; In: HL = number, B = the minimum width. Uses: AF BC HL
text_number:
        ld c,0                          ; counts the characters, which are pushed last one first
.digit: call divide_by_ten
        add a,'0'
        push af
        inc c
        ld a,h
        or l
        jr z,.pad
        ld a,c
        cp GROUP_DIGITS
        jr nz,.digit
        ld a,' '
        push af
        inc c
        jr .digit
.pad:   ld a,c
        cp b
        jr nc,.put
        ld a,' '
        call text_put
        dec b
        jr .pad
.put:   pop af
        call text_put
        dec c
        jr nz,.put
        ret

; In: HL = number. Out: HL = HL / 10, A = the remainder. Uses: F
divide_by_ten:
        push bc
        xor a
        ld b,16
.bit:   add hl,hl
        rla
        cp 10
        jr c,.next
        sub 10
        inc l
.next:  djnz .bit
        pop bc
        ret

text_cell:      dw SCREEN               ; the cursor, as an address in the first screen
text_room:      db 0                    ; the columns left in the cursor's row
text_accent:    db 0                    ; 1 while the ink is ACCENT
