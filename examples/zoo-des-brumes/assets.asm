; The pictures and the songs. Save one of their files, and `dedale run` starts again with it.

ledger_palette:
        defpal 1, 1,26,24

; The first three pens are the text's. Pen 0 is transparent, so black comes twice.
zoo_palette:
        defpal 0, 0,26,24,0,13,14,1,2,11,9,18,12,3,15,6,23

; Cuts each picture of a sheet into its four quarters.
        macro sheet file,count
        rept count,picture
        rept SIDES,quarter
        incpic file,(2*picture+quarter mod 2)*BLOCK_WIDTH,quarter/2*BLOCK_LINES,BLOCK_WIDTH,BLOCK_LINES
        endr
        endr
        endm

        align PAGE
pictures:
        sheet "images/ground.png",PICTURE_OUTLINE
        sheet "images/marks.png",PICTURE_ANIMALS-PICTURE_OUTLINE
        sheet "images/animals.png",KIND_COUNT*POSES

title_picture:  incpacked "images/title.png"

title_tune:     incsong "music/title.mus"
zoo_tune:       incsong "music/zoo.mus"
clearing_sound: incsong "music/clearing.mus"
animal_sound:   incsong "music/animal.mus"
refusal_sound:  incsong "music/refusal.mus"
