; The texts that a room holds for its things, so that an answer about one does not wait for the disc.
; Those of the things that the player takes away are copied to text_cache.
;
; Each is a list of [id][length of the entry][thing][text]. An id of 0 ends it. Where rooms hold their
; sounds, a second list of that form follows a room's texts.

; In: HL = the id of a text. Out: carry and HL = that text, if it is in a list. Uses: AF BC DE
local_text_find:
        push hl
        ld a,DETAIL_TEXTS
        call room_detail
        pop de
        call local_seek
        if TEXT_CACHE_BYTES
        ret c
        ld hl,text_cache
        call local_seek
        endif
        ret c
        ex de,hl
        ret

        if SOUND_BUFFER_BYTES
; A room's sound is played from sound_buffer, so that it may go on in the next room.
; In: HL = the id of a sound. Out: HL = that sound. Uses: all
local_sound_fetch:
        ld (resource_id),hl
        call resource_entry
        ret nc
        call sound_stop
        ld a,DETAIL_TEXTS
        call room_detail
        ld de,(resource_id)
        call local_seek                 ; to the end of the texts
        inc hl
        inc hl
        call local_seek
        ld de,sound_buffer
        push de
        ld bc,SOUND_BUFFER_BYTES
        ldir
        pop hl
        ret
        endif

; In: HL = a list, DE = id. Out: carry and HL = that text; else HL = the list's end. Uses: AF BC
local_seek:
        call local_entry
        ret z
        push hl
        call word_at_hl
        sbc hl,de
        pop hl
        jr z,.found
        add hl,bc
        jr local_seek
.found: ld c,LOCAL_TEXT_AT
        ld b,0
        add hl,bc
        scf
        ret

; In: HL = entry. Out: Z if the list ends there; else BC = the entry's length; no carry. Uses: A
local_entry:
        push hl
        ld a,(hl)
        inc hl
        or (hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        pop hl
        ret

        if TEXT_CACHE_BYTES
; Keeps the texts of the things that the player holds, before another room is loaded.
; Uses: all
local_texts_keep:
        ld a,(room_loaded)
        cp NO_ROOM
        ret z
        ld a,DETAIL_TEXTS
        call room_detail
.entry: call local_entry
        ret z
        push bc
        push hl
        call local_is_held
        call nz,local_keep
        pop hl
        pop bc
        add hl,bc
        jr .entry

; In: HL = entry. Out: NZ if the player holds its thing. Uses: A
local_is_held:
        push hl
        ld a,LOCAL_THING_AT/2
        call table_word
        ld a,h
        add a,hi(state_places)
        ld h,a
        ld a,lo(state_places)
        call add_hl_a
        call thing_reach
        pop hl
        and REACH_HELD
        ret

; Copies an entry to the cache. If that is full, it first drops those of the things not held.
; In: HL = entry. Uses: all
local_keep:
        push hl
        call word_at_hl
        ex de,hl
        ld hl,text_cache
        call local_seek
        pop de
        ret c
        call .append
        ret c
        push de
        call local_purge
        pop de

; In: HL = the cache's end, DE = entry. Out: carry if it fits; else DE is kept.
.append:
        ex de,hl
        call local_entry
        push hl
        ld hl,-(text_cache+TEXT_CACHE_BYTES-1)
        add hl,bc
        add hl,de
        pop hl
        ccf
        ex de,hl
        ret nc
        ex de,hl
        ldir
        jr local_end

; Out: HL = the cache's end. Uses: all
local_purge:
        ld hl,text_cache
        ld d,h
        ld e,l
.entry: call local_entry
        jr z,local_end
        call local_is_held
        jr z,.drop
        ldir
        jr .entry
.drop:  add hl,bc
        jr .entry

; Ends the cache. In: DE = where. Out: HL = the same; carry. Uses: DE
local_end:
        ex de,hl
        inc hl
        ld (hl),0
        dec hl
        ld (hl),0
        scf
        ret
        endif
