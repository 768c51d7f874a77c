; Things. One is known by the address of its byte in state_places; a high byte of 0 means none.

; In: HL = thing. Out: A = its object. Uses: F
thing_object:
        push hl
        call thing_next_field
        ld a,(hl)
        pop hl
        ret

; In: HL = thing. Out: A = its statuses, with PORTABLE. Uses: F
thing_statuses:
        push hl
        call thing_statuses_field
        ld a,(hl)
        pop hl
        ret

; In: HL = thing. Out: HL = the address of its statuses. Uses: F
thing_statuses_field:
        call thing_next_field

; In: HL = a thing's place or object. Out: HL = its object or statuses. Uses: F
thing_next_field:
        push de
        ld de,THING_COUNT
        add hl,de
        pop de
        ret

; In: A = a room, or CARRIED; HL = the first thing to try. Out: Z and HL = the next one there.
; Uses: F
thing_seek:
        push bc
        push hl
        ld b,h
        ld c,l
        ld hl,state_places+THING_COUNT
        or a
        sbc hl,bc
        ld b,h
        ld c,l
        pop hl
        jr z,.none
        cpir
        dec hl
        pop bc
        ret
.none:  inc b
        pop bc
        ret

; A game with a world has its own versions of these, in world/scope.asm and world/showing.asm.
        if !HAS_WORLD
; As thing_seek, for the things that the engine lists.
list_seek       equ thing_seek

; As thing_seek, for the things that are at hand by way of that place.
; In: A = the player's room, or CARRIED; HL = the first thing to try. Out: Z and HL = the next. Uses: F
scope_seek      equ thing_seek

; Finds the first thing with a number that is carried, that is here, and that is here and portable.
; In: A = object. Out: the found_ variables. Uses: all
thing_find:
        ld hl,0
        ld (found_carried),hl
        ld (found_here),hl
        ld (found_portable),hl
        if THING_COUNT
        ld hl,state_objects+THING_COUNT-1
        ld bc,THING_COUNT
.next:  cpdr                            ; backwards, so that the first is noted last
        ret nz
        push af
        push hl
        ld de,1-THING_COUNT
        add hl,de
        ld a,(hl)
        cp CARRIED
        jr nz,.not_carried
        ld (found_carried),hl
.not_carried:
        ld a,(state_room)
        cp (hl)
        jr nz,.noted
        ld (found_here),hl
        call thing_statuses
        and PORTABLE
        jr z,.noted
        ld (found_portable),hl
.noted: pop hl
        pop af
        jp pe,.next
        endif
        ret

; In: HL = a thing or none. Out: NZ if it is at hand. Uses: A
thing_is_at_hand:
        ld a,h
        or a
        ret z
        ld a,(hl)
        cp CARRIED
        jr z,.yes
        ld a,(state_room)
        sub (hl)
        jr z,.yes
        xor a
        ret
.yes:   or 1
        ret
        endif

; In: A = object. Out: NZ and HL = the thing that is meant: carried, else here. Uses: all
thing_at_hand:
        call thing_find
        ld hl,(found_carried)

; In: HL = a thing or none. Out: NZ and HL = it, or else found_here. Uses: A
thing_or_here:
        ld a,h
        or a
        ret nz
        ld hl,(found_here)
        ld a,h
        or a
        ret

        if !HAS_WORLD && USES_OP_HAS_STATUS|USES_OP_VANISH|USES_OP_REPLACE|USES_OP_SET_STATUS
; Reads a target, and goes on as thing_target.
bytecode_target:
        call bytecode_byte
        endif

; The things typed come first, while they are at hand and have the number.
; In: A = object, or 0 for the first typed. Out: NZ and HL = the thing. Uses: all
thing_target:
        ld c,a
        ld hl,(thing_first)
        or a
        jp z,thing_is_at_hand
        call .typed
        ret nz
        ld hl,(thing_second)
        call .typed
        ret nz
        ld a,c
        jr thing_at_hand
.typed: call thing_is_at_hand
        ret z
        call thing_object
        cp c
        jp z,thing_is_at_hand
        xor a
        ret

; Uses: HL
things_unchoose:
        ld hl,0
        ld (thing_first),hl
        ld (thing_second),hl
        ret

thing_first:    dw 0
thing_second:   dw 0
found_carried:  dw 0
found_here:     dw 0
found_portable: dw 0
