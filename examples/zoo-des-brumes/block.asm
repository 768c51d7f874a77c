; Puts a block together from the quarters of the two cells that it shows.

; In the order of images/ground.png, marks.png and animals.png.
PICTURE_VOID    equ 0
PICTURE_FOG     equ 1                   ; two of it, and then two of each biome
PICTURE_BIOMES  equ 3
PICTURE_OUTLINE equ 9
PICTURE_POINTER equ 10
PICTURE_FENCE   equ 11                  ; the south one on the left, the east one on the right
PICTURE_SIGN    equ 12
PICTURE_MIST    equ 13
PICTURE_ANIMALS equ 14
        assert PICTURE_ANIMALS&PLOT_POSE == 0 && PLOT_EMPTY+PLOT_POSE < PICTURE_MIST

RIGHT_QUARTER_BIT equ 0                 ; of a quarter's number

; A sign stands on every fourth cell of a strip, so that one is always in sight.
SIGN_PERIOD     equ 4
SIGN_PLACE      equ 2

; In: BC = block. Uses: all
block_compose:
        call view_cell
        ld c,a
        push de
        push bc
        call cell_ground
        push hl
        call cell_neighbour             ; the cell behind
        ld a,LAST_SIDE
        sub c
        ld c,a
        call cell_ground
        ex (sp),hl
        ld a,c
        pop bc
        push af
        push de
        call block_join
        pop de
        pop af
        ld c,a
        call cell_furnish
        pop bc
        pop de

; Lays over the ground all that a cell has on it, from the lowest thing up.
; In: DE = cell, C = quarter. Uses: AF B HL
cell_furnish:
        call cell_is_outlined
        ld a,PICTURE_OUTLINE
        call c,block_overlay
        ld hl,(pointer)
        or a
        sbc hl,de
        ld a,PICTURE_POINTER
        call z,block_overlay
        call plot_at
        cp PICTURE_MIST
        call nc,block_overlay
        call cell_has_fence
        ld a,PICTURE_FENCE
        call nz,block_overlay
        call plot_at
        ret nz
        call cell_has_sign
        ret nc
        ld a,PICTURE_SIGN

; In: A = picture, C = quarter. Uses: AF B HL
block_overlay:
        push bc
        push de
        call picture_quarter
        ld de,block
        ld b,hi(sprite_masks)
.line:  rept BLOCK_LINE_BYTES
        ld a,(hl)
        or a
        jr z,@clear                     ; most are
        sprite_byte
@clear: inc l
        inc e
        endr
        ld a,e
        cp lo(block+BLOCK_BYTES)
        jp nz,.line
        pop de
        pop bc
        ret

; The diamonds fit together exactly, with pen 0 round each, so two grounds need no mask.
; In: HL and BC = quarters of two grounds. Uses: all
block_join:
        ld de,block
.line:  rept BLOCK_LINE_BYTES
        ld a,(bc)
        or (hl)
        ld (de),a
        inc c
        inc l
        inc e
        endr
        ld a,e
        cp lo(block+BLOCK_BYTES)
        jr nz,.line
        ret

; In: DE = the block's first byte on a screen. Uses: all
block_show:
        ld hl,block
.line:  push de
        rept BLOCK_LINE_BYTES
        ldi
        endr
        pop de
        call line_down
        ld a,l
        cp lo(block+BLOCK_BYTES)
        jr nz,.line
        ret

; In: DE = cell, C = quarter. Out: HL = that quarter of its ground. Uses: AF B
cell_ground:
        call world_holds
        ld a,PICTURE_VOID
        jr nc,picture_quarter
        ld a,d
        xor e
        ld b,a                          ; its lowest bit chooses between two pictures
        call plot_at
        jr z,.fog
        push af
        call world_biome
        pop hl
        cp BIOME_OCEAN
        jr nz,.biome
        ld l,a
        ld a,b
        assert PLOT_POSE == 1
        xor h
        ld b,a
        ld a,l
.biome: inc a
.fog:   rr b
        rla
        assert PICTURE_BIOMES == PICTURE_FOG+2
        add a,PICTURE_FOG

; In: A = picture, C = quarter. Out: HL = its bytes. Uses: AF
picture_quarter:
        assert BLOCK_BYTES == PAGE/2 && lo(pictures) == 0
        add a,a
        add a,a
        add a,c
        ld l,0
        rra
        rr l
        add a,hi(pictures)
        ld h,a
        ret

; In: DE = cell, C = quarter. Out: carry if that side of it is on the edge of the pointed strip.
; Uses: AF HL
cell_is_outlined:
        ld a,(pointed_side)
        cp NO_SIDE
        ret z
        call world_holds
        ret nc
        ld a,(pointed_side)
        call strip_of
        push hl
        ld a,c
        call add_hl_a
        call cell_depth
        xor (hl)
        pop hl
        ret nz
        jp rectangle_holds

; In: DE = a wild cell. Out: carry if it has a sign. Uses: AF HL
cell_has_sign:
        call world_holds
        ret nc
        push bc
        call strip_at
        jr nc,.done
        call cell_depth
        xor d                           ; leaves the other of D and E: the one along the strip
        xor e
        and SIGN_PERIOD-1
        sub SIGN_PLACE
        cp 1
.done:  pop bc
        ret

; In: DE = cell, C = quarter. Out: NZ if a fence runs along the front of that half of it.
; Uses: AF B HL
cell_has_fence:
        call plot_at
        cp PLOT_WILD+1
        sbc a,a
        ld b,a
        push de
        inc d
        bit RIGHT_QUARTER_BIT,c
        jr z,.beyond
        dec d
        inc e
.beyond:
        call plot_at
        pop de
        cp PLOT_WILD+1
        sbc a,a
        xor b
        ret
