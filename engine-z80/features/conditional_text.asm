; The controls of a text that test a condition: see display/text.asm.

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
