; Unpacks ZX0, version 2, a format of Einar Saukas.
;
; A holds the bits still to read, above a marker. The format reads bits two by two, a "last digit"
; flag then another, so A can only run out on a flag. Most numbers have one digit or two: the usual
; path falls through, and the rest is out of line.

; Reads a number's flag, and goes on if the number is whole.
        macro zx0_flag more_digits,no_bits
        add a,a
        jr nc,more_digits
        jr z,no_bits
        endm

; Reads the rest of a number whose leading digits are in C, or in BC.
        macro zx0_rest more_digits,no_bits,when_whole,is_wide
more_digits:
        add a,a
        rl c
        if is_wide
        rl b
        endif
        add a,a
        jr nc,more_digits
        jr nz,when_whole
no_bits:
        ld a,(hl)
        inc hl
        rla
        jr c,when_whole
        jr more_digits
        endm

; In: HL = packed bytes, DE = memory. Uses: all
zx0_unpack:
        ld bc,-1
        ld (zx0_distance),bc
        inc bc
        ld a,%10000000
        jr zx0_literals

        zx0_rest zx0_literals_digit,zx0_literals_refill,zx0_literals_whole,1
        zx0_rest zx0_repeat_digit,zx0_repeat_refill,zx0_copy,1

zx0_literals:
        inc c
        zx0_flag zx0_literals_digit,zx0_literals_refill
zx0_literals_whole:
        ldir
        add a,a
        jr c,zx0_new_distance
        inc c
        zx0_flag zx0_repeat_digit,zx0_repeat_refill

zx0_copy:
        push hl
        ld hl,0
zx0_distance    equ $-2
        add hl,de
        ldir
        pop hl
        add a,a
        jr nc,zx0_literals

; The high part comes inverted, which gives the negative distance at once; 256 ends the data.
zx0_new_distance:
        ld c,-2
        zx0_flag zx0_high_digit,zx0_high_refill
zx0_high_whole:
        inc c
        ret z
        ld b,c
        ld c,(hl)
        inc hl
        rr b
        rr c                            ; the bit that drops out is the length's first flag
        ld (zx0_distance),bc
        ld bc,2
        jr c,zx0_copy
        dec c
        add a,a
        rl c
        zx0_flag zx0_length_digit,zx0_length_refill
zx0_length_whole:
        push hl
        ld hl,(zx0_distance)
        add hl,de
        ldir
        ldi                             ; the length is stored less one
        inc bc
        pop hl
        add a,a
        jr c,zx0_new_distance
        jr zx0_literals

        zx0_rest zx0_high_digit,zx0_high_refill,zx0_high_whole,0
        zx0_rest zx0_length_digit,zx0_length_refill,zx0_length_whole,1
