; Waits for keys, and tells the tools what for.

TYPING_INTERRUPTS equ 150               ; half a second without a key means that typing has stopped

; engine_wait is only written just after an interrupt, so that no key can slip in before it.
; In: C = a WAIT_ code. Out: A = the next key. Uses: F HL
key_wait:
        call display_thaw
        call key_take
        ret c
.idle:  halt
        if HAS_CLAUSES
        ld a,c
        cp WAIT_COMMAND
        call z,return_poll
        endif
        call key_take
        ret c
        ld a,c
        ld (engine_wait),a
        jr .idle

        if HAS_CLAUSES
; Looks at RETURN twice between two scans, so that the answer to a line starts sooner. The looks and the
; scans are two interrupts apart, which is longer than a key bounces.
; Uses: AF HL
return_poll:
        ld a,(interrupt_phase)
        or a
        ret z
        rra
        ret c
        ld a,(line_buffer)
        or a
        ret z
        push bc
        di
        call keyboard_open
        ld bc,PPI_C*256+PPI_C_READ+RETURN_LINE
        out (c),c
        ld b,PPI_A
        in a,(c)
        ld bc,PPI_CONTROL*256+PPI_A_OUT
        out (c),c
        ld bc,PPI_C*256+PPI_C_IDLE
        out (c),c
        ld hl,key_lines+2*RETURN_LINE
        or (hl)
        bit RETURN_BIT,a
        jr nz,.done
        set RETURN_BIT,(hl)
        ld c,8*RETURN_LINE+RETURN_BIT
        call key_press
.done:  ei
        pop bc
        ret
        endif

; Waits for a key that is not down yet, and leaves in the queue those typed ahead. A printing
; character is left there too, since it starts the next command. A player who is in the middle of a
; word may first finish it, so that the space or Return after it is not taken for an answer.
; In: C = a WAIT_ code. Out: A = the key. Uses: F B HL
key_wait_fresh:
        call display_thaw
.look:  call key_peek
        sbc a,a
        ld hl,key_latest
        and (hl)                        ; the last key typed ahead, if there is one
        ld (hl),KEY_NONE
        cp ' '+1
        jr c,.idle
        ld b,TYPING_INTERRUPTS
.typing:
        halt
        djnz .typing
        jr .look
.idle:  halt
        ld a,(hl)
        or a
        jr nz,.pressed
        ld a,c
        ld (engine_wait),a
        jr .idle
.pressed:
        cp ' '+1
        ret nc
        ld hl,key_head
        dec (hl)
        ret

engine_wait:    db WAIT_BUSY
