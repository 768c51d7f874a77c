; The menu of buttons, below the prompt. Its last item leads to the menu of verbs.
;
; It starts with the rows that unread text leaves, and grows once the player moves in it.

PANEL_TALLEST   equ 12
        if PANEL_TALLEST >= WINDOW_ROWS
PANEL_MOST_ROWS equ WINDOW_ROWS-1
        else
PANEL_MOST_ROWS equ PANEL_TALLEST
        endif
PANEL_MARK      equ row_text+TEXT_COLUMNS-1
PANEL_CUT_DOTS  equ 2

; Out: A = how many items there are; Z if none. Uses: F
panel_items:
        ld a,(button_count)
        or a
        ret z
        inc a
        ret

; Lists the buttons again. The choice stays with its button, so that another never takes its place.
; Uses: all, IX, IY
panel_gather:
        ld a,(panel_choice)
        or a
        jp z,buttons_gather
        ld c,a
        call panel_items
        cp c
        jr z,.others
        ld a,c
        call button_get_rule
        push hl
        call buttons_gather
        pop hl
        call button_find
        jr .chosen
.others:
        call buttons_gather
        call panel_items
.chosen:
        ld (panel_choice),a
        ret

; In: A = the rows that it may take. Uses: all
panel_open:
        ld (panel_room),a
        xor a
        ld (panel_rows),a
        ld hl,panel_shadows
        ld b,PANEL_MOST_ROWS
.shadow:
        push bc
        call shadow_blank
        pop bc
        djnz .shadow
        ret

; Uses: all
panel_close:
        ld a,(panel_rows)
        or a
        ret z
        ld b,a
        call panel_first_row
        jp rows_clear

; Out: HL = row. Uses: F DE
panel_first_row:
        ld hl,(window_row)
        ld de,LINE_BYTES
        add hl,de
        ret

; Uses: all, IX
panel_draw:
        call panel_grow
        ld a,(panel_rows)
        or a
        ret z
        push af
        call panel_follow_choice
        call panel_first_row
        ld de,panel_shadows
        pop bc
        ld a,(panel_top)
.row:   inc a
        push af
        push bc
        push de
        push hl
        call panel_write_item
        pop hl
        pop de
        call row_paint
        pop bc
        pop af
        djnz .row
        ret

; Takes the rows that the items need and may have, and scrolls the window to make way.
; Uses: all
panel_grow:
        call panel_items
        ld hl,panel_room
        cp (hl)
        jr c,.allowed
        ld a,(hl)
.allowed:
        cp PANEL_MOST_ROWS
        jr c,.wanted
        ld a,PANEL_MOST_ROWS
.wanted:
        ld hl,panel_rows
        cp (hl)
        ret c
        ret z
        ld (hl),a
        ld hl,(window_row)
        ld de,-WINDOW_BOTTOM
        add hl,de
        ld de,LINE_BYTES
.row:   bit 7,h
        jp z,window_scroll
        add hl,de
        dec a
        jr nz,.row
        ret

; Keeps the choice in sight.
; Uses: all
panel_follow_choice:
        call panel_items
        ld hl,panel_choice
        ld c,(hl)
        ld hl,panel_rows
        ld b,(hl)
        ld hl,panel_top
        sub b
        jr nc,.highest
        xor a
.highest:
        call .at_most
        ld a,c
        sub 1
        ret c
        call .at_most
        ld a,c
        sub b
        ret c
        cp (hl)
        ret c
        ld (hl),a
        ret
.at_most:
        cp (hl)
        ret nc
        ld (hl),a
        ret

; Fills row_text.
; In: A = item, from 1; B = the rows from its own to the last. Out: C = its style. Uses: all, IX
panel_write_item:
        ld c,a
        push bc
        call row_begin
        pop bc
        push bc
        call panel_items
        cp c
        ld e,0
        jr c,.written
        jr z,.others
        ld a,c
        cp 10
        call c,text_space
        ld l,c
        ld h,0
        push bc
        call text_signed
        pop bc
        call text_space
        ld a,c
        call button_locate
        call button_print_label
        call .cut_short
        ld a,(ix+BUTTON_WORKS)
        or a
        ld e,0
        jr nz,.written
        ld e,STYLE_GREY
        jr .written
.others:
        ld b,ROW_NUMBER_CELLS
.indent:
        call text_space
        djnz .indent
        ld a,MSG_MENU_AUTRES
        call say_part
.written:
        call direct_end
        pop bc

        ld hl,PANEL_MARK
        ld a,(panel_top)
        or a
        jr z,.below
        inc a
        cp c
        jr nz,.below
        ld (hl),CHAR_ABOVE
.below: djnz .style
        call panel_items
        scf
        sbc a,c
        jr c,.style
        ld (hl),CHAR_BELOW
.style: ld a,(panel_choice)
        cp c
        ld c,e
        ret nz
        assert STYLE_INVERSE == 1
        inc c
        ret

.cut_short:
        ld a,(row_length)
        cp TEXT_COLUMNS
        ret c
        ld hl,PANEL_MARK
        ld (hl),' '
        rept PANEL_CUT_DOTS
        dec hl
        ld (hl),'.'
        endr
        ret

; The editor's keys: see editor_keys. The history lies above the prompt, and the buttons below.

panel_key_up:
        ld hl,panel_choice
        ld a,(hl)
        sub 1
        jp c,history_older
        jr panel_choose

panel_key_down:
        ld a,(history_depth)
        or a
        jp nz,history_newer
        ld a,(button_count)
        or a
        ret z

panel_down:
        call panel_items
        jp z,prompt_stick
        ld hl,panel_choice
        cp (hl)
        ld a,1
        jr z,panel_choose
        add a,(hl)
        jr panel_choose

panel_up:
        call panel_items
        jp z,prompt_stick
        ld hl,panel_choice
        dec (hl)
        jr z,panel_choose
        jp m,panel_choose
        ld a,(hl)

; In: HL = panel_choice, A = its new value. Out: no carry.
panel_choose:
        ld (hl),a
        ld a,PANEL_MOST_ROWS
        ld (panel_room),a
        call panel_draw
        or a
        ret

; Left and right have no use in the menu, so they can bring up the pointer.
panel_sideways:
        if !HAS_ZONES
        call panel_items
        ret nz
        endif
        jp prompt_stick

panel_fire:
        ld a,(panel_choice)
        or a
        jr z,panel_down
        ld c,a
        call panel_items
        scf
        sbc a,c
        jp c,prompt_menu
        push bc
        call prompt_close
        call command_clear
        pop bc
        ld a,c
        jp button_choose

; Tools read these three bytes, in this order.
panel_choice:   db 0                    ; an item, or 0 for none
panel_top:      db 0                    ; how many items are above the first row
panel_rows:     db 0
panel_room:     db 0
panel_shadows:  ds PANEL_MOST_ROWS*SHADOW_BYTES,0
