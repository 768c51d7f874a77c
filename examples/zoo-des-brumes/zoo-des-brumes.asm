; Le Zoo des Brumes: a zoo that grows, a column or a row at a time, into the fog round it.
;
;   dedale run zoo-des-brumes.asm
;
; From &0100: the kit, the code, the art and the songs; then the variables, which are not on the
; disc. From &8000: the two screens.

        org KIT_ORIGIN
        run start

        include "dedale:kit.asm"
font:   deffont "àèéÀ°◄►"

PAD_CANCEL      equ PAD_FIRST_FREE
PAD_LEDGER      equ PAD_FIRST_FREE*2

pad_keys:
        db 'z',PAD_UP, 'q',PAD_LEFT, 's',PAD_DOWN, 'd',PAD_RIGHT, 'k',PAD_FIRE, 'l',PAD_LEDGER
        db KEY_UP,PAD_UP, KEY_LEFT,PAD_LEFT, KEY_DOWN,PAD_DOWN, KEY_RIGHT,PAD_RIGHT
        db KEY_FIRE,PAD_FIRE, ' ',PAD_FIRE, KEY_RETURN,PAD_FIRE, KEY_ESCAPE,PAD_CANCEL
        db KEY_NONE

start:  call kit_start
        call title_show
        jp game_play

        include "title.asm"
        include "game.asm"
        include "world.asm"
        include "land.asm"
        include "pointer.asm"
        include "purchase.asm"
        include "ledger.asm"
        include "animals.asm"
        include "menu.asm"
        include "purse.asm"
        include "panel.asm"
        include "view.asm"
        include "block.asm"
        include "assets.asm"

        nocode
        include "variables.asm"
        assert $ <= KIT_LIMIT,"the game runs into the second screen"
