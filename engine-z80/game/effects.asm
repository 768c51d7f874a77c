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

op_set_view:
        ld a,ROOM_VIEW
        call room_field
        call bytecode_byte
        call state_write
        jp bytecode_run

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
effect_narrate:
        call narrate_thing
        jp bytecode_run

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

; [target]
op_vanish:
        call bytecode_byte
        call thing_target
        jp z,bytecode_run
        ld a,NOWHERE
        call state_write
        ld c,MSG_DISPARAIT
        ld a,(iy+RULE_TRIGGER)
        cp VERB_GIVE|RULE_NARRATES
        jr nz,effect_narrate
        ld de,(thing_first)
        ex de,hl
        sbc hl,de
        ex de,hl
        jr nz,effect_narrate
        ld c,MSG_DONNE
        jr effect_narrate

; [target][object]
op_replace:
        call bytecode_byte
        call thing_target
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

; [target][status][its bit][the mask that clears its opposite]
op_set_status:
        call bytecode_byte
        call thing_target
        call bytecode_byte
        call bytecode_word
        jp z,bytecode_run
        add a,MSG_EST_OUVERT
        ld c,a
        push hl
        call thing_statuses_field
        ld a,(hl)
        and d
        or e
        call state_write
        pop hl
        jp effect_narrate

; [room]
op_move:
        call bytecode_byte
        if IS_SCENARIO
        jp scenario_move
        else
        ld hl,moves_left
        inc (hl)
        dec (hl)
        jp z,bytecode_run
        ld (move_target),a
        jp bytecode_run
        endif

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

; [tune code]
op_tune:
        call bytecode_word
        ld hl,state_tune
        call state_write_word
        jp bytecode_run

; [rank]
op_sprite:
        call bytecode_byte
        ld e,a
        ld d,0
        ld hl,state_sprites
        call state_set_bit
        jp bytecode_run

; 0 in a rule that has words of its own.
NARRATION_DUE   equ 1
NARRATED        equ 2
narration:      db 0
