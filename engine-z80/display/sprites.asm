; Keeps the sprites on the screen in step with the state.
;
; A view lists those that may appear on it, in pieces that fit scratch: [length][shape][rank]
; [the strips that it touches][packed bytes], then a length of 0.

PIECE_RANK      equ PATCH_SHAPE_BYTES
PIECE_STRIPS    equ PIECE_RANK+1
PIECE_BYTES     equ PIECE_STRIPS+1

; Uses: AF HL
sprites_forget:
        ld hl,sprites_drawn
        ld a,SPRITE_SET_BYTES
.byte:  ld (hl),0
        inc hl
        dec a
        jr nz,.byte
        ret

; Takes off the sprites that the state no longer has, by drawing their strips again.
; Uses: all
sprites_sync:
        xor a
        ld (sprites_spoiled),a
        ld hl,.note_removal
        call sprites_each
        ld a,(sprites_spoiled)
        or a
        jr z,sprites_add
        ld c,a
        call view_draw_strips
        call sprites_forget
        jr sprites_add

.note_removal:
        ld hl,state_sprites
        call sprite_in_set
        ret nz
        ld hl,sprites_drawn
        call sprite_in_set
        ret z
        ld hl,sprites_spoiled
        ld a,(ix+PIECE_STRIPS)
        or (hl)
        ld (hl),a
        ret

; Draws the sprites that the state has, if any is missing. It does nothing between two views, or
; while the parser needs scratch.
; Uses: all
sprites_add:
        ld a,(view_undrawn)
        ld hl,scratch_in_use
        or (hl)
        ret nz
        call view_wanted
        ret nz
        ld hl,sprites_drawn
        ld de,state_sprites
        ld bc,SPRITE_SET_BYTES*256
.byte:  ld a,(de)
        or (hl)
        cp (hl)
        jr z,.same
        ld (hl),a
        inc c
.same:  inc de
        inc hl
        djnz .byte
        ld a,c
        or a
        ret z
        ld hl,.draw
        jr sprites_each

.draw:  ld hl,sprites_drawn
        call sprite_in_set
        ret z
        push ix
        pop hl
        ld de,PIECE_BYTES
        add hl,de
        ld de,scratch
        push de
        call zx0_unpack
        pop de
        jp patch_draw

; In: HL = a routine, called with IX = each piece. Uses: all
sprites_each:
        ld (.call+1),hl
        ld a,VIEW_SPRITES
        call view_part
        ret z
        push ix
.piece: ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,d
        or e
        jr z,.done
        push hl
        pop ix
        add hl,de
        push hl
.call:  call 0
        pop hl
        jr .piece
.done:  pop ix
        ret

; In: IX = piece, HL = a set of sprites. Out: NZ if it is in the set. Uses: A DE HL
sprite_in_set:
        ld e,(ix+PIECE_RANK)
        ld d,0
        call bit_locate
        and (hl)
        ret

sprites_drawn:   ds SPRITE_SET_BYTES,0
sprites_spoiled: db 0
