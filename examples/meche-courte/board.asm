; The maze's cells, and how the two screens keep up with them.
;
; Cells are numbered from the top left, row by row. Each screen has a list of those that are stale
; on it: they have changed, or a sprite has been drawn over them.

COLUMNS         equ 20
ROWS            equ 11
CELL_COUNT      equ COLUMNS*ROWS
NO_CELL         equ 0                   ; a corner, where nothing can be

TILE_WIDTH      equ 8                   ; pixels
TILE_LINES      equ 16
TILE_LINE_BYTES equ TILE_WIDTH/2
TILE_BYTES      equ TILE_LINE_BYTES*TILE_LINES
        assert COLUMNS*TILE_LINE_BYTES == LINE_BYTES && ROWS*TILE_LINES == SPLIT_LOW_ROWS*ROW_LINES

; In the order of images/tiles.png, which puts side by side those that behave alike.
TILE_FLOOR      equ 0
TILE_NOTE       equ 1
TILE_STAIRS     equ 2
TILE_SMOKE      equ 3
TILE_FLAME      equ 4
TILE_FLAME_WIDE equ 5
TILE_FLAME_TALL equ 6
TILE_CAGE       equ 7                   ; and the next. From here on, they stop barrels and flames
TILE_BOMB       equ 9                   ; and the next. From here on, they stop Lison too
TILE_CRATE      equ 11
TILE_CRACK      equ 12
TILE_DEBRIS     equ 13
TILE_OGRE       equ 14
TILE_OGRE_LIFTS equ 15
TILE_WALL       equ 16
TILE_WALL_FRONT equ 17
TILE_COUNT      equ 18

; The bit that tells the screens apart also tells their lists apart.
STALE_LIST_BYTES equ SCREENS_DIFFER

; Empties both lists.
; Uses: HL
board_reset:
        ld hl,stale_lists
        ld (hl),l
        ld l,STALE_LIST_BYTES
        ld (hl),l
        ret

; In: E = cell. Out: A = its tile, HL = its place in cells.
cell_tile:
        ld h,hi(cells)
        ld l,e
        ld a,(hl)
        ret

; In: E = cell, A = its new tile. Uses: AF HL
cell_set:
        ld h,hi(cells)
        ld l,e
        ld (hl),a
        ld l,0
        call stale_add
        ld l,STALE_LIST_BYTES
        jr stale_add

; Notes that a sprite covers a cell of the hidden screen.
; In: E = cell. Uses: AF HL
cell_cover:
        ld a,(screen_hidden)
        and SCREENS_DIFFER
        ld l,a

; In: E = cell, L = the low byte of a list. Uses: F HL
stale_add:
        ld h,hi(stale_lists)
        inc (hl)
        ld l,(hl)
        ld (hl),e
        ret

; Paints the hidden screen's stale cells.
; Uses: all
board_paint:
        ld a,(screen_hidden)
        and SCREENS_DIFFER
        ld l,a
        ld h,hi(stale_lists)
        ld a,(hl)
        ld (hl),l
        sub l
        ret z
        ld b,a
.cell:  inc l
        push hl
        push bc
        ld e,(hl)
        call cell_paint
        pop bc
        pop hl
        djnz .cell
        ret

; In: E = cell. Uses: all
cell_paint:
        call cell_tile
        push af
        call cell_corner
        call pixel_address
        pop af
        ld h,a
        ld l,0
        assert TILE_BYTES == PAGE/4
        rept 2
        srl h
        rr l
        endr
        ld bc,tiles
        add hl,bc

        ld c,TILE_BYTES                 ; so that LDI never borrows from B
        call .row
        add a,hi(LINE_STEP)
        ld d,a
        ld e,b
        call row_down
.row:   ld a,d
        ld b,e
        rept ROW_LINES,tile_line
        if tile_line
        add a,hi(LINE_STEP)
        ld d,a
        ld e,b
        endif
        rept TILE_LINE_BYTES
        ldi
        endr
        endr
        ret

; In: E = cell. Out: C = the x of its top left pixel, B = its y. Uses: F HL
cell_corner:
        ld h,hi(cell_xs)
        ld l,e
        ld c,(hl)
        inc h
        ld b,(hl)
        ret

; In: C = x, B = y. Out: DE = the byte of the hidden screen that holds that pixel. Uses: AF HL
pixel_address:
        ld h,hi(line_lows)
        ld l,b
        ld a,c
        srl a
        add a,(hl)
        ld e,a
        inc h
        ld a,(screen_hidden)
        adc a,(hl)
        ld d,a
        ret

; Tables that a low byte indexes. The second of each pair is a page above the first.
        align PAGE
cell_xs:
        rept CELL_COUNT,entry
        db (entry mod COLUMNS)*TILE_WIDTH
        endr
        align PAGE
cell_ys:
        rept CELL_COUNT,entry
        db (entry/COLUMNS)*TILE_LINES
        endr

        align PAGE
line_lows:
        rept ROWS*TILE_LINES,entry
        db lo((entry/ROW_LINES)*LINE_BYTES)
        endr
        align PAGE
line_highs:
        rept ROWS*TILE_LINES,entry
        db hi((entry/ROW_LINES)*LINE_BYTES+(entry mod ROW_LINES)*LINE_STEP)
        endr
