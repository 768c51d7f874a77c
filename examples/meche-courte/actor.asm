; What Lison and the barrels share: they go from cell to cell, and are drawn as sprites.

; Clockwise, as in images/sprites.png.
HEADING_UP      equ 0
HEADING_RIGHT   equ 1
HEADING_DOWN    equ 2
HEADING_LEFT    equ 3
HEADINGS        equ 4
; Added to a heading, these turn it.
AHEAD           equ 0
TO_RIGHT        equ 1
BACK            equ 2
TO_LEFT         equ 3

CELL_STEPS      equ TILE_LINES          ; a step is a line, or half a pixel

; An actor's record, at IX.
ACTOR_CELL      equ 0                   ; the one that it is in, or is leaving
ACTOR_HEADING   equ 1
ACTOR_STEP      equ 2                   ; how far it has gone towards the next
ACTOR_SPEED     equ 3                   ; steps a frame: a power of 2, or 0 at rest
ACTOR_SPRITE    equ 4
ACTOR_X         equ 5                   ; its top left pixel, as of the last actor_locate
ACTOR_Y         equ 6
ACTOR_BYTES     equ 7

; In the order of images/sprites.png.
SPRITE_WALK     equ 0                   ; for each heading: standing, then two strides
WALK_SPRITES    equ 3
SPRITE_DAZED    equ 12                  ; and the next
SPRITE_CHEER    equ 14
SPRITE_ROLL_WIDE equ 15
SPRITE_ROLL_TALL equ 19
ROLL_SPRITES    equ 4
SPRITE_COUNT    equ 23

; A byte holds two pixels, so each sprite comes twice: for an even x, then for an odd one.
SPRITE_WIDTH    equ TILE_WIDTH+2
SPRITE_LINE_BYTES equ SPRITE_WIDTH/2
SPRITE_BYTES    equ SPRITE_LINE_BYTES*TILE_LINES

; In: E = cell, A = a heading, of which only the low bits count. Out: E = the next cell that way.
; Uses: AF HL
cell_towards:
        and HEADINGS-1
        ld hl,.steps
        call add_hl_a
        ld a,(hl)
        add a,e
        ld e,a
        ret
.steps: db -COLUMNS,1,COLUMNS,-1

; In: IX = actor, A = a turn. Out: D = its heading after that turn, E = the next cell that way,
; A = that cell's tile. Uses: F HL
actor_look:
        add a,(ix+ACTOR_HEADING)
        and HEADINGS-1
        ld d,a
        ld e,(ix+ACTOR_CELL)
        call cell_towards
        jp cell_tile

; Turns an actor the first way that is open.
; In: IX = actor, HL = B turns, C = the first tile that stops it. Out: carry if one was open.
; Uses: all
actor_turn:
        ld a,(hl)
        push hl
        call actor_look
        pop hl
        cp c
        jr c,.open
        inc hl
        djnz actor_turn
        ret
.open:  ld (ix+ACTOR_HEADING),d
        ret

; In: IX = actor. Out: Z if it has just reached a cell. Uses: AF DE HL
actor_advance:
        ld a,(ix+ACTOR_STEP)
        add a,(ix+ACTOR_SPEED)
        ld (ix+ACTOR_STEP),a
        sub CELL_STEPS
        ret nz
        ld (ix+ACTOR_STEP),a
        assert AHEAD == 0
        call actor_look
        ld (ix+ACTOR_CELL),e
        xor a
        ret

; In: IX = actor. Out: A = the tile of the cell that holds most of it. Uses: F DE HL
actor_tile:
        ld a,(ix+ACTOR_STEP)
        cp CELL_STEPS/2
        ld a,AHEAD
        jr nc,actor_look
        ld e,(ix+ACTOR_CELL)
        jp cell_tile

; In: A = tile. Out: carry if it burns. Uses: A
tile_burns:
        sub TILE_FLAME
        cp TILE_FLAME_TALL+1-TILE_FLAME
        ret

; Works out ACTOR_X and ACTOR_Y.
; In: IX = actor. Uses: all
actor_locate:
        ld e,(ix+ACTOR_CELL)
        call cell_corner
        ld d,(ix+ACTOR_HEADING)
        ld a,(ix+ACTOR_STEP)
        dec d                           ; right and down become 0 and 1, left and up 2 and -1
        bit 1,d
        jr z,.signed
        neg
.signed:
        bit 0,d
        jr z,.across
        add a,b
        ld b,a
        jr .done
.across:
        sra a
        add a,c
        ld c,a
.done:  ld (ix+ACTOR_X),c
        ld (ix+ACTOR_Y),b
        ret

; Draws an actor on the hidden screen.
; In: IX = actor, located. Uses: all
actor_draw:
        ld e,(ix+ACTOR_CELL)
        call cell_cover
        ld a,(ix+ACTOR_STEP)
        or a
        jr z,.covered
        ld a,(ix+ACTOR_HEADING)
        call cell_towards
        call cell_cover
.covered:
        ld c,(ix+ACTOR_X)
        ld b,(ix+ACTOR_Y)
        call pixel_address
        ld a,(ix+ACTOR_SPRITE)
        rr c
        rla
        ld hl,sprite_table
        call table_word

        ld b,hi(sprite_masks)
        ld a,TILE_LINES
.line:  ex af,af'
        push de
        rept SPRITE_LINE_BYTES,column
        if column
        inc de
        endif
        sprite_byte
        inc hl
        endr
        pop de
        ld a,d                          ; line_down, without the cost of a call
        add a,hi(LINE_STEP)
        ld d,a
        and hi((ROW_LINES-1)*LINE_STEP)
        call z,row_down
        ex af,af'
        dec a
        jr nz,.line
        ret

sprite_table:
        rept 2*SPRITE_COUNT,entry
        dw sprites+entry*SPRITE_BYTES
        endr
