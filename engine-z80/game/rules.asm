; Walks the room's rules, then those of every room. IY is the rule.
;
; A rule is [trigger][length][first object][second object][1 + its bit in state_spent, or 0], its
; condition's code, and its effects' code. A signal has its kind and its timer or routine in the place
; of the objects; a sentence or a button, how far from the rule's start its details follow that code.

; In move_target: an effect has ended the game.
GAME_ENDED      equ NO_ROOM-1

; Out: IY = the first rule and A = its trigger; Z if there is none. Uses: F DE
rules_first:
        xor a
        ld (rules_are_everywhere),a
        ld iy,(room_data)
        ld de,ROOM_RULES
        jr rules_advance

; As rules_first, for the rule after IY.
rules_next:
        ld e,(iy+RULE_LENGTH)
        ld d,(iy+RULE_LENGTH+1)
rules_advance:
        add iy,de
rules_look:
        ld a,(iy+RULE_TRIGGER)
        or a
        ret z
        cp TRIGGER_EVERYWHERE
        ret nz

; As rules_first, for the rules of every room.
rules_everywhere:
        ld iy,everywhere_rules
        ld a,1
        ld (rules_are_everywhere),a
        jr rules_look

; In: what rules_first or rules_next gave. Out: carry and IY = the first rule from there on whose
; trigger is the command. Uses: AF DE
rules_seek_command:
        call rules_seek_verb
        ret nc
        ld a,(command_first)
        cp (iy+RULE_FIRST)
        jr nz,.other
        ld a,(command_second)
        cp (iy+RULE_SECOND)
        scf
        ret z
.other: call rules_next
        jr rules_seek_command

; As rules_seek_command, whatever the objects.
rules_seek_verb:
        or a
        ret z
        ld e,a
        ld a,(command_verb)
        cp e
        scf
        ret z
        call rules_next
        jr rules_seek_verb

; In: L = object. Out: carry if a rule of the command's verb names it. Uses: AF DE IY
rules_mention:
        call rules_first
.rule:  call rules_seek_verb
        ret nc
        ld a,l
        cp (iy+RULE_FIRST)
        scf
        ret z
        cp (iy+RULE_SECOND)
        scf
        ret z
        call rules_next
        jr .rule

; Out: carry if an unspent rule has the command's verb and first object, and a second object.
; Uses: AF DE HL IY
rules_want_second:
        if HAS_WORLD
        call action_wants_second
        ret c
        endif
        call rules_first
.rule:  call rules_seek_verb
        ret nc
        call rule_wants_second
        ret c
        call rules_next
        jr .rule

; As rules_want_second, for the rule at IY, whose verb is the command's.
rule_wants_second:
        ld a,(command_first)
        cp (iy+RULE_FIRST)
        jr nz,.no
        ld a,(iy+RULE_SECOND)
        or a
        ret z
        call rule_is_spent
        scf
        ret z
.no:    or a
        ret

; Runs the automatic rules, until one moves the player.
; In: C = the lowest trigger to run, B = the highest. Out: carry if one did. Uses: all, IX, IY
rules_run:
        call things_unchoose
        call rules_first
.rule:  or a
        ret z
        cp TRIGGER_ENTRY
        jr c,.commands
        cp c
        jr c,.next
        dec a
        cp b
        jr nc,.next
        push bc
        call rule_try
        pop bc
        call move_is_pending
        jr z,.next
        ld hl,moves_left
        dec (hl)
        scf
        ret
.next:  call rules_next
        jr .rule
.commands:                              ; they end their list
        ld a,(rules_are_everywhere)
        or a
        ret nz
        call rules_everywhere
        jr .rule

; Out: NZ if a rule has moved the player. Uses: A
move_is_pending:
        ld a,(move_target)
        cp NO_ROOM
        ret

; In: IY = rule. Out: NZ if it is spent; DE = its bit, or -1. Uses: AF HL
rule_is_spent:
        ld e,(iy+RULE_ONCE)
        ld d,(iy+RULE_ONCE+1)
        res 7,d                         ; RULE_NARRATES
        if HAS_WORLD
        res 6,d                         ; RULE_CARRIES
        endif
        ld a,d
        or e
        dec de
        ret z
        push de
        ld hl,state_spent
        call bit_locate
        pop de
        and (hl)
        ret

; Fires a rule, if it is not spent and its condition holds.
; In: IY = rule. Out: carry if it fired. Uses: all, IX
rule_try:
        call rule_is_spent
        ret nz
        push iy
        pop ix
        push de
        ld de,RULE_CODE
        add ix,de
        call bytecode_run
        pop de
        ret z
.fires: ld hl,state_spent
        bit 7,d
        call z,state_set_bit

        ld a,(iy+RULE_ONCE+1)
        assert RULE_NARRATES == %10000000 && NARRATION_DUE == 1
        rlca
        and NARRATION_DUE
        ld (narration),a
        if HAS_WORLD
        assert RULE_CARRIES == %01000000
        bit 6,(iy+RULE_ONCE+1)
        call nz,verb_carry_out
        else
        call verb_carry_out
        endif
        call bytecode_run
        ld a,(narration)
        cp NARRATION_DUE
        call z,move_is_pending
        ld a,MSG_FAIT
        call z,say
        scf
        ret

        if HAS_SIGNALS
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
        endif

        if HAS_SENTENCES|HAS_BUTTONS
; In: IY = the rule of a sentence or of a button. Out: IX = its details. Uses: F DE
rule_find_details:
        ld e,(iy+RULE_DETAILS)
        ld d,(iy+RULE_DETAILS+1)
        push iy
        pop ix
        add ix,de
        ret
        endif

rules_are_everywhere: db 0              ; whether IY has passed the room's own
move_target:    db NO_ROOM
moves_left:     db 0                    ; that automatic rules may still make in this turn
