; The ops that change the game: see bytecode.asm. In a rule that has no words of its own, they say
; what they did.

; In: C = message, HL = the thing that it is about. Uses: AF
narrate_thing:
        call thing_object
        ld (text_object),a

; In: C = message. Uses: AF
narrate:
        ld a,(narration)
        or a
        ret z
        ld a,NARRATED
        ld (narration),a
        push hl
        ld a,c
        call say
        pop hl
        ret

        if USES_OP_SET_EXIT
; [direction][room]
op_set_exit:
        call bytecode_word
        ld a,e
        call text_set_byte
        call room_field
        ld a,d
        cp (hl)
        jp z,bytecode_run
        call state_write
        ld c,MSG_PASSAGE_OUVERT
        cp NO_ROOM
        jr nz,.say
        ld c,MSG_PASSAGE_FERME
.say:   call narrate
        jp bytecode_run
        endif

        if USES_OP_SET_EXIT_OF
; [the exit's offset in the state][room]
op_set_exit_of:
        call bytecode_word
        ld hl,state
        add hl,de
        call bytecode_byte
        call state_write
        jp bytecode_run
        endif

        if USES_OP_SET_VIEW
op_set_view:
        ld a,ROOM_VIEW
        call room_field
        call bytecode_byte
        call state_write
        jp bytecode_run
        endif

        if USES_OP_APPEAR
; [object][count], then for each thing that it may be: [its home, or NO_ROOM for any][rank][statuses]
op_appear:
        call bytecode_word
        ld c,e
        ld b,d
        ld hl,0
.choice:
        call bytecode_byte
        call bytecode_word
        inc h
        dec h
        jr nz,.passed
        cp NO_ROOM
        jr z,.chosen
        ld hl,state_room
        cp (hl)
        ld h,0
        jr nz,.passed
.chosen:
        ld hl,state_places
        add hl,de
        ld a,(ix+0)
        ld (.statuses),a
.passed:
        inc ix
        djnz .choice

        ld a,h
        or a
        jp z,bytecode_run
        ld a,(hl)
        cp NOWHERE
        jp nz,bytecode_run
        ld a,(state_room)
        call state_write
        ld b,0
.statuses       equ $-1
        call thing_rename
        ld c,MSG_APPARAIT
        endif
effect_narrate:
        call narrate_thing
        jp bytecode_run

        if USES_OP_APPEAR|USES_OP_REPLACE
; In: HL = thing, C = its new object, B = its new statuses. Uses: AF
thing_rename:
        push hl
        call thing_next_field
        ld a,c
        call state_write
        call thing_next_field
        ld a,b
        call state_write
        pop hl
        ret
        endif

        if USES_OP_VANISH
; [target]
op_vanish:
        call bytecode_target
        jp z,bytecode_run
        ld a,NOWHERE
        call state_write
        ld c,MSG_DISPARAIT
        ld a,(iy+RULE_TRIGGER)
        cp VERB_GIVE
        jr nz,effect_narrate
        ld de,(thing_first)
        ex de,hl
        sbc hl,de
        ex de,hl
        jr nz,effect_narrate
        ld c,MSG_DONNE
        jr effect_narrate
        endif

        if USES_OP_REPLACE
; [target][object]
op_replace:
        call bytecode_target
        call bytecode_byte
        jp z,bytecode_run
        ld c,a
        ld (text_second),a
        call thing_object
        ld (text_object),a
        call thing_statuses
        and PORTABLE
        ld b,a
        call thing_rename
        ld c,MSG_DEVIENT
        call narrate
        jp bytecode_run
        endif

        if USES_OP_SET_STATUS
; [target][status][its bit][the mask that clears its opposite]
op_set_status:
        call bytecode_target
        call bytecode_byte
        call bytecode_word
        jp z,bytecode_run
        ld c,a
        push hl
        call thing_statuses_field
        ld a,(hl)
        and d
        or e
        call state_write
        pop hl
        ld a,c
        if HAS_WORLD
        cp STATUS_LOCKED
        jp nc,bytecode_run
        endif
        add a,MSG_EST_OUVERT
        ld c,a
        jp effect_narrate
        endif

        if USES_OP_ASSIGN
; [variable]; the value is on the stack.
op_assign:
        call bytecode_word
        call variable_locate
        pop de
        ld a,e
        push af
        call c,state_write
        pop af
        call nc,state_write_word
        jp bytecode_run
        endif

        if USES_OP_TUNE
; [tune code]
op_tune:
        call bytecode_word
        ld hl,state_tune
        call state_write_word
        jp bytecode_run
        endif

        if USES_OP_SPRITE
; [rank]
op_sprite:
        call bytecode_byte
        ld e,a
        ld d,0
        ld hl,state_sprites
        call state_set_bit
        jp bytecode_run
        endif

        if USES_OP_MOVE_BACK
op_move_back:
        ld a,(state+PREVIOUS_VARIABLE)
        sub 1
        jp c,bytecode_run
        jr move_request
        endif

        if USES_OP_MOVE|USES_OP_MOVE_BACK
; [room]
op_move:
        call bytecode_byte

; Ends either of those ops. In: A = room.
move_request:
        if USES_OP_END_GAME
        ld hl,(move_target)
        assert GAME_ENDED == &FE
        inc l
        inc l
        jp z,bytecode_run
        endif
        ld hl,moves_left
        inc (hl)
        dec (hl)
        if REPORTS_ENDLESS_MOVES
        ld h,(hl)                       ; 0, for the player's room
        jp z,endless_tell
        else
        jp z,bytecode_run
        endif
        ld (move_target),a
        jp bytecode_run
        endif

        if USES_OP_END_GAME
; [outcome]
op_end_game:
        call bytecode_byte
        ld hl,state_outcome
        inc (hl)
        dec (hl)
        call z,state_write
        ld a,GAME_ENDED
        ld (move_target),a
        jp bytecode_run
        endif

        if USES_OP_GIVE
; [object][the rank of its homeless thing]
op_give:
        call bytecode_byte
        call thing_find
        call bytecode_word
        ld hl,state_places
        add hl,de
        ld a,(found_carried+1)
        or a
        ld a,CARRIED
        call z,state_write
        jp bytecode_run
        endif

        if USES_OP_PUT_BACK
; Undoes verb_carry_out.
op_put_back:
        ld hl,(thing_first)
        ld a,(command_verb)
        cp VERB_TAKE
        ld c,a
        ld a,(state_room)
        call z,state_write
        ld a,c
        cp VERB_DROP
        ld a,CARRIED
        call z,state_write
        jp bytecode_run
        endif

; 0 in a rule that has words of its own.
NARRATION_DUE   equ 1
NARRATED        equ 2
narration:      db 0
