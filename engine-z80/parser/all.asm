; ALL, with or without exceptions: a turn for each thing that suits the verb. TAKE ALL alone is a
; command of the engine's.
;
; Each exception is read as a command of its own, with the same verb, and is not played.

; all_mode is 0 in any other command.
ALL_EXCEPTING   equ 1
ALL_PLAYING     equ 2

ALL_SET_BYTES   equ OBJECT_COUNT/8+1

; At a word such as SAUF: blanks it and the word ALL, which leaves a list of the exceptions.
; In: DE = past it. Out: as clause_take_word.
all_begin_exceptions:
        ld a,(all_word+1)
        or a
        jr z,.copy
        ld (all_exceptions),de
        ld hl,(clause_word)
        call line_blank
        ld de,(all_word)
        push de
        call word_next
        pop hl
        call line_blank
        ld a,ALL_EXCEPTING
        ld (all_mode),a
        call all_fill
        scf
        ret
.copy:  call clause_copy_word
        or a
        ret

; Uses: all
all_fill:
        ld hl,all_set
        ld b,ALL_SET_BYTES
.byte:  ld (hl),&FF
        inc hl
        djnz .byte
        ret

; Out: NZ if the nouns that have been read have ALL, and the verb can take it. Uses: AF
all_is_meant:
        ld a,(all_mode)
        or a
        jr nz,.verb
        ld a,(noun_roles)
        and ROLE_ALL
        ret z
.verb:  call verb_wanted_place
        or a
        ret

; Notes a command that has ALL for its first object, or one that is an exception.
; Uses: all
all_consider:
        ld hl,(command_verb)            ; and H = command_first
        ld a,(open_slots)
        and OFFERED_FIRST
        ld c,a
        ld a,(all_mode)
        or a
        jr nz,.exception
        ld a,l
        cp TRIGGER_ENTRY
        ret nc
        call all_is_meant
        ret z
        ld a,h
        or a
        push af
        call all_fill
        pop af
        jr z,.ready
        ld a,c                          ; TOUT LE PAIN is one object, and TOUTES LES CLES several
        or a
        ret z
        ld b,0
        call all_remove_offered
        jr .ready

.exception:
        push bc
        call command_turn_round
        pop bc
        ld a,(command_first)
        call all_remove
        ld b,OFFERED_FIRST
        ld a,c
        or a
        call nz,all_remove_offered
        ld a,(list_rest+1)
        or a
        jr nz,.close
.ready: ld a,ALL_PLAYING
        ld (all_mode),a
        ld hl,(command_verb)
        ld a,(command_second)
        ld h,a
        ld (all_verb),hl
        ld hl,(command_joiner)
        ld (all_joiner),hl
.close: ld hl,open_slots
        res 0,(hl)
        assert OFFERED_FIRST == 1<<0
        ret

; In: B = the OFFERED_FIRST flag of the objects to remove. Uses: AF DE HL
all_remove_offered:
        ld hl,NOUN_FLAGS*256+OBJECT_COUNT
.object:
        ld a,(hl)
        xor b
        and OFFERED_FIRST
        ld a,l
        push hl
        call z,all_remove
        pop hl
        dec l
        jr nz,.object
        ret

; In: A = object. Uses: AF DE HL
all_remove:
        call all_locate
        cpl
        and (hl)
        ld (hl),a
        ret

; In: A = object. Out: HL = its byte in all_set, A = its bit. Uses: F DE
all_locate:
        ld e,a
        ld d,0
        ld hl,all_set
        jp bit_locate

; Out: as command_parse.
all_first:
        ld hl,state_places
        ld (all_thing),hl
        ld a,(state_room)
        ld (all_room),a
        ld a,(all_verb)
        ld (command_verb),a
        call verb_wanted_place
        ld (all_place),a
        or a
        ld a,MSG_UN_A_LA_FOIS
        jp z,verb_say
        call all_next
        ret c
        ld a,(all_place)
        cp IS_HERE
        ld a,MSG_RIEN_A_PRENDRE
        jp z,verb_say
        ld a,MSG_RIEN_A_POSER
        jp verb_say

; Out: carry if the command is now that of the next thing. Uses: all, IX, IY
all_next:
        ld hl,(all_thing)
.thing: ld a,(all_room)
        ld bc,(state_room)
        cp c
        jr nz,.done
        ld a,(all_place)
        cp IS_HERE
        ld a,c
        jr nz,.carried
        call scope_seek
        jr .sought
.carried:
        ld a,CARRIED
        call thing_seek
.sought:
        jr nz,.done
        inc hl
        ld (all_thing),hl
        dec hl
        call thing_statuses
        and PORTABLE
        call nz,all_suits
        jr z,all_next

        ld hl,(all_verb)                ; and H = the second object
        ld a,h
        ld (command_second),a
        ld h,c
        ld (command_verb),hl
        ld hl,(all_joiner)
        ld (command_joiner),hl
        ld a,JOINER_NONE
        ld (first_joiner),a
        jp command_refine
.done:  xor a
        ld (all_mode),a
        ret

; In: HL = thing. Out: NZ and C = its object, unless the command leaves it out. Uses: all
all_suits:
        call thing_object
        ld c,a
        ld a,(all_verb+1)
        cp c
        ret z
        if HOLDER_COUNT
        or a                            ; TAKE ALL FROM THE BOX
        jr z,.anywhere
        ld b,a
        ld a,(all_place)
        cp IS_HERE
        jr nz,.anywhere
        ld a,(hl)
        sub LOWEST_HOLDER
        cp HOLDER_COUNT
        jr nc,.left_out
        ld hl,holders
        call table_word
        call thing_object
        cp b
        jr z,.anywhere
.left_out:
        xor a
        ret
        endif
.anywhere:
        ld a,c
        call all_locate
        and (hl)
        ret

all_mode:       db 0
all_exceptions: dw 0                    ; where they start in line_rest
all_verb:       db 0,0                  ; and the second object
all_joiner:     dw 0                    ; as command_joiner, and command_spare
all_place:      db 0                    ; as verb_wanted_place gives it
all_room:       db 0
all_thing:      dw 0                    ; the next to try
all_set:        ds ALL_SET_BYTES,0      ; a bit for each object that is no exception
