; The ops of a game with a world: see game/bytecode.asm.

; Reads a target: a TARGET_ code, or TARGET_FIRST_THING plus a thing's rank.
; Out: NZ and HL = its thing; or Z and H = 0. Uses: all
bytecode_target:
        call bytecode_byte
        sub TARGET_FIRST_THING
        ld e,a
        ld d,0
        jr nc,.ranked
        add a,TARGET_FIRST_THING-TARGET_KEY
        assert TARGET_NOUN == 0 && TARGET_SECOND == 1 && TARGET_KEY == 2
        assert TARGET_AT_HAND == 3 && TARGET_FAR_THING == 4
        jp m,.typed
        if HAS_KEYS
        jr z,.key
        endif
        dec a
        jr z,.at_hand
        call bytecode_word
.ranked:
        ld hl,state_places
        add hl,de
.found: ld a,h
        or a
        ret
.typed: add a,TARGET_KEY
        ld hl,thing_first
        call table_word
        jr .found
.at_hand:
        call bytecode_byte
        call thing_target
        ret nz
        ld h,0
        ret

        if HAS_KEYS
; `keys` has the thing of each lock, then that of its key. A word of 0 ends it.
.key:   ld bc,(thing_first)
        ld de,keys
.lock:  ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex de,hl
        ld a,h
        or a
        ret z
        sbc hl,bc
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex de,hl
        jr nz,.lock
        jr .found
        endif

        if USES_OP_AT|USES_OP_COUNT|USES_OP_PUT
; Reads a place. After SHARED comes PLACE_SHARED, PLACE_HERE, or the target of a holder.
; Out: carry and A = the place, unless that is no holder. Uses: all
bytecode_place:
        call bytecode_byte
        cp SHARED
        scf
        ret nz
        ld a,(ix+0)
        assert PLACE_HERE == PLACE_SHARED+1
        cp PLACE_SHARED
        jr c,.holder
        inc ix
        ld a,SHARED
        scf
        ret z
        ld a,(state_room)
        ret
.holder:
        if HOLDER_COUNT
        call bytecode_target
        jp thing_as_place
        else
        call bytecode_target
        or a
        ret
        endif
        endif

        if USES_OP_REACH
; [target][REACH_ bits]
op_reach:
        call bytecode_target
        ld a,h
        call nz,thing_reach
        jp bytecode_push_masked
        endif

        if USES_OP_OBJECT_REACH
; [object][REACH_ bits]
op_object_reach:
        call bytecode_byte
        call thing_find
        ld a,(found_reach)
        jp bytecode_push_masked
        endif

        if USES_OP_HAS_NATURE
; [target][NATURE_ bits]
op_has_nature:
        call bytecode_target
        ld a,h
        call nz,thing_natures
        jp bytecode_push_masked
        endif

        if USES_OP_OBJECT_OF
; [target]
op_object_of:
        call bytecode_target
        ld a,h
        call nz,thing_object
        ld l,a
        ld h,0
        jp bytecode_push
        endif

        if USES_OP_IS_IN_ROOM
; [target]
op_is_in_room:
        call bytecode_target
        jp z,bytecode_push_false
        call thing_is_in_room
        jp bytecode_push_z
        endif

        if USES_OP_AT
; [target][place]
op_at:  call bytecode_target
        push hl
        call bytecode_place
        pop hl
        jp nc,bytecode_push_false
        inc h
        dec h
        jp z,bytecode_push_false
        cp (hl)
        jp bytecode_push_z
        endif

        if USES_OP_COUNT
; [place]
op_count:
        call bytecode_place
        ld de,0
        jr nc,.counted
        ld hl,state_places
.thing: call thing_seek
        jr nz,.counted
        inc de
        inc hl
        jr .thing
.counted:
        push de
        jp bytecode_run
        endif

        if USES_OP_ENCLOSES
; [the outer target][the inner]
op_encloses:
        call bytecode_target
        push hl
        call bytecode_target
        pop de
        jp z,bytecode_push_false
.outwards:
        ld a,(hl)
        or a
        sbc hl,de
        jp z,bytecode_push_z
        sub LOWEST_HOLDER
        cp HOLDER_COUNT
        jp nc,bytecode_push_false
        ld hl,holders
        call table_word
        jr .outwards
        endif

        if USES_OP_MATCHES
; [action][first object][second]
op_matches:
        call bytecode_byte
        call bytecode_word
        call pattern_matches
        jp bytecode_push_z
        endif

        if USES_OP_HAS_EXIT
; [direction]
op_has_exit:
        call bytecode_byte
        call room_field
        ld a,(hl)
        assert NO_ROOM == &FF
        inc a
        jp bytecode_push_truth
        endif

bytecode_push_false:
        or 1

; Pushes 1 if the flag is Z, and otherwise 0.
bytecode_push_z:
        call truth_of_z
        jp bytecode_push

        if USES_OP_PUT
; [target][place]
op_put: call bytecode_target
        push hl
        call bytecode_place
        pop hl
        jp nc,bytecode_run
        inc h
        dec h
        call nz,state_write
        jp bytecode_run
        endif

        if USES_OP_CONTINUE
op_continue:
        ld a,1
        ld (goes_on),a
        jp bytecode_run
        endif

        if USES_OP_AWARD
; [its bit in state_spent][points]
op_award:
        call bytecode_word
        ld hl,state_spent
        call bit_locate
        call bytecode_word
        or (hl)
        cp (hl)
        jp z,bytecode_run
        call state_write
        if SCORE_VARIABLE
        ld hl,(state+SCORE_VARIABLE)
        add hl,de
        ex de,hl
        ld hl,state+SCORE_VARIABLE
        call state_write_word
        endif
        jp bytecode_run
        endif

        if USES_OP_TELL_OF
; [the target that the message is about][the second one][message]
op_tell_of:
        call bytecode_target
        call nz,thing_object
        push af
        call bytecode_target
        jr tell_objects
        endif

        if USES_OP_TELL|USES_OP_TELL_OF
; [message], which is about the things typed.
op_tell:
        ld hl,(thing_first)
        ld a,h
        or a
        call nz,thing_object
        push af
        ld hl,(thing_second)
        ld a,h
        or a
tell_objects:
        call nz,thing_object
        ld (text_second),a
        pop af
        ld (text_object),a
        call bytecode_byte
        call say
        jp bytecode_run
        endif

        if USES_OP_LIST_CONTENTS
; [target]
op_list_contents:
        call bytecode_target
        if HOLDER_COUNT
        call contents_list
        endif
        jp bytecode_run
        endif

        if USES_OP_ROUTINE
; [routine]; `routines` has the address of each one's rule.
op_routine:
        call bytecode_byte
        ld hl,routines
        call table_word
        push ix
        push iy
        push hl
        pop iy
        ld a,(narration)
        push af
        call rule_try
        pop af
        ld (narration),a
        pop iy
        pop ix
        jp bytecode_run
        endif
