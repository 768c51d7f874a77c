; The verbs that only get an answer, such as DORMIR. They take no turn, and no rule sees them.
; Each command from CMD_FIRST_REPLY on has its message, from MSG_REPONSE_MOI on.

; Any words may follow, but an object that they name must be at hand, unless it is to be bought or found.
; In: A = the command, DE = what follows the verb. Out: as command_read. Uses: all, IY
reply_parse:
        ld (command_verb),a
        call nouns_parse_leniently
        ret nc
        ld a,(noun_required)
        or a
        call nz,phrase_match
        or a
        scf
        ret z
        and RANK_AT_HAND
        jr z,.absent
        ld a,c
        ld (command_first),a
        scf
        ret
.absent:
        ld a,(command_verb)
        assert MSG_REPONSE_CHERCHER == MSG_REPONSE_ACHETER+1
        sub CMD_FIRST_REPLY+MSG_REPONSE_ACHETER-MSG_REPONSE_MOI
        cp 2
        ld a,MSG_PAS_ICI
        ret

; EXAMINE ME. Out: carry if that is now the command. Uses: AF DE IY
reply_to_self:
        ld a,(command_verb)
        cp VERB_EXAMINE
        jr z,.examines
        ld a,(command_spare)
        xor VERB_EXAMINE
        ret nz
.examines:
        call command_is_awaited
        ccf
        ret nc
        ld a,CMD_FIRST_REPLY
        ld (command_verb),a
        ret
