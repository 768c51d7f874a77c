; Conversation, in any order of its words: who is spoken to, and about what.
;
; persons lists the objects that can be spoken to, and informants those that have topics. A 0 ends each.

; The joiners after which a noun is a topic, and those after which it is the one who is spoken to.
TOPIC_JOINERS   equ JOINER_ABOUT|JOINER_FROM|JOINER_ON
LISTENER_JOINERS equ JOINER_TO|JOINER_WITH

; How likely a noun is to be the one who is spoken to.
LISTENER_IS_PERSON equ 4
LISTENER_IS_JOINED equ 2
LISTENER_IS_AT_HAND equ 1

; YES and NO are conversation too, unless the engine has asked something or nobody listens.
; In: DE = what follows the verb. Out: Z if the line is conversation, and DE = its words. Uses: all
talk_applies:
        ld hl,(verb_main)               ; and H = verb_bare
        ld a,l
        call verb_is_speech
        ret z
        if HAS_TOPICS
        ld a,h
        assert CMD_NO == CMD_YES+1
        sub CMD_YES
        and &FE
        ld hl,(unconfirmed)
        or l
        ld hl,state_outcome
        or (hl)
        ret nz
        push de
        call person_find
        pop de
        ld a,b
        dec a
        ret nz
        ld de,line_buffer
        endif
        ret

; In: A = verb. Out: Z if what follows it may be any words. Uses: F
verb_is_speech:
        cp VERB_TALK
        ret z
        cp CMD_ANSWER
        ret z
        cp CMD_SPEAK
        ret

; Out: B = how many informants are at hand, or failing that how many persons; C = one of them. Uses: all
person_find:
        if HAS_TOPICS
        ld hl,informants
        call .count
        or b
        ret nz
        endif
        ld hl,persons
.count: ld b,0
.person:
        ld a,(hl)
        inc hl
        or a
        ret z
        push hl
        push bc
        push af
        call thing_at_hand
        pop de
        pop bc
        pop hl
        jr z,.person
        inc b
        ld c,d
        jr .person

; In: DE = what follows the verb. Out: as command_read. Uses: all, IX, IY
talk_parse:
        ld (talk_words),de
        ld a,(verb_main)
        cp CMD_ANSWER
        jr z,.unheard
        call nouns_parse_leniently
        ret nc
        ld a,VERB_TALK
        ld (command_verb),a
        call listener_find
        ld (listener_words),a
        or a
        jr nz,.named

; Nobody is named. A rule may want the line as it is; or else it is for the one person who is here.
        ld a,(noun_strangers)
        and LISTENER_JOINERS
        ld a,MSG_PAS_ICI
        ret nz
        if HAS_CLAUSES
        ld a,(clause_addresses)
        or a
        ld a,MSG_PAS_COMPRIS
        ret nz
        endif
        call person_find
        dec b
        jr z,.listens
        ld a,(verb_main)
        cp VERB_TALK
        jr nz,.nobody
        call talk_read_plainly
        ret c
        ld a,(noun_strangers)           ; PARLER TONNEAU, or PARLER alone
        ld hl,(noun_joiners)
        or l
        ld hl,VERB_TALK
        jp z,command_take_nouns
.nobody:
        call person_find
        ld a,b
        or a
        ld a,MSG_PARLER_A_QUI
        ret nz
.unheard:
        if HAS_ANSWERS
        ld a,(verb_main)
        cp VERB_TALK
        jp nz,answer_give_none
        endif
        ld a,MSG_PERSONNE
        or a
        ret

.named: call phrase_match
.listens:
        ld a,c
        ld (listener),a
        if HAS_TOPICS
        ld (command_first),a
        ld a,CMD_ASK
        call topic_find
        jr c,.settle
        endif
        call talk_read_plainly
        ret c

; A rule may have the topic for its second object.
        ld a,(listener)
        ld (command_first),a
        ld a,(noun_count)
        ld c,a
        ld b,hi(noun_candidates)
.object:
        ld a,c
        or a
        jr z,.plain
        ld a,(bc)
        dec c
        ld (command_second),a
        ld l,a
        ld h,NOUN_WORDS
        ld a,(listener_words)
        cpl
        and (hl)
        ld h,NOUN_FLAGS
        jr z,.object
        ld a,(hl)
        and IS_HERE|IS_CARRIED
        call nz,command_is_awaited
        jr nc,.object
        jr .settle

.plain: ld (command_second),a
        if HAS_TOPICS
        ld a,(listener_words)
        cpl
        ld hl,noun_required
        and (hl)
        ld hl,noun_strangers
        or (hl)
        jr z,.settle
        ld a,CMD_ASK
        ld (command_verb),a
        endif
.settle:
        xor a
        ld (command_joiner),a
        ld a,(listener_words)
        or a
        ld e,OFFERED_FIRST
        call nz,phrase_settle
        scf
        ret

; Reads the nouns as for any other verb. That stands if a rule waits for it, and it has two objects, or
; nobody else is spoken to.
; Out: carry if it stands; else the command is TALK with no object. Uses: all, IY
talk_read_plainly:
        call command_clear_objects
        ld hl,VERB_TALK
        call command_take_nouns
        call c,command_is_awaited
        jr nc,.undo
        ld hl,(command_first)           ; and H = command_second
        ld a,h
        or a
        jr nz,.at_hand
        ld a,(listener_words)
        or a
        jr nz,.undo
        or l
        jr nz,.at_hand
        ld a,(noun_strangers)           ; with more words, the line is for whoever is here
        and TOPIC_JOINERS
        jr nz,.undo
        scf
        ret
.at_hand:
        call thing_at_hand
        scf
        ret nz
.undo:  ld a,VERB_TALK
        ld (command_verb),a
        jp command_clear_objects

; Finds the noun that names who is spoken to: the first of the likeliest.
; Out: A = its phrase, or 0. Uses: all, IY
listener_find:
        ld de,LISTENER_IS_AT_HAND*256   ; the score to beat, and the best word
        ld bc,1                         ; the last joiner, and the word
.word:  ld a,c
        call joiner_before
        cp JOINER_NONE
        jr z,.joined
        ld b,a
.joined:
        ld a,b
        and TOPIC_JOINERS
        jr nz,.next
        ld a,(noun_required)
        and c
        push bc
        push de
        call nz,listener_score
        pop de
        pop bc
        cp d
        jr c,.next
        jr z,.next
        ld d,a
        ld e,c
.next:  sla c
        jr nc,.word

        ld c,e
.grow:  sla c
        ld a,(noun_bit)
        dec a
        and c
        jr z,.found
        call joiner_before
        cp JOINER_ABOUT
        jr z,.found
        ld a,e
        or c
        push bc
        push de
        call phrase_match
        pop de
        pop bc
        or a
        jr z,.found
        ld a,e
        or c
        ld e,a
        jr .grow
.found: ld a,e
        ret

; In: A = a word's bit, B = the joiner that it follows. Out: A = its LISTENER_ bits. Uses: all, IY
listener_score:
        push bc
        call phrase_match
        pop de
        and RANK_AT_HAND
        ld e,a
        jr z,.placed
        ld e,LISTENER_IS_AT_HAND
.placed:
        ld a,c
        ld hl,persons
        call list_holds
        jr c,.person
        ld a,(noun_strangers)           ; in PARLE A YANN DE LA CLE, the stranger is spoken to
        and LISTENER_JOINERS
        ld a,0
        ret nz
        jr .joiner
.person:
        set 2,e
        assert LISTENER_IS_PERSON == 1<<2
.joiner:
        ld a,d
        and LISTENER_JOINERS
        ld a,e
        ret z
        or LISTENER_IS_JOINED
        ret

talk_words:     dw 0
listener_words: db 0
listener:       db 0
