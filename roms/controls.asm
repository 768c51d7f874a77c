; TXT OUTPUT, and the control codes that it obeys.

VDU_ENABLE      equ 6
BACKSPACE       equ 8
LF              equ 10
CR              equ 13
ERASE           equ 16

; In: A = a character, a control code or one of its parameters
txt_output:
        push af,bc,de,hl
        call obey
        pop hl,de,bc,af
        ret

; Prints a character, or collects a control code and its parameters, then runs its routine.
; In: A, as for txt_output  Uses: AF, BC, DE, HL
obey:   ld c,a
        ld hl,control_length
        ld a,(hl)
        or a
        jr nz,.collect
        ld a,c
        cp ' '
        jp nc,txt_wr_char
.collect:
        inc (hl)
        ld b,(hl)
        ld a,b
        call add_a_to_hl
        assert control_code == control_length+1
        ld (hl),c
        ld a,(control_code)
        ld e,a
        add a,a
        add a,e
        ld hl,controls
        call get_code
        cp b
        ret nc                  ; more parameters are to come
        call txt_reset
        ld a,e
        cp VDU_ENABLE
        jr z,.run
        ld a,(text_disabled)
        or a
        ret nz
.run:   inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        ld a,(parameters)
        ret

; An entry of `controls`: how many parameters a control code takes, and its routine. The routine
; gets the first parameter in A, and may use AF, BC, DE and HL.
macro control count,routine
        assert count <= MAX_PARAMETERS
        db count
        dw routine
endm

controls:
        control 0,nothing_to_do
        control 1,txt_wr_char
        control 0,txt_cur_disable
        control 0,txt_cur_enable
        control 1,scr_set_mode
        control 1,no_graphic_character
        control 0,txt_vdu_enable
        control 0,nothing_to_do         ; the bell
        control 0,cursor_left           ; 8
        control 0,cursor_right
        control 0,cursor_down
        control 0,cursor_up
        control 0,txt_clear_window
        control 0,carriage_return
        control 1,txt_set_paper
        control 1,txt_set_pen
        control 0,clear_cell            ; 16
        control 0,clear_to_left
        control 0,clear_to_right
        control 0,clear_to_top
        control 0,clear_to_bottom
        control 0,txt_vdu_disable
        control 1,choose_background
        control 1,scr_access
        control 0,txt_inverse           ; 24
        control 9,define_character
        control 4,define_window
        control 0,nothing_to_do
        control 3,define_ink
        control 2,define_border
        control 0,home_cursor
        control 2,locate
        assert $-controls == 3*' '

no_graphic_character:
        refuse &BBFC,"GRA WR CHAR"

macro move_cursor operation,register
        call settle_cursor
        operation register
        ld (cursor_row),hl
        ret
endm

cursor_left:
        move_cursor dec,h
cursor_right:
        move_cursor inc,h
cursor_down:
        move_cursor inc,l
cursor_up:
        move_cursor dec,l

carriage_return:
        call settle_cursor
        ld a,(window_left)
        ld (cursor_column),a
        ret

; Out: the cursor's cell, as a box  Uses: AF, BC
cursor_box:
        call settle_cursor
        ld d,h
        ld e,l
        ret

clear_cell:
        call cursor_box
        jp clear_box

clear_to_top:
        call settle_cursor
        ld a,l
        push af
        call txt_get_window
        pop af
        ld e,a
        dec e
        cp l
        call nz,clear_box
clear_to_left:
        call cursor_box
        ld a,(window_left)
        ld h,a
        jp clear_box

clear_to_bottom:
        call settle_cursor
        ld a,l
        push af
        call txt_get_window
        pop af
        ld l,a
        inc l
        cp e
        call nz,clear_box
clear_to_right:
        call cursor_box
        ld a,(window_right)
        ld d,a
        jp clear_box

choose_background:
        and 1
        jp txt_set_back

define_character:
        ld hl,parameters+1
        jp txt_set_matrix

; The parameters are the left, right, top and bottom edges, counted from 1.
define_window:
        ld bc,(parameters)
        ld de,(parameters+2)
        ld h,c
        ld l,e
        ld e,d
        ld d,b
        dec h
        dec d
        dec l
        dec e
        jp txt_win_enable

define_ink:
        ld hl,(parameters+1)
        ld b,l
        ld c,h
        jp scr_set_ink

define_border:
        ld bc,(parameters)
        ld c,b
        ld b,a
        jp scr_set_border

locate: ld hl,(parameters)
        ld l,h
        ld h,a
        jp txt_set_cursor
