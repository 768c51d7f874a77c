; DISC on every side but the first: it says which side this is, and which to start from.

        include "hardware.asm"

        org LOADER_START

        ld hl,words_side
        call print
        jp KM_WAIT_CHAR                 ; to return from here resets the machine

        include "firmware_print.asm"
        include "words.asm"
