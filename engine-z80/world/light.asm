; Darkness. A variable of the state says whether the player is in the dark, so undo and saved games
; restore it. In the dark, the room has the view DARK_VIEW.
;
; `lamps` lists the things that give light while they are lit. A word of 0 ends it.

; Out: NZ in the dark. Uses: A
dark_test:
        ld a,(state+DARKNESS_VARIABLE)
        or a
        ret

; Brings the variable up to date. If it changes while the player stays in a room that has been
; shown, it says that darkness falls, or shows the room again.
; Uses: all, IX, IY
light_update:
        ld hl,(thing_first)
        push hl
        ld hl,(thing_second)
        push hl
        call things_unchoose
        call .update
        pop hl
        ld (thing_second),hl
        pop hl
        ld (thing_first),hl
        ret
.update:
        call room_lacks_light
        ld hl,state+DARKNESS_VARIABLE
        cp (hl)
        ret z
        call state_write
        ld a,(output_mode)
        or a
        call z,move_is_pending
        ret nz
        call dark_test
        jp z,room_show
        ld a,MSG_NOIR_TOMBE
        jp say

; Out: A = 1 if the room is dark and no lamp lights it, else 0. Uses: all, IX
room_lacks_light:
        ld a,DETAIL_DARKNESS
        call room_detail
        ret z
        push hl
        pop ix
        call bytecode_run
        ld a,0
        ret z
        ld de,lamps
.lamp:  ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex de,hl
        ld a,h
        or a
        ld a,1
        ret z
        call thing_statuses
        and 1<<STATUS_LIT
        call nz,thing_reach
        and REACH_PRESENT|REACH_AT_HAND
        jr z,.lamp
        xor a
        ret

        if HAS_VIEW
; Blacks out the picture.
; Uses: all
dark_draw:
        xor a
        ld (placeholder_shown),a
        call display_blank
        ld hl,SCREEN
        ld b,VIEW_ROWS
        call rows_clear
        ld hl,palette_dark
        jp display_show
        endif
