; What the engine says of a room and of the player, in a game with a world.

; As thing_seek, but it skips scenery, and finds in the room the things that it shares.
; In: A = the player's room, or any place but another room; HL = the first thing to try.
; Out: Z and HL = the next to list; else carry. Uses: F
list_seek:
        push bc
        ld b,a
        dec hl
.thing: call thing_next
        jr c,.done
        ld a,(hl)
        cp b
        if HAS_SHARED
        jr z,.there
        cp SHARED
        jr nz,.thing
        ld a,(state_room)
        cp b
        call z,thing_is_in_room
.there:
        endif
        jr nz,.thing
        call thing_natures
        and NATURE_SCENERY
        jr nz,.thing
.done:  ld a,b
        pop bc
        ret

; Prints the room's title, its description and its things. A title that would stand just below the same
; words in the status line goes only to the transcript, since a window below a picture has few rows.
; Uses: all, IX, IY
room_describe:
        if HAS_STATUS
        call move_is_pending
        call z,status_show              ; for a long description, which waits for a key
        endif
        ld a,DETAIL_TITLE
        call room_detail
        if STATUS_SHOWS_TITLE
        jr z,.titled
        ld a,(window_unread)
        or a
        call z,move_is_pending
        jr nz,.title
        ld de,transcript_char
        ld (text_sink),de
.title: call text_print_accented
        ld a,NEW_LINE
        call text_char
        call direct_end
.titled:
        else
        call nz,text_print_accented
        endif
        call window_end_line
        if DARKNESS_VARIABLE
        call dark_test
        ld a,MSG_IL_FAIT_NOIR
        jp nz,say
        endif
        call view_say_label
        ld a,(state_room)
        ld c,MSG_VOUS_VOYEZ
        if HOLDER_COUNT
        call things_list
        ld c,REACH_PRESENT|REACH_AT_HAND
        jp holders_list
        else
        jp things_list
        endif

; Uses: all
inventory_show:
        ld a,CARRIED
        ld c,MSG_VOUS_PORTEZ
        call things_list
        push af
        ld a,WORN
        ld c,MSG_SUR_VOUS
        call things_list
        jr z,.wears
        pop af
        ld a,MSG_MAINS_VIDES
        jp nz,say
        push af
.wears: pop af
        if HOLDER_COUNT
        ld c,REACH_HELD|REACH_AT_HAND
        jp holders_list
        else
        ret
        endif

; Uses: all
score_say:
        if SCORE_VARIABLE
        ld hl,(state+SCORE_VARIABLE)
        ld (text_number),hl
        ld a,MSG_SCORE_OBTENU
        call say_part
        ld hl,MAX_SCORE
        ld (text_number),hl
        ld a,MSG_SCORE_SUR
        else
        ld a,MSG_PAS_DE_SCORE
        endif
        jp say

; The controls of a text that need a world: see display/text.asm.

        if USES_CONTROL_ROOM_TITLE
control_room_title:
        push de
        ld a,DETAIL_TITLE
        call room_detail
        pop de
        jp nz,text_print
        ret
        endif

        if USES_CONTROL_NOUN
; A byte of TYPED_ flags follows.
control_noun:
        ld a,(de)
        inc de
        ld c,a
        ld hl,thing_first
        assert thing_second == thing_first+2 && TYPED_IS_SECOND == 1
        and TYPED_IS_SECOND
        call table_word
        ld a,h
        or a
        ret z
        call thing_object
        ld b,a
        ld a,c
        and TYPED_HAS_CAPITAL
        call nz,control_capital
        ld a,b
        jp text_the_object
        endif

        if USES_CONTROL_CONTRACTED
; Names a thing typed, after a preposition that merges with its article.
; 0 or TYPED_IS_SECOND follows, then the rank of the preposition's first form in `contractions`.
control_contracted:
        ld a,(de)
        inc de
        ld hl,thing_first
        call table_word
        ld a,(de)
        inc de
        ld c,a
        ld a,h
        or a
        ret z
        call thing_object
        call object_record
        and GRAMMAR_ARTICLE_MASK
        add a,c
        push hl
        ld hl,contractions
        call text_print_entry
        pop hl
        jp text_print_accented
        endif
