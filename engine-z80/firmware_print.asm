; Prints through the firmware.
; In: HL = a length, then that many codes. Uses: AF B HL
print:  ld b,(hl)
.code:  inc hl
        ld a,(hl)
        call TXT_OUTPUT
        djnz .code
        ret
