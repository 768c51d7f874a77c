; The screen: its modes, where its cells and pixels are, and how an ink fills a byte.
;
; Each of a row's eight lines lies in a block of 2K, within which addresses wrap round.

LINE_STEP       equ 8           ; in an address's high byte
LINE_BITS       equ %00111000
BLOCK_BITS      equ %00000111
BASE_BITS       equ %11000000

; In and out: HL = a byte of the screen  Out: Z if that was the cell's last line  Uses: AF
macro next_line_of_cell
        ld a,h
        add a,LINE_STEP
        ld h,a
        and LINE_BITS
endm

; An entry of `modes`: the value of `geometry` for one screen mode.
macro mode number,first,plane0,plane1,plane2,plane3
        db number, 4 >> number, (20 << number)-1
        dw 160 << number
        db 2 << number, 2-number, first, (1 << (4 >> number))-1
        db plane0,plane1,plane2,plane3
endm

modes:  mode 0,%10101010,&C0,&0C,&30,&03
        assert $-modes == geometry_end-geometry
        mode 1,%10001000,&F0,&0F,0,0
        mode 2,%10000000,&FF,0,0,0

; Uses: AF, BC, DE, HL
scr_initialise:
        ld a,hi(SCREEN)
        ld (screen_base),a
        ld a,1
        call scr_set_mode
        jp scr_reset

; In: A = the mode  Uses: AF, BC, DE, HL
scr_set_mode:
        and MODE_BITS
        cp MODE_BITS
        ret z
        ld hl,modes
        ld bc,geometry_end-geometry
.find:  cp (hl)
        jr z,.found
        add hl,bc
        jr .find
.found: ld de,geometry
        ldir
        call scr_clear
        ld a,(screen_mode)
        call mc_set_mode
        ld hl,chosen_inks
        ld b,(chosen_inks_end-chosen_inks)/2
.ink:   ld a,(hl)
        call choose_ink
        inc hl
        djnz .ink
        call txt_cur_off
        call open_whole_screen
        ld de,0
        ld h,d
        ld l,e
        jp gra_set_origin

; Out: A = the mode; carry in mode 0, Z in mode 1
scr_get_mode:
        ld a,(screen_mode)
        cp 1
        ret

; Out: B = the last column, C = the last row  Uses: A
scr_char_limits:
        ld a,(last_column)
        ld b,a
        ld c,ROWS-1
        ret

; Uses: AF, BC, DE, HL
scr_clear:
        ld a,(screen_base)
        ld h,a
        xor a
        ld l,a
        ld bc,SCREEN_BYTES
        call fill
        ld hl,0
        ; falls through

; In: HL = the offset of the top left byte  Uses: AF, HL
scr_set_offset:
        ld a,h
        and BLOCK_BITS
        ld h,a
        res 0,l
        ld (screen_offset),hl
        jr show_location

; In: A = the high byte of the screen's address  Uses: AF, HL
scr_set_base:
        and BASE_BITS
        ld (screen_base),a
show_location:
        call scr_get_location
        jp mc_screen_offset

; Out: A = the base's high byte, HL = the offset
scr_get_location:
        ld a,(screen_base)
        ld hl,(screen_offset)
        ret

; In: H = a column, L = a row  Out: HL = the cell's first byte, B = its width in bytes  Uses: AF
scr_char_position:
        push de
        ld a,(cell_bytes)
        ld b,a
        push bc
        xor a
.across:
        add a,h
        djnz .across
        ld e,a
        call row_address
        pop bc,de
        ret

; In: L = a row, E = a byte across it  Out: HL = its address in the row's top line  Uses: AF, DE
row_address:
        ld h,0
        ld d,h
        push de
        ld e,l
        add hl,hl
        add hl,hl
        add hl,de
        rept 4
        add hl,hl
        endr
        assert ROW_BYTES == 5 << 4
        pop de
        add hl,de
        ld de,(screen_offset)
        add hl,de
        ld a,(screen_base)
        xor h
        and ~BLOCK_BITS
        xor h
        ld h,a
        ret

; In: DE = pixels from the left, HL = lines from the bottom
; Out: HL = the byte, C = the pixel's bits, B = the pixels in a byte, less one  Uses: AF, DE
scr_dot_position:
        ld a,LINES-1
        sub l
        push af
        rrca
        rrca
        rrca
        and %11111
        ld l,a
        ld a,(first_pixel)
        ld c,a
        ld a,(pixels_per_byte)
        dec a
        ld b,a
        and e
        jr z,.masked
.pixel: rrc c
        dec a
        jr nz,.pixel
.masked:
        ld a,b
.halve: srl d
        rr e
        srl a
        jr nz,.halve
        call row_address
        pop af
        add a,a
        add a,a
        add a,a
        and LINE_BITS
        or h
        ld h,a
        ret

; These four step from a byte of the screen to its neighbour.  In and out: HL  Uses: AF
scr_next_line:
        next_line_of_cell
        ret nz
        ld a,h
        sub 8*LINE_STEP
        ld h,a
        ld a,l
        add a,ROW_BYTES
        ld l,a
        ret nc
        jr next_page

scr_next_byte:
        inc l
        ret nz
next_page:
        ld a,h
        inc a
change_page:
        xor h
        and BLOCK_BITS
        xor h
        ld h,a
        ret

scr_prev_line:
        ld a,h
        sub LINE_STEP
        ld h,a
        cpl
        and LINE_BITS
        ret nz
        ld a,h
        add a,8*LINE_STEP
        ld h,a
        ld a,l
        sub ROW_BYTES
        jr step_back

scr_prev_byte:
        ld a,l
        sub 1
step_back:
        ld l,a
        ret nc
        ld a,h
        dec a
        jr change_page

; Stores an ink, masked to those that the mode has, and its encoded byte.
; In: A = an ink, HL = one of `chosen_inks`  Out: HL = its second byte  Uses: AF
choose_ink:
        ld (hl),a
        ld a,(last_ink)
        and (hl)
        ld (hl),a
        inc hl
        call scr_ink_encode
        ld (hl),a
        ret

; In: A = an ink  Out: A = a byte filled with it  Uses: F
scr_ink_encode:
        push bc,hl
        ld hl,ink_planes
        ld b,4
        ld c,a
        xor a
.plane: rr c
        jr nc,.next
        or (hl)
.next:  inc hl
        djnz .plane
        pop hl,bc
        ret

; In: A = a byte  Out: A = the ink of its first pixel  Uses: F
scr_ink_decode:
        push hl
        ld hl,first_pixel
        and (hl)
        pop hl
        ; falls through

; In: A = the bits of one pixel, in their places  Out: A = its ink  Uses: F
ink_of_pixel:
        push bc,de,hl
        ld e,a
        ld hl,ink_planes+3
        ld bc,4*256
.plane: ld a,e
        and (hl)
        add a,&FF
        rl c
        dec hl
        djnz .plane
        ld a,c
        pop hl,de,bc
        ret
