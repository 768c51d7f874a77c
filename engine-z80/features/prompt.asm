; The live prompt: a command line with the status line and the buttons around it. The clock runs while
; it is open. It stays open through a second that prints nothing.

; The buttons get at least these rows, even if the text above must first be paged.
PANEL_LEAST_ROWS equ 2

; Out: carry if the line that was being typed goes on. Uses: all, IX, IY
prompt_open:
        if HAS_STATUS
        call status_show
        endif
        if HAS_BUTTONS
        call panel_gather
        endif
        ld a,(prompt_is_open)
        or a
        jr z,.afresh
        if HAS_BUTTONS
        call panel_draw
        endif
        scf
        ret

.afresh:
        call prompt_take_row
        ld hl,window_unread
        if HAS_BUTTONS
        ld a,WINDOW_ROWS-1
        sub (hl)
        ld (hl),0
        call panel_open
        call panel_draw
        else
        ld (hl),0
        endif
        ld a,1
        ld (window_row_ended),a
        ld (prompt_is_open),a
        if HAS_TIMERS
        call clock_toggle
        endif
        ld hl,prompt_was_withdrawn
        ld a,(hl)
        ld (hl),0
        or a
        ret z
        call command_clear              ; a question has scrolled by
        ld a,(state_outcome)
        cp 1
        ret

; Uses: all
prompt_take_row:
        if HAS_BUTTONS
        call panel_items
        ld c,a
        jr z,.least
        ld a,PANEL_LEAST_ROWS
        else
        xor a
        ld c,a
        endif
.least: ld hl,window_unread
        add a,(hl)
        cp WINDOW_ROWS
        jp nc,window_pause
        if !HAS_VIEW
        ld a,(hl)
        add a,c
        cp WINDOW_ROWS-1
        call c,window_gap
        endif
        jp window_advance

; Takes the buttons off the screen, and stops the clock.
; Uses: all
prompt_close:
        xor a
        ld (prompt_is_open),a
        if HAS_TIMERS
        call clock_toggle
        endif
        if HAS_BUTTONS
        jp panel_close
        else
        ret
        endif

; Makes way for what a timer prints, if the prompt is open.
; Uses: nothing
prompt_withdraw:
        push af
        ld a,(prompt_is_open)
        or a
        jr z,.done
        ld (prompt_was_withdrawn),a
        push bc
        push de
        push hl
        call prompt_close
        call window_retreat
        pop hl
        pop de
        pop bc
.done:  pop af
        ret

; RETURN, in the editor. Out: carry if it has pressed a button. Uses: all, IX, IY
prompt_return:
        if HAS_BUTTONS
        ld a,(line_buffer)
        or a
        jr nz,.line
        ld a,(panel_choice)
        or a
        jr z,.line
        call panel_fire
        ret                             ; not a jump: prompt_menu may drop the address that this call pushes
        endif
.line:  call prompt_close
        jp history_add

        if !HAS_BUTTONS
; The down arrow, which leaves alone a line that is not from the history. As the editor's other keys.
prompt_key_down:
        ld a,(history_depth)
        or a
        jp nz,history_newer
        ret
        endif

; The joystick, when there is no button to choose. As the editor's other keys.
prompt_stick:
        if HAS_ZONES
        call prompt_close
        call pointer_run
        jr prompt_menu.ran
        endif

; The menu of verbs, during which time stands still. As the editor's other keys.
prompt_menu:
        call prompt_close
        call composer_run
.ran:   ret c
        call window_retreat
        if HAS_BUTTONS
        ld a,WINDOW_ROWS-1              ; so that the buttons take the same rows again
        ld hl,panel_room
        sub (hl)
        ld (window_unread),a
        endif
        pop hl
        jp editor_read

prompt_is_open:       db 0
prompt_was_withdrawn: db 0
