; The Ogre stays where he is, and throws a barrel each way in turn.

FIRST_THROW     equ 75                  ; frames
THROW_PERIOD    equ 175
LIFT_FRAMES     equ 30                  ; for which he holds a barrel up, as a warning

; Uses: AF
ogre_reset:
        ld a,FIRST_THROW
        ld (ogre_timer),a
        xor a
        ld (ogre_heading),a
        ret

; Uses: all, IX
ogre_tick:
        ld hl,ogre_timer
        dec (hl)
        jr z,ogre_throw
        ld a,(hl)
        cp LIFT_FRAMES
        ret nz
        call barrel_spare
        ld a,TILE_OGRE_LIFTS
        jr c,ogre_show
        ld hl,ogre_timer                ; he waits for one to break
        inc (hl)
        ret

; A barrel must be spare.
; Uses: all, IX
ogre_throw:
        ld a,THROW_PERIOD
        ld (ogre_timer),a
        call barrel_spare
        ld a,(ogre_cell)
        ld (ix+ACTOR_CELL),a
        ld a,(ogre_heading)
        ld (ix+ACTOR_HEADING),a
        ld hl,.turns
        ld bc,HEADINGS*256+TILE_CAGE
        call actor_turn
        ld a,(ix+ACTOR_HEADING)
        ld (ogre_heading),a
        call c,barrel_launch
        ld a,TILE_OGRE
        jr ogre_show
.turns: db TO_RIGHT,BACK,TO_LEFT,AHEAD

; In: A = his tile. Uses: AF E HL
ogre_show:
        ld hl,ogre_cell
        ld e,(hl)
        jp cell_set
