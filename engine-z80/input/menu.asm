; A menu in the text window, below the picture. Its first item always goes back.
;
; It takes the MENU_ROWS rows above the window's last, and has its items in columns, a page at a time.
; The text that it hides is kept in scratch: for each cell, the lines of its glyph, then its accent. A
; game that has no room even for the history of commands loses that text.

MENU_ROWS       equ 5
MENU_TOP        equ WINDOW_BOTTOM-MENU_ROWS*LINE_BYTES
MENU_CELLS      equ MENU_ROWS*TEXT_COLUMNS
MENU_MOST_ITEMS equ 248
        assert WINDOW_ROWS > MENU_ROWS

; It shows that there is another page.
MENU_MORE_CELL  equ WINDOW_BOTTOM-CELL_BYTES

menu_items      equ scratch
menu_hidden     equ scratch+MENU_MOST_ITEMS
        assert MENU_MOST_ITEMS+MENU_CELLS*(ROW_LINES+1) <= SCRATCH_BYTES

; Keeps the text that the menu will hide. The window's last row is empty unless it holds the prompt, so
; the prompt goes there.
; Uses: all
menu_open:
        ld hl,(window_row)
        ld (menu_prompt_row),hl
        call row_clear
        ld hl,WINDOW_BOTTOM
        ld (window_row),hl
        if !HAS_HISTORY
        ret
        else
        ld hl,MENU_TOP
        ld de,menu_hidden
        ld b,MENU_CELLS
.cell:  push hl
        ld c,0
.line:  call .nibble
        and MODE_1_PEN_1
        ld (de),a
        inc l
        call .nibble
        dec l
        and MODE_1_PEN_2
        ex de,hl
        or (hl)
        ld (hl),a
        ex de,hl
        inc de
        ld a,h
        add a,hi(LINE_STEP)
        ld h,a
        jr nc,.line
        ld a,c
        and MODE_1_PEN_2
        ld (de),a
        inc de
        pop hl
        inc hl
        inc hl
        djnz .cell
        ret

; Gives in both halves of A the four pixels that are in pen 1 or 2, and gathers in C those in pen 2.
.nibble:
        ld a,(hl)
        rept 4
        rrca
        endr
        xor (hl)
        push af
        and (hl)
        or c
        ld c,a
        pop af
        ret
        endif

; Puts back the text and the prompt's row, which is left empty.
; Uses: all
menu_close:
        if !HAS_HISTORY
        ld hl,MENU_TOP
        ld b,MENU_ROWS+1
        call rows_clear
        else
        ld hl,WINDOW_BOTTOM
        call row_clear
        ld hl,(cell_font)
        push hl
        ld hl,MENU_TOP
        ld de,menu_hidden
        ld b,MENU_CELLS
.cell:  ld (cell_font),de
        ld a,e
        add a,ROW_LINES
        ld e,a
        adc a,d
        sub e
        ld d,a
        ld a,(de)
        inc de
        ld (text_accent),a
        xor a
        call cell_draw
        djnz .cell
        pop hl
        ld (cell_font),hl
        endif
        ld hl,(menu_prompt_row)
        ld (window_row),hl
        jp prompt_end

; Uses: A
menu_begin:
        ld a,1
        ld (menu_count),a
        ret

; In: A = item. Uses: F
menu_add:
        push hl
        push af
        ld hl,menu_count
        ld a,(hl)
        cp MENU_MOST_ITEMS
        jr nc,.full
        inc (hl)
        ld l,a
        ld h,hi(menu_items)
        pop af
        push af
        ld (hl),a
.full:  pop af
        pop hl
        ret

; The width of a column in cells, and the items of a page, for menu_choose.
MENU_OF_NAMES   equ (TEXT_COLUMNS/2)*256+2*MENU_ROWS
MENU_OF_WORDS   equ (TEXT_COLUMNS/3)*256+3*MENU_ROWS

; In: HL = a routine that prints the name of item A, and may use all; BC = a MENU_OF_ shape.
; Out: carry and A = the item; no carry to go back. Uses: all
menu_choose:
        ld a,1
        ld (menu_choice),a

; As menu_choose, with menu_choice where it is.
menu_resume:
        ld (menu_namer),hl
        ld (menu_page_items),bc

.page:  ld hl,MENU_TOP
        ld b,MENU_ROWS
        call rows_clear
        ld a,(menu_choice)
        call menu_page_of
        ld c,a
        ld a,(menu_page_items)
        ld b,a
.item:  call menu_draw_item
        inc c
        ld a,(menu_count)
        cp c
        jr z,.key
        djnz .item
        ld hl,MENU_MORE_CELL
        ld a,'+'
        call cell_draw

.key:   ld c,WAIT_MENU
        call key_wait
        cp KEY_ESCAPE
        ret z
        ld hl,(menu_choice)             ; and H = menu_count
        call key_confirms
        jr z,.chosen
        call key_as_arrow
        sub KEY_UP
        cp 4
        jr nc,.key
        call menu_step
        ld (menu_choice),a
        ld c,l
        call menu_page_of
        ld b,a
        ld a,c
        call menu_page_of
        cp b
        jr nz,.page
        call menu_draw_item
        ld a,(menu_choice)
        ld c,a
        call menu_draw_item
        jr .key

.chosen:
        ld a,l
        or a
        ret z
        ld h,hi(menu_items)
        ld a,(hl)
        scf
        ret

; In: A = rank. Out: A = the rank that starts its page, E = its place there. Uses: F D HL
menu_page_of:
        ld d,a
        ld hl,menu_page_items
.page:  sub (hl)
        jr nc,.page
        add a,(hl)
        ld e,a
        ld a,d
        sub e
        ret

; Up and down wrap round; left and right stop at the ends.
; In: A = arrow, from 0; L = choice, H = count. Out: A = the new choice. Uses: F H
menu_step:
        dec h
        or a
        jr z,.up
        dec a
        jr z,.down
        dec a
        ld a,l
        jr z,.left
        add a,MENU_ROWS
        cp h
        ret c
.last:  ld a,h
        ret
.left:  sub MENU_ROWS
        ret nc
        ld a,l
        ret
.up:    ld a,l
        sub 1
        ret nc
        jr .last
.down:  ld a,l
        sub h
        ret z
        ld a,l
        inc a
        ret

; In: C = rank. Uses: AF DE HL
menu_draw_item:
        push bc
        ld a,c
        call menu_page_of
        ld a,e
        ld hl,MENU_TOP
        ld de,(menu_column_cells)
        ld d,0
.column:
        sub MENU_ROWS
        jr c,.rows
        add hl,de
        add hl,de
        jr .column
.rows:  add a,MENU_ROWS+1
        ld b,a
        ld a,e
        ld e,LINE_BYTES
        jr .counted
.row:   add hl,de
.counted:
        djnz .row
        call direct_begin
        ld a,(menu_choice)
        cp c
        ld a,' '
        jr nz,.mark
        ld a,'>'
        ld (text_accent),a
.mark:  call text_char
        ld a,c
        or a
        jr nz,.name
        ld a,MSG_MENU_RETOUR
        call say_part
        jr .done
.name:  ld l,c
        ld h,hi(menu_items)
        ld a,(hl)
        ld hl,(menu_namer)
        call jump_hl
.done:  pop bc
        jp prompt_end

; Tools read these four bytes, in this order.
menu_choice:    db 0
menu_count:     db 0
menu_page_items: db 0
menu_column_cells: db 0
menu_namer:     dw 0
menu_prompt_row: dw 0
