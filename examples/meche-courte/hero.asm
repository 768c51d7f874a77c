; Lison: where the player sends her, and what she meets there.

WALK_SPEED      equ 2
PUSH_SPEED      equ 4
STRIDE_BIT      equ 3                   ; of ticks

; Her cell comes from the map.
; Uses: AF IX
hero_reset:
        ld ix,hero
        xor a
        ld (ix+ACTOR_STEP),a
        ld (ix+ACTOR_SPEED),a
        ld (bomb_wanted),a
        ld (ix+ACTOR_HEADING),HEADING_DOWN
        ld (ix+ACTOR_SPRITE),SPRITE_WALK+HEADING_DOWN*WALK_SPRITES
        ret

; She only takes orders when she stands squarely in a cell.
; Uses: all, IX
hero_move:
        ld ix,hero
        ld hl,bomb_wanted
        ld a,(pad_pressed)
        and PAD_FIRE
        or (hl)
        ld (hl),a
        ld a,(ix+ACTOR_STEP)
        or a
        call z,hero_obey
        call actor_advance
        call actor_locate

        ld a,(ix+ACTOR_SPEED)
        cp PUSH_SPEED
        ret z                           ; she flies off as she stood
        ld c,0
        or a
        jr z,.pose
        inc c
        ld a,(ticks)
        bit STRIDE_BIT,a
        jr z,.pose
        inc c
.pose:  ld a,(ix+ACTOR_HEADING)
        assert WALK_SPRITES == 3 && SPRITE_WALK == 0
        add a,a
        add a,(ix+ACTOR_HEADING)
        add a,c
        ld (ix+ACTOR_SPRITE),a
        ret

; In: IX = hero, in a cell. Uses: all
hero_obey:
        ld (ix+ACTOR_SPEED),0
        ld hl,bomb_wanted
        ld a,(hl)
        ld (hl),0
        or a
        jr z,hero_steer
        ld e,(ix+ACTOR_CELL)
        call bomb_drop
        jr nc,hero_steer
        ld hl,.pushes
        ld bc,HEADINGS*256+TILE_BOMB
        call actor_turn
        ret nc
        ld (ix+ACTOR_SPEED),PUSH_SPEED
        ret
.pushes:
        db BACK,TO_LEFT,TO_RIGHT,AHEAD

; Sets off the first way that is both asked for and open. Turns come first, so that holding two
; directions takes the next corner. Against a wall, she just faces it.
; In: IX = hero, in a cell. Uses: all
hero_steer:
        ld hl,(pad_held)                ; and pad_pressed
        assert pad_pressed == pad_held+1
        ld a,l
        or h
        and PAD_DIRECTIONS
        ret z
        ld c,a
        ld b,HEADINGS
.way:   ld hl,.turns-1
        ld a,b
        call add_hl_a
        ld a,(hl)
        call actor_look
        ld e,a
        ld hl,.buttons
        ld a,d
        call add_hl_a
        ld a,(hl)
        and c
        jr z,.next
        ld a,e
        cp TILE_BOMB
        jr nc,.barred
        ld (ix+ACTOR_HEADING),d
        ld (ix+ACTOR_SPEED),WALK_SPEED
        ret
.barred:
        ld a,(hl)
        cp c
        jr nz,.next
        ld (ix+ACTOR_HEADING),d
        ret
.next:  djnz .way
        ret
.turns: db BACK,AHEAD,TO_LEFT,TO_RIGHT  ; tried from the last
.buttons:
        db PAD_UP,PAD_RIGHT,PAD_DOWN,PAD_LEFT

; Does whatever comes of where she is.
; Uses: all, IX
hero_meet:
        call barrels_touch_hero
        ld hl,words_crushed
        jp c,game_hurt
        ld ix,hero
        call actor_tile
        cp TILE_NOTE
        jp z,level_read_note
        cp TILE_STAIRS
        jr z,.stairs
        ld c,a
        call tile_burns
        ld hl,words_burnt
        jp c,game_hurt
        ld a,c
        sub TILE_CAGE
        cp TILE_BOMB-TILE_CAGE
        ret nc
        ld hl,words_freed
        ld c,STATE_WON
        jr .end
.stairs:
        ld hl,words_stairs
        ld c,STATE_SECRET
.end:   call panel_say
        ld a,c
        ld hl,found_tune
        jp game_end

words_crushed:  db ACCENT,"Aïe ! Gare aux tonneaux !",0
words_burnt:    db ACCENT,"Boum ! Éloignez-vous des bombes !",0
words_freed:    db ACCENT,"Cui-cui !",0
words_stairs:   db ACCENT,"Un escalier s'enfonce dans le noir...",0
