; The title and the three endings. Each is a page: a palette, a picture, a tune and some text.

PAGE_FIRST_ROW  equ SPLIT_HIGH_ROWS+1
PAGE_ROWS       equ SCREEN_ROWS-PAGE_FIRST_ROW
PAGE_LINES      equ SPLIT_HIGH_ROWS*ROW_LINES
ENDING_FRAMES   equ 50                  ; before a key counts, so that none is skipped by a slip

; Shows the title until the player starts. The wait is what makes the map a surprise.
; Uses: all
title_show:
        ld a,STATE_TITLE
        ld (game_state),a
        ld hl,title_page
        call page_show
        call key_flush
.wait:  call frame_wait
        call random_byte
        call pad_read
        and PAD_PAUSE|PAD_FIRE
        jr z,.wait
        ret

; Shows the ending that game_state calls for, until a key is pressed.
; Uses: all
ending_show:
        ld a,(game_state)
        sub STATE_WON
        ld hl,endings
        call table_word
        call page_show
        ld b,ENDING_FRAMES
.wait:  call frame_wait
        djnz .wait
        ld a,PAD_PAUSE|PAD_FIRE
        jp pad_wait

; In: HL = a page. Uses: all
page_show:
        push hl
        call music_stop
        ld a,SPLIT_HIGH
        call screens_reset
        pop hl
        call .word                      ; the picture, which follows its palette
        push de
        push hl
        ld hl,PALETTE_BYTES
        add hl,de
        ld b,PAGE_LINES
        call screens_unpack
        pop hl
        call .word
        push de
        ld d,PAGE_FIRST_ROW
        ld b,PAGE_ROWS
        call text_page
        pop hl
        call music_start
        pop hl
        jp display_show
.word:  ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ret

endings:
        dw won_page,lost_page,secret_page
        assert STATE_LOST == STATE_WON+1 && STATE_SECRET == STATE_WON+2

title_page:
        dw title_picture,title_tune
        db "L'Ogre a mis en cage Pipo, le canari",0
        db "de Lison. Délivrez-le !",0
        db 0
        db ACCENT,"Z Q S D",PLAIN," marcher   ",ACCENT,"K",PLAIN," bombe   ",ACCENT,"P",PLAIN," pause",0
        db "ou la manette",0
        db 0
        db ACCENT,"Appuyez sur P ou sur Feu",0
        db 0

won_page:
        dw won_picture,won_tune
        db ACCENT,"PIPO EST LIBRE !",0
        db 0
        db "Lison le ramène au grand jour.",0
        db "L'Ogre, qui craint le soleil,",0
        db "boude au fond de son trou.",0
        db 0
        db ACCENT,"P",PLAIN," ou ",ACCENT,"Feu",PLAIN," pour continuer",0
        db 0

lost_page:
        dw lost_picture,lost_tune
        db ACCENT,"PERDU !",0
        db 0
        db "Lison voit trente-six chandelles,",0
        db "et l'Ogre rit à gorge déployée.",0
        db "Pipo attendra encore un peu.",0
        db 0
        db ACCENT,"P",PLAIN," ou ",ACCENT,"Feu",PLAIN," pour continuer",0
        db 0

secret_page:
        dw secret_picture,secret_tune
        db ACCENT,"LA GROTTE AUX CANARIS",0
        db 0
        db "Tous les évadés de l'Ogre sont là !",0
        db "Leur chant l'endort pour cent ans,",0
        db "et Pipo n'a plus qu'à les rejoindre.",0
        db 0
        db ACCENT,"Vous avez trouvé la fin secrète.",0
        db 0
