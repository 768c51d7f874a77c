; Draws a number below 6 into the variable `tirage`, and prints a line.

        ld hl,6
        call game_random
        ex de,hl
        ld hl,var_tirage
        call game_set
        ld hl,text
        jp game_print

text:   db "Un os roule.\n",0
