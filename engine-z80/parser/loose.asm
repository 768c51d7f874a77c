; The last resort in a game with sentences or buttons: a line that holds the words of a sentence among
; others, as ASK THE CHIEF ABOUT TEA holds TALK CHIEF, or whose words are all in a button's label.

; A shorter word is no abbreviation.
LEAST_LOOSE_LETTERS equ 4

; In and out: what command_read gave. Uses: all, IX, IY
loose_consider:
        push af
        call c,loose_is_settled
        jr c,.keep
        ld a,(state_outcome)
        ld hl,unconfirmed
        or (hl)
        ld hl,all_mode
        or (hl)
        jr nz,.keep
        ld (loose_best),a
        ld (loose_knows),a
        if HAS_SENTENCES
        call loose_try_sentences
        jr c,.found
        endif
        if HAS_BUTTONS
        call loose_try_labels
        jr c,.found
        endif
        pop af
        ret c
        ld hl,loose_knows               ; the line names something that is here, though it is no object
        inc (hl)
        dec (hl)
        ret z
        ld a,MSG_REFUS
        ret
.keep:  pop af
        ret
.found: pop af
        scf
        ret

; Out: carry if the command does something as it is. Uses: AF DE IY
loose_is_settled:
        ld a,(command_verb)
        if HAS_SENTENCES
        cp CMD_SAY
        jr nz,.other
        ld a,(verb_bare)                ; GO has a rule that refuses any other words
        xor CMD_GO
        jr nz,.settled
        ld a,(sentence_key)             ; GO alone names no way
        or a
        jr z,.settled
        ld a,(sentence_took_any)
        cp 1
        ret
        endif
.other: cp CMD_FIRST_REPLY
        ret nc
        cp TRIGGER_ENTRY
        jr nc,.settled
        ld e,a
        ld a,(command_first)
        or a
        jr z,.awaited
        ld a,e
        cp VERB_EXAMINE
        jr z,.settled
        assert VERB_DROP == VERB_TAKE+1
        sub VERB_TAKE
        cp 2
        ret c
.awaited:
        jp command_is_awaited
.settled:
        scf
        ret

; In: DE = words. Out: sentence_key, and loose_count = how many words it has. Uses: all
loose_read:
        call sentence_read
        ld hl,sentence_key
        ld de,sentence_key
        call loose_compare
        ld a,b
        ld (loose_count),a
        ret

        if HAS_SENTENCES
; Out: carry if a sentence is now the command. Uses: all, IX, IY
loose_try_sentences:
        ld hl,(verb_typed)
        ld a,l
        or a
        jr z,.no_verb
        ld de,(verb_stop)
        call loose_scan_sentences
.no_verb:
        ld a,(loose_best)
        or a
        ld de,line_buffer
        call z,loose_scan_sentences
        ld a,(loose_best)
        or a
        ret z
        ld de,(loose_key)
        push de
        call sentence_read
        pop de
        xor a
        ld (open_slots),a
        ld a,(sentence_verb)
        jp sentence_try

; Finds the key of most words that the line suits.
; In: A = the verb, or 0; DE = the words after it. Uses: all, IX, IY
loose_scan_sentences:
        ld (sentence_verb),a
        call loose_read
        call rules_first
.rule:  or a
        ret z
        cp TRIGGER_SENTENCE
        jr nz,.next
        call rule_find_details
        ld a,(sentence_verb)            ; one pass is for the sentences that have a verb, one for the others
        cp 1
        sbc a,a
        ld c,a
        ld a,(ix+0)
        cp 1
        sbc a,a
        cp c
        jr nz,.next
        push ix
        pop hl
        inc hl
        ld b,(hl)
        inc hl
        inc b
.key:   dec b
        jr z,.next
        push bc
        push hl
        call loose_try_key
        pop hl
        call string_skip
        pop bc
        jr .key
.next:  call rules_next
        jr .rule

; In: HL = a key, IX = its sentence's details. Uses: all
loose_try_key:
        push hl
        ld de,sentence_key
        call loose_compare
        pop de
        ld a,c
        or a
        ret z
        ld a,(ix+0)
        or a
        jr z,.no_verb
        ld (loose_knows),a
        push bc
        call sentence_has_verb
        pop bc
        ret nz
        ld a,c
        cp b
        jr z,.whole
        ld a,(loose_count)              ; X MAIL, for the MAIL NET
        cp c
        ret nz
        ld a,(verb_main)
        cp VERB_EXAMINE
        ld a,1
        jr z,.score
        ret

; One word alone must be a way to go: CLIMB UP holds UP, but so does PICK UP.
.no_verb:
        ld a,c
        cp b
        ret nz
        dec a
        jr nz,.whole
        ld hl,(verb_typed)
        ld a,h
        cp CMD_GO
        jr z,.whole
        ld a,l
        sub VERB_CLIMB
        cp 2
        ret nc
.whole: ld a,c
        inc a
.score: ld hl,loose_best
        cp (hl)
        ret c
        ret z
        ld (hl),a
        ld (loose_key),de
        ret
        endif

        if HAS_BUTTONS
; Out: carry if just one label suits the line, and its button is now the command. Uses: all, IX, IY
loose_try_labels:
        ld a,(button_count)
        or a
        ret z
        ld hl,(verb_main)               ; verb_parse will read each label too
        push hl
        ld hl,(oops_word)
        push hl
        ld a,(command_spare)
        push af
        ld hl,(verb_stem)
        ld (loose_stem),hl
        ld hl,(verb_typed)
        ld (loose_verb),hl
        ld a,h
        or l
        ld de,line_buffer
        jr z,.words
        ld de,(verb_stop)
.words: call loose_read
        ld a,(button_count)
        ld c,a
        ld de,0                         ; how many suit it, and one of them
.button:
        push bc
        push de
        call loose_label_suits
        pop de
        pop bc
        jr nz,.next
        inc d
        ld e,c
.next:  dec c
        jr nz,.button
        pop af
        ld (command_spare),a
        pop hl
        ld (oops_word),hl
        pop hl
        ld (verb_main),hl
        ld c,e
        dec d
        jp z,label_press
        or a
        ret

; The label must hold the words after the verb, and start with the same verb or with a small word.
; In: C = a button's number. Out: Z if it suits the line. Uses: all, IX
loose_label_suits:
        ld a,c
        call button_locate
        call label_fold
        ld hl,sentence_key
        call loose_compare
        ld a,b
        cp c
        ret nz
        ld de,fold_buffer
        call word_next
        ld a,(word_roles)
        and ROLE_STRONG|ROLE_WEAK|ROLE_FILLER
        push af
        ld de,fold_buffer
        call verb_parse
        pop bc
        ld hl,(loose_stem)
        ld de,(verb_stem)
        or a
        sbc hl,de
        ld a,h
        or l
        ld c,a                          ; 0 if they start with the same word
        ld hl,(loose_verb)
        ld de,(verb_main)
        ld a,(loose_count)
        or a
        jr nz,.has_words
        or c
        ret nz
.has_words:
        ld a,b
        or a
        jr z,.verbs
        ld a,h                          ; TO THE DINING CAR
        cp CMD_GO
        ret z
        or l
        ret z
.verbs: or a
        sbc hl,de
        jr z,.same_verb
        ld hl,(loose_verb)
        ld a,l                          ; CLIMB DOWN TO THE CAB, for DOWN TO THE CAB
        cp e
        jr z,.climbs
        ld a,h                          ; GO TO THE ROOF, for CLIMB TO THE ROOF
        cp CMD_GO
        ret nz
.climbs:
        ld a,e
        sub VERB_CLIMB
        and &FE
        ret
.same_verb:
        ld a,d                          ; an unknown verb, or one of many that share a reply
        or e
        jr z,.same_word
        ld a,d
        cp CMD_FIRST_REPLY
        jr nc,.same_word
        xor a
        ret
.same_word:
        ld a,c
        or a
        ret
        endif

; In: HL = a key; DE = words, in capitals. Out: B = how many words the key has, but for the S of
; GUARD'S; C = how many of them are among the others. Uses: AF HL
loose_compare:
        ld bc,0
.word:  ex de,hl
        call word_find
        ex de,hl
        ret z
        cp 'S'
        jr nz,.counts
        inc hl
        ld a,(hl)
        dec hl
        cp ' '+1
        jr c,.skip
.counts:
        inc b
        push bc
        push de
        call loose_find_word
        pop de
        pop bc
        jr nc,.skip
        inc c
.skip:  inc hl
        ld a,(hl)
        cp ' '+1
        jr nc,.skip
        jr .word

; Two words are alike if one has an S more. Unless the verb takes the player's very words, they are also
; alike if one is a fair part of the other, and has no digit to come.
; In: HL = a word, DE = words. Out: carry if one of those is like it. Uses: AF BC DE
loose_find_word:
        ld a,(de)
        or a
        ret z
        cp (hl)
        jr nz,.skip
        call .compare
        ret c
.skip:  ld a,(de)
        or a
        ret z
        inc de
        cp '0'
        jr nc,.skip
        jr loose_find_word

.compare:
        push de
        push hl
        ld b,0
.letter:
        inc b
        inc de
        inc hl
        ld a,(de)
        cp '0'
        jr c,.ended
        cp (hl)
        jr z,.letter
        ld a,(hl)
        cp '0'
        jr nc,.done
        ex de,hl
        call .is_plural
        jr .done
.ended: ld a,(hl)
        cp '0'
        jr c,.done
        call .is_plural
        jr c,.done
        ld a,(clause_quotes)
        or a
        jr nz,.done
        ld a,'9'
        cp (hl)
        jr nc,.done
        ld a,LEAST_LOOSE_LETTERS-1
        cp b
.done:  pop hl
        pop de
        ret
.is_plural:
        ld a,(hl)
        xor 'S'
        ret nz
        ld a,1
        cp b
        ret nc
        inc hl
        ld a,(hl)
        dec hl
        cp '0'
        ret

verb_typed:     dw 0                    ; verb_main and verb_bare, before any standard verb took over
loose_verb:     dw 0
loose_stem:     dw 0
loose_key:      dw 0
loose_count:    db 0
loose_best:     db 0
loose_knows:    db 0
