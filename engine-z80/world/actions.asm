; Takes a command through the phases of an action, as src/game/interpreter/world.rs does.
;
; Taking, opening, wearing and the like are not here: they are rules, which the compiler adds to a
; game that needs them.

; Runs any command but CMD_JUMP and CMD_TAKE_ALL.
; Out: carry if it only asked for a second object, which is not a turn. Uses: all, IX, IY
verb_run:
        call action_identify
        call verb_choose_things
        jp nc,verb_say
        call action_lacks_object
        jr z,.lacking
        ld a,PHASE_CHECK
        call action_try_to_stop
        ld a,PHASE_INSTEAD
        call z,action_try_to_stop
        ret nz
        ld a,(command_verb)
        cp CMD_ANSWER
        jr nz,.not_an_answer
        ld a,MSG_REPONSE_VAINE
        jp verb_say
.not_an_answer:
        cp CMD_ASK
        call z,action_talk
        ld a,(action_codes)
        or a
        ret z
        call action_try_commands
        ccf
        ret nc

        ld a,PHASE_STANDARD
        call phase_seek_first
.standard:
        jr nc,.by_default
        call action_try_rule
        jr c,.done
        call phase_seek_next
        jr .standard
.by_default:
        call action_by_default
        jr nc,.done
        ld a,(action_has_fired)         ; what a rule has done stands, so the turn then passes
        cp 1
        ret
.done:  ld a,(goes_on)
        or a
        ret z

        if DARKNESS_VARIABLE
        call light_update
        endif
        ld a,PHASE_AFTER
        call phase_seek_first
.after: ret nc
        ld a,(move_target)
        cp GAME_ENDED
        ret z
        call rule_try
        call phase_seek_next
        jr .after

.lacking:
        call action_try_commands
        ccf
        ret nc
        jp verb_by_default

; Sets action_codes, and makes verbs of up and down.
; Uses: AF C HL
action_identify:
        xor a
        ld (action_has_fired),a
        ld hl,command_verb
        ld a,(hl)
        sub CMD_NORTH+DIRECTION_UP
        cp 2
        jr nc,.settled
        add a,VERB_CLIMB
        ld (hl),a
.settled:
        ld c,(hl)
        ld a,c
        sub VERB_CLIMB
        cp 2
        ld hl,(command_first)
        jr nc,.direction
        add a,CMD_NORTH+DIRECTION_UP
        inc h
        dec h
        jr nz,.no_way
        inc l
        dec l
        jr z,.found
.direction:
        ld a,c
        sub CMD_NORTH
        cp CMD_JUMP-CMD_NORTH
        ld a,c
        jr c,.found
.no_way:
        xor a
.found: ld h,a
        ld l,c
        ld (action_codes),hl
        ret

; Fires the rules of a phase in turn, until one stops the action.
; In: A = phase. Out: NZ if one has; no carry. Uses: all, IX, IY
action_try_to_stop:
        call phase_seek_first
.rule:  jr nc,.goes_on
        call action_try_rule
        jr nc,.next
        ld a,(goes_on)
        dec a
        call z,move_is_pending
        scf
        ccf
        ret nz
.next:  call phase_seek_next
        jr .rule
.goes_on:
        xor a
        ret

; As rule_try. goes_on then says whether the rule has let the action go on.
action_try_rule:
        xor a
        ld (goes_on),a
        call rule_try
        ret nc
        ld a,1
        ld (action_has_fired),a
        ret

; Asking about something that no rule answers is talking. The rules for any action have had their turn.
; Out: action_codes is 0 if a rule has stopped the action. Uses: all, IX, IY
action_talk:
        ld hl,VERB_TALK
        ld (action_codes),hl
        ld a,h
        ld (command_second),a
        ld a,l
        ld (command_verb),a
        ld (action_skips_any),a
        ld a,PHASE_INSTEAD
        call action_try_to_stop
        ld a,0
        ld (action_skips_any),a
        ret z
        ld (action_codes),a
        ret

; Tries the #COMMANDE rules of the verb, then those of the older verb that its words once meant.
; Out: carry if one fired. Uses: all, IX, IY
action_try_commands:
        if HAS_COMMAND_RULES
        ld a,(command_verb)
        cp TRIGGER_ENTRY
        call c,verb_try_rules
        ret c
        ld a,(command_verb)
        sub VERB_PUTIN
        cp VERB_UNLOCK+1-VERB_PUTIN
        ret nc
        ld hl,.older_verbs
        call add_hl_a
        ld a,(hl)
        or a
        ret z
        ld (command_verb),a
        call verb_try_rules
        ld a,(action_codes)
        ld (command_verb),a
        ret
.older_verbs:
        assert VERB_PUTON == VERB_PUTIN+1 && VERB_LOCK == VERB_PUTIN+4 && VERB_UNLOCK == VERB_LOCK+1
        db VERB_DROP,VERB_DROP,0,0,VERB_CLOSE,VERB_OPEN
        else
        or a
        ret
        endif

; What the engine does when no rule has. It sets goes_on if that is a success.
; Out: as verb_run. Uses: all, IX, IY
action_by_default:
        xor a
        ld (goes_on),a
        ld a,(action_codes+1)
        sub CMD_NORTH
        jr c,.not_a_way
        ld c,a
        call room_leave
        call move_is_pending
        ret z
        jr .success
.not_a_way:
        ld a,(command_verb)
        sub CMD_JUMP
        jr c,.verb
        call turn_plain_command
        jr .success

.verb:  ld hl,(command_first)
        ld a,h
        or a
        jp nz,verb_by_default
        or l
        jp z,verb_by_default
        ld a,(command_verb)
        cp VERB_EXAMINE
        jr z,.describe
        cp VERB_READ
        jp nz,verb_by_default
        call description_find
        jp z,verb_by_default
.describe:
        call verb_describe
.success:
        ld a,1
        ld (goes_on),a
        or a
        ret

; As rules_want_second, for the verbs that always need a second object, and the rules of #AU_LIEU.
action_wants_second:
        ld hl,(command_verb)
        ld a,l
        sub VERB_PUTIN
        cp 2
        ret c
        cp VERB_SHOW-VERB_PUTIN
        scf
        ret z
        ld a,l
        call instead_first_of
.rule:  ret nc
        ld hl,(command_verb)
        cp l
        jr nz,.other
        call rule_wants_second
        ret c
.other: call instead_next
        jr .rule

; Whether "take all" tries a thing: it lies in the room, or in or on its furniture.
; In: HL = a portable thing. Out: Z if so. Uses: A
thing_lies_about:
        call thing_reach
        cp REACH_PRESENT|REACH_AT_HAND
        ret nz
        ld a,(state_room)
        cp (hl)
        if HOLDER_COUNT
        ret z
        ld a,(hl)
        sub LOWEST_HOLDER
        push hl
        ld hl,holders
        call table_word
        call thing_statuses
        and PORTABLE
        pop hl
        endif
        ret

action_codes:     dw 0                  ; the command; then that of the way that it goes, or 0
action_skips_any: db 0
action_has_fired: db 0
goes_on:          db 0
