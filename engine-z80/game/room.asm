; Loads a room and shows it.
;
; Its resource is [outcome, with ROOM_SETS_VIEW][the code of the tune that it is sure to start, or 0],
; its rules, and the texts that they print. If the engine may have to name it, its name comes before those.

; Loads the player's room. If that takes another side, it asks for the one with the room's view.
; The display may be left frozen. Uses: all
room_load:
        ld a,(state_room)
        ld hl,room_loaded
        cp (hl)
        ret z
        if TEXT_CACHE_BYTES
        call local_texts_keep
        ld a,(state_room)
        endif
        ld hl,FIRST_ROOM_ID
        call add_hl_a
        ld de,room_buffer
        push hl
        push de
        call resource_is_near
        jr c,.near
        call view_wanted
        call nz,resource_prepare
.near:  pop de
        pop hl
        ld a,(state_room)
        ld (room_loaded),a
        call resource_get
        ld (room_data),hl
        if HAS_WORLD
        jp room_find_details
        else
        ret
        endif

; Loads the room that the player has entered. If rules describe it, it is shown at once. Otherwise
; room_reveal shows it after its entry rules. Unless those may choose another view, the view is read
; straight after the room, as it lies on the disc.
; Uses: all, IX, IY
room_arrive:
        call room_load
        if !DESCRIBES_BY_RULES
        ld a,OUTPUT_QUEUED
        call output_set_mode
        if DARKNESS_VARIABLE
        call light_update
        endif
        ld hl,(room_data)
        ld a,(hl)
        and ROOM_SETS_VIEW
        ret nz

; Loads the room's view and starts its tune, in the order in which they lie on the disc.
; The display may be left frozen. Uses: all
room_fetch_rest:
        endif
        call view_fetch
        ld hl,(room_data)
        assert ROOM_TUNE == 1
        inc hl
        call word_at_hl
        if DESCRIBES_BY_RULES
        call audio_play_if_any
        else
        jp audio_play_if_any

; If the player has just arrived, shows the room, then gives what its rules have printed and played.
; Uses: all, IX, IY
room_reveal:
        ld hl,output_mode
        ld a,(hl)
        or a
        ret z
        if DARKNESS_VARIABLE
        call light_update
        ld hl,output_mode
        endif
        ld (hl),0
        ld hl,0
        call output_put
        call room_fetch_rest
        call room_show
        jp output_release
        endif

; Shows the view, its label, the things and the exits, in a clear window if all has been read.
; In a game whose rules describe its rooms, they print what they like below the view.
; Uses: all, IX, IY
room_show:
        call room_load
        call view_fetch
        call display_thaw
        ld a,(window_unread)
        or a
        call z,window_clear
        call view_draw
        if !HAS_VIEW
        call window_gap
        endif
        if DESCRIBES_BY_RULES
        ld bc,SIGNAL_DESCRIBE
        jp signal_raise
        else
        if HAS_WORLD
        call room_describe
        else
        call view_say_label
        ld a,(state_room)
        ld c,MSG_VOUS_VOYEZ
        call things_list
        endif

; Lists the exits, if there are any.
; Uses: all
exits_say:
        xor a
        call room_field
        ld c,MSG_NORD
        ld b,0                          ; how many have been named
.exit:  ld a,(hl)
        cp NO_ROOM
        push hl
        call nz,.name
        pop hl
        inc hl
        inc c
        ld a,c
        cp MSG_NORD+DIRECTION_COUNT
        jr c,.exit
        dec b
        ret m
        jr list_end
.name:  ld a,b
        inc b
        or a
        ld a,MSG_SORTIES
        push af
        call z,say_opening
        pop af
        call nz,list_comma
        ld a,c
        ld hl,messages
        call index_find
        jp text_print_accented
        endif

; In: C = direction. Out: no carry. Uses: AF HL
room_leave:
        ld a,c
        call room_field
        ld a,(hl)
        ld (move_target),a
        xor NO_ROOM
        ret nz
        ld a,MSG_PAS_DE_SORTIE
        jp verb_say

; In: A = place, C = the message that opens the list. Out: NZ if it is empty. Uses: all
things_list:
        ld b,a
        ld hl,state_places
        call list_seek
        ret nz
        push hl
        ld a,c
        call say_opening
        pop hl
        call things_name
        call list_end
        xor a
        ret

; In: B = place, HL = the first thing there. Uses: AF HL
things_name:
        push hl
        call thing_object
        call text_an_object
        pop hl
        call .seek_next
        ret nz
        push hl
        call .seek_next
        ld a,0
        jr nz,.last
        inc a
.last:  or a
        ld a,MSG_ET
        call list_joiner
        pop hl
        jr things_name
.seek_next:
        inc hl
        ld a,b
        jp list_seek

; Uses: AF
list_end:
        ld a,'.'
        call text_char
        jp window_end_line

; In: Z and A = message before the last item; NZ before any other. Uses: AF HL
list_joiner:
        jr nz,list_comma
        push af
        call text_space
        pop af
        jp say_opening

; Uses: AF
list_comma:
        ld a,','
        call text_char
        jp text_space

room_loaded:    db NO_ROOM
room_data:      dw 0
