; The operators, on signed words that wrap.
; Each takes HL = the left side and DE = the right, gives HL, and uses all.

        if USES_OPERATOR_ADD
operator_add:
        add hl,de
        ret
        endif

operator_subtract:
        or a
        sbc hl,de
        ret

        if USES_OPERATOR_MULTIPLY|USES_OPERATOR_POWER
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
        endif

        if USES_OPERATOR_DIVIDE
operator_divide:
        ld a,h
        xor d
        push af
        call divide_sizes
        jr signed_result
        endif

        if USES_OPERATOR_REMAINDER
operator_remainder:
        ld a,h
        or a
        push af
        call divide_sizes
        ex de,hl
        endif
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

        if USES_OPERATOR_DIVIDE|USES_OPERATOR_REMAINDER|USES_OPERATOR_DIVIDE_ROUNDED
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
        endif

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

        if USES_OPERATOR_BIT_AND
operator_bit_and:
        ld a,h
        and d
        ld h,a
        ld a,l
        and e
        ld l,a
        ret
        endif

        if USES_OPERATOR_BIT_OR|USES_OPERATOR_OR
operator_bit_or:
        ld a,h
        or d
        ld h,a
        ld a,l
        or e
        ld l,a
        ret
        endif

        if USES_OPERATOR_EQUAL
operator_equal:
        call operator_subtract
        jr truth_of_z
        endif

        if USES_OPERATOR_NOT_EQUAL
operator_not_equal:
        call operator_subtract
        jr truth_of_nz
        endif

        if USES_OPERATOR_GREATER|USES_OPERATOR_LESS
operator_greater:
        ex de,hl
operator_less:
        call compare_signed
        jr truth_of_carry
        endif

        if USES_OPERATOR_LESS_OR_EQUAL|USES_OPERATOR_GREATER_OR_EQUAL
operator_less_or_equal:
        ex de,hl
operator_greater_or_equal:
        call compare_signed
        ccf
        endif

; Out: HL = 1 or 0, by the flag that each name gives.
truth_of_carry:
        ld hl,0
        rl l
        ret

        if USES_OPERATOR_AND
operator_and:
        ld a,h
        or l
        ret z
        ld a,d
        or e
        jr truth_of_nz
        endif

        if USES_OPERATOR_OR
operator_or:
        call operator_bit_or
        or h
        endif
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

        if USES_OPERATOR_RANDOM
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
        endif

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

        if USES_OPERATOR_DIVIDE_ROUNDED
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
        endif

        if USES_OPERATOR_POWER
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
        endif
