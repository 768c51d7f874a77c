; Rooms, views, texts and tunes, by id, from wherever they are.
;
; The directory of the side in the drive has a word for each id: the side to ask for, a place on
; this side, or RESIDENT_BASE plus an offset into resident_heap.

; Insists until it has the resource. The display may be left frozen.
; In: HL = id, DE = a buffer for it. Out: HL = its bytes. Uses: all
resource_get:
        ld (resource_id),hl
        ld (resource_buffer),de
.again: call resource_entry
        ret nc
        push hl
        call resource_arguments
        call cache_fetch
        pop hl
        jr c,.done
        ld a,h
        or a
        ld a,l
        jr z,.elsewhere
        ld bc,(resource_id)
        ld de,(resource_buffer)
        call stream_resource
        jr c,.read
        call side_recover
        jr .again
.elsewhere:
        call side_ask
        jr .again
.read:  call resource_arguments
        call cache_store
        call keyboard_catch_up
.done:  ld hl,(resource_buffer)
        ret

; Has the right side put in the drive, if the resource will need it.
; In: HL = id, DE = its buffer. Uses: all
resource_prepare:
        call resource_is_near
        ret c
        ld a,l
        call side_ask
        call resource_arguments
        jr resource_prepare

; In: HL = id, DE = its buffer. Out: carry if it takes no other side; else L = the side. Uses: all
resource_is_near:
        ld (resource_id),hl
        ld (resource_buffer),de
        call cache_holds
        ret c
        call resource_entry
        xor a
        cp h
        ret

; Out: carry and HL = the directory's word; or, for a resident, HL = its bytes. Uses: AF DE
resource_entry:
        ld hl,(resource_id)
        add hl,hl
        ld de,directory
        add hl,de
        call word_at_hl
        ld a,h
        cp hi(RESIDENT_BASE)
        ret c
        ld de,resident_heap-RESIDENT_BASE
        add hl,de
        or a
        ret

; Out: HL = id, DE = buffer.
resource_arguments:
        ld hl,(resource_id)
        ld de,(resource_buffer)
        ret

resource_id:     dw 0
resource_buffer: dw 0
