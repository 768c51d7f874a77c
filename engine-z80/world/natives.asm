; An author's own Z80 code, and the routines that it may call. docs/language.md describes them for
; authors, so their names and contracts must not change.
;
; The compiler assembles each source by itself, after the engine, and puts its address in `natives`.

; [which source]
op_native:
        call bytecode_byte
        ld hl,natives
        call table_word
        push ix
        push iy
        call jump_hl
        ld a,(output_mode)
        or a
        call z,window_end_line
        pop iy
        pop ix
        jp bytecode_run

; In: HL = a variable, DE = its new value. Uses: AF
game_set        equ state_write_word

; In: HL = how many values. Out: HL = one of them, from 0. Uses: all
game_random     equ random_draw

; In: HL = ASCII text, which a 0 ends. Uses: all, IX, IY
game_print:
        call native_reveal
.char:  ld a,(hl)
        or a
        ret z
        inc hl
        cp NEW_LINE
        jr z,.print
        cp ' '
        jr c,.other
        cp GLUE
        jr c,.print
.other: ld a,'?'
.print: call text_char
        jr .char

; In: HL = a signed number. Uses: all, IX, IY
game_print_number:
        call native_reveal
        jp text_signed

; Uses: all, IX, IY
game_end_line:
        call native_reveal
        jp window_end_line

; In: HL = a sound_ symbol. Uses: all, IX, IY
game_sound:
        call native_reveal
        ld de,SOUND_ITEM
        add hl,de
        jp output_give

; What the author's code prints has no known length, so it cannot wait for the room to be shown.
; Uses: all but HL, IX, IY
native_reveal:
        push hl
        ld a,(rules_are_everywhere)
        push af
        call room_reveal
        pop af
        ld (rules_are_everywhere),a
        pop hl
        ret
