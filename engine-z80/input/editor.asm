; The command line: one row, which slides when the line is longer.
;
; history holds the last lines, the newest first, each ended by 0.

PROMPT_CELLS    equ 2
CURSOR_REACH    equ TEXT_COLUMNS-PROMPT_CELLS-1
; A line that has a space this far in takes a while to parse.
LONG_LINE       equ 11

; Reads a line into line_buffer, or a command with the joystick.
; Out: carry for a command, which is in command_verb and so on. Uses: all, IX, IY
editor_read:
        if HAS_QUICK_PARSER
        call nouns_spoil
        endif
        if HAS_LIVE_PROMPT
        call prompt_open
        jr c,.draw
        else
        call window_advance
        endif
        xor a
        ld (window_unread),a
        if HAS_SPELLING && HAS_LIVE_PROMPT
        ld hl,line_is_spelt             ; the live prompt opens afresh after a menu
        cp (hl)
        jr nz,.kept
        endif
        ld (line_buffer),a
        ld (editor_cursor),a
.kept:  ld (history_depth),a
        inc a
        ld (window_row_ended),a

.draw:  call editor_draw
        if HAS_SPELLING
        ld hl,line_is_spelt
        srl (hl)
        ld a,KEY_RETURN
        jr c,.pressed
        endif
.key:   call editor_blink
        if HAS_TIMERS
        call clock_wait
        else
        ld c,WAIT_COMMAND
        call key_wait
        endif
        ld c,a
        call editor_blink
        ld a,c
.pressed:
        cp ' '
        jr nc,.type
        cp KEY_RETURN
        if HAS_LIVE_PROMPT
        jp z,prompt_return
        else
        jr z,history_add
        endif
        if HAS_QUICK_PARSER
        call nouns_spoil
        endif
        ld hl,editor_keys-2*KEY_FIRE
        call table_word
        push hl
        call editor_cursor_place
        ex de,hl
        pop hl
        call jump_hl
        jr nc,.draw
        ret
.type:
        if HAS_QUICK_PARSER
        push bc
        call editor_anticipate
        pop bc
        endif
        call editor_insert
        jr .draw

; Each takes DE = the character under the cursor and A = the cursor, and gives carry for a command.
editor_keys:
        if HAS_BUTTONS
        dw panel_fire,editor_erase
        dw panel_key_up,panel_key_down,editor_left,editor_right
        dw panel_up,panel_down,panel_sideways,panel_sideways
        dw prompt_menu
        elseif HAS_LIVE_PROMPT
        dw prompt_menu,editor_erase
        dw history_older,prompt_key_down,editor_left,editor_right
        dw prompt_stick,prompt_stick,prompt_stick,prompt_stick
        dw prompt_menu
        else
        dw editor_menu                  ; KEY_FIRE
        dw editor_erase                 ; KEY_ESCAPE
        dw history_older,history_newer,editor_left,editor_right
        dw editor_stick,editor_stick,editor_stick,editor_stick
        dw editor_menu                  ; KEY_MENU
        endif
        dw editor_delete,editor_clear
        assert $-editor_keys == 2*(KEY_CLEAR+1-KEY_FIRE)
        if HAS_TIMERS
        assert KEY_TICK == KEY_CLEAR+1
        dw clock_tick
        endif

        if HAS_HISTORY
; Out: no carry. Uses: all
history_add:
        ld hl,line_buffer
        call string_skip
        ld de,-line_buffer
        add hl,de
        ld b,l
        dec l
        ld a,l
        or a
        ret z
        push bc
        ld hl,line_buffer
        ld de,history
        call bytes_equal
        pop bc
        ret z
        ld c,b
        ld b,0
        push bc
        ld hl,HISTORY_BYTES
        sbc hl,bc
        ld b,h
        ld c,l
        ld de,history-1
        add hl,de
        ld de,history+HISTORY_BYTES-1
        lddr
        pop bc
        ld hl,line_buffer
        ld de,history
        ldir
        or a
        ret

history_older:
        ld a,(history_depth)
        inc a
        ld e,a
        ld d,a
        ld hl,history
        ld bc,HISTORY_BYTES-1
.line:  ld (.found+1),hl
        xor a
        cp (hl)
        jr z,editor_stay
        cpir
        jp po,editor_stay               ; the oldest has lost its end
        dec d
        jr nz,.line
        ld a,e
        ld (history_depth),a
.found: ld hl,0
        ld de,line_buffer
        ld b,-1
.char:  ld a,(hl)
        ld (de),a
        inc hl
        inc de
        inc b
        or a
        jr nz,.char
        ld a,b
        jr editor_replaced

history_newer:
        ld hl,history_depth
        ld a,(hl)
        sub 2
        ld (hl),a
        jr nc,history_older
        else
history_add     equ editor_stay
history_older   equ editor_stay
history_newer   equ editor_stay
        endif

editor_erase:
        xor a
        ld (history_depth),a
        ld (line_buffer),a
editor_replaced:
        ld (editor_cursor),a
editor_wipe:
        ld hl,(window_row)
        call row_clear
editor_stay:
        or a
        ret

editor_left:
        or a
        ret z
        dec a
        ld (editor_cursor),a
        ret

editor_right:
        ld a,(de)
        or a
        ret z
        ld hl,editor_cursor
        inc (hl)
        ret

editor_delete:
        or a
        ret z
        call editor_left
        dec de

editor_clear:
        ld a,(de)
        or a
        ret z
        inc de
        ld a,(de)
        dec de
        ld (de),a
        inc de
        or a
        jr nz,editor_clear
        ret

        if !HAS_LIVE_PROMPT
editor_stick:
        if HAS_ZONES
        call pointer_run
        jr editor_after_joystick
        endif
editor_menu:
        call composer_run
editor_after_joystick:
        ret c
        jr editor_wipe
        endif

        if HAS_QUICK_PARSER
; Does some of the answer's work while its line is being typed. Below a picture, the window scrolls early
; only for a long line, since that takes away a row that the player may be reading.
; In: A = the character just typed. Uses: all
editor_anticipate:
        if HAS_VIEW
        cp ' '
        jp nz,nouns_prepare
        ld a,(editor_cursor)
        cp LONG_LINE
        call nc,window_free_next_row
        else
        call window_free_next_row
        endif
        jp nouns_prepare
        endif

; In: C = character. Uses: all
editor_insert:
        ld hl,line_buffer
        call string_skip
        ld a,l
        cp lo(line_buffer+MAX_LINE+1)
        ret z
        call editor_cursor_place
        inc a
        ld (editor_cursor),a
.shift: ld a,(hl)
        ld (hl),c
        inc hl
        ld c,a
        or a
        jr nz,.shift
        ld (hl),a
        ret

; Out: HL = the character under the cursor, A = the cursor. Uses: F DE
editor_cursor_place:
        ld a,(editor_cursor)
        ld hl,line_buffer
        jp add_hl_a

; Out: A = how many characters have slid out of sight. Uses: F
editor_slide:
        ld a,(editor_cursor)
        sub CURSOR_REACH
        ret nc
        xor a
        ret

; Uses: AF DE HL
editor_draw:
        call prompt_begin
        call editor_slide
        ld hl,line_buffer
        call add_hl_a
        call text_print
        call text_space

; Uses: AF HL
prompt_end:
        xor a
        ld (text_accent),a
        jp direct_end

; Draws the prompt, after which text goes to its row, until prompt_end.
; Uses: AF HL
prompt_begin:
        ld hl,(window_row)
        ld a,TEXT_COLUMNS
        ld (text_accent),a
        call direct_begin
        ld a,'>'
        call text_char
        jp text_space

; Shows the cursor, or hides it again.
; Uses: AF B DE HL
editor_blink:
        call editor_slide
        ld b,a
        ld a,(editor_cursor)
        sub b
        add a,PROMPT_CELLS
        add a,a
        ld hl,(window_row)
        call add_hl_a
        jp cell_invert

editor_cursor:  db 0
history_depth:  db 0
