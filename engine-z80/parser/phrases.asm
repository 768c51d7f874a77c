; Decides which objects the nouns name. A phrase is a run of their bits.

; How well an object suits a phrase, from the weightiest reason down.
RANK_OFFERED    equ %10000000           ; by the question that this answers
RANK_AT_HAND    equ %01000000
RANK_SENSIBLE   equ %00100000           ; it is named by its main word, and is where the verb wants it
RANK_FULL_NAME  equ %00010000
RANK_HEAD       equ %00001000
; These two part objects of the very same name, which a question would not help to choose from.
RANK_IN_A_RULE  equ %00000100
RANK_WELL_PLACED equ %00000010
RANK_NAMED      equ %00000001

; How likely each reading of the nouns is, with its objects at hand or not.
ONE_FULL_AT_HAND equ 10
STRONG_AT_HAND  equ 9
ONE_LIKELY      equ 8
WEAK_AT_HAND    equ 7
STRONG_ABSENT   equ 6
ONE_ABSENT      equ 5
UNJOINED_AT_HAND equ 4
WEAK_ABSENT     equ 3
UNJOINED_ABSENT equ 2
ONE_NAME_CUT    equ 1

; Reads the nouns as one object or as two, whichever is likelier.
; Out: NZ, and best_second = the second phrase, or 0; Z if they name nothing. Uses: all
phrases_split:
        xor a
        ld (best_second),a
        dec a
        call phrase_match
        or a
        jr z,.scored
        and RANK_AT_HAND|RANK_FULL_NAME
        ld b,ONE_ABSENT
        jr z,.one
        ld b,ONE_LIKELY
        cp RANK_AT_HAND|RANK_FULL_NAME
        jr nz,.one
        ld b,ONE_FULL_AT_HAND
.one:   ld a,b
.scored:
        ld (best_score),a

        ld c,%00000001
.cut:   sla c
        ld a,(noun_bit)
        dec a
        and c
        jr z,.done
        push bc
        call phrases_score
        pop bc
        or a
        jr z,.cut
        ld hl,best_score
        cp (hl)
        jr c,.cut
        ld (hl),a
        xor a
        sub c
        ld (best_second),a
        jr .cut
.done:  ld a,(best_score)
        or a
        ret

; In: C = the second phrase's first bit. Out: A = how likely; 0 if it is no reading, or cannot be the best.
; Uses: all
phrases_score:
        call .scores
        ld a,(best_score)
        ld b,a
        ld a,h
        cp b
        ld a,0
        ret c
        push bc
        sub c
        call phrase_match
        ld e,a
        ld d,c
        pop bc
        or a
        ret z
        push bc
        push de
        ld a,c
        dec a
        call phrase_match
        pop de
        ld h,c
        pop bc
        or a
        ret z
        and e
        ld e,a                          ; what holds of both
        ld a,h
        cp d
        jr nz,.two
        ld a,e
        and RANK_FULL_NAME
        ld a,ONE_NAME_CUT
        ret z
.two:   call .scores
        ld a,e
        and RANK_AT_HAND
        ld a,l
        ret z
        ld a,h
        ret

; Out: H = the score if both objects are at hand, L = the score if not. Uses: AF
.scores:
        ld hl,STRONG_AT_HAND*256+STRONG_ABSENT
        ld a,(noun_strong)
        and c
        ret nz
        ld hl,WEAK_AT_HAND*256+WEAK_ABSENT
        ld a,(noun_weak)
        and c
        ret nz
        ld hl,UNJOINED_AT_HAND*256+UNJOINED_ABSENT
        ret

; In: A = phrase. Out: A = the best rank, or 0; C = an object of that rank, B = how many. Uses: all
phrase_match:
        ld (phrase_words),a
        ld hl,noun_required
        and (hl)
        ld (phrase_required),a
        ld bc,0
        ld d,b
        ld a,(noun_count)
        ld e,a
        inc e
.candidate:
        dec e
        ld a,d
        ret z
        if HAS_QUICK_PARSER
        push bc                         ; most candidates lack a word that the phrase requires
        ld a,(phrase_required)
        ld c,a
        ld b,hi(noun_candidates)
.skim:  ld h,b
        ld l,e
        ld l,(hl)
        ld h,NOUN_WORDS
        ld a,(hl)
        and c
        cp c
        jr z,.may_suit
        dec e
        jr nz,.skim
        inc e
.may_suit:
        pop bc
        endif
        call candidate_rank
        cp d
        jr c,.candidate
        jr z,.tie
        ld d,a
        ld b,0
        ld c,l
.tie:   inc b
        jr .candidate

; In: E = a place in noun_candidates. Out: L = the object, A = its rank, or 0. Uses: F H
candidate_rank:
        ld h,hi(noun_candidates)
        ld l,e
        ld l,(hl)
        ld h,NOUN_WORDS
        ld a,(phrase_words)
        and (hl)
        ret z
        cpl
        push bc
        ld bc,(phrase_required)         ; and B = phrase_words
        and c
        ld a,0
        call z,.rank
        pop bc
        ret

.rank:  push de
        ld d,RANK_NAMED
        inc h
        ld a,(hl)
        and b
        jr z,.full
        ld d,RANK_NAMED|RANK_HEAD
.full:  inc h
        call .spells
        inc h
        call .spells
        ld h,NOUN_FLAGS
        ld a,(phrase_offer)
        and (hl)
        ld a,RANK_OFFERED
        call nz,.add
        ld a,(hl)
        and IS_HERE|IS_CARRIED
        jr z,.ranked
        ld a,RANK_AT_HAND
        call .add
        and RANK_HEAD
        call nz,.is_sensible
        ld a,d
        and RANK_FULL_NAME
        jr z,.ranked
        if HAS_TWINS
        ld a,(hl)
        and IS_LOOKALIKE
        jr nz,.ranked
        endif
        ld a,(command_verb)
        cp VERB_TAKE
        ld a,IS_HERE
        jr z,.place
        ld a,IS_CARRIED
.place: and (hl)
        ld a,RANK_WELL_PLACED
        call nz,.add
        push de
        call rules_mention
        pop de
        ld a,RANK_IN_A_RULE
        call c,.add
.ranked:
        ld a,d
        pop de
        ret

; Only the first object of a command has a place that its verb wants.
.is_sensible:
        ld a,(question)
        assert OFFERED_SECOND == 2
        rra
        cpl
        and b
        rra
        ret nc
        call verb_wanted_place
        and (hl)
        ret z
        ld a,RANK_SENSIBLE
        jr .add

; The run at HL must lie within the phrase, and hold all that the phrase requires.
.spells:
        ld a,(hl)
        or a
        ret z
        or b
        cp b
        ret nz
        ld a,(hl)
        and c
        cp c
        ret nz
        ld a,RANK_FULL_NAME
.add:   or d
        ld d,a
        ret

; Out: A = IS_HERE or IS_CARRIED, if the command's verb wants its first object there; else 0. Uses: F
verb_wanted_place:
        ld a,(command_verb)
        cp VERB_TAKE
        jr z,.here
        push hl
        push bc
        ld hl,.carrying
        ld bc,.end-.carrying
        cpir
        pop bc
        pop hl
        ld a,IS_CARRIED
        ret z
        xor a
        ret
.here:  ld a,IS_HERE
        ret
.carrying:
        db VERB_DROP,VERB_GIVE
        if HAS_WORLD
        db VERB_PUTIN,VERB_PUTON,VERB_WEAR,VERB_SHOW,VERB_THROW
        endif
.end:

; Puts a phrase's object in the command. If several at hand suit it, leaves that slot open.
; In: A = phrase, E = OFFERED_FIRST or OFFERED_SECOND. Uses: all
phrase_settle:
        push de
        call phrase_match
        pop de
        ld d,a
        if HAS_SENSES
        ld hl,slot_ranks-OFFERED_FIRST
        ld a,e
        call add_hl_a
        ld (hl),d
        endif
        ld a,e
        call slot_fill
        dec b
        ret z
        ld a,d
        and RANK_AT_HAND
        ret z
        ld a,(hl)
        or e
        ld (hl),a

        ld c,e
        ld a,(noun_count)
        ld e,a
        if HAS_TWINS
        ld b,0                          ; how many of those tied have a twin
        endif
.candidate:
        call candidate_rank
        cp d
        jr nz,.next
        ld h,NOUN_FLAGS
        ld a,(hl)
        or IS_TIED
        ld (hl),a
        if HAS_TWINS
        and IS_TWIN
        jr z,.next
        inc b
        endif
.next:  dec e
        jr nz,.candidate

        if HAS_TWINS
        ld hl,numbered_slots
        ld a,(hl)
        or c
        srl b
        jr nz,.numbered
        xor c
.numbered:
        ld (hl),a
        endif

        ld hl,NOUN_FLAGS*256+OBJECT_COUNT
.object:
        ld a,(hl)
        and IS_TIED
        ld a,(hl)
        jr nz,.tied
        or c
        xor c
        jr .store
.tied:  xor IS_TIED
        or c
.store: ld (hl),a
        dec l
        jr nz,.object
        ret

; Puts an object in the command, and closes that slot.
; In: A = OFFERED_FIRST or OFFERED_SECOND, C = object. Out: HL = open_slots. Uses: AF
slot_fill:
        ld hl,command_verb
        assert command_first == command_verb+OFFERED_FIRST
        assert command_second == command_verb+OFFERED_SECOND
        call add_hl_a
        ld (hl),c
        ld hl,open_slots
        cpl
        and (hl)
        ld (hl),a
        ret

phrase_required: db 0
phrase_words:    db 0
phrase_offer:    db 0                   ; the OFFERED_ flag that this phrase may answer
best_score:      db 0
best_second:     db 0
open_slots:      db 0                   ; OFFERED_ flags
numbered_slots:  db 0                   ; the flags of those whose objects are offered by number
