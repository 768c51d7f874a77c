; Sentences: a verb, or none, then words that need not name an object.
;
; A rule's details are [verb, or 0][how many keys, or 0 for any words], then each key and a 0.
; A key is the words in capitals, a space apart, without the small ones but for the last word.
; verb_fallbacks gives, for each of the author's verbs, the standard one that its word was, or 0.

SMALL_ROLES     equ ROLE_FILLER|ROLE_WEAK|ROLE_STRONG
; From this high byte on, one more digit passes 32,767. Below it, the result fits in a word.
NUMBER_TOO_LONG equ 13

; Tries the whole line as a button's number, then as a sentence with no verb.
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
        sub CMD_FIRST_ASIDE
        cp CMD_YES-CMD_FIRST_ASIDE
        ccf
        ret nc
        ld hl,(typed_number)
        ld a,h
        or a
        ld a,l
        call z,button_choose
        ret c
.sentence:
        xor a
        ld de,line_buffer

; In: A = verb, DE = the words, which have been read. Out: as sentence_try_whole.
sentence_try:
        ld (sentence_verb),a
        push de
        call sentence_seek_first
        pop hl
        ret nc
        ld de,sentence_given
        ld bc,MAX_LINE+1
        ldir
        call rule_find_details
        ld a,(ix+0)
        ld (command_first),a
        scf
        ret

; In: DE = what follows the verb. Out: carry if the line is now the command; else Z if the parser
; may go on from DE, with a standard verb; else A = message. Uses: all, IX, IY
sentence_try_rest:
        ld a,(verb_order)
        or a
        ret z
        push de
        call sentence_read
        pop de
        push de
        ld a,(state_outcome)
        or a
        ld a,(verb_order)
        call z,sentence_try
        pop de
        ret c
        ld a,(verb_order)
        cp VERB_FIRST_CUSTOM
        call nc,verb_fallback
        ld (verb_order),a
        or a
        jr nz,.goes_on
        ld a,(sentence_key)
        or a
        ld a,MSG_REFUS
        ret nz
        ld a,(verb_bare)
        or a
        jr nz,.goes_on
        or MSG_OBJET_MANQUANT
        ret
.goes_on:
        xor a
        ret

; In: A = an author's verb. Out: A = its standard one, or 0. Uses: F HL
verb_fallback:
        ld hl,verb_fallbacks-VERB_FIRST_CUSTOM
        call add_hl_a
        ld a,(hl)
        ret

; The player's command. Out: no carry. Uses: all, IX, IY
sentence_command:
        ld a,(command_first)
        ld de,sentence_given

; Fires the first rule that matches and whose condition holds.
; In: A = verb, DE = words, which must stay there. Out: no carry. Uses: all, IX, IY
sentence_run:
        ld (sentence_verb),a
        call sentence_read
        call things_unchoose
        call sentence_seek_first
.rule:  ld a,MSG_REFUS
        jp nc,order_say
        call rule_try
        ccf
        ret nc
        call rules_next
        call sentence_seek
        jr .rule

sentence_seek_first:
        ld a,CMD_SAY
        ld (command_verb),a
        call rules_first

; As rules_seek_order, for sentence_verb and the words that have been read. Uses: all, IX
sentence_seek:
        assert CMD_SAY == TRIGGER_SENTENCE
        call rules_seek_verb
        ret nc
        call rule_find_details
        call sentence_has_verb
        call z,sentence_has_words
        scf
        ret z
        call rules_next
        jr sentence_seek

; In: IX = details. Out: Z if sentence_verb is their verb, or a synonym of it. Uses: AF C HL
sentence_has_verb:
        ld a,(sentence_verb)
        cp (ix+0)
        ret z
        ld c,a
        or a
        jr z,.other
        ld a,(ix+0)
        or a
        jr z,.other
        call verb_fallback
        cp c
        ret
.other: inc a
        ret

; In: IX = details. Out: Z if a key matches. Uses: all
sentence_has_words:
        push ix
        pop hl
        inc hl
        ld a,(hl)
        or a
        ret z
        ld b,a
        inc hl
.key:   ld de,sentence_key
.char:  ld a,(de)
        cp (hl)
        jr nz,.differs
        or a
        ret z
        inc de
        inc hl
        jr .char
.differs:
        ld a,(hl)
        or a
        jr nz,.next
        push hl
        ld hl,(sentence_number_gap)
        sbc hl,de
        pop hl
        ret z
.next:  call string_skip
        djnz .key
        inc b
        ret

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

op_typed_number:
        ld hl,(typed_number)
        jp bytecode_push

sentence_verb:  db 0
sentence_gap:   dw 0                    ; the key's last space, or 0
sentence_number_gap: dw 0               ; the same, if a number follows it
typed_start:    dw 0
typed_name:     dw 0
typed_stop:     dw 0
typed_number:   dw 0
sentence_key:   ds MAX_LINE+1,0
sentence_given: ds MAX_LINE+1,0
