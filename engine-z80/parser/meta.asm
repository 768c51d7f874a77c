; The commands about the game that only answer, for meta_commands. None of them returns.

        if HAS_MORE_WORDS
; In: A = the command, less CMD_FIRST_META.
meta_reply:
        add a,MSG_REPONSE_MOI-(CMD_FIRST_REPLY-CMD_FIRST_META)
        jp meta_say
        endif

        if HAS_SCORE_COMMAND
meta_score:
        if OWN_SCORE_VARIABLE
        ld hl,(state+OWN_SCORE_VARIABLE)
        ld (text_number),hl
        ld a,MSG_VOTRE_SCORE
        jp meta_say
        elseif HAS_WORLD
        call score_say
        jp meta_done
        else
        ld a,MSG_PAS_DE_SCORE
        jp meta_say
        endif
        endif

        if HAS_GAME_COMMANDS
meta_exits:
        if !DESCRIBES_BY_RULES
        ld c,DIRECTION_COUNT
.exit:  dec c
        jp m,.none
        ld a,c
        call room_field
        ld a,(hl)
        cp NO_ROOM
        jr z,.exit
        call exits_say
        jp meta_done
        endif
.none:  ld a,MSG_AUCUNE_SORTIE
        jp meta_say

; A CPC has nothing to go back to, so the game only stops. Tools see has_quit.
meta_quit:
        ld a,(confirmed)
        or a
        jr nz,.leave
        ld hl,CMD_QUIT
        ld (unconfirmed),hl
        ld a,MSG_QUITTER
        call say
        jp turn_prompt
.leave: ld (has_quit),a
        call line_drop
        ld a,MSG_AU_REVOIR
        jp meta_say

; The transcript goes to the printer, if one is ready. Tools see transcript_is_on.
meta_transcript:
        ld hl,transcript_is_on
        ld a,(hl)
        xor 1
        ld (hl),a
        ld c,MSG_TRANSCRIPTION_FIN
        jr z,.say
        call printer_is_ready
        ld c,MSG_TRANSCRIPTION
.say:   ld (printer_is_on),a
        ld a,c
        jp meta_say

PRINTER_PORT    equ &EF
PRINTER_STROBE  equ %10000000
PRINTER_IS_BUSY equ %01000000           ; in the PPI's port B
CARRIAGE_RETURN equ 13

; Out: NZ, and A is not 0, if it is; else A = 0. Uses: F
printer_is_ready:
        ld a,PPI_B
        in a,(0)
        cpl
        and PRINTER_IS_BUSY
        ret

; Prints the line that has been typed.
; Uses: nothing
printer_echo:
        push af
        push hl
        ld hl,line_buffer
        ld a,'>'
.char:  call printer_char
        ld a,(hl)
        inc hl
        or a
        jr nz,.char
        ld a,NEW_LINE
        call printer_char
        pop hl
        pop af
        ret

; Prints a character, without its accent. A printer that stays busy for two seconds is given up.
; In: A = code. Uses: nothing
printer_char:
        push af
        ld a,(printer_is_on)
        or a
        jr nz,.print
        pop af
        ret
.print: pop af
        push af
        push bc
        push hl
        cp NEW_LINE
        ld c,a
        ld a,CARRIAGE_RETURN
        push bc
        call z,.send
        pop bc
        ld a,c
        ld hl,extra_letters-GLUE-1
        cp GLUE
        jr c,.plain
        call add_hl_a
        cp FIRST_EXTRA
        ld a,' '
        jr c,.plain
        ld a,(hl)
.plain: call .send
        pop hl
        pop bc
        pop af
        ret

.send:  and &FF-PRINTER_STROBE
        ld c,a
        ld hl,0
.wait:  call printer_is_ready
        jr nz,.ready
        dec hl
        ld a,h
        or l
        jr nz,.wait
        ld (printer_is_on),a
        ret
.ready: ld b,PRINTER_PORT
        ld a,c
        out (c),a
        xor PRINTER_STROBE
        out (c),a
        out (c),c
        ret

has_quit:         db 0
transcript_is_on: db 0
printer_is_on:    db 0
        endif
