; The two rows of text below the maze. A message comes a little at a time, since printing a whole
; row would take a frame.

STATUS_ROW      equ SPLIT_LOW_ROWS+1
MESSAGE_ROW     equ STATUS_ROW+1
LIVES_COLUMN    equ 7
LETTERS_A_FRAME equ 2

; Uses: all
panel_open:
        call level_name
        ld d,STATUS_ROW
        call text_centre
        ld de,STATUS_ROW*256
        call text_at
        ld hl,words_lives
        call text_print

; Prints the lives, and leaves the message's cursor where it was.
; Uses: all
panel_lives:
        ld hl,(text_cell)
        push hl
        ld hl,(text_room)               ; and text_accent
        push hl
        ld de,STATUS_ROW*256+LIVES_COLUMN
        call text_at
        ld a,ACCENT
        call text_put
        ld a,(lives)
        add a,'0'
        call text_put
        pop hl
        ld (text_room),hl
        pop hl
        ld (text_cell),hl
        ret
        assert text_accent == text_room+1

; Starts a message, in place of the last.
; In: HL = it. Uses: AF DE
panel_say:
        ld (message),hl
        ld (message_next),hl
        call text_margin
        ld a,e
        ld (message_margin),a
        ld de,MESSAGE_ROW*256
        jp text_at

; Prints a frame's worth of the message, or of the spaces round it.
; Uses: AF B HL
panel_type:
        ld b,LETTERS_A_FRAME
.code:  ld hl,message_margin
        ld a,(hl)
        or a
        jr z,.text
        dec (hl)
        jr .space
.text:  ld hl,(message_next)
        ld a,(hl)
        or a
        jr z,.space
        inc hl
        ld (message_next),hl
        jr .put
.space: ld a,' '
.put:   call text_put
        djnz .code
        ret

words_lives:    db "Vies :",0
