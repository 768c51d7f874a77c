; A game, from its first life to its ending, one frame at a time.

STATE_TITLE     equ 0
STATE_ENTERING  equ 1                   ; the map is being drawn
STATE_PLAYING   equ 2
STATE_PAUSED    equ 3
STATE_HURT      equ 4
STATE_WON       equ 5
STATE_LOST      equ 6
STATE_SECRET    equ 7

FIRST_LIVES     equ 3
LAST_PHASE      equ 5                   ; of the six interrupts: 3.3 ms of the frame are left
OUTCOME_FRAMES  equ 75                  ; for the player to see what has happened
DAZE_BIT        equ 3                   ; of ticks: it turns the stars round Lison's head

; Plays on a map drawn at random.
; Out: game_state = the ending. Uses: all, IX
game_play:
        call songs_reset
        call random_byte
        and MAP_COUNT-1
        assert MAP_COUNT&(MAP_COUNT-1) == 0,"a mask draws the map"
        ld (map_number),a
        ld a,FIRST_LIVES
        ld (lives),a
        ld a,SPLIT_LOW
        call screens_reset
        call board_reset
        call panel_open
        call level_palette
        call display_show
        call screens_flip
        ld a,(frame_count)
        ld (last_frame),a
        xor a
        ld (late_frames),a

.life:  call life_play
        call outcome_show
        ld a,(game_state)
        cp STATE_HURT
        ret nz
        ld a,(lives)
        or a
        jr nz,.life
        ld a,STATE_LOST
        ld (game_state),a
        ret

; Plays the level from its start, until something ends it.
; Uses: all, IX
life_play:
        ld a,STATE_ENTERING
        ld (game_state),a
        ld hl,words_goal
        call panel_say
        call hero_reset
        call bomb_reset
        call ogre_reset
        call barrels_reset
        call level_enter
        xor a
        ld (ticks),a
        call key_flush
        call game_resume

.frame: call pad_read
        and PAD_PAUSE
        call nz,game_pause
        call hero_move
        call bomb_tick
        call ogre_tick
        call barrels_roll
        call hero_meet
        call game_frame
        ld a,(game_state)
        cp STATE_PLAYING
        jr z,.frame
        ret

; Holds everything still until the player goes on.
; Uses: all, IX
game_pause:
        ld a,STATE_PAUSED
        ld (game_state),a
        call songs_reset
        ld hl,(message)
        push hl
        ld hl,words_paused
        call panel_say
.frame: call game_draw
        call pad_read
        and PAD_PAUSE|PAD_FIRE
        jr z,.frame
        xor a
        ld (pad_pressed),a              ; that press of fire drops no bomb
        pop hl
        call panel_say

; Uses: A HL
game_resume:
        ld a,STATE_PLAYING
        ld (game_state),a
        ld hl,maze_tune
        ld (tune_wanted),hl
        ret

; In: HL = the reason, in words. Uses: AF DE HL
game_hurt:
        call panel_say
        ld hl,lives
        dec (hl)
        ld hl,hurt_tune
        ld a,STATE_HURT

; Ends the level.
; In: A = a STATE_, HL = a tune.
game_end:
        ld (game_state),a
        ld (tune_wanted),hl
        ret

; Lets the last blast burn out, while Lison cheers or reels.
; Uses: all, IX
outcome_show:
        call panel_lives
        ld b,OUTCOME_FRAMES
.frame: push bc
        ld c,SPRITE_CHEER
        ld a,(game_state)
        cp STATE_HURT
        jr nz,.pose
        ld c,SPRITE_DAZED
        ld a,(ticks)
        bit DAZE_BIT,a
        jr z,.pose
        inc c
.pose:  ld a,c
        ld (hero_sprite),a
        call blast_tick
        call game_frame
        pop bc
        djnz .frame
        ret

; Lets a frame of the game's time pass.
; Uses: all, IX
game_frame:
        ld hl,ticks
        inc (hl)
        call level_animate

; Draws the hidden screen, and shows it.
; Uses: all, IX
game_draw:
        call board_paint
        call barrels_draw
        ld ix,hero
        call actor_draw

; Does what can wait if there is time, then shows the hidden screen at the next VSYNC. A frame that
; has missed its own is counted.
; Uses: all
game_flip:
        ld a,(interrupt_phase)
        cp LAST_PHASE
        jr nc,.flip
        call songs_start
        call panel_type
.flip:  call screens_flip
        ld a,(frame_count)
        ld hl,last_frame
        inc (hl)
        cp (hl)
        ret z
        ld (hl),a
        ld hl,late_frames
        inc (hl)
        ret

words_goal:     db "Délivrez Pipo !",0
words_paused:   db ACCENT,"PAUSE",PLAIN," : P ou Feu pour reprendre",0
