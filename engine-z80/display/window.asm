; The text window: word wrap, scrolling and paging.
;
; A row is only started when something is written on it, so that the last one is never wasted.

WINDOW_TOP      equ SCREEN+WINDOW_FIRST_ROW*LINE_BYTES
WINDOW_BOTTOM   equ WINDOW_TOP+(WINDOW_ROWS-1)*LINE_BYTES
WINDOW_JUMP     equ 8                   ; rows

; Lays the screen out as a view above the window, unless it is so already.
; Uses: all
window_open:
        call display_is_split
        ret z
        call cells_reset
        if HAS_PATTERN
        ld hl,background_pattern
        ld (cell_background),hl
        endif
        call view_forget
        if HAS_STATUS
        call status_forget
        endif
        ld a,PHASE_SPLIT
        ld (split_phase),a
        ld hl,palette_text
        call display_show

; Uses: all
window_clear:
        if HAS_LIVE_PROMPT
        call prompt_withdraw
        endif
        ld hl,WINDOW_TOP-LINE_BYTES
        ld (window_row),hl
        ld a,1
        ld (window_row_ended),a
        xor a
        ld (window_unread),a
        ld hl,WINDOW_TOP
        ld b,WINDOW_ROWS
        jp rows_clear

; Ends the line, unless nothing is on it.
; Uses: AF
window_end_line:
        ld a,(word_length)
        or a
        jr nz,.end
        ld a,(window_row_ended)
        or a
        ret nz
.end:   ld a,NEW_LINE

; The usual text_sink.
; In: A = code. Uses: AF
window_char:
        if HAS_LIVE_PROMPT
        call prompt_withdraw
        endif
        call transcript_char
        push hl
        cp ' '+1
        jr c,.blank
        ld hl,(word_end)
        ld (hl),a
        inc hl
        ld a,(text_accent)
        ld (hl),a
        inc hl
        ld (word_end),hl
        ld hl,word_length
        inc (hl)
        ld a,(hl)
        pop hl
        cp TEXT_COLUMNS
        ret nz
        push hl
        push de
        call window_flush
        jr .done
.blank: push de
        cp ' '
        jr nz,.new_line
        call window_flush
        ld hl,window_spaces
        ld a,(hl)
        cp TEXT_COLUMNS
        adc a,0
        ld (hl),a
        jr .done
.new_line:
        call window_flush
        push bc
        ld a,(window_row_ended)
        or a
        call nz,window_next_row
        pop bc
        xor a
        ld (window_spaces),a
        inc a
        ld (window_row_ended),a
.done:  pop de
        pop hl
        ret

; Tools read the game's text here.
; In: A = code. Uses: nothing
transcript_char:
        if HAS_GAME_COMMANDS
        jp printer_char
        else
        ret
        endif

; Draws the word that has been gathered, on this row or the next.
; Uses: AF DE HL
window_flush:
        ld a,(word_length)
        or a
        ret z
        push bc
        call display_thaw
        ld a,(window_row_ended)
        or a
        call nz,window_next_row
        call .word_end
        cp TEXT_COLUMNS+1
        jr c,.fits
        xor a
        ld (window_spaces),a
        ld a,(window_column)
        or a
        call nz,window_next_row
        call .word_end
.fits:  ld (window_column),a
        ld hl,word_length
        ld b,(hl)
        sub b
        add a,a
        ld e,a
        xor a
        ld d,a
        ld (hl),a
        ld (window_spaces),a
        ld hl,(window_row)
        add hl,de
        ld de,word_buffer
        ld (word_end),de
        ld a,(text_accent)
        push af
.cell:  ld a,(de)
        ld c,a
        inc de
        ld a,(de)
        inc de
        ld (text_accent),a
        ld a,c
        call cell_draw
        djnz .cell
        pop af
        ld (text_accent),a
        pop bc
        ret
.word_end:
        ld a,(window_column)
        ld hl,window_spaces
        add a,(hl)
        ld hl,word_length
        add a,(hl)
        ret

; Starts a row, and waits first if the next would push out one that is unread.
; Uses: all
window_next_row:
        ld hl,window_unread
        ld a,(hl)
        inc (hl)
        cp WINDOW_ROWS-1
        jr c,window_advance
        call window_pause
        ld hl,window_unread
        inc (hl)
        ret

; Starts a row, and waits there for a key.
; Uses: all
window_pause:
        call window_advance
        ld a,(text_accent)
        push af
        ld a,1
        ld (text_accent),a
        ld hl,(window_row)
        ld a,MSG_SUITE
        call direct_message
        pop af
        ld (text_accent),a
        if HAS_SPRITES
        call sprites_add
        endif
        ld c,WAIT_MORE
        call key_wait_fresh
        xor a
        ld (window_unread),a
        ld hl,(window_row)
        jp row_clear

; Starts a row.
; Uses: all
window_advance:
        call display_thaw
        xor a
        ld (window_column),a
        ld (window_row_ended),a
        ld hl,(window_row)
        ld de,WINDOW_BOTTOM
        sbc hl,de
        ld de,LINE_BYTES
        jr z,.scroll
        ld hl,(window_row)
        add hl,de
        ld (window_row),hl
        ret
.scroll:
        if HAS_VIEW
        ld hl,WINDOW_TOP
        ld b,WINDOW_ROWS-1
        jp rows_scroll
        else
        ld a,WINDOW_ROWS-2              ; a whole screen is slow to move, so it jumps over what has been read
        ld hl,window_unread
        sub (hl)
        jr nc,.read
        xor a
.read:  cp WINDOW_JUMP
        jr c,.jump
        ld a,WINDOW_JUMP-1
.jump:  inc a
        call window_scroll
        jr window_advance
        endif

        if HAS_QUICK_PARSER
; Scrolls if the prompt is on the last row, so that the answer will not have to.
; Uses: all
window_free_next_row:
        call window_advance
        ld a,1
        ld (window_row_ended),a
        ld hl,(window_row)
        ld de,-LINE_BYTES
        add hl,de
        ld (window_row),hl
        ret
        endif

        if !HAS_VIEW
; Leaves a row empty, if text has been printed since the last key.
; Uses: all
window_gap:
        ld a,(window_unread)
        or a
        ret z
        call window_next_row
        ld a,1
        ld (window_row_ended),a
        ret
        endif

        if HAS_LIVE_PROMPT
; Clears the row, and goes back to the end of the one before.
; Uses: all
window_retreat:
        ld hl,(window_row)
        call row_clear
        ld de,-LINE_BYTES
        add hl,de
        ld (window_row),hl
        ret

; Moves the text up, and window_row with it.
; In: A = by how many rows, fewer than the window has. Uses: all
window_scroll:
        ld b,a
        ld c,a
        ld hl,0
        ld de,LINE_BYTES
.size:  add hl,de
        djnz .size
        ex de,hl
        ld hl,(window_row)
        sbc hl,de
        ld (window_row),hl
        ld hl,WINDOW_TOP
        ld a,WINDOW_ROWS-1              ; the rows below HL
        ld b,c
.pass:  push af                         ; each moves the rows that are C apart
        push bc
        push de
        push hl
        ld b,-1
.count: inc b
        sub c
        jr nc,.count
        ld a,b
        or a
        push af
        call nz,rows_scroll
        pop af
        call z,row_clear
        pop hl
        ld de,LINE_BYTES
        add hl,de
        pop de
        pop bc
        pop af
        dec a
        djnz .pass
        ret
        endif

window_row:       dw WINDOW_TOP
window_column:    db 0
window_row_ended: db 1
window_spaces:    db 0                  ; owed before the next word
window_unread:    db 0                  ; rows started since the player last pressed a key
word_length:      db 0
word_end:         dw word_buffer
