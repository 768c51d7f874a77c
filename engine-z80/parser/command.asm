; From a line to a command: a verb and up to two objects.

COMMAND_BYTES   equ 3

; As command_clear, and drops a command that waits to be confirmed.
command_forget:
        xor a
        ld (unconfirmed),a
        if HAS_CLAUSES
        call line_drop
        endif

; Out: A = 0. Uses: F
command_clear:
        xor a
        if HAS_SENSES
        ld (command_joiner),a
        ld (command_spare),a
        ld (verb_main),a
        ld (verb_bare),a
        ld (noun_roles),a
        endif
        ld (misunderstood),a
        ld (command_verb),a

; Out: A = 0. Uses: F
command_clear_objects:
        xor a
        ld (command_first),a
        ld (command_second),a
        ld (question),a
        ld (open_slots),a
        ret

; Reads a line that has just been typed. One that starts with * is a tester's remark.
; Out: as command_parse.
line_parse:
        if HAS_QUICK_PARSER
        xor a
        ld (word_scores_places),a
        endif
        ld hl,line_buffer-1
.space: inc hl
        ld a,(hl)
        cp ' '
        jr z,.space
        if HAS_GAME_COMMANDS
        call printer_echo
        endif
        xor '*'
        if HAS_CLAUSES
        jp nz,line_begin
        else
        jr nz,command_parse
        endif
        ld (misunderstood),a
        ld a,MSG_REMARQUE
        jp verb_say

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
        if HAS_SENSES
        ld hl,(word_start)              ; a message may repeat this word
        push hl
        ld hl,(word_stop)
        push hl
        if HAS_ANSWERS
        call answer_consider
        endif
        if HAS_TRAVEL
        call travel_consider
        endif
        if HAS_LOOSE_MATCHING
        call loose_consider
        endif
        pop hl
        ld (word_stop),hl
        pop hl
        ld (word_start),hl
        endif
        if HAS_PROSE
        call c,prose_check_distance
        endif
        jr c,.complete
        ld (misunderstood),a
        if HAS_CLAUSES
        call word_widen
        endif
        jp verb_say
.complete:
        if HAS_CLAUSES
        call all_consider
        endif
        if HAS_SENSES
        call command_complete
        ret nc
        jp command_refine
        else
        jp command_complete
        endif

; Reads the line as it stands.
; Out: carry if it is a command; else A = message. Uses: all, IX, IY
command_read:
        xor a
        ld (phrase_offer),a
        if READS_TYPED_WORDS
        ld a,(unconfirmed)              ; a game may have its own use for YES
        or a
        call z,sentence_try_whole
        ret c
        endif
        ld de,line_buffer
        call verb_parse
        if HAS_CLAUSES
        call clause_lend_verb
        endif
        if HAS_LOOSE_MATCHING
        ld hl,(verb_main)
        ld (verb_typed),hl
        endif
        ret nc
        call command_on_game
        ret c
        ret nz
        if HAS_SENTENCES
        call sentence_try_rest
        ret c
        ret nz
        endif
        if HAS_SENSES
        call talk_applies
        jp z,talk_parse
        endif
        if HAS_MORE_WORDS
        ld hl,(verb_main)               ; and H = verb_bare
        ld a,h
        cp CMD_FIRST_REPLY
        jp nc,reply_parse
        xor CMD_WAIT                    ; WAIT FOR THE TIDE, unless an author's verb has that word
        or l
        jr nz,.nouns
        ld a,h
        ld (command_verb),a
        scf
        ret
.nouns:
        endif
        call nouns_parse
        ret nc
        ld hl,(verb_main)

; Makes a command of a verb and the nouns that have been read.
; In: L = the verb, H = the command that its word is with no object. Out: as command_read.
command_take_nouns:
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
        if HAS_MORE_WORDS
        ld a,(self_is_named)
        or a
        call nz,reply_to_self
        ret c
        xor a
        endif
        or h
        jr nz,.bare
        scf
        ret
.unnamed:
        ld a,MSG_PAS_COMPRIS
        ret

.all:   ld h,CMD_TAKE_ALL
        ld a,l
        xor VERB_TAKE
        jr z,.bare
        if HAS_CLAUSES
        call verb_wanted_place
        add a,&FF
        endif
        ld a,MSG_UN_A_LA_FOIS
        ret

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
        if HAS_SENSES
        call joiners_note
        endif
        or a
        jr z,.one
        call command_sort_phrases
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

; DONNER AU GARDE LE PAIN, GIVE THE GUARD THE BREAD: with no word to join them, what is given is
; the object that is carried.
; In: A = the later phrase. Out: A = the phrase of the second object. Uses: all
command_sort_phrases:
        ld c,a
        ld a,(command_verb)
        cp VERB_GIVE
        if HAS_WORLD
        jr z,.gives
        cp VERB_SHOW
        endif
.gives: ld a,c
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

; VERBE AVEC X has no first object, if a rule is written so. Nor has PUT ALL IN X.
; Out: E = the slot of the only object. Uses: all, IY
command_lone_slot:
        ld a,(noun_strong)
        rra
        jr nc,.first
        if HAS_CLAUSES
        call all_is_meant
        ld e,OFFERED_SECOND
        ret nz
        endif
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
misunderstood:  db 0                    ; the message with which the parser refused the last line, or 0
