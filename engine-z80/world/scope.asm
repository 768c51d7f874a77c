; Where things are, in a game with a world. src/game/scope.rs has the same definitions.
;
; A thing's place is a room, CARRIED, WORN, NOWHERE, SHARED, or the code of a holder, which is a
; container or a supporter. `holders` has the thing of each such code, from LOWEST_HOLDER up.
; `natures` has a byte for each thing.

LOWEST_HOLDER   equ FIRST_HOLDER+1-HOLDER_COUNT
; Whether no two things are ever the same object.
HAS_SINGLE_THINGS equ THINGS_START_DISTINCT&!USES_OP_REPLACE

; Follows a thing's holders outwards.
; In: HL = thing. Out: A = its REACH_ bits; Z if it has none. Uses: F
thing_reach:
        push de
        push hl
        ld e,REACH_HELD|REACH_PRESENT|REACH_AT_HAND
        if HOLDER_COUNT
.outwards:
        ld a,(hl)
        sub LOWEST_HOLDER
        cp HOLDER_COUNT
        jr nc,.outermost
        ld hl,holders
        call table_word
        call thing_is_shut
        jr z,.outwards
        ld e,REACH_HELD
        jr .outwards
.outermost:
        endif
        call thing_is_on_player
        ld a,REACH_HELD|REACH_AT_HAND
        jr z,.found
        call thing_is_in_room
        ld a,0
        jr nz,.found
        if DARKNESS_VARIABLE
        call dark_test
        ld a,REACH_PRESENT
        jr nz,.found
        endif
        ld a,REACH_PRESENT|REACH_AT_HAND
.found: and e
        pop hl
        pop de
        ret

; In: HL = thing. Out: Z if it is directly carried, or worn. Uses: A
thing_is_on_player:
        ld a,(hl)
        cp CARRIED
        ret z
        cp WORN
        ret

; In: HL = thing. Out: Z if it is directly in the player's room, which may share it. Uses: A
thing_is_in_room:
        ld a,(state_room)
        cp (hl)
        if HAS_SHARED
        ret z
        ld a,SHARED
        cp (hl)
        ret nz
        push bc
        push hl
        call thing_object
        ld hl,(room_details)
        ld bc,DETAIL_SHARED
        add hl,bc
        ld c,(hl)
        inc hl
        cpir
        pop hl
        pop bc
        endif
        ret

; In: HL = thing. Out: A = its NATURE_ bits. Uses: F
thing_natures:
        push de
        push hl
        ld de,natures-state_places
        add hl,de
        ld a,(hl)
        pop hl
        pop de
        ret

; In: HL = a thing or none. Out: NZ if it is at hand. Uses: A
thing_is_at_hand:
        ld a,h
        or a
        call nz,thing_reach
        and REACH_AT_HAND
        ret

; Notes the reach of each thing in scope_table. It is done before the prompt, so that the parser
; does not keep the player waiting for it.
; Uses: all
scope_gather:
        ld hl,state_places-1
        ld de,scope_table
.thing: xor a
        ld (de),a
        call thing_next
        ret c
        call thing_reach
        ld (de),a
        inc de
        jr .thing

; As thing_seek, for the things that were at hand by way of that place when the last turn ended.
; In: A = the player's room, or CARRIED; HL = the first thing to try. Out: Z and HL = the next. Uses: F
scope_seek:
        push bc
        push de
        ld d,a
        ld b,h
        ld c,l
        ld hl,state_places+THING_COUNT+1
        or a
        sbc hl,bc
        push hl
        ld hl,scope_table-state_places
        add hl,bc
        pop bc
        cp CARRIED
        ld a,REACH_HELD|REACH_AT_HAND
        jr z,.seek
        ld a,REACH_PRESENT|REACH_AT_HAND
.seek:  cpir                            ; a last byte of 0 keeps the count above 0
        ld bc,state_places-scope_table-1
        add hl,bc
        ld a,d
        pop de
        pop bc
        ret

; In: HL = thing. Out: HL = the next; carry and NZ if there is none. Uses: A
thing_next:
        inc hl
        ld a,l
        xor lo(state_places+THING_COUNT)
        ret nz
        ld a,h
        xor hi(state_places+THING_COUNT)
        sub 1
        ret

; Finds the first thing with a number that is carried or worn, the first other one at hand, and the
; first of those that is portable. found_reach gathers the REACH_ bits of them all.
; In: A = object. Out: the found_ variables. Uses: all
thing_find:
        ld hl,0
        ld (found_reach),hl
        ld (found_carried),hl
        ld (found_here),hl
        ld (found_portable),hl
        if THING_COUNT
        if HAS_SINGLE_THINGS
        ld hl,(found_latest)            ; a turn looks for the same two objects again and again
        cp (hl)
        jr z,.found
        ld de,(found_earlier)
        ld (found_earlier),hl
        ex de,hl
        cp (hl)
        jr z,.keep
        ld hl,state_objects
        ld bc,THING_COUNT
        cpir
        ret nz
        dec hl
.keep:  ld (found_latest),hl
.found: ld de,-THING_COUNT
        add hl,de
        else
        ld hl,state_objects+THING_COUNT-1
        ld bc,THING_COUNT
.next:  cpdr                            ; backwards, so that the first is noted last
        ret nz
        push af
        push hl
        ld de,1-THING_COUNT
        add hl,de
        call .note
        pop hl
        pop af
        jp pe,.next
        ret
        endif
.note:  call thing_reach
        ld e,a
        ld a,(found_reach)
        or e
        ld (found_reach),a
        ld a,e
        and REACH_AT_HAND
        ret z
        call thing_is_on_player
        jr nz,.here
        ld (found_carried),hl
        ret
.here:  ld (found_here),hl
        call thing_statuses
        and PORTABLE
        ret z
        ld (found_portable),hl
        endif
        ret

; In: A = a DETAIL_ field of the loaded room. Out: Z if the room lacks it; else HL = it. Uses: A DE
room_detail:
        ld de,(room_details)
        jp record_part

        if HAS_SINGLE_THINGS
found_latest:   dw state_objects
found_earlier:  dw state_objects
        endif
found_reach:    dw 0
room_details:   dw 0
