; Tells SAVE THE GAME from SAVE THE GOOSE.

; UNDO, SAVE, LOAD and RESTART act on the game only if they stand alone, or with small words that
; lead up to GAME or, for SAVE and LOAD, to a slot. Any other line is for the author's verb.
; In: DE = what follows the verb. Out: carry if the line is now the command; else Z if the parser
; may go on from DE; else A = message. Uses: all
command_on_game:
        ld a,(verb_bare)
        sub CMD_UNDO
        assert CMD_SAVE == CMD_UNDO+1 && CMD_LOAD == CMD_UNDO+2 && CMD_RESTART == CMD_UNDO+3
        cp 4
        jr nc,.goes_on
        push de
        dec a
        cp 2
        sbc a,a
        and 1
        ld c,a                          ; the slot: 1 unless one is typed, and 0 if none is wanted
        ld b,a                          ; how many numbers may still come
.word:  push bc
        call word_next
        pop bc
        ld hl,word_reference
        jr z,.end
        ld a,(word_roles)
        and ROLE_NUMBER
        jr nz,.number
        ld a,(word_roles)
        and ROLE_FILLER|ROLE_WEAK|ROLE_STRONG
        jr nz,.small
        ld a,(hl)
        cp WORD_MEANS_SLOT
        jr nz,.sentence
        assert WORD_NEEDS_MORE == WORD_MEANS_SLOT-1
        dec (hl)
.small: ld a,(word_roles)
        assert ROLE_NOUN == %10000000
        rla
        jr nc,.word
        ld a,(verb_main)               ; an object may be called GAME or SLOT
        or a
        jr z,.word
        jr .sentence
.number:
        ld (hl),WORD_MEANS_GAME
        ld a,(word_number)
        ld c,a
        dec a
        cp SAVE_SLOTS
        jr nc,.sentence
        dec b
        jr z,.word
        jr .sentence

.end:   ld a,(hl)
        cp WORD_NEEDS_MORE
        jr z,.sentence
; The last word may carry a full stop or an exclamation mark. Any other sign may be meant for a slot,
; since the digits of an AZERTY keyboard need Shift.
        ld hl,(word_stop)
.sign:  ld a,(hl)
        inc hl
        cp '.'
        jr z,.sign
        cp '!'
        jr z,.sign
.space: or a
        jr z,.command
        cp ' '
        jr nz,.sentence
        ld a,(hl)
        inc hl
        jr .space
.command:
        pop de
        ld a,(verb_bare)
        ld l,a
        ld h,c
        ld (command_verb),hl
        scf
        ret

.sentence:
        pop de
        ld hl,verb_bare
        ld (hl),0
        ld a,(verb_main)
        or a
        jr z,.refuse
.goes_on:
        xor a
        ret
.refuse:
        ld hl,(word_start)
        ld a,'9'
        cp (hl)
        jr c,.not_a_slot
        djnz .not_a_slot
        ld a,MSG_NUMERO_DE_PARTIE
        or a
        ret
.not_a_slot:
        ld a,MSG_PAS_LA_PARTIE
        or a
        ret
