; The world: what each cell is, owned or not. Edit the map freely.
;
; Throughout the game a cell is DE: D is its row, which rises to the south, and E its column, which
; rises to the east. Both are signed, since the view reaches beyond the world.

WORLD_SIZE      equ 20

BIOME_PRAIRIE   equ 0
BIOME_OCEAN     equ 1
BIOME_MOUNTAIN  equ 2

;           west             east
world:  db "^^^^^^^^^....~~~~~~~"       ; north
        db "^^^^^^^^.....~~~~..~"
        db "^^^^^^^^....~~~~.^.~"
        db "^^^^^^.....~~~~~...~"
        db "^^^^^.......~~~~~~~~"
        db "^^^.^.......~~~~~~~~"
        db "^^......~....~~~~~~~"
        db "^......~~~....~~~~~~"
        db "......~~~~~.....~~~~"
        db "...^..~~~~~......~~~"
        db "..^^...~~~.........."
        db "..^^^...~~....^^...."
        db "...^.....~...^^^^..."
        db ".........~~..^^^^^.."
        db "~~........~...^^^^.."
        db "~~~.......~~...^^..."
        db "~~~~~.....~~~......."
        db "~~.~~~...~~~~~....~~"
        db "~.^.~~~~~~~~~~~..~~~"
        db "~~.~~~~~~~~~~~~~~~~~"       ; south
        assert $-world == WORLD_SIZE*WORLD_SIZE

; In: DE = cell. Out: carry if it is in the world. Uses: AF
world_holds:
        ld a,d
        cp WORLD_SIZE
        ret nc
        ld a,e
        cp WORLD_SIZE
        ret

; In: DE = a cell of the world, HL = a table with a byte for each. Out: HL = its byte. Uses: AF
world_index:
        push bc
        ld a,d
        assert WORLD_SIZE == 5*4
        add a,a
        add a,a
        add a,d
        ld b,0
        ld c,a
        rept 4
        add hl,bc
        endr
        ld c,e
        add hl,bc
        pop bc
        ret

; In: DE = a cell of the world. Out: A = its biome. Uses: F HL
world_biome:
        ld hl,world
        call world_index
        ld a,(hl)
        cp '~'
        jr z,.ocean
        cp '^'
        ld a,BIOME_MOUNTAIN
        ret z
        ld a,BIOME_PRAIRIE
        ret
.ocean: ld a,BIOME_OCEAN
        ret
