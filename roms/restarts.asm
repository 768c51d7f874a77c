; The restarts, in the first 64 bytes. They are copied to RAM, so they work whether or not this ROM
; is paged in.

RST_LOW_JUMP    equ &08
RST_FAR_CALL    equ &18
RST_RAM_LAM     equ &20
RST_OPCODE      equ &C7

; In the address that follows RST_LOW_JUMP, this bit pages the upper ROM out.
WITHOUT_UPPER   equ &8000

macro at address
        ds address-$
endm

; Three bytes that run a routine of this ROM from anywhere.
macro jump_to_rom routine
        rst RST_LOW_JUMP
        dw (routine) | WITHOUT_UPPER
endm

        ld bc,GATE_ARRAY*256+GA_AT_RESET
        out (c),c
        jp reset

        at RST_LOW_JUMP
        jp low_jump
        jp kl_low_pchl
        push bc                 ; PCBC INSTRUCTION
        ret

        at &10
        jump_to_rom no_side_call
        jump_to_rom no_side_pchl
        push de                 ; PCDE INSTRUCTION
        ret

        at RST_FAR_CALL
        jp far_call
        jp kl_far_pchl
jump_to_hl:
        jp (hl)

        at RST_RAM_LAM
        jp ram_lam
        jp kl_far_icall

        at &28
        jp firm_jump

        at &30                  ; the program's own restart
        rst 0

        at &38
        jp interrupt
        ret                     ; EXT INTERRUPT

        at RESTARTS_END
