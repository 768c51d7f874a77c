; The operators that only scenarios have: see game/arithmetic.asm.

operator_divide_rounded:
        ld a,h
        xor d
        push af
        ex de,hl
        call absolute
        push hl
        ex de,hl
        call divide_sizes
        ex (sp),hl                      ; the divisor's size
        or a
        sbc hl,de
        sbc hl,de                       ; less twice the remainder
        pop hl
        jr c,.up
        jp nz,signed_result
        bit 0,l
        jp z,signed_result
.up:    inc hl
        jp signed_result

operator_power:
        ld b,h
        ld c,l
        ld hl,0
        bit 7,d
        ret nz
        inc l
.bit:   ld a,d
        or e
        ret z
        srl d
        rr e
        push de
        push bc
        ld d,b
        ld e,c
        call c,operator_multiply
        ex (sp),hl
        ld d,h
        ld e,l
        call operator_multiply
        ld b,h
        ld c,l
        pop hl
        pop de
        jr .bit
