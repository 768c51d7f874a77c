; Barrels roll until they meet a dead end or a flame, or fall apart. None ever turns back, and each
; has a habit at crossings, which a player can learn.

BARREL_COUNT    equ 3
ROLL_SPEED      equ 1
ROLL_CELLS      equ 40
; How near a barrel must be to knock Lison down: less than a cell, to be fair at corners.
HIT_WIDTH       equ 5
HIT_LINES       equ 10

; An actor's record, then these. A barrel is spare while its speed is 0.
BARREL_RANGE    equ ACTOR_BYTES         ; the cells that it has left to roll
BARREL_HABIT    equ ACTOR_BYTES+1       ; an offset in habits
BARREL_BYTES    equ ACTOR_BYTES+2

; Each is the turns that a barrel tries, in order.
HABIT_TURNS     equ 3
habits: db AHEAD,TO_LEFT,TO_RIGHT
        db TO_RIGHT,AHEAD,TO_LEFT
        db TO_LEFT,AHEAD,TO_RIGHT
        db AHEAD,TO_RIGHT,TO_LEFT
HABIT_COUNT     equ ($-habits)/HABIT_TURNS

; Uses: all
barrels_reset:
        xor a
        ld (barrels_thrown),a
        ld hl,barrels
        ld bc,BARREL_COUNT*BARREL_BYTES
        jp fill

; Out: carry if a barrel is spare, and IX = it. Uses: AF B DE
barrel_spare:
        ld ix,barrels
        ld de,BARREL_BYTES
        ld b,BARREL_COUNT
.next:  ld a,(ix+ACTOR_SPEED)
        cp 1
        ret c
        add ix,de
        djnz .next
        ret

; In: IX = a spare barrel, with its cell and heading. Uses: all
barrel_launch:
        ld (ix+ACTOR_STEP),0
        ld (ix+ACTOR_SPEED),ROLL_SPEED
        ld (ix+BARREL_RANGE),ROLL_CELLS
        ld hl,barrels_thrown
        ld a,(hl)
        inc (hl)
        assert HABIT_COUNT == 4 && HABIT_TURNS == 3
        and HABIT_COUNT-1
        ld c,a
        add a,a
        add a,c
        ld (ix+BARREL_HABIT),a
        ld hl,throw_sound
        jp sound_offer

; Uses: all, IX
barrels_draw:
        ld hl,actor_draw
        jr barrels_each

; Out: carry if a barrel touches Lison. Uses: all, IX
barrels_touch_hero:
        xor a
        ld (hero_is_hit),a
        ld hl,barrel_touch_hero
        call barrels_each
        ld a,(hero_is_hit)
        rra
        ret

; Uses: all, IX
barrels_roll:
        ld hl,barrel_roll

; In: HL = a routine, called with IX = each barrel that is rolling. Uses: all, IX
barrels_each:
        ld ix,barrels
        ld b,BARREL_COUNT
.next:  push bc
        push hl
        ld a,(ix+ACTOR_SPEED)
        or a
        call nz,jump_hl
        pop hl
        ld bc,BARREL_BYTES
        add ix,bc
        pop bc
        djnz .next
        ret

; In: IX = barrel. Uses: all
barrel_roll:
        call actor_advance
        jr nz,.rolling
        dec (ix+BARREL_RANGE)
        jr z,barrel_break
        ld hl,habits
        ld a,(ix+BARREL_HABIT)
        call add_hl_a
        ld bc,HABIT_TURNS*256+TILE_CAGE
        call actor_turn
        jr nc,barrel_break
        ld a,e
        cp CELL_COUNT-COLUMNS           ; down the secret stairs
        jr nc,barrel_break
.rolling:
        call actor_tile
        call tile_burns
        jr c,barrel_break

        ld a,(ix+ACTOR_STEP)
        assert CELL_STEPS/ROLL_SPRITES == 4
        rrca
        rrca
        ld d,(ix+ACTOR_HEADING)
        dec d
        bit 1,d
        jr z,.forwards
        cpl                             ; leftwards and upwards, it spins the other way
.forwards:
        and ROLL_SPRITES-1
        add a,SPRITE_ROLL_WIDE
        bit 0,d
        jr z,.sprite
        add a,SPRITE_ROLL_TALL-SPRITE_ROLL_WIDE
.sprite:
        ld (ix+ACTOR_SPRITE),a
        jp actor_locate

; In: IX = barrel. Uses: all
barrel_break:
        ld (ix+ACTOR_SPEED),0
        ld hl,break_sound
        jp sound_offer

; Sets hero_is_hit if they touch.
; In: IX = barrel. Uses: AF
barrel_touch_hero:
        ld a,(hero+ACTOR_X)
        sub (ix+ACTOR_X)
        add a,HIT_WIDTH
        cp 2*HIT_WIDTH+1
        ret nc
        ld a,(hero+ACTOR_Y)
        sub (ix+ACTOR_Y)
        add a,HIT_LINES
        cp 2*HIT_LINES+1
        ret nc
        ld a,1
        ld (hero_is_hit),a
        ret
