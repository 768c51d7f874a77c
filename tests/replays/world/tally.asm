; Doubles the variable `total`, adds one, and says the result.

        ld hl,(var_total)
        add hl,hl
        inc hl
        push hl
        ex de,hl
        ld hl,var_total
        call game_set
        ld hl,text
        call game_print
        pop hl
        call game_print_number
        jp game_end_line

text:   db "Tally: ",0
