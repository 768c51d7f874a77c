; Random numbers, from a 16-bit linear-feedback shift register with a period of 65,535.

RANDOM_TAPS     equ &2D                 ; x^16 + x^5 + x^3 + x^2 + 1

; Returns a random byte. The sequence is always the same, so call this while waiting for a key to
; make later numbers depend on the player.
; Out: A = a random byte. Uses: F B HL
random_byte:
        ld hl,(random_state)
        ld b,8
.bit:   add hl,hl
        sbc a,a
        and RANDOM_TAPS
        xor l
        ld l,a
        djnz .bit
        ld (random_state),hl
        ret

random_state:   dw &ACE1                ; never 0
