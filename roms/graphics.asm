; Draws points and lines. A place is DE across and HL up from the origin, on a grid of 640 by 400 in
; any mode. The graphics window is always the whole screen.
;
; The `relative` entries take a step from the graphics cursor, and the `absolute` ones a place.

; The fields of `line_across` and `line_up`, which hold the state of Bresenham's algorithm for each
; axis.
AXIS_PIXEL      equ 0
AXIS_STEP       equ 2
AXIS_LENGTH     equ 4
AXIS_ERROR      equ 6

; Uses: AF, DE, HL
gra_initialise:
        xor a
        call gra_set_paper
        ld a,1
        call gra_set_pen
        ld de,0
        ld h,d
        ld l,e
        ; falls through

; In: DE, HL = the origin, from the screen's bottom left  Uses: DE, HL
gra_set_origin:
        ld (origin_x),de
        ld (origin_y),hl
go_to_origin:
        ld de,0
        ld h,d
        ld l,e
        jr gra_move_absolute

; Out: DE, HL
gra_get_origin:
        ld de,(origin_x)
        ld hl,(origin_y)
        ret

; Uses: AF, BC, DE, HL
gra_clear_window:
        ld hl,0
        call scr_char_limits
        ld d,b
        ld e,c
        ld a,(graphics_paper+1)
        call scr_fill_box
        jr go_to_origin

; In: a step, or a place  Out: DE, HL = the place  Uses: F, BC
gra_move_relative:
        ld bc,(graphics_y)
        add hl,bc
        ex de,hl
        ld bc,(graphics_x)
        add hl,bc
        ex de,hl
gra_move_absolute:
        ld (graphics_x),de
        ld (graphics_y),hl
        ret

; Out: DE, HL = the place
gra_ask_cursor:
        ld de,(graphics_x)
        ld hl,(graphics_y)
        ret

; In: A = an ink  Uses: AF
gra_set_pen:
        push hl
        ld hl,graphics_pen
        jr set_graphics_ink
gra_set_paper:
        push hl
        ld hl,graphics_paper
set_graphics_ink:
        call choose_ink
        pop hl
        ret

; Out: A = the ink
gra_get_pen:
        ld a,(graphics_pen)
        ret
gra_get_paper:
        ld a,(graphics_paper)
        ret

; In: A = the write mode: force, XOR, AND or OR  Uses: AF
scr_access:
        and 3
        ld (write_mode),a
        ret

; Out: DE, HL = the graphics cursor, in pixels from the screen's bottom left  Uses: AF, BC
cursor_pixel:
        ld hl,(graphics_x)
        ld de,(origin_x)
        ld a,(pixel_shift)
        call to_pixels
        push hl
        ld hl,(graphics_y)
        ld de,(origin_y)
        ld a,1
        call to_pixels
        pop de
        ret

; Converts a coordinate to pixels, rounding towards the origin.
; In: HL = a distance from the origin DE, A = how often to halve  Out: HL = the pixel
; Uses: AF, DE
to_pixels:
        or a
        jr z,.done
.halve: bit 7,h
        jr z,.positive
        inc hl
.positive:
        sra h
        rr l
        sra d
        rr e
        dec a
        jr nz,.halve
.done:  add hl,de
        ret

; In: DE, HL = a pixel  Out: carry if it is on the screen, and then as for scr_dot_position
; Uses: AF, BC, DE, HL
find_pixel:
        ld a,h
        or a
        ret nz
        ld a,l
        cp LINES
        ret nc
        ld bc,(screen_width)
        ld a,e
        sub c
        ld a,d
        sbc a,b
        ret nc
        call scr_dot_position
        scf
        ret

; In: a step, or a place  Out: A = the ink there  Uses: F, BC, DE, HL
gra_test_relative:
        call gra_move_relative
gra_test_absolute:
        call gra_move_absolute
        call cursor_pixel
        call find_pixel
        jr nc,gra_get_paper
        ld a,(hl)
        and c
        jp ink_of_pixel

; In: a step, or a place  Uses: AF, BC, DE, HL
gra_plot_relative:
        call gra_move_relative
gra_plot_absolute:
        call gra_move_absolute
        call cursor_pixel
        ; falls through

; Plots a pixel in the graphics pen and the write mode, if it is on the screen.
; In: DE, HL = a pixel  Uses: AF, BC, DE, HL
plot:   call find_pixel
        ret nc
        ld a,(write_mode)
        ld b,a
        ld a,(graphics_pen+1)
        djnz .not_xor
        xor (hl)
.not_xor:
        djnz .not_and
        and (hl)
.not_and:
        djnz .write
        or (hl)
.write: xor (hl)
        and c
        xor (hl)
        ld (hl),a
        ret

; In: a step, or a place  Uses: AF, BC, DE, HL
gra_line_relative:
        push de,hl
        call start_line
        pop hl,de
        call gra_move_relative
        jr draw_line
gra_line_absolute:
        push de,hl
        call start_line
        pop hl,de
        call gra_move_absolute
draw_line:
        push ix
        call cursor_pixel
        push de
        ld ix,line_up
        call aim_axis
        ex (sp),hl
        ld ix,line_across
        call aim_axis
        pop de
        or a
        sbc hl,de
        add hl,de
        jr nc,.longest
        ex de,hl
.longest:
        ld (line_length),hl
        push hl
        srl h
        rr l
        ld (line_across+AXIS_ERROR),hl
        ld (line_up+AXIS_ERROR),hl
.pixel: ld de,(line_across+AXIS_PIXEL)
        ld hl,(line_up+AXIS_PIXEL)
        call plot
        ld ix,line_across
        call advance_axis
        ld ix,line_up
        call advance_axis
        pop bc
        ld a,b
        or c
        dec bc
        push bc
        jr nz,.pixel
        pop bc,ix
        ret

; Notes the graphics cursor as the start of a line.  Uses: AF, BC, DE, HL
start_line:
        call cursor_pixel
        ld (line_across+AXIS_PIXEL),de
        ld (line_up+AXIS_PIXEL),hl
        ret

macro get_axis high,low,field
        ld low,(ix+field)
        ld high,(ix+field+1)
endm

macro put_axis field,high,low
        ld (ix+field),low
        ld (ix+field+1),high
endm

; Sets the direction and the length of one axis of a line.
; In: IX = an axis, HL = the pixel where it ends  Out: HL = its length  Uses: F, BC, DE
aim_axis:
        get_axis d,e,AXIS_PIXEL
        ld bc,1
        or a
        sbc hl,de
        jp p,.aimed
        ex de,hl
        ld hl,0
        or a
        sbc hl,de
        ld bc,-1
.aimed: put_axis AXIS_STEP,b,c
        put_axis AXIS_LENGTH,h,l
        ret

; Adds an axis's length to its error, and moves it a pixel when the error reaches the line's length.
; In: IX = an axis  Uses: F, DE, HL
advance_axis:
        get_axis h,l,AXIS_ERROR
        get_axis d,e,AXIS_LENGTH
        add hl,de
        put_axis AXIS_ERROR,h,l
        ld de,(line_length)
        or a
        sbc hl,de
        ret c
        put_axis AXIS_ERROR,h,l
        get_axis h,l,AXIS_PIXEL
        get_axis d,e,AXIS_STEP
        add hl,de
        put_axis AXIS_PIXEL,h,l
        ret
