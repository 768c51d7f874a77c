; The operators, on signed words that wrap.
; Each takes HL = the left side and DE = the right, gives HL, and uses all.

operator_add:
        add hl,de
        ret

operator_subtract:
        or a
        sbc hl,de
        ret

operator_multiply:
        ld a,h
        ld c,l
        ld hl,0
        ld b,16
.bit:   add hl,hl
        sla c
        rla
        jr nc,.next
        add hl,de
.next:  djnz .bit
        ret

operator_divide:
        ld a,h
        xor d
        push af
        call divide_sizes
        jr signed_result

operator_remainder:
        ld a,h
        or a
        push af
        call divide_sizes
        ex de,hl
signed_result:
        pop af
        ret p
        jr negate

; In: HL = number. Out: HL = its size. Uses: AF
absolute:
        bit 7,h
        ret z
negate: xor a
        sub l
        ld l,a
        sbc a,a
        sub h
        ld h,a
        ret

; As divide_unsigned, on the sizes; by 0, both results are 0.
divide_sizes:
        call absolute
        ex de,hl
        call absolute
        ld a,h
        or l
        ex de,hl
        jr nz,divide_unsigned
        ld h,a
        ld l,a
        ret

; In: HL = dividend, DE = divisor. Out: HL = quotient, DE = remainder. Uses: AF BC
divide_unsigned:
        ld a,h
        ld c,l
        ld hl,0
        call divide_on
        ex de,hl
        ld h,a
        ld l,c
        ret

; Goes on with a division. A divisor of 0 acts as 65,536.
; In: HL = the remainder so far, AC = 16 more bits, DE = divisor.
; Out: HL = remainder, AC = quotient. Uses: F B
divide_on:
        ld b,16
.bit:   sla c
        rla
        adc hl,hl
        jr c,.overflow
        sbc hl,de
        jr nc,.goes
        add hl,de
        jr .next
.overflow:
        or a
        sbc hl,de
.goes:  inc c
.next:  djnz .bit
        ret

operator_bit_and:
        ld a,h
        and d
        ld h,a
        ld a,l
        and e
        ld l,a
        ret

operator_bit_or:
        ld a,h
        or d
        ld h,a
        ld a,l
        or e
        ld l,a
        ret

operator_equal:
        call operator_subtract
        jr truth_of_z

operator_not_equal:
        call operator_subtract
        jr truth_of_nz

operator_greater:
        ex de,hl
operator_less:
        call compare_signed
        jr truth_of_carry

operator_less_or_equal:
        ex de,hl
operator_greater_or_equal:
        call compare_signed
        ccf

; Out: HL = 1 or 0, by the flag that each name gives.
truth_of_carry:
        ld hl,0
        rl l
        ret

operator_and:
        ld a,h
        or l
        ret z
        ld a,d
        or e
        jr truth_of_nz

operator_or:
        call operator_bit_or
        or h
truth_of_nz:
        ld hl,0
        ret z
        inc l
        ret

truth_of_z:
        ld hl,0
        ret nz
        inc l
        ret

operator_random:
        call compare_signed
        jr nc,.ordered
        ex de,hl
.ordered:
        push de
        call operator_subtract
        inc hl
        call random_draw
        pop de
        add hl,de
        ret

; Out: carry if HL < DE. Uses: A
compare_signed:
        ld a,l
        sub e
        ld a,h
        sbc a,d
        jp po,.true_sign
        cpl
.true_sign:
        rla
        ret
