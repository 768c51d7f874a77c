; Runs a rule's code. Values wait on the Z80's stack.
;
; IX is the next byte. The compiler lists the op_ and operator_ routines that the game uses, in `ops`
; and `operators`. For each routine it defines a symbol, such as USES_OP_NOT, which is 0 if it is unused.
; An op may use all; it ends by jumping to bytecode_run or bytecode_push.
;
; The two high bits of a code say what its six others are: an op, an operator, a small number, or one of
; the first variables. The last two are pushed.
        assert CODE_OPERATOR == %01000000 && CODE_NUMBER == %10000000 && CODE_VARIABLE == %11000000

; In: A = twice the rank of an operator, plus 128.
bytecode_operate:
        ld hl,operators-2*CODE_OPERATOR
        call add_hl_a
        ld c,(hl)
        inc hl
        ld b,(hl)
        pop de
        ld hl,bytecode_push
        ex (sp),hl
        push bc
        ret

; In: A = twice a number; or twice the rank of a variable, plus 128.
bytecode_short:
        ld h,0
        rra                             ; the carry brings back the code
        sub CODE_NUMBER
        ld l,a
        sub CODE_VARIABLE-CODE_NUMBER
        jr c,bytecode_push
        ld hl,state_variables
        call table_word

; In: HL = value.
bytecode_push:
        push hl

; Runs up to an op that returns: a condition gives NZ if it holds.
; In: IX = code. Out: IX = past that op. Uses: all
bytecode_run:
        ld a,(ix+0)
        inc ix
        add a,a
        jr c,bytecode_short
        jp m,bytecode_operate
        add a,lo(ops)
        ld l,a
        adc a,hi(ops)
        sub l
        ld h,a
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        jp (hl)

; Out: A = the next byte.
bytecode_byte:
        ld a,(ix+0)
        inc ix
        ret

; Out: DE = the next word.
bytecode_word:
        ld e,(ix+0)
        ld d,(ix+1)
        inc ix
        inc ix
        ret

; Reads how far on a text is.
; Out: HL = that text. Uses: F DE
bytecode_near:
        call bytecode_word
        push ix
        pop hl
        add hl,de
        ret

op_test:
        pop hl
        ld a,h
        or l
        ret

op_end:
        or 1
        ret

        if USES_OP_NUMBER
op_number:
        call bytecode_word
        push de
        jr bytecode_run
        endif

        if USES_OP_VARIABLE
op_variable:
        call bytecode_word
        call variable_value
        jr bytecode_push
        endif

        if USES_OP_IS_CARRIED
op_is_carried:
        call bytecode_byte
        call thing_find
        ld a,(found_carried+1)
        jr bytecode_push_truth
        endif

        if USES_OP_IS_HERE
op_is_here:
        call bytecode_byte
        call thing_find
        ld a,(found_here+1)
        jr bytecode_push_truth
        endif

        if USES_OP_HAS_STATUS
; [target][status bit]
op_has_status:
        call bytecode_target
        ld a,0
        call nz,thing_statuses
        endif
        if USES_OP_HAS_STATUS|HAS_WORLD
; In: A = bits, of which the next byte picks some.
bytecode_push_masked:
        and (ix+0)
        inc ix
        endif
bytecode_push_truth:
        or a
        call truth_of_nz
        jr bytecode_push

        if USES_OP_NOT
op_not:
        pop hl
        ld a,h
        or l
        call truth_of_z
        jr bytecode_push
        endif

        if USES_OP_SKIP_UNLESS
; [distance]; the condition is on the stack.
op_skip_unless:
        pop hl
        ld a,h
        or l
        jr z,op_skip
        call bytecode_word
        jp bytecode_run
        endif

        if USES_OP_SKIP_UNLESS|USES_OP_SKIP
; [distance]
op_skip:
        call bytecode_word
        add ix,de
        jp bytecode_run
        endif

        if USES_OP_IS_LEAVING
op_is_leaving:
        call move_is_pending
        call truth_of_nz
        jp bytecode_push
        endif
