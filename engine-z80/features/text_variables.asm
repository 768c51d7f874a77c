; Text variables: filling them, comparing them and printing them.
;
; A text variable holds Windows-1252 text, padded with zeros. Two tables have an entry for each
; character of the font that is not ASCII: extra_bytes gives its Windows-1252 byte, and extra_plain
; the byte that comparisons use, which for a letter is its capital without an accent.

TEXT_VARIABLE_BYTES equ MAX_TEXT_LENGTH+1

        if CAPTURES_TEXT
; Reads a text operand from the bytecode, and prints that text into a buffer instead of on the
; screen.
; In: HL = the buffer, of TEXT_VARIABLE_BYTES. Uses: all
text_capture:
        ld (capture_next),hl
        ld bc,TEXT_VARIABLE_BYTES
        xor a
        call fill
        ld a,l
        ld (capture_end),a
        ld hl,(text_sink)
        push hl
        ld hl,capture_char
        ld (text_sink),hl
        call bytecode_near
        if DESCRIBES_BY_RULES
        call text_print
        else
        ld de,output_mode               ; the values in this text must not go in output_queue
        ld a,(de)
        ld c,a
        xor a
        ld (de),a
        call text_print
        ld a,c
        ld (de),a
        endif
        pop hl
        ld (text_sink),hl
        ret

; The text_sink that appends a character to the buffer, in Windows-1252. A line break or a no-break
; space becomes a space. Characters that do not fit are dropped, so the buffer always ends with 0.
; In: A = a character of the font. Uses: AF
capture_char:
        push hl
        cp NEW_LINE
        jr z,.space
        cp GLUE
        jr c,.store
        jr z,.space
        ld hl,extra_bytes-FIRST_EXTRA
        call add_hl_a
        ld a,(hl)
        jr .store
.space: ld a,' '
.store: ld hl,(capture_next)
        ld (hl),a
        ld a,(capture_end)
        sub l
        jr nz,.kept
        ld (hl),a
        dec hl
.kept:  inc hl
        ld (capture_next),hl
        pop hl
        ret
        endif

; Looks for a Windows-1252 byte in extra_bytes.
; In: A = a byte that is not ASCII. Out: Z and C = its index, if the font has it. Uses: AF B HL
extra_rank:
        if EXTRA_COUNT
        ld hl,extra_bytes+EXTRA_COUNT-1
        ld bc,EXTRA_COUNT
        cpdr
        else
        or a
        endif
        ret

        if USES_OP_SAME_TEXT|USES_OP_TEXT_WITHIN
; Calls text_capture, then turns the buffer into capitals without accents, for a comparison.
; In: HL = the buffer. Uses: all
text_capture_plain:
        push hl
        call text_capture
        pop de
.char:  ld a,(de)
        or a
        ret z
        jp p,.ascii
        call extra_rank
        ld hl,extra_plain
        add hl,bc
        ld a,(hl)
.ascii: call upper_case
        ld (de),a
        inc de
        jr .char

; Captures the next two text operands in capture_first and capture_second, for a comparison.
; Uses: all
text_capture_both:
        ld hl,capture_first
        call text_capture_plain
        ld hl,capture_second
        jr text_capture_plain

; Pushes whether two texts are equal, ignoring case and accents.
; [text][text]
op_same_text:
        call text_capture_both
        ld hl,capture_first
        ld de,capture_second
        ld b,TEXT_VARIABLE_BYTES
        call bytes_equal
capture_push_z:
        call truth_of_z
        jp bytecode_push

; Pushes whether the second text contains the first, ignoring case and accents.
; [part][whole]
op_text_within:
        call text_capture_both
        ld bc,capture_second
.start: ld de,capture_first
        ld h,b
        ld l,c
.char:  ld a,(de)
        or a
        jr z,capture_push_z
        cp (hl)
        inc de
        inc hl
        jr z,.char
        ld a,(bc)
        inc bc
        or a
        jr nz,.start
        inc a
        jr capture_push_z
        endif

        if USES_OP_SET_TEXT
; Stores what a text prints in a text variable.
; [text][the variable's offset]
op_set_text:
        ld hl,capture_first
        call text_capture
        call bytecode_word
        ld hl,state
        add hl,de
        ld de,capture_first
        ld b,TEXT_VARIABLE_BYTES
.byte:  ld a,(de)
        call state_write
        inc de
        inc hl
        djnz .byte
        jp bytecode_run
        endif

        if USES_CONTROL_TEXT_VARIABLE
; The text control that prints a text variable. The variable's offset in the state follows the
; control. A character that the font lacks is printed as '?'.
control_text_variable:
        ex de,hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld hl,state
        add hl,bc
        ex de,hl
.char:  ld a,(de)
        inc de
        or a
        jr z,.done
        jp p,.print
        call extra_rank
        ld a,'?'
        jr nz,.print
        ld a,c
        add a,FIRST_EXTRA
.print: call text_char
        jr .char
.done:  pop de
        ret
        endif

        if CAPTURES_TEXT
capture_next:   dw 0
capture_end:    db 0                    ; the low byte of the buffer's last address
capture_first:  ds TEXT_VARIABLE_BYTES,0
capture_second: ds TEXT_VARIABLE_BYTES,0
        endif
