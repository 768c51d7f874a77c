; The words of a line as they were typed, for sentences, for buttons' numbers and for texts that repeat
; them. Their key is the words in capitals, a space apart, without the small ones but for the last word.

SMALL_ROLES     equ ROLE_FILLER|ROLE_WEAK|ROLE_STRONG
; From this high byte on, one more digit passes 32,767. Below it, the result fits in a word.
NUMBER_TOO_LONG equ 13

; Tries the whole line as a button's number, as a sentence with no verb, then as a button's label.
; Out: carry if it is now the command. Uses: all, IX, IY
sentence_try_whole:
        ld a,(state_outcome)
        or a
        ret nz
        ld de,line_buffer
        call sentence_read
        ld a,(sentence_gap+1)
        or a
        jr nz,.sentence
        ld a,(word_bare)                ; no game may take these from the player
        sub CMD_FIRST_META
        cp CMD_YES-CMD_FIRST_META
        ccf
        ret nc
        if HAS_BUTTONS
        ld hl,(typed_number)
        ld a,h
        or a
        ld a,l
        call z,button_choose
        ret c
        endif
.sentence:
        if HAS_SENTENCES
        call sentence_try_line
        else
        or a
        endif
        if HAS_BUTTONS && HAS_SENSES
        ret c
        jp label_try_line
        else
        ret
        endif

; In: DE = words. Out: sentence_key, the gaps in it and the typed_ variables. Uses: all
sentence_read:
        ld a,(de)
        inc de
        cp ' '
        jr z,sentence_read
        dec de
        ld h,d
        ld l,e
        call typed_clear
        ld (sentence_gap),hl
        ld (sentence_number_gap),hl
        xor a
        ld (noun_bit),a
        ld hl,sentence_key
        ld (hl),a
.word:  push hl
        call word_next
        pop hl
        ret z
        push de
        call word_find
        pop de
        jr z,.last
        ld a,(word_roles)
        and SMALL_ROLES
        call z,.keep
        jr .word

.last:  call .keep
        ld hl,(word_stop)
        ld (typed_stop),hl
        ld c,l
        ld de,(word_start)
        ld hl,0
.digit: ld a,h
        cp NUMBER_TOO_LONG
        ret nc
        ld a,(de)
        sub '0'
        cp 10
        ret nc
        push de
        add hl,hl
        ld d,h
        ld e,l
        add hl,hl
        add hl,hl
        add hl,de
        call add_hl_a
        pop de
        inc de
        ld a,e
        cp c
        jr nz,.digit
        bit 7,h                         ; over 32,767, it is only a word
        ret nz
        ld de,(word_start)
        ld a,(typed_start)
        cp e
        jr z,.signed
        dec de
        ld a,(de)
        cp '-'
        call z,negate
.signed:
        ld (typed_number),hl
        ld hl,(sentence_gap)
        ld (sentence_number_gap),hl
        ret

; In: HL = the key's end. Out: HL = its new end.
.keep:  push de
        ld de,(word_start)
        ld a,(sentence_key)
        or a
        jr nz,.gap
        ld (typed_name),de
        jr .letter
.gap:   ld (sentence_gap),hl
        ld (hl),' '
        inc hl
.letter:
        ld a,(de)
        call word_letter
        ld (hl),0
        jr nc,.kept
        ld (hl),a
        inc hl
        inc de
        jr .letter
.kept:  pop de
        ret

; Makes the typed words an empty text, at HL. Out: HL = 0.
typed_clear:
        ld (typed_start),hl
        ld (typed_name),hl
        ld (typed_stop),hl
        ld hl,0
        ld (typed_number),hl
        ret

        if USES_OP_TYPED_NUMBER
op_typed_number:
        ld hl,(typed_number)
        jp bytecode_push
        endif

        if USES_CONTROL_TYPED|USES_CONTROL_TYPED_NAME
control_typed_name:
        ld hl,(typed_name)
        jr typed_print
control_typed:
        ld hl,(typed_start)
typed_print:
        ld a,(typed_stop)
        cp l
        ret z
        ld c,a
        jp text_print_up_to
        endif

sentence_gap:   dw 0                    ; the key's last space, or 0
sentence_number_gap: dw 0               ; the same, if a number follows it
typed_start:    dw 0
typed_name:     dw 0
typed_stop:     dw 0
typed_number:   dw 0
sentence_key:   ds MAX_LINE+1,0
