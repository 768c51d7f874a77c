; From a line to a command: a verb and up to two objects.

COMMAND_BYTES   equ 3

; Uses: AF
command_clear:
        xor a
        ld (command_verb),a
        ld (command_first),a
        ld (command_second),a
        ld (question),a
        ld (open_slots),a
        ret

; Out: carry if line_buffer gives a command. If not, the player has been told, or asked.
; Uses: all, IX, IY
command_parse:
        ld de,line_buffer
        call word_find
        ret z
        ld a,(question)
        or a
        call nz,command_answer
        jr c,command_complete
        call command_clear
        call command_read
        jr c,command_complete
        call say
        or a
        ret

; Asks "which?" about the first slot that is open.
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
        ld (scratch_in_use),a
        ld a,MSG_LEQUEL
        call say_opening
        ld de,NOUN_FLAGS*256
        call .next_offered
.object:
        ld a,e
        call text_the_object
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
        and ROLE_VERB|ROLE_BARE
        push af
        ld de,line_buffer
        call nouns_parse
        pop de
        ret nc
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

; Out: carry if the line is a command; else A = message. Uses: all, IX, IY
command_read:
        xor a
        ld (phrase_offer),a
        if IS_SCENARIO
        call sentence_try_whole
        ret c
        call verb_parse
        ret nc
        call sentence_try_rest
        ret c
        ret nz
        call nouns_parse
        else
        call verb_parse
        call c,nouns_parse
        endif
        ret nc
        ld hl,(verb_order)              ; and H = verb_bare
        ld a,l
        ld (command_verb),a
        or a
        jr z,.bare
        push hl
        call phrases_split
        pop hl
        jr nz,.objects
        ld a,(noun_required)
        or a
        jr nz,.unnamed
        ld a,(noun_roles)
        and ROLE_ALL
        jr nz,.all
        or h
        jr nz,.bare
        scf
        ret
.unnamed:
        ld a,MSG_PAS_COMPRIS
        ret

.all:   ld a,l
        xor VERB_TAKE
        ld a,MSG_UN_A_LA_FOIS
        ret nz
        ld h,CMD_TAKE_ALL

.bare:  ld a,h
        ld (command_verb),a
        cp CMD_SAVE
        jr z,command_slot
        cp CMD_LOAD
        jr z,command_slot
        xor CMD_GO
        ld a,MSG_ALLER_OU
        ret z
        ld a,(noun_required)
        or a
        jr nz,.unnamed
        scf
        ret

.objects:
        ld a,(best_second)
        or a
        jr z,.one
        call command_orders_phrases
        push af
        ld e,OFFERED_SECOND
        call phrase_settle
        pop af
        cpl
        ld e,OFFERED_FIRST
        jr .settle
.one:   call command_lone_slot
        ld a,&FF
.settle:
        call phrase_settle
        scf
        ret

; Out: carry if the slot is from 1 to SAVE_SLOTS; else A = message. Uses: AF
command_slot:
        ld a,(noun_roles)
        and ROLE_NUMBER
        ld a,1
        jr z,.chosen
        ld a,(word_number)
.chosen:
        ld (command_first),a
        dec a
        cp SAVE_SLOTS
        ld a,MSG_NUMERO_DE_PARTIE
        ret

; DONNER AU GARDE LE PAIN, GIVE THE GUARD THE BREAD: with no word to join them, what is given is
; the object that is carried.
; In: A = the later phrase. Out: A = the phrase of the second object. Uses: all
command_orders_phrases:
        ld c,a
        ld a,(command_verb)
        cp VERB_GIVE
        ld a,c
        ret nz
        neg
        ld hl,noun_strong
        and (hl)
        ld a,c
        ret nz
        push bc
        cpl
        call phrase_match
        ld l,c
        pop bc
        ld h,NOUN_FLAGS
        ld a,(hl)
        and IS_CARRIED
        ld a,c
        ret nz
        cpl
        ret

; VERBE AVEC X has no first object, if a rule is written so.
; Out: E = the slot of the only object. Uses: all, IY
command_lone_slot:
        ld a,(noun_strong)
        rra
        jr nc,.first
        ld a,&FF
        call phrase_match
        ld a,c
        ld (command_second),a
        call rules_first
        call rules_seek_order
        ld e,OFFERED_SECOND
        ret c
        xor a
        ld (command_second),a
.first: ld e,OFFERED_FIRST
        ret

command_verb:   db 0
command_first:  db 0
command_second: db 0
question:       db 0                    ; the OFFERED_ flag of the slot that was asked about
scratch_in_use: db 0
