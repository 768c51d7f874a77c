; The buttons that are offered, and pressing one. They are numbered from 1.
;
; A rule's details are the code of whether it is visible, that of whether it works, and its label.
; Each entry of button_table is [rule][label][0 if it is greyed].

BUTTON_LABEL    equ 2
        assert BUTTON_RULE == 0 && BUTTON_WORKS == 4 && BUTTON_BYTES == 5

; Uses: all, IX, IY
buttons_gather:
        xor a
        ld (button_count),a
        ld a,(state_outcome)
        or a
        ret nz
        ld hl,button_table
        call rules_first
.rule:  or a
        ret z
        cp TRIGGER_BUTTON
        call z,.offer
        call rules_next
        jr .rule

.offer: push hl
        call rule_find_details
        call bytecode_run
        pop hl
        ret z
        push hl
        call bytecode_run
        call truth_of_nz
        ld c,l
        pop hl
        push iy
        pop de
        call .word
        push ix
        pop de
        call .word
        ld (hl),c
        inc hl
        ld a,(button_count)
        inc a
        ld (button_count),a
        ret
.word:  ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ret

; In: A = number. Out: IX = that button's entry. Uses: F B DE
button_locate:
        ld ix,button_table-BUTTON_BYTES
        ld de,BUTTON_BYTES
        ld b,a
.entry: add ix,de
        djnz .entry
        ret

; In: A = number. Out: IX = that button's entry, HL = its rule. Uses: F B DE
button_get_rule:
        call button_locate
        ld l,(ix+BUTTON_RULE)
        ld h,(ix+BUTTON_RULE+1)
        ret

; In: HL = rule. Out: NZ, A = its button's number and IX = its entry; else A = 0. Uses: F BC DE
button_find:
        ld a,(button_count)
.entry: or a
        ret z
        push hl
        call button_get_rule
        pop de
        or a
        sbc hl,de
        ex de,hl
        jr z,.found
        dec a
        jr .entry
.found: or a
        ret

; In: IX = entry. Uses: AF HL
button_print_label:
        ld l,(ix+BUTTON_LABEL)
        ld h,(ix+BUTTON_LABEL+1)
        jp text_print

; Makes a button the command, and writes its label after the prompt, which has been closed.
; In: A = number. Out: carry if there is such a button. Uses: all, IX
button_choose:
        dec a
        ld hl,button_count
        cp (hl)
        ret nc
        inc a
        call button_get_rule
        ld (command_first),hl
        ld a,CMD_PRESS
        ld (command_verb),a
        if HAS_CLAUSES
        ld a,(window_unread)            ; an earlier command of the line has been answered
        or a
        scf
        ret nz
        endif
        ld hl,(window_row)
        call row_clear
        call prompt_begin
        call button_print_label
        call prompt_end
        scf
        ret

; The player's command, which has the button's rule in the place of its objects.
; Out: no carry. Uses: all, IX, IY
button_command:
        call things_unchoose
        ld hl,(command_first)
        call button_find
        jr z,.refuse
        ld a,(ix+BUTTON_WORKS)
        or a
        jr z,.refuse
        push hl
        pop iy
        call rule_try
        ccf
        ret nc
        ld a,MSG_REFUS
        jp verb_say
.refuse:
        ld a,MSG_BOUTON_GRISE
        jp verb_say

; In another room, neither the choice nor the rule that AGAIN would press means anything.
; Uses: AF HL
buttons_forget:
        xor a
        ld (panel_choice),a
        ld (panel_top),a
        ld hl,command_last
        ld a,(hl)
        sub CMD_PRESS
        ret nz
        ld (hl),a
        ret

button_count:   db 0
button_table:   ds BUTTON_CAPACITY*BUTTON_BYTES,0
