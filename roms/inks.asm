; The colours of the pens. Each pen has two, between which it flashes. They are sent to the Gate
; Array during the frame flyback.

COLOUR_BITS     equ %11111
FLASH_FRAMES    equ 10

default_colours:
        db 1,1, 24,24, 20,20, 6,6, 26,26, 0,0, 2,2, 8,8
        db 10,10, 12,12, 14,14, 16,16, 18,18, 22,22, 1,24, 16,11
        db 1,1
        assert $-default_colours == 2*(PENS+1)

; The Gate Array's number for each of the firmware's 32 colour numbers.
hardware_colours:
        incbin "colours.bin"
        assert $-hardware_colours == COLOUR_BITS+1

; Uses: AF, BC, DE, HL
scr_reset:
        xor a
        call scr_access
        ld hl,FLASH_FRAMES*256+FLASH_FRAMES
        call scr_set_flashing
        ld a,h
        ld (flash_timer),a
        ld hl,default_colours
        ld de,ink_colours
        ld bc,2*(PENS+1)
        ldir
        jr note_new_inks

; In, or out: H = frames of the first colours, L = frames of the second
scr_set_flashing:
        ld (flash_periods),hl
        ret
scr_get_flashing:
        ld hl,(flash_periods)
        ret

; In: B and C = the two colours; for scr_set_ink, A = a pen  Uses: AF, HL
scr_set_border:
        ld a,PENS
        jr set_colours
scr_set_ink:
        and PENS-1
set_colours:
        call find_colours
        ld a,b
        and COLOUR_BITS
        ld (hl),a
        inc hl
        ld a,c
        and COLOUR_BITS
        ld (hl),a
note_new_inks:
        ld a,&FF
        ld (inks_changed),a
        ret

; In: for scr_get_ink, A = a pen  Out: B and C = the two colours  Uses: AF, HL
scr_get_border:
        ld a,PENS
        jr get_colours
scr_get_ink:
        and PENS-1
get_colours:
        call find_colours
        ld b,(hl)
        inc hl
        ld c,(hl)
        ret

; In: A = a pen, or PENS for the border  Out: HL = its colours  Uses: AF
find_colours:
        ld hl,ink_colours
        add a,a
        jp add_a_to_hl

; Called once a frame. Sends the colours to the Gate Array if they have changed or must flash.
; Uses: AF, BC, DE, HL
refresh_inks:
        ld hl,flash_timer
        dec (hl)
        jr nz,.steady
        ld a,(flash_phase)
        xor 1
        ld (flash_phase),a
        ld de,(flash_periods)
        ld (hl),d
        jr z,.send
        ld (hl),e
        jr .send
.steady:
        ld a,(inks_changed)
        or a
        ret z
.send:  xor a
        ld (inks_changed),a
        ld c,a
        ld hl,ink_colours
        ld a,(flash_phase)
        call add_a_to_hl
        ex de,hl
.pen:   ld a,(de)
        inc de
        inc de
        ld hl,hardware_colours
        call get_code
        call send_colour
        inc c
        ld a,c
        cp GA_BORDER+1
        jr nz,.pen
        ret

; In: C = a pen or GA_BORDER, A = a colour by the Gate Array's number  Uses: AF, B
send_colour:
        ld b,GATE_ARRAY
        out (c),c
        and COLOUR_BITS
        or GA_COLOUR
        out (c),a
        ret

; In: DE = the Gate Array's colours: the border's, then each pen's, or one for all pens  Uses: AF
mc_set_inks:
        push hl
        ld hl,1
        jr send_vector
mc_clear_inks:
        push hl
        ld hl,0
send_vector:
        push bc,de
        ex de,hl
        ld c,GA_BORDER
        ld a,(hl)
        inc hl
        call send_colour
        ld c,0
.pen:   ld a,(hl)
        add hl,de
        call send_colour
        inc c
        ld a,c
        cp PENS
        jr nz,.pen
        pop de,bc,hl
        ret
