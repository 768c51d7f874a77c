; A menu of two columns in the place of the picture. Its first item always goes back.

MENU_COLUMN_CELLS equ TEXT_COLUMNS/2
MENU_PAGE_ITEMS   equ 2*VIEW_ROWS
        assert VIEW_ROWS == 16,"an item's place is read from the bits of its rank"

; They show that there is another page.
MENU_MORE_DOTS  equ 3
MENU_MORE_CELL  equ SCREEN+VIEW_ROWS*LINE_BYTES-MENU_MORE_DOTS*CELL_BYTES

menu_items      equ scratch

; Uses: A
menu_begin:
        ld a,1
        ld (menu_count),a
        ret

; In: A = item. Uses: F
menu_add:
        push hl
        ld hl,menu_count
        inc (hl)
        jr z,.full
        ld l,(hl)
        dec l
        ld h,hi(menu_items)
        ld (hl),a
        pop hl
        ret
.full:  dec (hl)
        pop hl
        ret

; In: HL = a routine that prints the name of item A, and may use all.
; Out: carry and A = the item; no carry to go back. Uses: all
menu_choose:
        ld (menu_namer),hl
        ld a,1
        ld (menu_choice),a

.page:  call view_spoil
        call display_blank
        call display_settle
        ld hl,SCREEN
        ld b,VIEW_ROWS
        call rows_clear
        ld a,(menu_choice)
        and -MENU_PAGE_ITEMS
        ld c,a
.item:  call menu_draw_item
        inc c
        ld a,(menu_count)
        cp c
        jr z,.drawn
        ld a,c
        and MENU_PAGE_ITEMS-1
        jr nz,.item
        ld hl,MENU_MORE_CELL
        ld b,MENU_MORE_DOTS
.dot:   ld a,'.'
        call cell_draw
        djnz .dot
.drawn: ld hl,palette_text
        call display_show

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
        xor l
        and -MENU_PAGE_ITEMS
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
        add a,VIEW_ROWS
        jr c,.last
        cp h
        ret c
.last:  ld a,h
        ret
.left:  sub VIEW_ROWS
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

; In: C = rank. Uses: AF B DE HL
menu_draw_item:
        push bc
        ld hl,SCREEN
        bit 4,c
        jr z,.column
        ld l,MENU_COLUMN_CELLS*CELL_BYTES
.column:
        ld a,c
        and VIEW_ROWS-1
        ld de,LINE_BYTES
        jr z,.placed
        ld b,a
.row:   add hl,de
        djnz .row
.placed:
        ld a,MENU_COLUMN_CELLS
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

menu_choice:    db 0
menu_count:     db 0
menu_namer:     dw 0
