; Pronouns. Each stands for the object that was named last, of those that agree with it.
;
; Its SPECIAL_ code has a bit for each gender and number that it agrees with, in the order of an
; agreement's forms. It may have PRONOUN_IS_PERSON, and the rank of a text in rewrites that comes before
; the name: DEDANS is DANS and a name.

RECENT_COUNT    equ 6
RECENT_WORD_BYTES equ 24

; Notes the objects of the command that is about to be played.
; Uses: all
pronouns_note:
        ld hl,(command_verb)            ; and H = command_first
        ld a,l
        if HAS_SENTENCES
        cp CMD_SAY
        jr z,.sentence
        endif
        cp CMD_FIRST_REPLY
        jr nc,.first
        cp CMD_ASK
        jr z,.first
        cp TRIGGER_ENTRY
        ret nc
        ld a,(command_second)
        push hl
        or a
        call nz,pronouns_put_first
        pop hl
.first: ld a,h
        or a
        ret z

        if HAS_SENTENCES
        jr pronouns_put_first

; The words of a sentence name something that is no object. It has the number 0 in recent_objects.
.sentence:
        ld a,(verb_bare)
        ld de,(sentence_took_any)
        xor CMD_GO
        ret z
        ld a,e
        or a
        ret nz
        or h
        ret z
        ld hl,sentence_key
        ld a,(hl)
        or a
        ret z
        ld de,recent_words
        ld bc,RECENT_WORD_BYTES
        ldir
        ld a,(state_room)
        ld (recent_room),a
        xor a
        endif

; In: A = object. Uses: all
pronouns_put_first:
        ld hl,recent_objects
        ld b,RECENT_COUNT
        ld c,a
.shift: ld e,(hl)
        ld (hl),a
        inc hl
        ld a,e
        cp c
        ret z
        djnz .shift
        ret

; Takes a word that may be a pronoun, for clause_take_word.
; In: C = its SPECIAL_ code, DE = past it. Out: carry if it is one; else it is looked up. Uses: all, IY
pronoun_take:
        ld a,(word_bare)                ; DEDANS alone is a direction
        or a
        jr z,.small
        ld a,(clause_verb)
        or a
        ret z
.small: ld a,(word_roles)
        and ROLE_FILLER|ROLE_WEAK
        ld b,a                          ; not 0 if it may be an article, or the joiner EN
        push bc
        call pronoun_look_ahead
        push af
        ld de,(clause_word)
        call word_next
        pop af
        pop bc
        ld a,c
        jr c,.defer
        ret nz
        and PRONOUN_IS_PERSON
        call z,clause_note_item
        ld a,c
        jr pronoun_write
.defer: call clause_defer
        scf
        ret

; In: B = not 0 for a word that may be an article, DE = past it.
; Out: carry if it is a pronoun before its verb; else Z for one that stays where it is. Uses: all
pronoun_look_ahead:
        ld a,(clause_has_verb)
        or a
        jr nz,.after_verb
        push bc
        call word_next
        pop bc
        jr z,.plain
        ld a,(word_special)
        rla
        assert SPECIAL_PRONOUN == &80
        ret c
        ld a,(word_roles)
        rla
        jr c,.plain
        ld hl,(word_verb)               ; and H = word_bare
        ld a,CMD_FIRST_REPLY-1
        cp h
        ret c
        xor a
        cp l
        ret c
.plain: ld a,b
        or a
        ret

.after_verb:
        ld a,b
        or a
        ret z
        ld a,(item_start+1)
        or a
        ret nz
        ld a,(de)                       ; the end of the line, or a sign
        cp ' '
        jr z,.word
        xor &27
        jr z,.word
        xor a
        ret
.word:  call word_next
        ret z
        ld a,(word_roles)
        and ROLE_STRONG
        jr z,.special
        call word_find                  ; in POUSSE LE A, the last word is a noun
        jr z,.article
        xor a
        ret
.special:
        ld a,(word_roles)
        and ROLE_NOUN|ROLE_FILLER
        ret nz
        ld a,(word_special)
        or a
        jr z,.article
        cp SPECIAL_COMMAND
        jr z,.article
        xor a
        ret
.article:
        or 1
        ret

; Writes the name of what a pronoun stands for. It looks among the last objects named, for one that makes
; sense; then in the room, for a person or a portable thing; then for any of the last that agrees.
; In: A = its SPECIAL_ code. Out: carry if there is such an object. Uses: all, IY
pronoun_write:
        ld (pronoun),a
        ld hl,pronoun_suits
        call .recent
        jr c,.found
        ld hl,state_places
.thing: ld a,(state_room)
        call scope_seek
        jr nz,.any
        push hl
        call thing_object
        ld c,a
        call thing_statuses
        and PORTABLE
        ld b,a
        ld a,(pronoun)
        and PRONOUN_IS_PERSON
        or b
        call nz,pronoun_suits
        pop hl
        inc hl
        jr nc,.thing
        jr .found
.any:
        if HAS_SENTENCES
        ld a,(pronoun)                  ; the people of a scenario are no objects, so HIM is not the hook
        and PRONOUN_IS_PERSON
        ret nz
        endif
        ld hl,pronoun_agrees
        call .recent
        ret nc

.found: ld a,(pronoun)
        rept 8-PRONOUN_REWRITE_SHIFT
        rlca
        endr
        and PRONOUN_REWRITE_MASK
        call nz,clause_write_rewrite
        ld a,c
        if HAS_SENTENCES
        or a
        ld hl,recent_words
        jr z,.write
        endif
        ld hl,text_the_object
        call fold_text
        ex de,hl
.write: call clause_write
        scf
        ret

; In: HL = a test. Out: carry and C = the last object named that passes it.
.recent:
        ld de,recent_objects
        ld b,RECENT_COUNT
.object:
        ld a,(de)
        inc de
        ld c,a
        push bc
        push de
        push hl
        call jump_hl
        pop hl
        pop de
        pop bc
        ret c
        djnz .object
        ret

; In: C = object. Out: carry if it agrees with the pronoun. Uses: AF B HL
pronoun_agrees:
        ld a,c
        or a
        if HAS_SENTENCES
        jr nz,.object
        ld a,(recent_room)
        ld hl,state_room
        xor (hl)
        ret nz
        scf
        ret
        else
        ret z
        endif
.object:
        call object_record
        rept 8-GRAMMAR_AGREEMENT_SHIFT
        rlca
        endr
        and %11
        ld b,a
        inc b
        ld a,(pronoun)
.form:  rra
        djnz .form
        ret

; In: C = object. Out: carry if it agrees, is at hand, and suits the pronoun and the verb. Uses: AF B DE HL
pronoun_suits:
        call pronoun_agrees
        ret nc
        if HAS_SENTENCES
        inc c
        dec c
        ret z
        endif
        push bc
        ld a,c
        call thing_at_hand
        pop bc
        scf
        ccf
        ret z
        ld a,(pronoun)
        and PRONOUN_IS_PERSON
        ld a,c
        jr z,.thing
        ld hl,persons
        jp list_holds
.thing: ld a,(clause_verb)
        cp VERB_TAKE                    ; PRENDS-LA is not about the person who has just spoken
        jr nz,.given
        ld a,(hl)                       ; nor about what is carried, unless that was the last thing named
        xor CARRIED
        jr nz,.loose
        ld a,(recent_objects)
        xor c
        cp 1
        ret
.loose: ld a,c
        ld hl,persons
        call list_holds
        ccf
        ret
.given: cp VERB_GIVE                    ; DONNE-LE-LUI
        jr z,.carried
        cp VERB_DROP
        scf
        ret nz
.carried:
        ld a,(hl)
        xor CARRIED
        cp 1
        ret

pronoun:        db 0
recent_objects: ds RECENT_COUNT,0       ; the last that was named comes first
        if HAS_SENTENCES
recent_room:    db NO_ROOM              ; where recent_words mean something
recent_words:   ds RECENT_WORD_BYTES+1,0
        endif
