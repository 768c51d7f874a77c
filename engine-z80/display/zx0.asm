; Unpacks ZX0, version 2, a format of Einar Saukas.
;
; A holds the bits still to read, above a marker. The format reads bits two by two, a "last digit"
; flag then another, so A can only run out on a flag.

; Reads the rest of a number whose leading digits are in C, or in BC.
        macro zx0_number is_wide
        jr @flag
@digit: add a,a
        rl c
        if is_wide
        rl b
        endif
@flag:  add a,a
        jr nc,@digit
        jr nz,@whole
        ld a,(hl)
        inc hl
        rla
        jr nc,@digit
@whole:
        endm

; In: HL = packed bytes, DE = memory. Uses: all
zx0_unpack:
        ld bc,-1
        ld (.distance),bc
        inc bc
        ld a,%10000000

.literals:
        inc c
        zx0_number 1
        ldir
        add a,a
        jr c,.new_distance
        inc c
        zx0_number 1

.copy:  push hl
        ld hl,0
.distance       equ $-2
        add hl,de
        ldir
        pop hl
        add a,a
        jr nc,.literals

; The high part comes inverted, which gives the negative distance at once; 256 ends the data.
.new_distance:
        ld c,-2
        zx0_number 0
        inc c
        ret z
        ld b,c
        ld c,(hl)
        inc hl
        rr b
        rr c                            ; the bit that drops out is the length's first flag
        ld (.distance),bc
        ld bc,2
        jr c,.copy
        dec c
        add a,a
        rl c
        zx0_number 1
        inc bc
        jr .copy
