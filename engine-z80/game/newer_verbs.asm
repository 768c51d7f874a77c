; The built-in verbs that V0.2 lacks. In a game with no world, they only refuse.

; Out: Z if the verb is no action without a first object, and has none. Uses: AF
action_lacks_object:
        ld a,(command_first)
        or a
        ret nz
        assert VERB_DESCEND == VERB_CLIMB+1 && VERB_LISTEN == VERB_SMELL+1
        ld a,(command_verb)
        sub VERB_CLIMB
        cp 2
        jr c,.whole
        sub VERB_SMELL-VERB_CLIMB
        cp 2
        jr c,.whole
        ld a,(command_verb)
        cp VERB_FIRST_CUSTOM
        jr c,.lacking
        sub VERB_FIRST_NEWER
        cp NEWER_VERB_COUNT
        jr nc,.whole
.lacking:
        xor a
        ret
.whole: or 1
        ret

; The refusal of a verb that V0.2 lacks.
; In: A = its rank among those. Out: no carry. Uses: AF HL
action_refuse_newer:
        ld hl,newer_refusals
        call add_hl_a
        ld a,(command_second)
        or a
        ld a,(hl)
        jp z,verb_say
        cp MSG_REFUS_UTILISER
        jp z,verb_refuse_with
        cp MSG_REFUS_MONTRER
        jp nz,verb_say
        jp verb_say_of_second

        macro newer_refusal verb_code,verb_message
        assert $-newer_refusals == verb_code-VERB_FIRST_NEWER
        db verb_message
        endm

newer_refusals:
        newer_refusal VERB_PUTIN,MSG_REFUS
        newer_refusal VERB_PUTON,MSG_REFUS
        newer_refusal VERB_WEAR,MSG_REFUS_ENFILER
        newer_refusal VERB_REMOVE,MSG_PAS_PORTE
        newer_refusal VERB_LOCK,MSG_PAS_DE_SERRURE
        newer_refusal VERB_UNLOCK,MSG_PAS_DE_SERRURE
        newer_refusal VERB_PUSH,MSG_REFUS_BOUGER
        newer_refusal VERB_PULL,MSG_REFUS_BOUGER
        newer_refusal VERB_TURN,MSG_REFUS_BOUGER
        newer_refusal VERB_TOUCH,MSG_REFUS_TOUCHER
        newer_refusal VERB_SMELL,MSG_REFUS_SENTIR
        newer_refusal VERB_LISTEN,MSG_REFUS_ECOUTER
        newer_refusal VERB_EAT,MSG_REFUS_MANGER
        newer_refusal VERB_DRINK,MSG_REFUS_BOIRE
        newer_refusal VERB_HIT,MSG_REFUS_FRAPPER
        newer_refusal VERB_USE,MSG_REFUS_UTILISER
        newer_refusal VERB_SHOW,MSG_REFUS_MONTRER
        newer_refusal VERB_THROW,MSG_REFUS_LANCER
        assert $-newer_refusals == NEWER_VERB_COUNT
