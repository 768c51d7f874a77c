; Reads the words after the verb. Each that may name an object gets a bit, the first bit 0, and
; tables in scratch record, for each object, which bits name it.

; A page each, by object.
NOUN_WORDS      equ hi(scratch)         ; the words of any of its names
NOUN_HEADS      equ NOUN_WORDS+1        ; those that are the main word of one
NOUN_FIRST_FULL equ NOUN_WORDS+2        ; the first run of words that spells its whole name
NOUN_LAST_FULL  equ NOUN_WORDS+3        ; the last such run
NOUN_RUN        equ NOUN_WORDS+4        ; the run in progress
NOUN_RUN_NEXT   equ NOUN_WORDS+5        ; the place in its name that would go on with that run
NOUN_FLAGS      equ NOUN_WORDS+6
; The objects that any word names.
noun_candidates equ scratch+7*PAGE
        assert SCRATCH_BYTES >= 8*PAGE

; NOUN_FLAGS. The first two last from a question to its answer.
OFFERED_FIRST   equ %00000001
OFFERED_SECOND  equ %00000010
IS_HERE         equ %00000100
IS_CARRIED      equ %00001000
IS_TWIN         equ NOUN_IS_TWIN*2
IS_LOOKALIKE    equ NOUN_IS_LOOKALIKE*2
IS_TIED         equ %01000000
        assert (IS_TWIN|IS_LOOKALIKE) == %00110000

; Words that a name may hold, but that need not belong to one.
OPTIONAL_ROLES  equ ROLE_FILLER|ROLE_WEAK|ROLE_STRONG|ROLE_ALL

; In: DE = text. Out: carry and the noun_ variables; else A = message. Uses: all
nouns_parse:
        push de
        call nouns_reset
        pop de
.word:  call word_next
        ld a,(noun_bit)
        ld b,a
        jr z,.end
        ld a,(word_roles)
        ld c,a
        and ROLE_NOUN|ROLE_NUMBER|OPTIONAL_ROLES
        if HAS_SENSES
        jr nz,.known
        call noun_pass_over
        jr c,.word
        ret
.known: call joiners_follow
        ret nc
        else
        jr z,noun_refuse
        endif
        ld hl,noun_roles
        ld a,(hl)
        or c
        ld (hl),a

        ld a,c
        and ROLE_STRONG
        call nz,.confirm_last
        ld hl,noun_strong
        ld a,ROLE_STRONG
        call .mark_if
        ld hl,noun_weak
        ld a,ROLE_WEAK
        call .mark_if
        ld a,c
        and ROLE_NOUN|ROLE_NUMBER
        jr z,.word
        if HAS_TWINS
        cp ROLE_NUMBER
        jr nz,.noun
        ld a,(word_number)
        ld (noun_number),a
        jr .word
        else
        cp ROLE_NUMBER
        jr z,.word
        endif
.noun:  ld a,c
        and OPTIONAL_ROLES
        jr nz,.counted
        or b
        ld a,MSG_TROP_LONG
        ret z
        ld hl,noun_required
        call .mark
.counted:
        ld a,b
        add a,a
        ld (noun_bit),a
        jr .word

.end:   call .confirm_last
        if HAS_PROSE
        jp prose_settle_last
        else
        scf
        ret
        endif

; A word cannot join objects if the line ends there, or another joiner follows: in DONNER DES AU
; PRINCE, it is a noun.
.confirm_last:
        ld a,b
        rrca
        ld hl,noun_weak
        and (hl)
        ld hl,noun_required
        or (hl)
        ld (hl),a
        ret

.mark_if:
        and c
        ret z
.mark:  ld a,(hl)
        or b
        ld (hl),a
        ret

; In: C = the roles of a word that names nothing. Out: no carry, and A = message.
noun_refuse:
        ld a,c
        or a
        ld a,MSG_PAS_COMPRIS
        ret nz
        if HAS_SENTENCES
        ld a,MSG_PAS_ICI                ; a sentence may know the word
        else
        ld a,MSG_MOT_INCONNU
        endif
        ret

; Uses: all
nouns_reset:
        ld hl,noun_variables
        ld bc,NOUN_VARIABLE_BYTES
        xor a
        call fill
        inc a
        ld (noun_bit),a
        if HAS_QUICK_PARSER
        ld hl,nouns_are_ready
        srl (hl)
        ret c
        jr nouns_clear_tables

; Clears the tables while the player types, to spare the next nouns_parse that time.
; Uses: all
nouns_prepare:
        ld hl,nouns_are_ready
        bit 0,(hl)
        ret nz
        inc (hl)
        endif

; Uses: all
nouns_clear_tables:
        ld hl,NOUN_WORDS*256+OBJECT_COUNT
        ld de,NOUN_FLAGS*256+OBJECT_COUNT
.object:
        ld (hl),0
        ld a,(de)
        and OFFERED_FIRST|OFFERED_SECOND
        ld (de),a
        dec e
        dec l
        jr nz,.object
        ld a,(state_room)
        ld b,IS_HERE
        call .flag_things
        ld a,CARRIED
        ld b,IS_CARRIED
.flag_things:
        ld c,a
        ld hl,state_places
.thing: ld a,c
        call scope_seek
        ret nz
        call thing_object
        ld e,a
        ld a,(de)
        or b
        ld (de),a
        inc hl
        jr .thing
        assert OBJECT_COUNT >= 1

; Records that the present word is in a name of an object.
; In: B = the NOUN_ bits and its place in that name, C = object. Uses: all
noun_note:
        ld a,(noun_bit)
        or a
        ret z
        ld e,a
        ld h,NOUN_WORDS
        ld l,c
        ld a,(hl)
        or a
        call z,.enlist
        or e
        ld (hl),a
        inc h
        ld a,b
        and NOUN_IS_HEAD
        jr z,.run
        ld a,(hl)
        or e
        ld (hl),a

.run:
        if HAS_TWINS
        ld h,NOUN_FLAGS
        ld a,b
        and NOUN_IS_TWIN|NOUN_IS_LOOKALIKE
        add a,a
        or (hl)
        ld (hl),a
        endif
        ld h,NOUN_RUN_NEXT
        ld a,b
        and NOUN_PLACE_MASK
        ld d,a
        ld a,e
        jr z,.starts
        ld a,d
        cp (hl)
        ret nz
        dec h
        ld a,(hl)
        or e
        inc h
.starts:
        inc d
        ld (hl),d
        dec h
        ld (hl),a
        ld e,a
        ld a,b
        and NOUN_IS_LAST
        ret z
        ld h,NOUN_LAST_FULL
        ld (hl),e
        dec h
        ld a,(hl)
        or a
        ret nz
        ld (hl),e
        ret

.enlist:
        rept NOUN_RUN_NEXT-NOUN_WORDS
        inc h
        ld (hl),a
        endr
        ld hl,noun_count
        inc (hl)
        ld l,(hl)
        ld h,hi(noun_candidates)
        ld (hl),c                       ; from 1
        ld h,NOUN_WORDS
        ld l,c
        ret

        if HAS_QUICK_PARSER
; After something may have used scratch, or changed what is at hand.
; Uses: HL
nouns_spoil:
        ld hl,nouns_are_ready
        ld (hl),0
        ret

nouns_are_ready: db 0
        endif

noun_variables:
noun_bit:       db 0                    ; of the next word; 0 once all eight are used
noun_required:  db 0                    ; the words that must belong to a name
noun_strong:    db 0                    ; those that are, or follow, a word such as AVEC
noun_weak:      db 0                    ; or such as DE, which is more often within a name
noun_roles:     db 0                    ; of all the words
noun_number:    db 0                    ; the last number that is in no name, or 0
noun_count:     db 0
        if HAS_SENSES
noun_joiner:    db 0                    ; the JOINER_ bits of the words since the last noun
noun_joiners:   ds 9,0                  ; those before each word that has a bit, and before any more
noun_strangers: db 0                    ; those before any word that was passed over, with JOINER_NONE
noun_segment:   db 0                    ; SEGMENT_ bits, for the words since the last joiner
noun_has_prose: db 0
        endif
NOUN_VARIABLE_BYTES equ $-noun_variables
