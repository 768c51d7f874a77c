; The pointer goes anywhere in the zoo, and onto the strips round it.

REPEAT_FIRST    equ 15                  ; frames
REPEAT_NEXT     equ 5

; Uses: AF HL
pointer_start:
        ld hl,(FIRST_ROW+FIRST_ROWS/2)*256+FIRST_COLUMN+FIRST_COLUMNS/2
        ld (pointer),hl
        ld a,NO_SIDE
        ld (pointed_side),a
        ret

; Does what the pad asks. On the screen, north is up and to the right.
; Uses: all
pointer_obey:
        ld a,(pad_pressed)
        cp PAD_FIRE
        jr z,pointer_act
        ld b,REPEAT_FIRST
        and PAD_DIRECTIONS
        jr nz,.move
        ld a,(repeat_timer)
        or a
        ret nz
        ld b,REPEAT_NEXT
        ld a,(pad_held)
        and PAD_DIRECTIONS
        ret z
.move:  ld hl,repeat_timer
        ld (hl),b
        ld b,a
        ld hl,.buttons-1
        ld c,-1
.side:  inc hl
        inc c
        ld a,(hl)
        and b
        jr z,.side
        ld de,(pointer)
        call cell_neighbour
        call plot_at
        jr nz,pointer_move
        call strip_at
        ret nc
        jr pointer_move
.buttons:
        db PAD_LEFT,PAD_UP,PAD_DOWN,PAD_RIGHT

; Uses: all
pointer_act:
        ld a,(pointed_side)
        cp NO_SIDE
        jp z,menu_open
        jp purchase_offer

; In: DE = its new cell. Uses: all
pointer_move:
        push de
        call view_follow
        ld de,(pointer)
        call view_touch
        pop de
        ld (pointer),de
        call view_touch
        call strip_at
        ld a,(pointed_side)
        cp c
        call nz,pointer_outline
        call view_refresh

; Says what it points at.
; Uses: all
pointer_describe:
        ld a,(pointed_side)
        cp NO_SIDE
        jp nz,purchase_describe
        ld de,(pointer)
        call plot_at
        cp PICTURE_ANIMALS
        jp nc,animal_describe
        call world_biome
        ld hl,.biomes
        call table_word
        call panel_begin
        ld hl,.hint
        jp panel_end
.biomes:
        dw .prairie,.ocean,.mountain
.prairie:
        db "Prairie",0
.ocean: db "Océan",0
.mountain:
        db "Montagne",0
.hint:  db " libre. ",ACCENT,"Feu",PLAIN," : placer un animal",0

; Moves the outline to another strip.
; In: C = its side, or NO_SIDE. Uses: all
pointer_outline:
        push bc
        call .touch
        pop bc
        ld a,c
        ld (pointed_side),a
.touch: ld a,(pointed_side)
        cp NO_SIDE
        ret z
        call strip_of
        ld bc,view_touch
        jp rectangle_each
