; Sentences: a verb, or none, then words that need not name an object.
;
; A rule's details are [verb, or 0][how many keys, or 0 for any words], then each key and a 0.
; verb_fallbacks gives, for each of the author's verbs, the standard one that its word was, or 0.

; As sentence_try, for the whole line and no verb.
sentence_try_line:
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
        ld a,(verb_main)
        or a
        ret z
        push de
        call sentence_read
        pop de
        push de
        ld a,(state_outcome)
        if HAS_CLAUSES
        ld hl,all_mode                  ; an exception to ALL is an object
        or (hl)
        else
        or a
        endif
        ld a,(verb_main)
        call z,sentence_try
        pop de
        ret c
        if HAS_CLAUSES
        ld a,(sentence_key)
        ld hl,(verb_main)               ; and H = verb_bare
        or h
        jr nz,.fall_back
        ld a,l
        ld (verb_left_alone),a
.fall_back:
        endif
        ld a,(verb_main)
        call verb_fallback
        ld (verb_main),a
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

; In: A = verb. Out: for one of the author's, A = its standard one, or 0. Uses: F HL
verb_fallback:
        cp VERB_FIRST_CUSTOM
        ret c
        cp VERB_FIRST_NEWER
        ret nc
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
        jp nc,verb_say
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

; As rules_seek_command, for sentence_verb and the words that have been read. Uses: all, IX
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
        if HAS_CLAUSES
        cp 1
        sbc a,a
        ld (sentence_took_any),a
        ld a,(hl)
        endif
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

sentence_verb:  db 0
        if HAS_CLAUSES
sentence_took_any: db 0                 ; not 0 if the sentence that matched takes any words
        endif
sentence_given: ds MAX_LINE+1,0
