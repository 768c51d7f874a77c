; Text: the window, the cursor and the inks. There is one stream.
;
; Programs count rows and columns from 1, at the window's top left. The cursor may stray outside
; the window, and is brought back, rolling the window if need be, only when it is next needed.

; The bits of `cursor_hidden`.
DISABLED_BIT    equ 0           ; by the program's user
OFF_BIT         equ 1           ; by the program

; Uses: AF, BC, DE, HL
txt_initialise:
        xor a
        ld (text_disabled),a
        ld (text_transparent),a
        ld (roll_count),a
        call txt_set_paper
        ld a,1
        call txt_set_pen
        ld a,1 << OFF_BIT
        ld (cursor_hidden),a
        ld hl,0
        ld (matrix_table),hl
        call open_whole_screen
txt_reset:
        xor a
        ld (control_length),a
        ret

; Uses: AF, BC, DE, HL
open_whole_screen:
        ld hl,0
        ld de,&FFFF
        ; falls through

; In: H and D = two columns of the screen, L and E = two rows, counted from 0  Uses: AF, BC, DE, HL
txt_win_enable:
        call scr_char_limits
        push hl,de
        ld a,b
        call order_edges
        ld (window_left),a
        ld a,d
        ld (window_right),a
        pop de,hl
        ld a,c
        ld h,l
        ld d,e
        call order_edges
        ld (window_top),a
        ld a,d
        ld (window_bottom),a
home_cursor:
        ld hl,(window_top)
        ld (cursor_row),hl
        ret

; Clamps two edges of a window to the screen, and sorts them.
; In: H and D = two edges, A = the last allowed  Out: A = the lesser, D = the greater  Uses: F, H
order_edges:
        cp h
        jr nc,.first_fits
        ld h,a
.first_fits:
        cp d
        jr nc,.both_fit
        ld d,a
.both_fit:
        ld a,h
        cp d
        ret c
        ld a,d
        ld d,h
        ret

; Out: the window as a box; no carry if it is the whole screen  Uses: AF
txt_get_window:
        ld hl,(window_top)
        ld de,(window_bottom)
        ld a,(last_column)
        sub d
        or h
        or l
        jr nz,.part
        ld a,ROWS-1
        sub e
        ret z
.part:  scf
        ret

; Uses: AF, BC, DE, HL
txt_clear_window:
        call home_cursor
        call txt_get_window
        ; falls through

; In: a box  Uses: AF, BC, DE, HL
clear_box:
        ld a,(text_paper+1)
        jp scr_fill_box

; In: A = a column  Uses: AF, HL
txt_set_column:
        push af
        call txt_get_cursor
        pop af
        ld h,a
        jr txt_set_cursor

; In: A = a row  Uses: AF, HL
txt_set_row:
        push af
        call txt_get_cursor
        pop af
        ld l,a
        ; falls through

; In: H = a column, L = a row  Uses: AF, HL
txt_set_cursor:
        call window_to_screen
        ld (cursor_row),hl
        ret

; In and out: H = a column, L = a row  Uses: AF
window_to_screen:
        ld a,(window_left)
        add a,h
        dec a
        ld h,a
        ld a,(window_top)
        add a,l
        dec a
        ld l,a
        ret

; Out: H = the cursor's column, L = its row, A = the roll count  Uses: F
txt_get_cursor:
        ld hl,(cursor_row)
screen_to_window:
        ld a,(window_left)
        sub h
        neg
        inc a
        ld h,a
        ld a,(window_top)
        sub l
        neg
        inc a
        ld l,a
        ld a,(roll_count)
        ret

; In: H = a column, L = a row  Out: as for bring_inside  Uses: A
txt_validate:
        call window_to_screen
        call bring_inside
        push af
        call screen_to_window
        pop af
        ret

; In: H = a column of the screen, L = a row  Out: H, L = where a character would go; carry, or else
; B = &FF if the window must first roll up, 0 if down  Uses: A
bring_inside:
        push de
        ld de,(window_bottom)
        ld a,d
        cp h
        ld a,(window_left)
        jp p,.not_right
        ld h,a
        inc l
.not_right:
        dec a
        cp h
        jp m,.not_left
        ld h,d
        dec l
.not_left:
        ld a,(window_top)
        dec a
        cp l
        jp m,.not_above
        inc a
        ld b,0
        jr .rolls
.not_above:
        ld a,e
        cp l
        scf
        jp p,.done
        ld b,&FF
.rolls: ld l,a
        or a
.done:  pop de
        ret

; Brings the cursor into the window, rolling the window if need be.
; Out: H = the cursor's column on the screen, L = its row
; Uses: AF, BC, DE
settle_cursor:
        ld hl,(cursor_row)
        call bring_inside
        ld (cursor_row),hl
        ret c
        push hl
        ld a,b
        or 1
        ld hl,roll_count
        add a,(hl)
        ld (hl),a
        call txt_get_window
        ld a,(text_paper+1)
        push af
        call c,scr_sw_roll
        pop af
        call nc,scr_hw_roll
        pop hl
        ret

; Draws the cursor if it is not on the screen, and removes it if it is, unless it is hidden.
flip_visible_cursor:
        push af
        ld a,(cursor_hidden)
        or a
        call z,txt_place_cursor
        pop af
        ret

; Both entries swap the pen and the paper in the cursor's cell.  Uses: AF
txt_place_cursor:
txt_remove_cursor:
        push bc,de,hl
        call settle_cursor
        ld a,(text_pen+1)
        ld b,a
        ld a,(text_paper+1)
        ld c,a
        call scr_char_invert
        pop hl,de,bc
        ret

; These four keep every register.
macro mark_cursor operation,flag
        push hl
        ld hl,cursor_hidden
        operation flag,(hl)
        pop hl
        ret
endm

txt_cur_enable:
        mark_cursor res,DISABLED_BIT
txt_cur_disable:
        mark_cursor set,DISABLED_BIT
txt_cur_on:
        mark_cursor res,OFF_BIT
txt_cur_off:
        mark_cursor set,OFF_BIT

; Uses: AF
txt_vdu_enable:
        xor a
        ld (text_disabled),a
        jr txt_cur_enable
txt_vdu_disable:
        ld a,&FF
        ld (text_disabled),a
        jr txt_cur_disable

; In: A = an ink  Uses: AF, HL
txt_set_pen:
        ld hl,text_pen
        jp choose_ink
txt_set_paper:
        ld hl,text_paper
        jp choose_ink

; Out: A = the ink
txt_get_pen:
        ld a,(text_pen)
        ret
txt_get_paper:
        ld a,(text_paper)
        ret

; Swaps the text pen and paper.  Uses: HL
txt_inverse:
        ld hl,(text_pen)
        push hl
        ld hl,(text_paper)
        ld (text_pen),hl
        pop hl
        ld (text_paper),hl
        ret

; In, or out: A = 0 if characters are drawn with their paper
txt_set_back:
        ld (text_transparent),a
        ret
txt_get_back:
        ld a,(text_transparent)
        ret
