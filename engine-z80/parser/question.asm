; The question "which?", and its answer. Objects that no words can tell apart are offered by number.

; Asks about the first slot that is open, unless the line gave a number for it.
; Out: carry if none is. Uses: all
command_complete:
        ld a,(open_slots)
        ld b,a
        neg
        and b
        ld (question),a
        scf
        ret z
        ld c,a
        if HAS_TWINS
        call slot_is_numbered
        jr z,.ask
        ld hl,noun_number
        ld b,(hl)
        ld (hl),0
        ld de,NOUN_FLAGS*256
.count: call .next_offered
        jr z,.ask
        djnz .count
        ld a,c
        ld c,e
        call slot_fill
        jr command_complete
        endif

.ask:   ld a,MSG_LEQUEL
        ld (scratch_in_use),a
        assert MSG_LEQUEL != 0
        call say_opening
        ld de,NOUN_FLAGS*256
        ld b,e
        call .next_offered
.object:
        ld a,e
        call text_the_object
        if HAS_TWINS
        inc b
        ld a,b
        call text_set_byte
        call slot_is_numbered
        ld a,MSG_LEQUEL_NUMERO
        call nz,say_part
        endif
        call .next_offered
        jr z,.asked
        push de
        call .next_offered
        pop de
        ld a,MSG_OU
        call list_joiner
        jr .object
.asked: ld a,MSG_LEQUEL_FIN
        call say
        xor a
        ld (scratch_in_use),a
        ret
.next_offered:
        ld a,e
        cp OBJECT_COUNT
        ret z
        inc e
        ld a,(de)
        and c
        jr z,.next_offered
        ret

        if HAS_TWINS
; In: C = a slot's OFFERED_ flag. Out: NZ if its objects are offered by number. Uses: A
slot_is_numbered:
        ld a,(numbered_slots)
        and c
        ret
        endif

; Tries the line as the object that the question is about. A line that starts with a verb is a
; fresh command, unless it names one of the objects offered.
; In: A = the question's slot. Out: carry if it is. Uses: all, IY
command_answer:
        ld hl,open_slots
        and (hl)
        ld (phrase_offer),a
        xor a
        ld (noun_bit),a
        ld de,line_buffer
        call word_next
        ld a,(word_roles)
        if HAS_PARTICLES
        bit 5,a                         ; IN THE BOX is no direction
        assert ROLE_STRONG == 1<<5
        jr z,.first_word
        xor a
        endif
.first_word:
        and ROLE_VERB|ROLE_BARE
        push af
        ld de,line_buffer
        call nouns_parse
        pop de
        ret nc
        if HAS_TWINS
        ld a,(noun_roles)
        and ROLE_NUMBER
        ld bc,(phrase_offer)
        call nz,slot_is_numbered
        jr z,.by_name
        ld a,(word_number)              ; the last word's, even if a name holds it
        or a
        jr z,.numbered
        ld (noun_number),a
.numbered:
        ld a,d
        cp 1
        ret
        endif

.by_name:
        push de
        ld a,&FF
        call phrase_match
        pop de
        or a
        ret z
        and RANK_OFFERED
        jr nz,.answers
        or d
        ret nz
.answers:
        ld a,(question)
        ld e,a
        ld a,&FF
        call phrase_settle
        scf
        ret
