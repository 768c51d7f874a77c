; The ops by which a rule runs other rules, and the message for a chain of calls or moves that has to
; be stopped. See game/bytecode.asm.

        if USES_OP_CALL
; [routine]
op_call:
        call bytecode_byte
        ld b,a
        ld c,SIGNAL_ROUTINE
        ld hl,routine_names
        call table_word
        ld de,signal_raise
        jr nest
        endif

        if USES_OP_PERFORM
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
        endif

        if USES_OP_PERFORM_SENTENCE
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
        endif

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

        if HAS_CALLS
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
        endif

; The room's name follows its rules.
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
