; Reads and writes the state. Every change goes through state_write, so that it can be undone.

; In: HL = address, DE = word. Uses: AF
state_write_word:
        inc hl
        ld a,d
        call state_write
        dec hl
        ld a,e

; In: HL = address, A = byte. Uses: F
state_write:
        cp (hl)
        ret z
        call journal_note
        ld (hl),a
        ret

; In: HL = a set of bits in the state, DE = the one to set. Uses: AF DE HL
state_set_bit:
        call bit_locate
        or (hl)
        jr state_write

; Replaces the state, or its end, for a restart or a load. If that could not be undone and a game is
; in progress, it first has the prompt ask the player, whose yes gives the command again.
; In: DE = the new bytes, HL = where they start in the state. Out: carry if it is done. Uses: all, IX
state_replace:
        call state_measure
        push bc
        push de
        push hl
        ld ixl,TOO_MANY_CHANGES
.compare:
        ld a,(de)
        inc de
        cpi
        jr z,.same
        dec ixl
        jr z,.too_many
.same:  ld a,b
        or c
        jr nz,.compare
        call journal_mark
        pop hl
        pop de
        pop bc
.byte:  ld a,(de)
        call state_write
        inc de
        cpi
        jp pe,.byte
        scf
        ret

.too_many:
        ld hl,(command_verb)            ; and H = the slot
        ld a,(state_outcome)
        ld de,(confirmed)
        or e
        jr nz,.allowed
        ld (unconfirmed),hl
.allowed:
        pop hl
        pop de
        pop bc
        ret z

; As state_replace, with no question. Nothing can then be undone.
state_overwrite:
        call state_measure
        ex de,hl
        ldir
        call journal_start
        scf
        ret

; In: HL = an address in the state. Out: BC = how many bytes there are from it on. Uses: AF
state_measure:
        ld a,lo(state+STATE_BYTES)
        sub l
        ld c,a
        ld a,hi(state+STATE_BYTES)
        sbc a,h
        ld b,a
        ret

; Uses: AF B HL
state_clear_sprites:
        if HAS_SPRITES
        ld hl,state_sprites
        ld b,SPRITE_SET_BYTES
        xor a
.byte:  call state_write
        inc hl
        djnz .byte
        endif
        ret

; In: A = a direction, ROOM_VIEW or ROOM_VARIABLE. Out: HL = that byte of the player's room. Uses: F
room_field:
        push de
        ld hl,(state_room)
        ld h,0
        if ROOM_SIZE == 8
        add hl,hl
        add hl,hl
        add hl,hl
        else
        assert ROOM_SIZE == 14
        add hl,hl
        ld d,h
        ld e,l
        add hl,hl
        add hl,de
        add hl,hl
        add hl,de
        endif
        ld de,state_rooms
        add hl,de
        pop de
        jp add_hl_a

; A variable is given by its offset in the state; 0 stands for that of the player's room.
; In: DE = variable. Out: HL = its address; carry if it is one byte. Uses: A
variable_locate:
        ld a,d
        or e
        ld a,ROOM_VARIABLE
        jr z,.of_room
        ld hl,state
        add hl,de
        ld a,e
        sub state_sprites-state
        ld a,d
        sbc a,0
        ret
.of_room:
        call room_field
        scf
        ret

; In: DE = variable. Out: HL = its value. Uses: AF
variable_value:
        call variable_locate
        jp nc,word_at_hl
        ld l,(hl)
        ld h,0
        ret

; From how long the player took to leave the intro.
; Uses: all
random_seed:
        ld hl,(frame_count)
        ld (state_random),hl
        ld a,r
        ld l,a
        ld h,&9E                        ; any byte but 0, which the generator could never leave
        ld (state_random+2),hl
        call random_next
        jr random_next

; Marsaglia's xorshift: x ^= x<<13, x ^= x>>17, x ^= x<<5.
; Out: DEHL = the new x. Uses: all
random_next:
        ld hl,(state_random)
        ld de,(state_random+2)
        push hl
        ld a,e
        ld b,13-8
.by_13: add hl,hl
        rla
        djnz .by_13
        xor d
        ld d,a
        ld a,h
        xor e
        ld e,a
        ld a,l
        pop hl
        xor h
        ld h,a

        ld c,d
        srl c
        ld a,e
        rra
        xor l
        ld l,a
        ld a,c
        xor h
        ld h,a

        push de
        push hl
        ld b,5
.by_5:  add hl,hl
        rl e
        rl d
        djnz .by_5
        pop bc
        call .xor_hl_bc
        ex de,hl
        pop bc
        call .xor_hl_bc

        push hl
        ld hl,state_random
        call state_write_word
        ex de,hl
        pop de
        push hl
        ld hl,state_random+2
        call state_write_word
        pop hl
        ret
.xor_hl_bc:
        ld a,h
        xor b
        ld h,a
        ld a,l
        xor c
        ld l,a
        ret

; In: HL = how many values, 0 for 65,536. Out: HL = one of them, from 0. Uses: all
random_draw:
        push hl
        call random_next
        ex (sp),hl
        ld a,d
        ld c,e
        ex de,hl
        ld hl,0
        call divide_on
        pop bc
        ld a,b
        jp divide_on
