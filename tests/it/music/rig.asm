; The player alone, for a test to call.

        org &4000
start:  di
        ld bc,&F782                     ; the PPI's port A is an output
        out (c),c
returned:
        halt

player: include "../../../engine-z80/music/player.asm"
        ds 20                           ; all the stack that it may use
stack_end:
