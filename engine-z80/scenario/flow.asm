; Signals, and the ops by which a scenario's rules branch, run other rules and end the game.
; See game/bytecode.asm.

; In move_target.
GAME_ENDED      equ NO_ROOM-1

; Uses: AF HL
scenario_turn_open:
        xor a
        ld (nesting),a
        ld (endless_told),a
scenario_refresh:
        ld a,CALL_BUDGET
        ld (calls_left),a
        jp typed_clear

; Called before state_room changes.
; In: A = the new room. Uses: F BC DE HL
scenario_enter:
        push af
        if PREVIOUS_VARIABLE
        ld de,(state_room)
        cp e
        ld d,0
        inc de
        ld hl,state+PREVIOUS_VARIABLE
        call nz,state_write_word
        endif
        call scenario_refresh
        call buttons_forget
        pop af
        ret

; After a restart, an undo or a load.
; Uses: all, IX
scenario_reset:
        call scenario_turn_open
        call buttons_forget
        jp clock_reset

; Fires each rule of a signal, until the player is leaving.
; In: C = a SIGNAL_ code, B = its timer or routine, or 0. Uses: all, IX, IY
signal_raise:
        call things_unchoose
        call rules_first
.rule:  or a
        ret z
        cp TRIGGER_SIGNAL
        jr nz,.next
        ld a,c
        cp (iy+RULE_FIRST)
        jr nz,.next
        ld a,b
        cp (iy+RULE_SECOND)
        jr nz,.next
        call move_is_pending
        ret nz
        push bc
        call rule_try
        pop bc
.next:  call rules_next
        jr .rule

; In: IY = the rule of a sentence or of a button. Out: IX = its details. Uses: F DE
rule_find_details:
        ld e,(iy+RULE_DETAILS)
        ld d,(iy+RULE_DETAILS+1)
        push iy
        pop ix
        add ix,de
        ret

; [distance]; the condition is on the stack.
op_skip_unless:
        pop hl
        ld a,h
        or l
        jr z,op_skip
        call bytecode_word
        jp bytecode_run

; [distance]
op_skip:
        call bytecode_word
        add ix,de
        jp bytecode_run

op_is_leaving:
        call move_is_pending
        call truth_of_nz
        jp bytecode_push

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

op_move_back:
        ld a,(state+PREVIOUS_VARIABLE)
        sub 1
        jp c,bytecode_run

; Ends op_move. In: A = room.
scenario_move:
        ld c,a
        ld a,(move_target)
        cp GAME_ENDED
        jp z,bytecode_run
        ld a,(moves_left)
        or a
        ld h,a
        jr z,endless_tell
        ld a,c
        ld (move_target),a
        jp bytecode_run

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

; Undoes order_carry_out.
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

; [routine]
op_call:
        call bytecode_byte
        ld b,a
        ld c,SIGNAL_ROUTINE
        ld hl,routine_names
        call table_word
        ld de,signal_raise
        jr nest

; [command][first][second]
op_perform:
        push ix
        pop bc
        ld de,COMMAND_BYTES
        add ix,de
        ld de,.run
        jr nest_unnamed
.run:   ld h,b
        ld l,c
        ld de,command_verb
        ld bc,COMMAND_BYTES
        ldir
        jp turn_command

; [verb][its words, which a 0 ends]
op_perform_sentence:
        push ix
        pop hl
        ld b,h
        ld c,l
        inc hl
        call string_skip
        push hl
        pop ix
        ld de,.run
        jr nest_unnamed
.run:   ld a,(bc)
        inc bc
        ld d,b
        ld e,c
        jp sentence_run

; Ends an op by naming the place where a chain was stopped, once in a turn.
; In: HL = its name; or H = 0, for the player's room.
endless_tell:
        ld a,(endless_told)
        or a
        jp nz,bytecode_run
        inc a
        ld (endless_told),a
        ld a,h
        or a
        call z,room_name
        ld (word_start),hl
        call string_skip
        dec hl
        ld (word_stop),hl
        ld a,MSG_SANS_FIN
        call say
        jp bytecode_run

nest_unnamed:
        ld h,0

; Ends an op by running other rules, then going back to this one.
; In: DE = a routine that may use all, IX and IY; BC = its argument; HL as for endless_tell.
nest:   call move_is_pending
        jp nz,bytecode_run
        ld a,(calls_left)
        sub 1
        jp c,bytecode_run
        ld (calls_left),a
        jr z,endless_tell
        ld a,(nesting)
        sub MAX_NESTING
        jr nz,.allowed
        ld (calls_left),a
        jr endless_tell

.allowed:
        ld hl,nesting
        inc (hl)
        push ix
        push iy
        assert question == command_second+1
        ld hl,(command_verb)
        push hl
        ld hl,(command_second)
        push hl
        ld hl,(thing_first)
        push hl
        ld hl,(thing_second)
        push hl
        ld a,(narration)
        ld l,a
        ld a,(rules_are_everywhere)
        ld h,a
        push hl
        ex de,hl
        call jump_hl
        pop hl
        ld a,h
        ld (rules_are_everywhere),a
        ld a,l
        ld (narration),a
        pop hl
        ld (thing_second),hl
        pop hl
        ld (thing_first),hl
        pop hl
        ld (command_second),hl
        pop hl
        ld (command_verb),hl
        pop iy
        pop ix
        ld hl,nesting
        dec (hl)
        jp bytecode_run

; It follows the room's rules.
; Out: HL = the name of the player's room. Uses: AF DE
room_name:
        ld hl,(room_data)
        ld de,ROOM_RULES
.rule:  add hl,de
        assert RULE_TRIGGER == 0 && RULE_LENGTH == 1
        ld a,(hl)
        inc hl
        cp TRIGGER_EVERYWHERE
        ret z
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        dec hl
        jr .rule

nesting:        db 0
calls_left:     db 0
endless_told:   db 0
