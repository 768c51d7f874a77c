; The dictionary holds no spelling. What needs one prints a name or a label into fold_buffer, in the
; letters of the keyboard.
;
; extra_letters has the letter for each character that is not ASCII, plus FOLD_ADDS_E for a ligature.

; This page is free, except within nouns_parse.
fold_buffer     equ NOUN_RUN*256
FOLD_BYTES      equ 128

; In: HL = a routine that prints, A = its argument. Out: DE = fold_buffer. Uses: all
fold_text:
        ld de,fold_buffer
        ld (fold_next),de
        push de
        ld de,fold_char
        ld (text_sink),de
        call jump_hl
        ld hl,(fold_next)
        ld (hl),0
        pop de
        jp direct_end

; A text_sink.
fold_char:
        push hl
        cp FIRST_EXTRA
        jr c,.put
        ld hl,extra_letters-FIRST_EXTRA
        call add_hl_a
        ld a,(hl)
        assert FOLD_ADDS_E == &80
        or a
        jp p,.put
        and &FF-FOLD_ADDS_E
        call fold_char
        ld a,'E'
.put:   call word_letter
        jr c,.store
        cp '0'                          ; so that every sign comes before the digits
        jr c,.store
        ld a,' '
.store: ld hl,(fold_next)
        ld (hl),a
        ld a,l
        cp FOLD_BYTES-1
        adc a,0
        ld (fold_next),a
        pop hl
        ret

; Most texts can be told by their first letter, without the time that it takes to print them.
; In: HL = text, C = a capital or a digit. Out: NZ if the text starts with another. Uses: AF HL
text_may_start_with:
        ld a,(hl)
.pair:  cp FIRST_PAIR
        jr c,.first
        sub FIRST_PAIR
        ld hl,text_pairs
        call table_word
        ld a,l
        jr .pair
.first: call word_letter
        jr c,.letter
        ld a,c
.letter:
        cp c
        ret

fold_next:      dw 0

        if HAS_ABBREVIATIONS
abbreviation_full equ fold_buffer+FOLD_BYTES

; If the word just looked up is unknown, and only one word starts so, looks up that one instead. Before
; the verb, the words are those of the menu, but for the commands about the game. After it, they are
; those of the names of what is at hand.
; Uses: all, IY
abbreviation_expand:
        ld a,(word_is_known)
        or a
        ret nz
        call word_is_prose
        ret z
        ld hl,(word_start)
        ld a,(hl)
        cp '9'+1
        ret c
        ld a,(word_stop)
        sub l
        cp LEAST_ABBREVIATION
        ret c
        ld (abbreviation_length),a
        xor a
        ld (abbreviation_count),a
        ld a,(clause_has_verb)
        ld hl,question
        or (hl)
        jr nz,.things

        ld hl,(clause_word)
        ld a,(hl)
        call upper_case
        ld c,a
        ld b,OFFER_COUNT
.offer: ld a,b
        dec a
        ld hl,offer_names
        call index_find
        ld e,a
        call text_may_start_with
        jr nz,.other
        ld a,e
        call offer_locate
        ld a,(hl)
        cp CMD_FIRST_META
        ld a,e
        ld hl,offer_print
        push bc
        call c,abbreviation_try
        pop bc
.other: djnz .offer
        jr .tried

.things:
        ld a,(state_room)
        call .place
        ld a,CARRIED
        call .place
.tried: ld de,(clause_word)
        ld a,(abbreviation_count)
        dec a
        jp nz,word_next
        call clause_note_change
        ld de,abbreviation_full
        jp word_next

.place: ld hl,state_places
.thing: call scope_seek
        ret nz
        push af
        push hl
        call thing_object
        ld hl,object_name
        call abbreviation_try
        pop hl
        pop af
        inc hl
        jr .thing

; Counts each word of a name that starts as clause_word does, unless it is the last that was counted.
; In: as fold_text. Uses: all
abbreviation_try:
        call fold_text
.word:  call word_find
        ret z
        push de
        ld hl,(clause_word)
        ld a,(abbreviation_length)
        ld b,a
.letter:
        ld a,(hl)
        call upper_case
        ex de,hl
        cp (hl)
        ex de,hl
        jr nz,.differs
        inc de
        inc hl
        djnz .letter

        pop hl
        push hl
        ld de,abbreviation_full
        ld bc,FOLD_BYTES
        ldir
        pop de
        call word_next
        ld hl,(word_stem)
        ld bc,(abbreviation_stem)
        ld (abbreviation_stem),hl
        sbc hl,bc
        ld hl,abbreviation_count
        ld a,(hl)
        jr nz,.counts
        or a
        jr nz,.word
.counts:
        inc (hl)
        jr .word

.differs:
        pop de
.skip:  inc de
        ld a,(de)
        call word_letter
        jr c,.skip
        jr .word

abbreviation_length: db 0
abbreviation_count:  db 0
abbreviation_stem:   dw 0
        endif
