; The controls of a text that work out an expression: see display/text.asm.

        if USES_CONTROL_COMPUTED
; The code of a value to print follows. It ends as a condition does, which leaves the value in HL.
control_computed:
        push ix
        push de
        pop ix
        call bytecode_run
        call output_keep
        push ix
        pop de
        pop ix
        jp text_signed
        endif

        if USES_CONTROL_IF
; The condition's code follows, then the distance to skip if it fails.
control_if:
        push ix
        push de
        pop ix
        call bytecode_run
        call truth_of_nz
        call output_keep
        push ix
        pop de
        pop ix
        dec l
        jr nz,control_skip
        inc de
        inc de
        ret

; A distance follows.
control_skip:
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        add hl,de
        ex de,hl
        ret
        endif
