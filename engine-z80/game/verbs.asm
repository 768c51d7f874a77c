; Runs a verb with the objects that the player named. The first rule that suits it fires; if
; none does, the engine has its own answers.

; A game with a world has its own verb_run, in world/actions.asm.
        if !HAS_WORLD
; Out: carry if it only asked for a second object, which is not a turn. Uses: all, IX, IY
verb_run:
        call verb_choose_things
        jr nc,verb_say
        call verb_try_rules
        jp nc,verb_by_default
        or a
        ret
        endif

        if !HAS_WORLD|HAS_COMMAND_RULES
; Out: carry if a rule has answered the command. Uses: all, IX, IY
verb_try_rules:
        call rules_first
.rule:  call rules_seek_command
        ret nc
        call rule_try
        jr c,.fired
        call rules_next
        jr .rule
.fired: call move_is_pending
        call z,view_sync
        scf
        ret
        endif

; In: A = message. Out: no carry. Uses: AF HL
verb_say:
        call say
        or a
        ret

; Sets thing_first and thing_second.
; Out: carry if they are where the verb wants them; else A = message. Uses: all
verb_choose_things:
        call things_unchoose
        ld a,(command_first)
        ld (text_object),a
        or a
        jr z,.second
        call thing_at_hand
        ld a,MSG_PAS_ICI
        ret z
        ld a,(command_verb)
        cp VERB_TAKE
        if HAS_WORLD
        jr nz,.first_chosen
        ex de,hl
        ld hl,(found_portable)
        call thing_or_here
        jr nz,.first_chosen
        ex de,hl
        else
        jr z,.in_room
        cp VERB_DROP
        jr z,.carried
        cp VERB_GIVE
        jr nz,.first_chosen
.carried:
        ld a,(hl)
        xor CARRIED
        ld a,MSG_PAS_SUR_VOUS
        ret nz
        jr .first_chosen
.in_room:
        ld hl,(found_portable)
        call thing_or_here
        ld a,MSG_DEJA_PRIS
        ret z
        endif
.first_chosen:
        ld (thing_first),hl

.second:
        if HAS_WORLD
        ld a,(command_verb)
        cp TRIGGER_ENTRY                ; what follows such a command is a topic
        ccf
        ret c
        endif
        ld a,(command_second)
        ld (text_second),a
        or a
        scf
        ret z
        call thing_at_hand
        ld a,MSG_PAS_ICI
        ret z
        ld (thing_second),hl
        scf
        ret

; Takes or drops thing_first, if the verb is one of those and the thing is portable.
; Out: carry if so. Uses: AF C DE HL
verb_carry_out:
        ld hl,(thing_first)
        ld a,h
        or a
        ret z
        call thing_statuses
        and PORTABLE
        ret z
        ld a,(command_verb)
        ld de,MSG_PRIS*256+CARRIED
        cp VERB_TAKE
        jr z,.move
        xor VERB_DROP
        ret nz
        ld de,(state_room)
        ld d,MSG_POSE
.move:  ld a,e
        call state_write
        ld c,d
        call narrate_thing
        scf
        ret

; Out: as verb_run.
verb_by_default:
        ld a,(command_second)
        or a
        jr nz,verb_refuse_two
        ld a,(command_first)
        or a
        jr z,verb_alone
        if !HAS_WORLD
        ld a,NARRATION_DUE
        ld (narration),a
        call verb_carry_out
        ccf
        ret nc
        ld a,(command_verb)
        cp VERB_EXAMINE
        jp z,verb_describe
        endif
        call rules_want_second
        jp nc,verb_refuse

        ld a,OFFERED_SECOND
        ld (question),a
        ld a,(command_verb)
        ld c,MSG_A_QUI
        cp VERB_GIVE
        jr z,.ask
        ld c,MSG_DE_QUOI
        cp VERB_TALK
        jr z,.ask
        if HAS_WORLD
        ld c,MSG_A_QUI
        cp VERB_SHOW
        jr z,.ask
        ld c,MSG_A_QUEL_ENDROIT
        sub VERB_PUTIN
        cp 2
        jr c,.ask
        endif
        ld c,MSG_AVEC_QUOI
.ask:   ld a,c
        call say
        scf
        ret

verb_alone:
        ld a,(command_verb)
        if HAS_NEWER_VERBS
        cp VERB_FIRST_NEWER
        jr c,.by_offer
        call action_lacks_object
        jr z,.lacking
        jp verb_refuse
.by_offer:
        endif
        if !HAS_WORLD
        ld c,DIRECTION_UP
        cp VERB_CLIMB
        jp z,room_leave
        ld c,DIRECTION_DOWN
        cp VERB_DESCEND
        jp z,room_leave
        endif
        call offer_find
        and OFFER_OBJECT
        ld a,MSG_REFUS
        jr z,.say
.lacking:
        ld a,OFFERED_FIRST              ; so that a noun alone completes it
        ld (question),a
        ld a,MSG_OBJET_MANQUANT
.say:   jp verb_say

verb_refuse_two:
        ld a,(command_verb)
        if HAS_NEWER_VERBS
        cp VERB_FIRST_NEWER
        jr c,.older
        ld a,(command_first)
        or a
        jp nz,verb_refuse
.older:
        endif
        cp VERB_GIVE
        ld a,MSG_REFUS_RECEVOIR
        jr z,verb_say_of_second
verb_refuse_with:
        ld a,MSG_REFUS_AVEC
        jp verb_say

; As verb_say, for a message about the second object.
verb_say_of_second:
        ld hl,(command_second)
        ld (text_object),hl
        jp verb_say

; Out: NZ if the first object has a description, and HL = that item. Uses: all
description_find:
        ld a,(command_first)
        ld hl,FIRST_DESCRIPTION_ID-1
        call add_hl_a
        if HAS_WORLD
        call local_text_find
        sbc a,a
        ret nz
        endif
        ld (resource_id),hl
        push hl
        call resource_entry
        ld a,h
        or l
        pop hl
        ret

; Says the description, then each status, then what the thing holds.
verb_describe:
        call description_find
        push af
        call nz,output_give
        ld hl,(thing_first)
        call thing_statuses
        and (1<<STATUS_LOCKED)-1
        ld b,a
        pop af
        or b
        if HOLDER_COUNT
        push bc
        call z,.say_if_empty
        pop bc
        call .statuses
        ld hl,(thing_first)
        jp contents_list
.say_if_empty:
        call contents_are_seen
        ld a,MSG_RIEN_DE_SPECIAL
        ret c
        jp say
        else
        ld a,MSG_RIEN_DE_SPECIAL
        jp z,verb_say
        endif
.statuses:
        ld c,MSG_EST_OUVERT
.status:
        srl b
        ld a,c
        call c,say
        inc c
        ld a,b
        or a
        jr nz,.status
        ret

; A verb that would set a status speaks of the one that the thing has.
verb_refuse:
        if HAS_NEWER_VERBS
        ld a,(command_verb)
        sub VERB_FIRST_NEWER
        cp NEWER_VERB_COUNT
        jp c,action_refuse_newer
        endif
        ld a,(command_verb)
        cp VERB_FIRST_CUSTOM
        ld c,a
        ld a,MSG_REFUS
        jp nc,verb_say
        ld a,c
        ld hl,refusals-2
        call table_word
        ld a,h
        cp NO_STATUS
        jr z,.plain
        ld c,MSG_DEJA_OUVERT
        call .has
        jr nz,.about_status
        ld a,h
        xor 1
        ld h,a
        ld c,MSG_RESTE_OUVERT
        call .has
.plain: ld a,l
        jp z,verb_say
.about_status:
        ld a,h
        add a,c
        jp verb_say
.has:   push hl
        ld e,h
        ld d,0
        ld hl,(thing_first)
        call thing_statuses_field
        call bit_locate
        and (hl)
        pop hl
        ret

NO_STATUS       equ &FF

        macro refusal verb_code,verb_message,verb_status
        assert $-refusals == 2*(verb_code-1)
        db verb_message,verb_status
        endm

refusals:
        refusal VERB_OPEN,MSG_REFUS_OUVRIR,STATUS_OPEN
        refusal VERB_CLOSE,MSG_REFUS_FERMER,STATUS_CLOSED
        refusal VERB_LIFT,MSG_REFUS_SOULEVER,NO_STATUS
        refusal VERB_EXAMINE,MSG_RIEN_DE_SPECIAL,NO_STATUS
        refusal VERB_LIGHT,MSG_REFUS_ALLUMER,STATUS_LIT
        refusal VERB_EXTINGUISH,MSG_REFUS_ETEINDRE,STATUS_UNLIT
        refusal VERB_FILL,MSG_REFUS_REMPLIR,STATUS_FULL
        refusal VERB_EMPTY,MSG_REFUS_VIDER,STATUS_EMPTY
        refusal VERB_CLIMB,MSG_REFUS_MONTER,NO_STATUS
        refusal VERB_DESCEND,MSG_REFUS_DESCENDRE,NO_STATUS
        refusal VERB_TAKE,MSG_REFUS_PRENDRE,NO_STATUS
        refusal VERB_DROP,MSG_REFUS,NO_STATUS
        refusal VERB_READ,MSG_REFUS_LIRE,NO_STATUS
        refusal VERB_TALK,MSG_REFUS_PARLER,NO_STATUS
        refusal VERB_GIVE,MSG_REFUS_DONNER,NO_STATUS
        assert $-refusals == 2*(VERB_FIRST_CUSTOM-1)

; A Take for each portable thing in the room, until a rule moves the player.
; Uses: all, IX, IY
verb_take_all:
        ld a,VERB_TAKE
        ld (command_verb),a
        ld hl,state_places
        ld c,0
.thing:
        if HAS_WORLD
        dec hl
        call thing_next
        jr c,.done
        else
        ld a,(state_room)
        call thing_seek
        jr nz,.done
        endif
        call thing_statuses
        and PORTABLE
        jr z,.next
        if HAS_WORLD
        call thing_lies_about
        jr nz,.next
        endif
        call thing_object
        ld (command_first),a
        push hl
        call verb_run
        pop hl
        ld c,1
        call move_is_pending
        ret nz
.next:  inc hl
        jr .thing
.done:  dec c
        ret z
        ld a,MSG_RIEN_A_PRENDRE
        jp say
