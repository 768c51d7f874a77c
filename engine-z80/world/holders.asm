; Containers and supporters: their codes as places, and the lists of what they hold.

; In: HL = thing. Out: NZ if it is a closed container that is not transparent. Uses: A
thing_is_shut:
        call thing_statuses
        and 1<<STATUS_CLOSED
        call nz,thing_natures
        and NATURE_CONTAINER
        if HAS_TRANSPARENT
        ret z
        call thing_natures
        cpl
        and NATURE_TRANSPARENT
        endif
        ret

; In: HL = a thing or none. Out: carry and A = the place of what it holds, if it is a holder.
; Uses: F DE
thing_as_place:
        ex de,hl
        ld a,HOLDER_COUNT
.holder:
        or a
        jr z,.done
        dec a
        ld hl,holders
        call table_word
        or a
        sbc hl,de
        jr nz,.holder
        add a,LOWEST_HOLDER
        scf
.done:  ex de,hl
        ret

; Lists the contents of each holder that is at hand by way of the room, or of the player.
; In: C = the REACH_ bits that such a holder has. Uses: all
holders_list:
        ld b,HOLDER_COUNT
.holder:
        ld a,b
        ld hl,holders-2
        call table_word
        call thing_reach
        cp c
        push bc
        call z,contents_list
        pop bc
        djnz .holder
        ret

; In: HL = a thing or none. Out: carry, and B = its code as a place, if it holds something to list.
; Uses: AF DE
contents_are_seen:
        call thing_as_place
        ret nc
        ld b,a
        call thing_is_shut
        ret nz
        push hl
        ld hl,state_places
        ld a,b
        call list_seek
        pop hl
        ccf
        ret

; Says what is in or on a thing, if that can be seen.
; In: HL = a thing or none. Uses: all
contents_list:
        call contents_are_seen
        ret nc
        call thing_object
        ld (text_object),a
        ld c,MSG_DANS_VOUS_VOYEZ
        call thing_natures
        and NATURE_SUPPORTER
        jr z,.list
        ld c,MSG_SUR_VOUS_VOYEZ
.list:  ld a,b
        jp things_list
