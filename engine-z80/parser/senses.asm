; What the small words between objects mean, and the other senses that a command may have.
; A command that a rule waits for keeps its sense.

SEGMENT_HAS_PROSE equ %01
SEGMENT_HAS_NOUN  equ %10

; Keeps track of the joiners, for each word of nouns_parse that has a role there.
; In: B = the word's bit, C = its roles. Out: carry; else A = message. Uses: AF HL
joiners_follow:
        ld a,c
        and ROLE_STRONG|ROLE_WEAK
        jr z,.noun
        if HAS_PROSE
        ld a,c                          ; in PETITS DES, the weak joiner is the noun
        and ROLE_NOUN|ROLE_WEAK
        xor ROLE_NOUN|ROLE_WEAK
        scf
        call nz,prose_settle
        ret nc
        endif
        ld hl,noun_joiner
        bit 7,c                         ; in PARLE A DES, the last word is a noun
        jr nz,.adds
        ld a,(nouns_are_lenient)
        dec a                           ; after words that were passed over, only the last joiner counts
        and (hl)
        ld (hl),a
.adds:  ld a,(word_joiner)
        or (hl)
        ld (hl),a
.noun:  ld a,c
        rla
        ccf
        ret c
        ld a,b
        call joiner_locate
        ld a,(noun_joiner)
        ld (hl),a
        ld a,c
        and ROLE_STRONG
        scf
        ret nz
        ld hl,noun_segment
        set 1,(hl)
        assert SEGMENT_HAS_NOUN == 1<<1
        ld a,c
        and OPTIONAL_ROLES
        scf
        ret nz
        ld (noun_joiner),a
        ret

; In: A = a phrase. Out: HL = the joiners before its first word. Uses: AF
joiner_locate:
        ld hl,noun_joiners-1
        scf
.bit:   inc hl
        rra
        jr nc,.bit
        ret

; In: A = a phrase. Out: A = the weightiest JOINER_ bit before its first word. Uses: F HL
joiner_before:
        call joiner_locate
        ld a,(hl)
        or JOINER_NONE
        ld l,a
        neg
        and l
        ret

; Notes what joins the command's last object to the words before it.
; In: A = the second phrase, or 0. Uses: F HL
joiners_note:
        push af
        cp 1
        adc a,0
        call joiner_before
        ld (command_joiner),a
        ld a,1
        call joiner_before
        ld (first_joiner),a
        pop af
        ret

; As nouns_parse, but it passes over any word that names nothing.
nouns_parse_leniently:
        ld hl,nouns_are_lenient
        inc (hl)
        call nouns_parse
        ld hl,nouns_are_lenient
        dec (hl)
        ret

; In: C = the roles of a word that names nothing. Out: carry to go on; else A = message. Uses: AF HL
noun_pass_over:
        ld a,(word_special)
        assert SPECIAL_PARTICLE == SPECIAL_SELF+1
        sub SPECIAL_SELF
        cp 2
        ret c
        ld a,(nouns_are_lenient)
        or a
        jr z,.strict
        ld a,(word_verb)                ; a greeting is no topic
        cp VERB_TALK
        scf
        ret z
        cp 1                            ; and in DEMANDE A BOIRE, a verb is nobody's name
        sbc a,a
        ld hl,noun_joiner
        and (hl)
        or JOINER_NONE
        ld hl,noun_strangers
        or (hl)
        ld (hl),a
        scf
        ret
.strict:
        ld a,(word_verb)                ; UTILISE LA CLE POUR OUVRIR LA PORTE
        or a
        jr z,.no_verb
        ld a,(verb_main)
        cp VERB_USE
        scf
        ret z
.no_verb:
        if HAS_PRONOUNS
        ld a,(word_special)
        cp SPECIAL_PRONOUN
        ld a,MSG_PRONOM
        ret nc
        endif
        if HAS_CLAUSES
        call oops_note
        endif
        if HAS_PROSE
        call word_is_prose
        jp nz,noun_refuse
        ld hl,noun_segment
        set 0,(hl)
        assert SEGMENT_HAS_PROSE == 1<<0 && noun_has_prose == noun_segment+1
        inc hl
        ld (hl),1
        scf
        ret
        else
        jp noun_refuse
        endif

; Out: carry if a rule of this room waits for just this command. Uses: AF DE IY
command_is_awaited:
        if HAS_WORLD
        ld a,(command_verb)
        cp CMD_ASK                      ; from here on, no #COMMANDE has it
        jr nc,.instead
        endif
        call rules_first
        call rules_seek_command
        if HAS_WORLD
        ret c
.instead:
        ld a,(command_verb)
        call instead_first_of
.rule:  ret nc
        ld de,(command_verb)            ; and D = command_first
        ld a,(iy+RULE_TRIGGER)
        cp e
        jr nz,.next
        ld a,(command_second)
        cp (iy+RULE_SECOND)
        jr nz,.next
        ld a,(iy+RULE_FIRST)
        cp d
        scf
        ret z
        or a
        scf
        ret z
.next:  call instead_next
        jr .rule
        else
        ret
        endif

; The flags of a sense.
SENSE_IS_FORCED    equ 0                ; even if a rule waits for the command as it is
SENSE_NEEDS_RULE   equ 1                ; only if a rule waits for the new command
SENSE_SWAPS        equ 2
SENSE_KEEPS_BEST   equ 3                ; puts first the object that its words suit best
SENSE_DROPS_SECOND equ 4
SENSE_IS_FOR_ONE   equ 5                ; it is for a command with one object, not two
SENSE_IS_FOR_ABSENT equ 6               ; only if the first object is absent

SENSE_VERB      equ 0
SENSE_JOINERS   equ 1
SENSE_NEW_VERB  equ 2
SENSE_FLAGS     equ 3
SENSE_BYTES     equ 4

NOT_WITH        equ &FF-JOINER_WITH
; LIS L'INSCRIPTION DU TOMBEAU is about the tomb, even if some other room has an inscription.
PART_FOR_WHOLE  equ 1<<SENSE_IS_FOR_ABSENT|1<<SENSE_SWAPS|1<<SENSE_DROPS_SECOND

; The first row that suits the command applies. A verb of 0 is any verb, and stays as it is.
senses:
        db VERB_EXAMINE,JOINER_UNDER,VERB_LIFT,1<<SENSE_IS_FOR_ONE
        db VERB_DROP,JOINER_TO,VERB_GIVE,1<<SENSE_NEEDS_RULE
        db VERB_DROP,JOINER_IN,VERB_FILL,1<<SENSE_NEEDS_RULE|1<<SENSE_SWAPS
        db VERB_EMPTY,JOINER_IN|JOINER_ON,VERB_FILL,1<<SENSE_NEEDS_RULE|1<<SENSE_SWAPS
        db VERB_USE,&FF,0,1<<SENSE_NEEDS_RULE|1<<SENSE_SWAPS
        if HAS_WORLD
        db VERB_DROP,JOINER_IN,VERB_PUTIN,1<<SENSE_IS_FORCED
        db VERB_DROP,JOINER_ON|JOINER_TO,VERB_PUTON,1<<SENSE_IS_FORCED
        db VERB_PUTON,JOINER_IN,VERB_PUTIN,1<<SENSE_IS_FORCED
        db VERB_PUTIN,JOINER_ON,VERB_PUTON,1<<SENSE_IS_FORCED
        db VERB_PUSH,JOINER_IN,VERB_PUTIN,0
        db VERB_PUTIN,&FF,0,0
        db VERB_PUTON,&FF,0,0
        db VERB_SHOW,&FF,0,0
        endif
        db VERB_GIVE,&FF,0,0
        db VERB_DROP,JOINER_NONE,0,0
        db 0,JOINER_NONE,0,1<<SENSE_KEEPS_BEST|1<<SENSE_DROPS_SECOND
        db VERB_EXAMINE,JOINER_FROM|JOINER_ON,0,PART_FOR_WHOLE
        db VERB_READ,JOINER_FROM|JOINER_ON,0,PART_FOR_WHOLE
        db 0,JOINER_FROM,0,1<<SENSE_DROPS_SECOND
        db VERB_TAKE,NOT_WITH,0,1<<SENSE_DROPS_SECOND
        db VERB_EXAMINE,NOT_WITH,0,1<<SENSE_DROPS_SECOND
        db VERB_READ,NOT_WITH,0,1<<SENSE_DROPS_SECOND
SENSE_COUNT     equ ($-senses)/SENSE_BYTES

; Gives a whole command the sense that suits its objects and the room's rules.
; Out: carry. Uses: all, IX, IY
command_refine:
        ld a,(command_verb)
        cp TRIGGER_ENTRY
        jr nc,.done
        ld hl,(command_first)
        ld a,h
        or l
        jr z,.done
        call command_turn_round
        call command_try_spare
        ld ix,senses
        ld b,SENSE_COUNT
.row:   call sense_try
        jr c,.refined
        ld de,SENSE_BYTES
        add ix,de
        djnz .row
.refined:
        ld hl,0                         ; a second object that the turn asks for changes nothing
        assert command_spare == command_joiner+1
        ld (command_joiner),hl
.done:  scf
        ret

; METS DANS LE SAC LA CLE, OUVRE AVEC LA CLE LA PORTE: the object after the joiner is the second.
; Uses: all, IY
command_turn_round:
        ld a,(command_second)
        or a
        ret z
        ld a,(command_joiner)
        cp JOINER_NONE
        ret nz
        ld a,(command_verb)
        cp VERB_GIVE                    ; command_sort_phrases has seen to these
        ret z
        cp VERB_SHOW
        ret z
        call command_is_awaited
        ret c
        call verb_wanted_place
        or a
        ld c,JOINER_WITH
        jr z,.joined
        ld c,&FF-JOINER_NONE
.joined:
        ld a,(first_joiner)
        and c
        ret z
        ld (command_joiner),a

; Uses: A HL
command_swap:
        ld hl,(command_first)
        ld a,h
        ld h,l
        ld l,a
        ld (command_first),hl
        ret

; A word such as JETER has two verbs. It means the spare one, unless the game has a use for the first.
; Uses: all, IY
command_try_spare:
        ld a,(command_spare)
        or a
        ret z
        call command_is_awaited
        ret c
        ld a,(command_second)
        or a
        jr nz,.spare
        call rules_want_second
        ret c
        if HAS_WORLD
        ld a,(command_verb)
        assert VERB_REMOVE == VERB_WEAR+1
        sub VERB_WEAR
        cp 2
        jr nc,.spare
        ld a,(command_first)
        call thing_at_hand
        ret z
        call thing_natures
        and NATURE_WEARABLE
        ret nz
        endif
.spare: ld a,(command_spare)
        ld (command_verb),a
        ret

; In: IX = a row of senses. Out: carry if it suits the command, which it has changed. Uses: AF C DE HL IY
sense_try:
        ld c,(ix+SENSE_FLAGS)
        ld a,(command_second)
        cp 1
        sbc a,a
        xor c
        and 1<<SENSE_IS_FOR_ONE
        ret nz
        ld a,(slot_ranks)
        and c
        assert RANK_AT_HAND == 1<<SENSE_IS_FOR_ABSENT
        and RANK_AT_HAND
        ret nz
        ld a,(command_joiner)
        and (ix+SENSE_JOINERS)
        ret z
        ld hl,(command_verb)
        ld a,(ix+SENSE_VERB)
        or a
        jr z,.suits
        xor l
        ret nz
.suits: bit SENSE_IS_FORCED,c
        call z,command_is_awaited
        ccf
        ret nc
        push hl
        ld hl,(command_second)
        push hl
        ld a,(ix+SENSE_NEW_VERB)
        or a
        jr z,.objects
        ld (command_verb),a
.objects:
        bit SENSE_SWAPS,c
        call nz,command_swap
        ld hl,(slot_ranks)
        ld a,l
        cp h
        sbc a,a
        and c
        and 1<<SENSE_KEEPS_BEST
        call nz,command_swap
        bit SENSE_DROPS_SECOND,c
        jr z,.changed
        xor a
        ld (command_second),a
.changed:
        scf
        bit SENSE_NEEDS_RULE,c
        call nz,command_is_awaited
        pop de
        pop hl
        ret c
        ld (command_verb),hl
        ld (command_second),de
        ret

; In: A = object, HL = a list of objects that a 0 ends. Out: carry if it is there. Uses: F HL
list_holds:
        inc (hl)
        dec (hl)
        scf
        ccf
        ret z
        cp (hl)
        inc hl
        jr nz,list_holds
        scf
        ret

command_joiner: db 0                    ; the JOINER_ bit before the last object, or 0
command_spare:  db 0                    ; the other verb that the word of command_verb may mean
first_joiner:   db 0
slot_ranks:     db 0,0                  ; how well the words suit the first object, and the second
self_is_named:  db 0
nouns_are_lenient: db 0
