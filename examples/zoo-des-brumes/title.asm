; The title.

TITLE_FIRST_ROW equ SPLIT_HIGH_ROWS+1

; Shows it until the player starts.
; Uses: all
title_show:
        ld a,SPLIT_HIGH
        call screens_reset
        ld hl,title_picture
        ld b,SPLIT_HIGH_ROWS*ROW_LINES
        call screens_unpack
        ld hl,.text
        ld d,TITLE_FIRST_ROW
        ld b,SCREEN_ROWS-TITLE_FIRST_ROW
        call text_page
        ld hl,title_tune
        call music_start
        ld hl,zoo_palette
        call display_show
        ld a,PAD_FIRE
        jp pad_wait

.text:  db "Chaque animal bien logé rapporte des",0
        db "pièces. Achetez les terres voisines",0
        db "et repoussez la brume !",0
        db 0
        db ACCENT,"Z Q S D",PLAIN," viser  ",ACCENT,"K",PLAIN," (Feu) agir  ",ACCENT,"L",PLAIN," achats",0
        db "ou la manette",0
        db 0
        db ACCENT,"Appuyez sur K ou sur Feu",0
