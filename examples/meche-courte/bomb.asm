; The bomb, of which there is one at a time, and its blast.

FUSE_FRAMES     equ 100
BLINK_FRAMES    equ 8                   ; a power of 2
BLAST_REACH     equ 2                   ; cells
MOST_FLAMES     equ 1+HEADINGS*BLAST_REACH

; The blast spreads outwards, and dies down likewise, so that a frame has few cells to paint.
SPREAD_FRAMES   equ 3
BURN_FRAMES     equ 18
SMOKE_FRAMES    equ 9
BLAST_FRAMES    equ BLAST_REACH*SPREAD_FRAMES+BURN_FRAMES+SMOKE_FRAMES+1

; A flame is its cell, the value of blast_timer at which it starts, and its tile.
FLAME_BYTES     equ 3

; Uses: AF
bomb_reset:
        xor a
        ld (fuse),a
        ld (blast_timer),a
        ld (blocks_broken),a
        ret

; In: E = cell. Out: carry if a bomb was dropped there. Uses: all
bomb_drop:
        ld hl,fuse
        ld a,(blast_timer)
        or (hl)
        ret nz
        ld (hl),FUSE_FRAMES
        ld a,e
        ld (bomb_cell),a
        ld a,TILE_BOMB
        call cell_set
        ld hl,drop_sound
        ld (sound_wanted),hl
        scf
        ret

; Uses: all
bomb_tick:
        ld hl,fuse
        ld a,(hl)
        or a
        jr z,blast_tick
        ld a,(bomb_cell)
        ld e,a
        dec (hl)
        jr z,blast_start
        ld a,(hl)
        cp FUSE_FRAMES/2
        ret nc
        and BLINK_FRAMES-1
        ret nz
        call cell_tile
        xor TILE_BOMB^(TILE_BOMB+1)
        jp cell_set

; Lights each flame, turns it to smoke, and clears it, when its time comes.
; Uses: all
blast_tick:
        ld hl,blast_timer
        ld a,(hl)
        or a
        ret z
        dec (hl)
        ld c,a
        ld a,(flame_count)
        ld b,a
        ld hl,flames
.flame: ld e,(hl)
        inc hl
        ld a,(hl)
        inc hl
        ld d,(hl)
        inc hl
        sub c                           ; its age
        jr z,.set
        ld d,TILE_SMOKE
        cp BURN_FRAMES
        jr z,.set
        cp BURN_FRAMES+SMOKE_FRAMES
        jr nz,.next
        ld d,hi(ground)
        ld a,(de)
        ld d,a
.set:   push hl
        ld a,d
        call cell_set
        pop hl
.next:  djnz .flame
        ret

; Lists the cells that the blast will reach.
; In: E = the bomb's cell. Uses: all
blast_start:
        ld a,BLAST_FRAMES
        ld (blast_timer),a
        ld c,a
        xor a
        ld (flame_count),a
        ld a,TILE_FLAME
        call flame_add
        ld d,HEADINGS-1
.arm:   push de
        call blast_arm
        pop de
        dec d
        jp p,.arm
        ld hl,blast_sound
        ld (sound_wanted),hl
        ret

; An arm stops short of a wall, and ends on the first block that it breaks.
; In: E = the bomb's cell, D = a heading. Uses: AF BC E HL
blast_arm:
        ld bc,BLAST_REACH*256+BLAST_FRAMES
.cell:  ld a,c
        sub SPREAD_FRAMES
        ld c,a
        ld a,d
        call cell_towards
        call cell_tile
        cp TILE_CRATE
        jr z,.block
        cp TILE_CRACK
        jr z,.block
        cp TILE_STAIRS                  ; they are in the outer wall
        ret z
        cp TILE_CAGE
        ret nc
        ld a,TILE_FLAME_TALL
        bit 0,d
        jr z,.add
        ld a,TILE_FLAME_WIDE
.add:   call flame_add
        djnz .cell
        ret
.block: ld hl,blocks_broken
        inc (hl)
        ld a,TILE_DEBRIS

; In: E = cell, C = when it starts, A = its tile. Uses: AF HL
flame_add:
        push af
        ld hl,flame_count
        ld a,(hl)
        assert FLAME_BYTES == 3
        add a,a
        add a,(hl)
        inc (hl)
        ld hl,flames
        call add_hl_a
        ld (hl),e
        inc hl
        ld (hl),c
        inc hl
        pop af
        ld (hl),a
        ret
