; The part of the world that is on the screen, and which of its blocks must be drawn again.
;
; A cell is a diamond in a picture of 2 by 2 blocks, whose top left block is at x = column - row,
; y = column + row. So every block shows a quarter of two cells, one behind the other. Here a block
; is BC: B is its y and C its x, from the top left of the screen.

BLOCK_WIDTH     equ 16                  ; pixels
BLOCK_LINES     equ 16
BLOCK_LINE_BYTES equ BLOCK_WIDTH/2
BLOCK_BYTES     equ BLOCK_LINE_BYTES*BLOCK_LINES
BLOCK_ROW_STEP  equ BLOCK_LINES/ROW_LINES*LINE_BYTES    ; on the screen, from a block to the one below

VIEW_COLUMNS    equ LINE_BYTES/BLOCK_LINE_BYTES
VIEW_ROWS       equ SPLIT_LOW_ROWS*ROW_LINES/BLOCK_LINES
VIEW_MARGIN     equ 2                   ; the blocks that it keeps round the pointer

; Centres it on the first zoo.
; Uses: HL
view_start:
        ld hl,(FIRST_COLUMN+FIRST_ROW)*256+lo(FIRST_COLUMN-FIRST_ROW-FIRST_ROWS+1)
        ld (view_x),hl
        ret

; In: DE = cell. Out: BC = its top left block. Uses: AF HL
view_block:
        ld hl,(view_x)
        ld a,e
        sub d
        sub l
        ld c,a
        ld a,e
        add a,d
        sub h
        ld b,a
        ret

; In: BC = block. Out: DE = the front cell in it, A = the quarter of that cell. Uses: F HL
view_cell:
        ld hl,(view_x)
        ld a,b
        add a,h
        ld d,a
        add a,c
        add a,l
        sra a
        ld e,a
        ld l,WEST
        assert NORTH == WEST+1
        rl l
        ld a,d
        sub e
        ld d,a
        ld a,l
        ret

; Has a cell drawn again.
; In: DE = cell. Uses: AF HL
view_touch:
        push bc
        call view_block
        call .pair
        inc b
        call .pair
        pop bc
        ret
.pair:  call view_spoil
        inc c
        call view_spoil
        dec c
        ret

; In: BC = a block, on the screen or not. Uses: AF HL
view_spoil:
        ld a,c
        cp VIEW_COLUMNS
        ret nc
        ld a,b
        cp VIEW_ROWS
        ret nc
        assert VIEW_COLUMNS == 10
        add a,a
        add a,a
        add a,b
        add a,a
        add a,c
        ld hl,stale_blocks
        add a,l
        ld l,a
        ld (hl),1
        ret

; Draws everything again, out of sight.
; Uses: all
view_redraw:
        ld hl,stale_blocks
        ld bc,VIEW_COLUMNS*VIEW_ROWS
        ld a,1
        ld (view_has_moved),a
        call fill

; Draws the stale blocks. Each goes to the screen whole, so that nothing flickers.
; Uses: all
view_refresh:
        ld hl,stale_blocks
        ld b,0
.row:   ld c,0
.block: ld a,(hl)
        or a
        call nz,.draw
        inc l
        inc c
        ld a,c
        cp VIEW_COLUMNS
        jr c,.block
        inc b
        ld a,b
        cp VIEW_ROWS
        jr c,.row
        ld hl,view_has_moved
        ld a,(hl)
        or a
        ret z
        ld (hl),0
        jp screens_flip

.draw:  ld (hl),0
        push hl
        push bc
        call block_compose
        pop bc
        push bc
        call view_address
        call block_show
        pop bc
        pop hl
        ret

; In: BC = block. Out: DE = its first byte, on the screen that is being drawn. Uses: AF B HL
view_address:
        ld a,(view_has_moved)
        or a
        ld a,(screen_hidden)
        jr nz,.chosen
        xor SCREENS_DIFFER
.chosen:
        ld h,a
        ld a,c
        assert BLOCK_LINE_BYTES == 8
        rept 3
        add a,a
        endr
        ld l,a
        ld de,BLOCK_ROW_STEP
        inc b
        jr .count
.row:   add hl,de
.count: djnz .row
        ex de,hl
        ret

; Scrolls by a block each way at most, if a cell is too near the screen's edge. The screen is copied
; askew onto the hidden one, where view_refresh then draws the little that is new.
; In: DE = cell. Uses: all
view_follow:
        call view_block
        ld a,c
        ld l,VIEW_COLUMNS-2-VIEW_MARGIN
        call .step
        ld c,a
        ld a,b
        ld l,VIEW_ROWS-2-VIEW_MARGIN
        call .step
        ld b,a
        or c
        ret z

        push bc
        call view_refresh
        pop bc
        ld hl,view_x
        ld a,(hl)
        add a,c
        ld (hl),a
        inc hl
        ld a,(hl)
        add a,b
        ld (hl),a
        ld hl,view_has_moved
        inc (hl)
        push bc
        call view_spoil_edges
        pop bc
        jr view_copy

.step:  cp VIEW_MARGIN                  ; -1 if A is below the margin, 1 if above L, else 0
        jr c,.back
        scf
        sbc a,l
        sbc a,a
        inc a
        ret
.back:  sbc a,a
        ret

; In: C, B = how the view has moved across and down: -1, 0 or 1. Uses: all
view_spoil_edges:
        ld a,b
        push af
        ld a,c
        ld l,VIEW_COLUMNS
        call .edge
        ld c,a
        ld b,VIEW_ROWS-1
.down:  call view_spoil
        dec b
        jp p,.down
        pop af
        ld l,VIEW_ROWS
        call .edge
        ld b,a
        ld c,VIEW_COLUMNS-1
.along: call view_spoil
        dec c
        jp p,.along
        ret
.edge:  inc a                           ; 0 for -1, L-1 for 1, and off the screen for 0
        ret z
        rra
        ld a,l
        ret c
        dec a
        ret

; The lines of a row of characters lie in eight runs, each of which moves as one. What wraps round
; from an edge of the screen to the other lands on blocks that are stale.
; In: C, B = as for view_spoil_edges. Uses: all
view_copy:
        ld hl,-BLOCK_ROW_STEP-BLOCK_LINE_BYTES
        ld de,BLOCK_ROW_STEP
        ld a,b
        call .add_steps
        ld de,BLOCK_LINE_BYTES
        ld a,c
        call .add_steps
        ld de,0                         ; HL and DE become the offsets to copy from and to
        bit 7,h
        jr z,.ordered
        ex de,hl
        or a
        sbc hl,de
        ex de,hl
        ld hl,0
.ordered:
        push hl
        add hl,de
        ld b,h
        ld c,l
        ld hl,SPLIT_LOW_ROWS*LINE_BYTES
        sbc hl,bc
        ld b,h
        ld c,l
        pop hl
        ld a,(screen_hidden)
        ld d,a
        xor SCREENS_DIFFER
        ld h,a
        assert BLOCK_ROW_STEP+BLOCK_LINE_BYTES < PAGE

        ld a,ROW_LINES
.run:   push af
        push bc
        push de
        push hl
.bytes: rept BLOCK_LINE_BYTES
        ldi
        endr
        jp pe,.bytes
        ld bc,LINE_STEP
        pop hl
        add hl,bc
        ex (sp),hl
        add hl,bc
        ex de,hl
        pop hl
        pop bc
        pop af
        dec a
        jr nz,.run
        ret

.add_steps:                             ; HL = HL + (A + 1) * DE
        inc a
        ret z
        add hl,de
        sub 2
        jr .add_steps
