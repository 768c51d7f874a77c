; Builds a command from menus: a verb, then its objects.
;
; offers lists the verbs as [command][OFFER_ flags], and offer_names their names. The six directions
; come first.

OFFER_FLAGS     equ 1
OFFER_BYTES     equ 2

; Out: carry if command_verb and so on hold a command. Uses: all, IX, IY
composer_run:
        call composer_choose
        push af
        jr nc,.redraw
        call command_echo
        ld a,(ix+OFFER_FLAGS)
        and OFFER_IF_EXIT
        jr nz,.done                     ; another picture is on its way
.redraw:
        call room_restore_picture
.done:  pop af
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
        call menu_choose
        ret nc
        call offer_locate
        push hl
        pop ix
        ld a,(hl)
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
        jp menu_choose
.place: ld d,a
        ld hl,state_places
.thing: ld a,d
        call thing_seek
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
.words: call offer_find
        push af
        ld a,b
        call offer_print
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
        cp VERB_GIVE
        ld a,MSG_MENU_A
        jr z,.join
        ld a,MSG_MENU_AVEC
.join:  call say_opening
        ld a,(command_second)
        jr object_name
