; Builds the level from its map, and brings its cage and its secret to life.

CELLS_A_FRAME   equ 5                   ; of the sweep that draws the map
FLUTTER_FRAMES  equ 16                  ; a power of 2

; Out: HL = the map in play, which starts with its palette. Uses: AF
level_palette:
        ld hl,maps
        ld a,(map_number)
        jp table_word

; Out: HL = its name. Uses: AF DE
level_name:
        call level_palette
        ld de,MAP_NAME
        add hl,de
        ret

; Sweeps the map over whatever the screens show.
; Uses: all
level_enter:
        ld a,NO_CELL
        ld (secret_cell),a
        call level_palette
        ld de,MAP_CELLS
        add hl,de
        ld e,0
.frame: ld b,CELLS_A_FRAME
.cell:  push bc
        push hl
        call level_cell
        pop hl
        pop bc
        inc hl
        inc e
        djnz .cell
        push hl
        push de
        call board_paint
        call game_flip
        pop de
        pop hl
        ld a,e
        cp CELL_COUNT
        jr c,.frame
        assert CELL_COUNT mod CELLS_A_FRAME == 0
        ret

; In: HL = a cell's letter in the map, E = the cell. Uses: AF BC D HL
level_cell:
        ld a,(hl)
        push hl
        ld hl,legend-LEGEND_BYTES
        ld bc,LEGEND_BYTES
.find:  add hl,bc
        cp (hl)
        jr z,.found
        inc (hl)
        dec (hl)
        jr nz,.find
.found: inc hl
        ld d,(hl)                       ; its tile
        inc hl
        ld c,(hl)                       ; its ground
        inc hl
        call word_at_hl
        ld a,h
        or a
        jr z,.noted
        ld (hl),e
.noted: ld h,hi(ground)
        ld l,e
        ld (hl),c
        pop hl

        ld a,d                          ; a wall shows its front unless another stands before it
        cp TILE_WALL
        jp nz,cell_set
        ld a,e
        cp CELL_COUNT-COLUMNS
        jr nc,.front
        ld bc,COLUMNS
        add hl,bc
        ld a,(hl)
        cp WALL
        ld a,d
        jp z,cell_set
.front: ld a,TILE_WALL_FRONT
        jp cell_set

; Makes Pipo flutter. He keeps still during a blast, which has enough to paint.
; Uses: AF E HL
level_animate:
        ld a,(ticks)
        and FLUTTER_FRAMES-1
        ld hl,blast_timer
        or (hl)
        ret nz
        ld a,(cage_cell)
        ld e,a
        call cell_tile
        xor TILE_CAGE^(TILE_CAGE+1)
        jp cell_set

; The first time that Lison stands on the note, she reads it and the secret wall cracks.
; Uses: all
level_read_note:
        ld hl,secret_cell
        ld a,(hl)
        cp NO_CELL
        ret z
        ld (hl),NO_CELL
        ld e,a
        ld a,TILE_CRACK
        call cell_set
        ld hl,words_note
        call panel_say
        ld hl,note_sound
        ld (sound_wanted),hl
        ret

words_note:     db ACCENT,"« Ça chante derrière ce mur fêlé... »",0

; A letter of the maps, its tile, its ground, and the variable that takes its cell, if any.
        macro legend_entry letter,tile,under,variable
        db letter,tile,under
        dw variable
        endm

WALL            equ '#'
LEGEND_BYTES    equ 5
legend: legend_entry WALL,TILE_WALL,TILE_WALL,0
        legend_entry '.',TILE_FLOOR,TILE_FLOOR,0
        legend_entry 'x',TILE_CRATE,TILE_FLOOR,0
        legend_entry 'L',TILE_FLOOR,TILE_FLOOR,hero_cell
        legend_entry 'P',TILE_CAGE,TILE_CAGE,cage_cell
        legend_entry 'O',TILE_OGRE,TILE_OGRE,ogre_cell
        legend_entry 'n',TILE_NOTE,TILE_NOTE,0
        legend_entry '?',TILE_WALL,TILE_STAIRS,secret_cell
        legend_entry 0,TILE_FLOOR,TILE_FLOOR,0          ; any other letter
