; The main loop, and the time that passes whatever the player is doing.

; Never returns.
game_play:
        ld hl,variables
        ld bc,VARIABLE_BYTES
        xor a
        call fill
        ld hl,FIRST_COINS
        ld (coins),hl
        call land_start
        call pointer_start
        call view_start
        ld hl,zoo_tune
        call music_start
        call game_show
        ld a,(frame_count)
        ld (frames_seen),a

.frame: call game_frame
        cp PAD_LEDGER
        jr z,.ledger
        call pointer_obey
        jr .frame
.ledger:
        call ledger_show
        jr .frame

; Puts the zoo on the screen, in place of a page.
; Uses: all
game_show:
        ld a,SPLIT_LOW
        call screens_reset
        call view_redraw
        call panel_status
        call pointer_describe
        ld hl,zoo_palette
        jp display_show

; Brings the screen up to date, waits for a frame, and reads the pad.
; Out: A = pad_pressed. Uses: all
game_frame:
        call game_pass_time
        jp pad_read

; The same, but the presses stay in the queue.
; Uses: all
game_pass_time:
        call view_refresh
        call frame_wait
.owed:  call clock_catch_up
        ret nc
        call z,panel_status
        call animals_stir
        ld hl,repeat_timer
        ld a,(hl)
        or a
        jr z,.owed
        dec (hl)
        jr .owed
