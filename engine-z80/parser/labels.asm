; A button's label, typed as it is shown. Only its letters and digits count.

; Out: carry if the line is a label, and its button is now the command. Uses: all, IX
label_try_line:
        ld a,(button_count)
        or a
        ret z
        ld c,0
.button:
        inc c
        push bc
        call label_is_line
        pop bc
        jr z,label_press
        ld a,(button_count)
        cp c
        jr nz,.button
        ret

; In: C = a button's number. Out: carry, and it is the command. Uses: all, IX
label_press:
        ld a,c
        call button_get_rule
        ld (command_first),hl
        ld a,CMD_PRESS
        ld (command_verb),a
        xor a
        ld (open_slots),a
        scf
        ret

; In: C = a button's number. Out: Z if the line is its label. Uses: all, IX
label_is_line:
        ld a,c
        call button_locate
        ld de,line_buffer
        call word_find
        ld c,a
        ld l,(ix+BUTTON_LABEL)
        ld h,(ix+BUTTON_LABEL+1)
        call text_may_start_with
        ret nz
        call label_fold
        ld hl,line_buffer
.letter:
        call word_find
        inc de
        ld c,a
        ex de,hl
        call word_find
        inc de
        ex de,hl
        cp c
        ret nz
        or a
        jr nz,.letter
        ret

; In: IX = a button's entry. Out: DE = its label, in fold_buffer. Uses: all
label_fold:
        ld hl,button_print_label
        jp fold_text
