; Walks the rules that wait for one phase of an action: the room's, then those of every room.
;
; In a game with a world, each list of rules starts with a group for each phase, then one of
; details. A group is [TRIGGER_PHASE or TRIGGER_DETAILS][length], so game/rules.asm passes over it
; as over one rule. In a phase's group, a rule's trigger and objects are its pattern: see
; pattern_matches.

; In: IY = a list of rules, A = how many groups to skip. Out: IY = the next group. Uses: AF DE
groups_skip:
        or a
        ret z
        ld e,(iy+RULE_LENGTH)
        ld d,(iy+RULE_LENGTH+1)
        add iy,de
        dec a
        jr groups_skip

; In: HL = a room's resource. Uses: AF DE
room_find_details:
        push iy
        push hl
        pop iy
        ld de,ROOM_RULES
        add iy,de
        ld a,PHASE_COUNT
        call groups_skip
        ld e,GROUP_HEADER_BYTES
        ld d,a
        add iy,de
        ld (room_details),iy
        pop iy
        ret

; As instead_first, for a walk that wants only the rules of one command. It leaves out those of every room
; unless the command is in instead_commands, which lists all their triggers and ends with 0.
; In: A = the command.
instead_first_of:
        push hl
        ld hl,instead_commands
        call list_holds
        pop hl
        jr c,instead_first
        ld a,PHASE_COUNT
        ld (phase_everywhere),a
        ld a,PHASE_INSTEAD
        jr phase_first.room

; As phase_first and phase_next, for the rules of #AU_LIEU, #SUJET and #REPONSE.
instead_next    equ phase_next
instead_first:
        ld a,PHASE_INSTEAD

; In: A = phase. Out: carry, IY = its first rule and A = its trigger, if it has one. Uses: F DE
phase_first:
        ld (phase_everywhere),a
.room:  ld iy,(room_data)
        ld de,ROOM_RULES
        add iy,de
phase_enter:
        call groups_skip
        ld de,GROUP_HEADER_BYTES
        jr phase_advance

; As phase_first, for the rule after IY.
phase_next:
        ld e,(iy+RULE_LENGTH)
        ld d,(iy+RULE_LENGTH+1)
phase_advance:
        add iy,de
phase_look:
        ld a,(iy+RULE_TRIGGER)
        assert TRIGGER_PHASE > TRIGGER_DETAILS && TRIGGER_DETAILS > ACTION_ANY
        cp TRIGGER_DETAILS
        ret c
        ld a,(phase_everywhere)
        cp PHASE_COUNT
        ret z
        push af
        ld a,PHASE_COUNT
        ld (phase_everywhere),a
        pop af
        ld iy,everywhere_rules
        jr phase_enter

; In: A = phase. Out: carry and IY = its first rule that matches the action. Uses: AF DE HL
phase_seek_first:
        if !HAS_INSTEAD_OF_ANY
        ld hl,(action_codes)
        cp PHASE_INSTEAD
        jr nz,.all
        inc h
        dec h                           ; more than one trigger matches a way
        jr nz,.all
        ld a,l
        call instead_first_of
        jr phase_seek
        endif
.all:   call phase_first
        jr phase_seek

; As phase_seek_first, for the rules after IY.
phase_seek_next:
        ld hl,(action_codes)
.rule:  ld e,(iy+RULE_LENGTH)
        ld d,(iy+RULE_LENGTH+1)
        add iy,de
        ld a,(iy+RULE_TRIGGER)
        cp l
        jr z,.stop
        cp h
        jr z,.stop
        cp ACTION_GO
        jr c,.rule
.stop:  call phase_look
phase_seek:
        ret nc
        ld e,(iy+RULE_FIRST)
        ld d,(iy+RULE_SECOND)
        call pattern_matches
        jr nz,phase_seek_next
        scf
        ret

; In: A = a verb, a command, ACTION_GO or ACTION_ANY; E = the first object, D = the second or the
; topic, each 0 for any. Out: Z if the action under way matches. Uses: A HL
pattern_matches:
        ld hl,(action_codes)
        cp l
        jr z,.objects
        cp h
        jr z,.objects
        assert ACTION_ANY == ACTION_GO+1
        sub ACTION_GO
        ret c
        jr nz,.any
        inc h
        dec h
        jr nz,.objects
        inc a
        ret
.any:   ld a,(action_skips_any)
        or a
        ret nz
        ld a,(thing_second+1)
        or a
        jr nz,.objects
        or d                            ; a topic is not a second object
        ret nz
.objects:
        ld hl,(command_first)
        ld a,e
        or a
        jr z,.second
        cp l
        ret nz
.second:
        ld a,d
        or a
        ret z
        cp h
        ret

; The phase whose rules of every room are still to come, or PHASE_COUNT once IY has reached them.
phase_everywhere: db 0
