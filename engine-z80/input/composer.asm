; Builds a command from menus: a verb, then its objects.
;
; offers lists the verbs as [command][OFFER_ flags], and offer_names their names. The game's directions
; come first. topic_names has the name of each topic that the menu may offer, and an empty one for the others.

OFFER_FLAGS     equ 1
OFFER_BYTES     equ 2

; Out: carry if command_verb and so on hold a command. Uses: all, IX, IY
composer_run:
        call menu_open
        call composer_choose
        push af
        call menu_close
        pop af
        ret nc
        call command_echo
        scf
        ret

; Out: carry, and IX = the verb's offer. Uses: all, IY
composer_choose:
        call command_clear
        call command_echo
        call menu_begin
        ld ix,offers
        ld de,OFFER_BYTES
        ld c,0
.offer: call offer_applies
        ld a,c
        call nz,menu_add
        add ix,de
        inc c
        ld a,c
        cp OFFER_COUNT
        jr c,.offer
        ld hl,offer_print
        ld bc,MENU_OF_WORDS
        call menu_choose
        ret nc
        call offer_locate
        push hl
        pop ix
        ld a,(hl)
        if HAS_SPELLING
        cp CMD_SPELL
        jp z,composer_spell
        endif
        ld (command_verb),a
        ld a,(ix+OFFER_FLAGS)
        and OFFER_SLOT
        jr nz,.slot
        ld a,(ix+OFFER_FLAGS)
        and OFFER_OBJECT
        scf
        ret z

; A second object is only asked for where the parser too would ask for one.
.first: xor a
        ld (command_first),a
        ld a,(ix+OFFER_FLAGS)
        and OFFER_ALONE
        call composer_object
        jr nc,composer_choose
        ld (command_first),a
        if HAS_TOPIC_MENU
        call composer_topic
        ret c
        jr nz,.first
        endif
        ld a,(ix+OFFER_FLAGS)
        and OFFER_SECOND
        call nz,rules_want_second
        ccf
        ret c
        or 1
        call composer_object
        jr nc,.first
        ld (command_second),a
        ret

.slot:  call command_echo
        call menu_begin
        ld a,1
.number:
        call menu_add
        inc a
        cp SAVE_SLOTS+1
        jr c,.number
        ld hl,slot_name
        ld bc,MENU_OF_WORDS
        call menu_choose
        jp nc,composer_choose
        ld (command_first),a
        ret

; Offers each object at hand once: those of the room, then those carried.
; In: NZ to offer no object too. Out: carry and A = the object, or 0. Uses: all
composer_object:
        call menu_begin
        ld a,0
        call nz,menu_add
        call command_echo
        ld a,(state_room)
        call .place
        ld a,CARRIED
        call .place
        ld a,(menu_count)
        dec a
        call z,menu_add
        ld hl,object_name
        ld bc,MENU_OF_NAMES
        jp menu_choose
.place: ld d,a
        ld hl,state_places
.thing: ld a,d
        call scope_seek
        ret nz
        call thing_object
        push hl
        ld hl,menu_items
        ld (hl),0
        ld bc,(menu_count)
        ld b,0
        cpir
        call nz,menu_add
        pop hl
        inc hl
        jr .thing

        if HAS_TOPIC_MENU
; Offers the topics of the person who is spoken to, if there are any.
; Out: carry if that completes the command; else Z to go on with no topic, NZ to go back. Uses: all, IY
composer_topic:
        ld a,(command_verb)
        xor VERB_TALK
        jr z,.talks
        xor a
        ret
.talks: call command_echo
        call menu_begin
        xor a
        call menu_add
        ld a,CMD_ASK
        ld (command_verb),a
        ld b,TOPIC_COUNT
        ld c,1
.topic: ld a,c
        ld (command_second),a
        ld hl,topic_names
        call index_find
        ld a,(hl)
        or a
        call nz,command_is_awaited
        ld a,c
        call c,menu_add
        inc c
        djnz .topic
        ld a,(menu_count)
        sub 2
        jr z,.plain
        ld hl,topic_name
        ld bc,MENU_OF_NAMES
        call menu_choose
        jr nc,.back
        ld (command_second),a
        or a
        scf
        ret nz
        xor a
        jr .plain
.back:  or 1
.plain: ld hl,command_verb
        ld (hl),VERB_TALK
        ld hl,command_second
        ld (hl),0
        ret

; In: A = topic, or 0. Uses: AF HL
topic_name:
        or a
        jp z,object_name
        ld hl,topic_names
        jp text_print_entry
        endif

        if HAS_SPELLING
MENU_OF_LETTERS equ 4*256+8*MENU_ROWS

; Lets a joystick type what no menu may give away, a letter at a time. Return then ends the line.
; Out: no carry. Uses: all
composer_spell:
        call editor_erase
        call menu_begin
        xor a
        call menu_add
        ld a,' '
        call menu_add
        ld a,'A'
        ld b,26
        call .run
        ld a,'0'
        ld b,10
        call .run
        ld a,3
        ld (menu_choice),a
.letter:
        call editor_draw
        ld hl,.name
        ld bc,MENU_OF_LETTERS
        call menu_resume
        jp nc,editor_erase
        ld c,a
        or a
        jr z,.spelt
        call editor_insert
        jr .letter
.spelt: inc a
        ld (line_is_spelt),a
        ret
.run:   call menu_add
        inc a
        djnz .run
        ret
.name:  cp ' '
        jr z,.space
        jp nc,text_char
        ld a,'O'
        call text_char
        ld a,'K'
        jp text_char
.space: ld a,'_'
        jp text_char

line_is_spelt:  db 0
        endif

; In: IX = offer, C = its rank. Out: NZ if it makes sense now. Uses: AF B HL
offer_applies:
        ld a,(ix+0)
        cp CMD_UNDO
        jr nz,.by_flags
        push de
        call journal_has_turn
        pop de
        sbc a,a
        ret
.by_flags:
        ld b,(ix+OFFER_FLAGS)
        ld a,(state_outcome)
        or a
        ld a,b
        jr z,.playing
        and OFFER_WHEN_OVER
        ret
.playing:
        and OFFER_WHEN_PLAYING
        ret z
        ld a,b
        cpl
        and OFFER_IF_EXIT
        ret nz
        ld a,c
        call room_field
        ld a,(hl)
        cp NO_ROOM
        ret

; In: A = a verb, or a command that has an offer. Out: B = its rank, A = its flags. Uses: all
offer_find:
        ld c,a
        ld b,-1
.offer: inc b
        ld a,b
        call offer_locate
        ld a,(hl)
        cp c
        jr nz,.offer
        inc hl
        ld a,(hl)
        ret

; In: A = rank. Out: HL = that offer. Uses: F
offer_locate:
        ld hl,offers
        assert OFFER_BYTES == 2
        call add_hl_a
        jp add_hl_a

; In: A = rank. Uses: AF HL
offer_print:
        ld hl,offer_names
        jp text_print_entry

; In: A = object, or 0. Uses: AF HL
object_name:
        or a
        jr nz,.named
        ld a,MSG_MENU_VALIDER
        jp say_part
.named: call object_record
        jp text_print

; In: A = slot. Uses: AF
slot_name:
        add a,'0'
        jp text_char

; Writes the command so far after the prompt.
; Uses: all
command_echo:
        ld hl,(window_row)
        call row_clear
        call prompt_begin
        ld a,(command_verb)
        or a
        call nz,.words
        jp prompt_end
.words:
        if HAS_TOPIC_MENU
        cp CMD_ASK
        jr nz,.verb
        ld a,VERB_TALK
        endif
.verb:  call offer_find
        push af
        if HAS_WORLD
        ld a,c                          ; the joiner of PUT IN comes after the first object
        assert VERB_PUTON == VERB_PUTIN+1
        sub VERB_PUTIN
        cp 2
        ld a,MSG_MENU_METTRE
        push af
        call c,say_part
        pop af
        ld a,b
        call nc,offer_print
        else
        ld a,b
        call offer_print
        endif
        call text_space
        pop bc
        ld a,(command_first)
        or a
        jr z,.second
        ld a,b
        and OFFER_SLOT
        ld a,(command_first)
        jr nz,slot_name
        ld a,b
        and OFFER_OBJECT
        ret z
        ld a,(command_first)
        call object_name
        call text_space
.second:
        ld a,(command_second)
        or a
        ret z
        ld a,(command_verb)
        ld hl,.joiners
.joiner:
        cp (hl)
        inc hl
        ld c,(hl)
        inc hl
        jr z,.join
        inc (hl)
        dec (hl)
        jr nz,.joiner
        ld c,MSG_MENU_AVEC
.join:  ld b,a
        ld a,c
        call say_opening
        ld a,(command_second)
        if HAS_TOPIC_MENU
        ld c,a
        ld a,b
        cp CMD_ASK
        ld a,c
        jp z,topic_name
        endif
        jp object_name
.joiners:
        db VERB_GIVE,MSG_MENU_A
        if HAS_WORLD
        db VERB_SHOW,MSG_MENU_A,VERB_PUTIN,MSG_MENU_DANS,VERB_PUTON,MSG_MENU_SUR,CMD_ASK,MSG_MENU_SUJET
        endif
        db 0
