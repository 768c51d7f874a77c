; The land that the player owns, and the four strips that adjoin it.

; In the order of a picture's quarters, each of which holds that side of a cell. Opposite sides
; add up to LAST_SIDE.
WEST            equ 0
NORTH           equ 1
SOUTH           equ 2
EAST            equ 3
LAST_SIDE       equ 3
SIDES           equ 4
NO_SIDE         equ SIDES

; A rectangle is its outermost column or row on each side.
RECTANGLE_BYTES equ SIDES

FIRST_COLUMN    equ 4
FIRST_ROW       equ 3
FIRST_COLUMNS   equ 5
FIRST_ROWS      equ 6

PLOT_WILD       equ 0                   ; not owned
PLOT_EMPTY      equ 2
; On water and under an animal, this bit changes from time to time.
PLOT_POSE       equ 1

; Uses: all
land_start:
        ld hl,.first
        ld de,zoo
        ld bc,RECTANGLE_BYTES
        ldir
        ld hl,zoo
        ld bc,.own
        call rectangle_each
        jr land_survey
.own:   call plot_at
        ld (hl),PLOT_EMPTY
        ret
.first: db FIRST_COLUMN,FIRST_ROW,FIRST_ROW+FIRST_ROWS-1,FIRST_COLUMN+FIRST_COLUMNS-1

; Moves a side of the zoo out by one. The new plots are still wild.
; In: C = the side. Uses: all
land_extend:
        call side_beyond
        ld (hl),a

; Works out the zoo's size and its strips.
; Uses: all
land_survey:
        ld hl,zoo+WEST
        ld a,(zoo+EAST)
        sub (hl)
        inc a
        ld (zoo_columns),a
        ld hl,zoo+NORTH
        ld a,(zoo+SOUTH)
        sub (hl)
        inc a
        ld (zoo_rows),a

        ld c,LAST_SIDE
.side:  ld a,c
        call strip_of
        push bc
        push hl
        ex de,hl
        ld hl,zoo
        ld bc,RECTANGLE_BYTES
        ldir
        pop de
        pop bc
        call side_beyond
        ld b,a
        ld a,c
        call .bound
        ld a,LAST_SIDE
        sub c
        call .bound
        dec c
        jp p,.side
        ret
.bound: ld h,d
        ld l,e
        call add_hl_a
        ld (hl),b
        ret

; In: C = side. Out: A = the column or row just beyond it, HL = the zoo's own there. Uses: F
side_beyond:
        ld hl,zoo
        ld a,c
        call add_hl_a
        cp SOUTH
        ld a,(hl)
        inc a
        ret nc
        sub 2
        ret

; In: A = side. Out: HL = its strip. Uses: AF
strip_of:
        assert RECTANGLE_BYTES == 4
        add a,a
        add a,a
        ld hl,strips
        jp add_hl_a

; In: DE = cell. Out: C = the side whose strip holds it, or NO_SIDE; carry if one does. Uses: AF HL
strip_at:
        ld c,0
.side:  ld a,c
        call strip_of
        call rectangle_holds
        ret c
        inc c
        ld a,c
        cp NO_SIDE
        jr nz,.side
        ret

; In: C = side, DE = cell. Out: A = its column for the west or the east, else its row. Uses: F
cell_depth:
        ld a,c
        assert NORTH == 1 && SOUTH == 2
        dec a
        cp 2
        ld a,d
        ret c
        ld a,e
        ret

; In: C = side, DE = cell. Out: DE = its neighbour on that side. Uses: AF
cell_neighbour:
        ld a,c
        cp SOUTH
        jr z,.south
        jr nc,.east
        cp NORTH
        jr z,.north
        dec e
        ret
.north: dec d
        ret
.south: inc d
        ret
.east:  inc e
        ret

; In: DE = cell. Out: A = its plot, which is wild beyond the world, and Z if wild; within the world,
; HL = the plot's place. Uses: F
plot_at:
        call world_holds
        jr nc,.beyond
        ld hl,plots
        call world_index
        ld a,(hl)
        or a
        ret
        assert PLOT_WILD == 0
.beyond:
        xor a
        ret

; In: DE = a cell of the world, A = its new plot. Uses: AF HL
plot_set:
        push af
        call plot_at
        pop af
        ld (hl),a
        jp view_touch

; In: HL = rectangle, DE = cell. Out: carry if it holds the cell. Uses: AF HL
rectangle_holds:
        push bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld a,d
        call .between
        jr nc,.done
        inc hl
        ld b,c
        ld a,e
        call .between
.done:  pop bc
        ret
.between:                               ; carry if A is from B to (HL)
        sub b
        push af
        ld a,(hl)
        sub b
        inc a
        ld b,a
        pop af
        cp b
        ret

; In: HL = rectangle, BC = a routine, called with DE = each of its cells. Uses: all
rectangle_each:
        push ix
        push hl
        pop ix
        ld h,b
        ld l,c
        ld d,(ix+NORTH)
.row:   ld e,(ix+WEST)
.cell:  push hl
        push de
        call jump_hl
        pop de
        pop hl
        ld a,e
        inc e
        cp (ix+EAST)
        jr nz,.cell
        ld a,d
        inc d
        cp (ix+SOUTH)
        jr nz,.row
        pop ix
        ret
