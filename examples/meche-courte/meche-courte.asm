; Mèche Courte: Lison bombs her way through the Ogre's cellars to free Pipo, her canary.
;
;   dedale run meche-courte.asm
;
; From &0100: the kit, the code, the art and the songs; then the variables, which are not on the
; disc. From &8000: the two screens.

        org KIT_ORIGIN
        run start

        include "dedale:kit.asm"
font:   deffont "àèéêïÇÉ«»"

PAD_PAUSE       equ PAD_FIRST_FREE

pad_keys:
        db 'z',PAD_UP, 'q',PAD_LEFT, 's',PAD_DOWN, 'd',PAD_RIGHT, 'k',PAD_FIRE, 'p',PAD_PAUSE
        db KEY_UP,PAD_UP, KEY_LEFT,PAD_LEFT, KEY_DOWN,PAD_DOWN, KEY_RIGHT,PAD_RIGHT
        db KEY_FIRE,PAD_FIRE, ' ',PAD_FIRE, KEY_ESCAPE,PAD_PAUSE
        db KEY_NONE

start:  call kit_start
.again: call title_show
        call game_play
        call ending_show
        jr .again

        include "story.asm"
        include "game.asm"
        include "panel.asm"
        include "sound.asm"
        include "board.asm"
        include "level.asm"
        include "maps.asm"
        include "actor.asm"
        include "hero.asm"
        include "bomb.asm"
        include "ogre.asm"
        include "barrel.asm"
        include "assets.asm"

        nocode
        include "variables.asm"
        assert $ <= KIT_LIMIT,"the game runs into the second screen"
