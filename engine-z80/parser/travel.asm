; The ways to move without naming a direction: in, out, back, through a door, and to a place by its name.
; Each becomes plain directions, a turn for each.
;
; The parser remembers where the player has been. That is no part of the state, and no save holds it.
; door_ways lists each door, and each object that lies by an exit, as [object][room][direction]. A 0 ends it.

; A page each, by room. They are free, except within nouns_parse.
PLACE_SCORES    equ NOUN_RUN_NEXT       ; how well the words suit its name
PLACE_STEPS     equ NOUN_RUN            ; the first step towards it
PLACE_QUEUE     equ NOUN_LAST_FULL

STEP_UNKNOWN    equ &FF
ALL_DIRECTIONS  equ CMD_JUMP-CMD_NORTH

; Uses: all
travel_note_room:
        ld a,(state_room)
        ld hl,travel_room
        cp (hl)
        ret z
        ld c,(hl)
        ld (hl),a
        inc hl
        ld (hl),c
        call travel_locate_visit
        or (hl)
        ld (hl),a
        ret

; In: A = room. Out: HL = its byte in travel_visited, A = its bit. Uses: F DE
travel_locate_visit:
        ld e,a
        ld d,0
        ld hl,travel_visited
        jp bit_locate

; Counts a word that has just been looked up, for a room whose name holds it.
; In: C = the room, A = 1 for the name's main word, else 0. Uses: AF HL
travel_score_place:
        ld hl,(noun_bit)
        inc l
        dec l
        ret nz
        ld h,PLACE_SCORES
        ld l,c
        scf
        adc a,(hl)
        ld (hl),a
        ret

; Makes a direction of any other way to move.
; In and out: what command_read gave. Uses: all, IX, IY
travel_consider:
        ld (travel_message),a
        push af
        ld a,(state_outcome)
        or a
        jr nz,.keep
        pop af
        push af
        ld hl,(verb_main)               ; and H = verb_bare
        jr nc,.refused
        ld a,(command_verb)
        cp CMD_BACK
        jp z,.back
        sub CMD_NORTH
        cp ALL_DIRECTIONS
        jp c,.way
        cp TRIGGER_ENTRY-CMD_NORTH
        jr nc,.keep
        if HAS_WORLD
        call travel_wants_absent
        jr c,.place
        endif

; SORS LA CLE is about the key, and SORS DE LA TAVERNE is not.
        ld a,h
        cp CMD_NORTH+DIRECTION_OUT
        jr nz,.keep
        call command_is_awaited
        jr c,.keep
        ld a,(first_joiner)
        cp JOINER_NONE
        jr nz,.words
        ld a,(command_first)            ; a portable object is no place, even when it is absent
        ld hl,state_objects
        ld bc,max(THING_COUNT,1)
        cpir
        jr nz,.words
        dec hl
        call thing_next_field
        ld a,(hl)
        and PORTABLE
        jr z,.words
.keep:  pop af
        ret

        if HAS_WORLD
.place: call travel_read_words
        jp c,.way
        call travel_search
        jp c,.step
        jr .keep
        endif

.refused:
        ld a,l
        if HAS_WORLD && VERB_ENTER
        cp VERB_ENTER
        jr z,.place
        endif
        assert VERB_DESCEND == VERB_CLIMB+1
        sub VERB_CLIMB
        cp 2
        jr c,.climbs
        ld a,h
        sub CMD_NORTH
        cp DIRECTION_IN
        jr nc,.moves
        ld c,a                          ; NORD VERS LA LANDE
        ld a,(noun_roles)
        and ROLE_STRONG
        ld a,c
        jp nz,.way
        jr .keep
.climbs:
        add a,DIRECTION_UP
        push af
        call travel_read_words
        pop bc
        jp c,.way
        push bc
        call travel_search
        pop bc
        jp c,.step
        ld a,(travel_message)           ; MONTE L'ESCALIER, where there is no such object
        cp MSG_SANS_IMPORTANCE
        ld a,b
        jp z,.way
        jr .keep
.moves: cp ALL_DIRECTIONS
        jr c,.words
        ld a,h
        assert CMD_BACK == CMD_GO-1 && CMD_QUIT == CMD_GO-2
        sub CMD_QUIT
        cp 3
        jr nc,.keep

.words: call travel_read_words
        jr c,.way
        call travel_search
        jr c,.step
        push af
        ld de,(verb_stop)
        call nouns_parse_leniently
        ld a,(noun_required)
        or a
        call nz,phrase_match
        and RANK_AT_HAND
        jr nz,.object
        ld c,a
.object:
        pop de                          ; D is not 0 if the words name this very room
        if HAS_WORLD
        call travel_find_door
        jr c,.step
        endif
        ld a,(verb_bare)
        cp CMD_NORTH+DIRECTION_IN
        jr z,.enters
        cp CMD_QUIT
        jr z,.leaves
        cp CMD_NORTH+DIRECTION_OUT
        jr z,.leaves
        ld a,d
        or c
        ld a,MSG_DEJA_ICI
        jr nz,.refuse
        ld a,(travel_message)
        cp MSG_MOT_INCONNU
        jr z,.refuse
        ld a,(noun_required)
        ld hl,noun_strangers
        or (hl)
        ld a,MSG_ALLER_OU
        jr z,.refuse
.unknown:
        ld a,MSG_CHEMIN_INCONNU
.refuse:
        pop hl
        or a
        ret

.enters:
        ld a,d
        or a
        ld a,MSG_DEJA_ICI
        jr nz,.refuse
        ld a,DIRECTION_IN
        inc c
        dec c
        jr z,.way
        push bc
        call travel_way_exists
        pop bc
        jr c,.step
        ld b,c
        ld c,VERB_CLIMB
        ld (command_verb),bc
        call command_is_awaited
        ld a,MSG_PAS_ENTRER
        jr nc,.refuse
        pop af
        scf
        ret

.leaves:
        ld a,DIRECTION_OUT
.way:   call travel_choose_way
        jr nc,.refuse
.step:  pop hl
        jr travel_step

.back:  ld a,(travel_previous)
        call travel_aim
        jr nc,.unknown
        ld hl,travel_is_on
        ld (hl),0
        ld hl,travel_previous
        ld c,a
        ld a,(travel_expected)
        cp (hl)
        ld a,c
        jr z,.step
        jr .unknown

        if HAS_WORLD
; In DESCENDS SUR LA GREVE, the name of an object that is elsewhere may be that of a place too.
; Out: carry if the command is to climb, descend or enter an absent object; HL is kept. Uses: all, IY
travel_wants_absent:
        ld de,(command_verb)            ; and D = command_first
        ld a,d
        or a
        ret z
        ld a,e
        if VERB_ENTER
        cp VERB_ENTER
        jr z,.moves
        endif
        sub VERB_CLIMB
        cp 2
        ret nc
.moves: push hl
        ld a,d
        call thing_at_hand
        scf
        jr nz,.done
        call rules_first
        call rules_seek_command
.done:  ccf
        pop hl
        ret
        endif

; Takes the next step towards the place, unless the player is there or has not got where the last led.
; Out: carry if that is now the command. Uses: all
travel_go_on:
        ld hl,travel_is_on
        ld a,(hl)
        or a
        ret z
        ld (hl),0
        ld hl,(travel_expected)         ; and H = travel_target
        ld a,(state_room)
        cp l
        jp nz,line_drop
        cp h
        ret z
        ld a,h
        call travel_aim
        jp nc,line_drop

; In: A = direction. Out: carry, and that is the command. Uses: AF
travel_step:
        add a,CMD_NORTH
        ld (command_verb),a
        call command_clear_objects
        scf
        ret

; Scores the places that the words after the verb name.
; Out: carry and A = a direction, if one of the words is one. Uses: all
travel_read_words:
        call travel_clear_scores
        ld (noun_bit),a
        ld de,(verb_stop)
.word:  call word_next
        ret z
        ld a,(word_roles)
        and ROLE_STRONG|ROLE_FILLER
        jr nz,.word
        ld a,(word_bare)
        or a
        jr z,.word
        ld hl,word_bare
        call phrase_find_longest
        sub CMD_NORTH
        cp ALL_DIRECTIONS
        jr nc,.word
        ret

; Out: A = 0. Uses: all
travel_clear_scores:
        if HAS_QUICK_PARSER
        ld a,1
        ld (word_scores_places),a
        endif
        ld hl,PLACE_SCORES*256
        ld bc,PAGE
        xor a
        jp fill

; As travel_search, for one room.
; In: A = the room.
travel_aim:
        push af
        call travel_clear_scores
        pop af
        ld h,PLACE_SCORES
        ld l,a
        inc (hl)

; Finds the nearest of the rooms that score best. It must be next door, or be a room where the player has
; been, and the way must lead through such rooms.
; Out: carry and A = the first direction; else A is not 0 if the player's room scores better. Uses: all
travel_search:
        ld hl,PLACE_STEPS*256
        ld bc,PAGE
        ld a,STEP_UNKNOWN
        call fill
        xor a
        ld (travel_score),a
        ld a,(state_room)
        ld h,PLACE_STEPS
        ld l,a
        dec (hl)
        ld hl,PLACE_QUEUE*256
        ld (hl),a
        ld (travel_last),hl
.room:  push hl
        ld a,(hl)
        ld c,a
        call travel_locate_exits
        ld b,0
.exit:  ld a,(hl)
        inc hl
        cp NO_ROOM
        push hl
        call nz,.reach
        pop hl
        inc b
        ld a,b
        cp DIRECTION_COUNT
        jr c,.exit
        pop hl
        ld a,(travel_last)
        cp l
        inc hl
        jr nz,.room

        ld a,(state_room)
        ld h,PLACE_SCORES
        ld l,a
        ld a,(travel_score)
        cp (hl)
        ld a,(hl)
        ccf
        ret nc
        ld a,(travel_score)
        or a
        ret z
        ld (travel_is_on),a
        ld a,(travel_target)
        ld h,PLACE_STEPS
        ld l,a
        ld c,(hl)
        call travel_exit
        ld (travel_expected),a
        ld a,c
        scf
        ret

; In: A = a room, C = the room before it, B = the direction between them.
.reach: ld h,PLACE_STEPS
        ld l,a
        ld a,(hl)
        inc a
        assert STEP_UNKNOWN == &FF
        ret nz
        push hl
        ld a,l
        call travel_locate_visit
        and (hl)
        pop hl
        ld d,a                          ; not 0 if the player has been there
        ld e,b
        ld a,(state_room)
        cp c
        jr z,.stepped
        inc d
        dec d
        ret z
        push hl
        ld l,c
        ld e,(hl)
        pop hl
.stepped:
        ld (hl),e
        ld h,PLACE_SCORES
        ld a,(travel_score)
        cp (hl)
        ld e,l
        jr nc,.scored
        ld a,(hl)
        ld (travel_score),a
        ld a,e
        ld (travel_target),a
.scored:
        inc d
        dec d
        ret z
        ld hl,(travel_last)
        inc l
        ld (hl),e
        ld (travel_last),hl
        ret

; In: A = room. Out: HL = its exits. Uses: AF DE
travel_locate_exits:
        ld hl,state_rooms
        ld e,a
        ld d,0
        ld a,ROOM_SIZE
.add:   add hl,de
        dec a
        jr nz,.add
        ret

; In: C = direction. Out: A = where it leads from the player's room; Z if nowhere. Uses: F HL
travel_exit:
        ld a,c
        call room_field
        ld a,(hl)
        cp NO_ROOM
        ret

; In: A = direction. Out: carry if the room has that exit, or a rule for it; A is kept. Uses: C DE HL IY
travel_way_exists:
        cp DIRECTION_COUNT
        ret nc
        ld c,a
        call travel_exit
        scf
        if HAS_WORLD
        jr nz,.known
        ld a,c
        call travel_step
        call command_is_awaited
        else
        jr nz,.known
        ccf
        endif
.known: ld a,c
        ret

; In and out take the room's only exit on the level, or else its only one of any kind.
; In: A = the direction that was typed. Out: carry and A = the one to take; else A = message. Uses: all, IY
travel_choose_way:
        cp DIRECTION_IN
        jr nc,.in_or_out
        cp DIRECTION_COUNT
        ret c
        ld a,MSG_PAS_DE_SORTIE
        ret
.in_or_out:
        call travel_way_exists
        ret c
        ld bc,0                         ; how many level exits there are, and the direction
        ld de,0                         ; how many there are in all, and the best so far
.exit:  call travel_exit
        jr z,.next
        inc d
        ld a,c
        sub DIRECTION_UP
        cp 2
        jr nc,.level
        inc b
        djnz .next
        ld e,c
        jr .next
.level: inc b
        ld e,c
.next:  inc c
        ld a,c
        cp min(DIRECTION_COUNT,DIRECTION_IN)
        jr c,.exit
        ld a,e
        dec b
        scf
        ret z
        dec d
        ret z
        ld a,MSG_ALLER_OU
        or a
        ret

        if HAS_WORLD
; In: C = an object, or 0. Out: carry and A = its direction, if door_ways has it for this room. Uses: AF B HL
travel_find_door:
        ld hl,door_ways
.door:  ld a,(hl)
        or a
        ret z
        inc hl
        xor c
        ld b,a
        ld a,(state_room)
        xor (hl)
        inc hl
        or b
        ld a,(hl)
        inc hl
        jr nz,.door
        scf
        ret
        endif

travel_room:     db NO_ROOM
travel_previous: db NO_ROOM
travel_is_on:    db 0
travel_expected: db 0                   ; the room that the last step should lead to
travel_target:   db 0
travel_score:    db 0
travel_last:     dw 0                   ; the last room in the queue
travel_message:  db 0
travel_visited:  ds LAST_ROOM_NUMBER/8+1,0
