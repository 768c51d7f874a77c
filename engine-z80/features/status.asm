; The status line: what the rules of SIGNAL_STATUS print, on a row of its own.

STATUS_ROW      equ SCREEN+STATUS_ROW_NUMBER*LINE_BYTES

; While no rule fills it, the line has the game's name.
; Uses: all, IX, IY
status_show:
        call row_begin
        ld bc,SIGNAL_STATUS
        call signal_raise
        ld a,(row_length)
        or a
        call z,control_title
        call direct_end
        ld hl,STATUS_ROW
        ld de,status_shadow
        ld c,STYLE_INVERSE
        jp row_paint

; After something else has used its row.
; Uses: A
status_forget:
        ld a,STYLE_GREY
        ld (status_shadow),a
        ret

status_shadow:  db 0
status_codes:   ds TEXT_COLUMNS,0
