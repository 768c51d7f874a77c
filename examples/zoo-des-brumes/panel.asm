; The two rows of text below the view: the state of the zoo, and a message.

STATUS_ROW      equ SPLIT_LOW_ROWS+1
MESSAGE_ROW     equ STATUS_ROW+1
INCOME_COLUMN   equ 15
SIZE_COLUMN     equ 26
CLOCK_COLUMN    equ 32
HOURS_WIDTH     equ 2

; Uses: all
panel_status:
        ld de,STATUS_ROW*256
        call text_at
        ld hl,(coins)
        call panel_coins
        ld e,INCOME_COLUMN
        call text_tab
        ld hl,(income)
        call panel_income
        ld e,SIZE_COLUMN
        call text_tab
        ld a,(zoo_columns)
        call panel_byte
        ld a,'x'
        call text_put
        ld a,(zoo_rows)
        call panel_byte
        ld e,CLOCK_COLUMN
        call text_tab
        ld hl,clock

; In: HL = hours, minutes and seconds. Uses: AF BC HL
panel_time:
        push hl
        ld l,(hl)
        ld h,0
        ld b,HOURS_WIDTH
        call text_number
        pop hl
        call .sixtieths
.sixtieths:
        ld a,':'
        call text_put
        inc hl
        push hl
        ld a,(hl)
        cp 10
        ld a,'0'
        call c,text_put
        ld a,(hl)
        call panel_byte
        pop hl
        ret

; In: A = number. Uses: AF BC HL
panel_byte:
        ld l,a
        ld h,0

; In: HL = number. Uses: AF BC HL
panel_number:
        ld b,0
        jp text_number

; In: HL = a number of coins. Uses: AF BC HL
panel_coins:
        ld a,ACCENT
        call text_put
        push hl
        call panel_number
        ld hl,.coin
        call text_print
        pop hl
        ld a,l                          ; French keeps the singular for 0 and 1
        and ~1
        or h
        ret z
        ld a,'s'
        jp text_put
.coin:  db PLAIN," pièce",0

; In: HL = coins a second. Uses: AF BC HL
panel_income:
        ld a,'+'
        call text_put
        call panel_number
        ld hl,.rate
        jp text_print
.rate:  db "/s",0

; Starts a message, to which more may be printed.
; In: HL = its first words. Uses: AF DE HL
panel_begin:
        ld de,MESSAGE_ROW*256
        call text_at
        jp text_print

; In: HL = the reason. Uses: all
panel_refuse:
        push hl
        ld hl,refusal_sound
        call sound_start
        pop hl

; In: HL = a whole message. Uses: AF DE HL
panel_say:
        ld de,MESSAGE_ROW*256
        call text_at

; In: HL = a message's last words. Uses: AF E HL
panel_end:
        call text_print
        jp text_finish
