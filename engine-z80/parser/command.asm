; From a line to a command: a verb and up to two objects.

COMMAND_BYTES   equ 3

; As command_clear, and drops a command that waits to be confirmed.
command_forget:
        xor a
        ld (unconfirmed),a

; Out: A = 0. Uses: F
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
        jr c,.complete
        call command_clear
        call command_read
        jp nc,verb_say
.complete:
        jp command_complete

; Out: carry if the line is a command; else A = message. Uses: all, IX, IY
command_read:
        xor a
        ld (phrase_offer),a
        if READS_TYPED_WORDS
        ld a,(unconfirmed)              ; a game may have its own use for YES
        or a
        call z,sentence_try_whole
        ret c
        endif
        call verb_parse
        ret nc
        call command_on_game
        ret c
        ret nz
        if HAS_SENTENCES
        call sentence_try_rest
        ret c
        ret nz
        endif
        call nouns_parse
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

; UNDO, SAVE, LOAD and RESTART act on the game only if they stand alone, or with small words that
; lead up to GAME or, for SAVE and LOAD, to a slot. Any other line is an order with the author's verb.
; In: DE = what follows the verb. Out: carry if the line is now the command; else Z if the parser
; may go on from DE; else A = message. Uses: all
command_on_game:
        ld a,(verb_bare)
        sub CMD_UNDO
        assert CMD_SAVE == CMD_UNDO+1 && CMD_LOAD == CMD_UNDO+2 && CMD_RESTART == CMD_UNDO+3
        cp 4
        jr nc,.goes_on
        push de
        dec a
        cp 2
        sbc a,a
        and 1
        ld c,a                          ; the slot: 1 unless one is typed, and 0 if none is wanted
        ld b,a                          ; how many numbers may still come
.word:  push bc
        call word_next
        pop bc
        ld hl,word_reference
        jr z,.end
        ld a,(word_roles)
        and ROLE_NUMBER
        jr nz,.number
        ld a,(word_roles)
        and ROLE_FILLER|ROLE_WEAK|ROLE_STRONG
        jr nz,.small
        ld a,(hl)
        cp WORD_MEANS_SLOT
        jr nz,.sentence
        assert WORD_NEEDS_MORE == WORD_MEANS_SLOT-1
        dec (hl)
.small: ld a,(word_roles)
        assert ROLE_NOUN == %10000000
        rla
        jr nc,.word
        ld a,(verb_order)               ; an object may be called GAME or SLOT
        or a
        jr z,.word
        jr .sentence
.number:
        ld (hl),WORD_MEANS_GAME
        ld a,(word_number)
        ld c,a
        dec a
        cp SAVE_SLOTS
        jr nc,.sentence
        dec b
        jr z,.word
        jr .sentence

.end:   ld a,(hl)
        cp WORD_NEEDS_MORE
        jr z,.sentence
; The last word may carry a full stop or an exclamation mark. Any other sign may be meant for a slot,
; since the digits of an AZERTY keyboard need Shift.
        ld hl,(word_stop)
.sign:  ld a,(hl)
        inc hl
        cp '.'
        jr z,.sign
        cp '!'
        jr z,.sign
.space: or a
        jr z,.command
        cp ' '
        jr nz,.sentence
        ld a,(hl)
        inc hl
        jr .space
.command:
        pop de
        ld a,(verb_bare)
        ld l,a
        ld h,c
        ld (command_verb),hl
        scf
        ret

.sentence:
        pop de
        ld hl,verb_bare
        ld (hl),0
        ld a,(verb_order)
        or a
        jr z,.refuse
.goes_on:
        xor a
        ret
.refuse:
        ld hl,(word_start)
        ld a,'9'
        cp (hl)
        jr c,.not_a_slot
        djnz .not_a_slot
        ld a,MSG_NUMERO_DE_PARTIE
        or a
        ret
.not_a_slot:
        ld a,MSG_PAS_LA_PARTIE
        or a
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
        call rules_seek_command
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
