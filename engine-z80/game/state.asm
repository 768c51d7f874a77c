; Every change to the state goes through state_write, whose journal makes undo possible.
;
; The journal is a ring of 256 entries, in three pages: the address's low byte, its high byte, and
; the byte that was there. Two high bytes are not addresses.

JOURNAL_TURN    equ 0
JOURNAL_OLDEST  equ 1
        assert hi(state) > JOURNAL_OLDEST

; Uses: all
journal_start:
        ld hl,journal+PAGE
        ld bc,PAGE
        ld a,JOURNAL_OLDEST
        jp fill

; Starts what one undo takes back.
; Uses: AF DE HL
journal_mark:
        ld d,JOURNAL_TURN

; In: DE = address, A = its old byte. Uses: F HL
journal_add:
        ld hl,(journal_head)
        ld (hl),e
        inc h
        ld (hl),d
        inc h
        ld (hl),a
        inc l
        dec h
        ld (hl),JOURNAL_OLDEST
        dec h
        ld (journal_head),hl
        ret

; Out: carry if the journal held a whole turn, which is now taken back. Uses: all
journal_undo:
        ld hl,(journal_head)
        inc h
        push hl
.look:  dec l
        ld a,(hl)
        cp JOURNAL_OLDEST+1
        jr nc,.look
        pop hl
        or a
        ret nz
.entry: dec l
        ld d,(hl)
        ld (hl),JOURNAL_OLDEST
        dec h
        ld a,d
        or a
        jr z,.done
        ld e,(hl)
        inc h
        inc h
        ld a,(hl)
        ld (de),a
        dec h
        jr .entry
.done:  ld (journal_head),hl
        scf
        ret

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
        push de
        push af
        ld d,(hl)
        ld (hl),a
        ld a,d
        ex de,hl
        call journal_add
        ex de,hl
        pop af
        pop de
        ret

; In: HL = a set of bits in the state, DE = the one to set. Uses: AF DE HL
state_set_bit:
        call bit_locate
        or (hl)
        jr state_write

; Copies a whole state, or its end.
; In: DE = the new bytes, HL = where they start in the state. Uses: AF DE HL
state_adopt:
        ld a,(de)
        call state_write
        inc de
        inc hl
        ld a,l
        cp lo(state+STATE_BYTES)
        jr nz,state_adopt
        ld a,h
        cp hi(state+STATE_BYTES)
        jr nz,state_adopt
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
        assert ROOM_SIZE == 8
        add hl,hl
        add hl,hl
        add hl,hl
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
variable_read:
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
        jp random_next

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

journal_head:   dw journal
