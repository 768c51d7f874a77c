; The view above the text. Its resource starts with the offsets of its picture (0: the placeholder),
; sprites and zones; its label follows.

VIEW_NONE       equ &FFFF
; Its low byte chooses the resource of a room that has no view.
DARK_VIEW       equ &0100

; After something else has used the screen and view_buffer.
; Uses: AF HL
view_forget:
        ld hl,VIEW_NONE
        ld (view_loaded),hl
        xor a
        ld (lent_bank),a
        if HAS_SPRITES
        call sprites_forget
        endif

; After something else has used the screen.
; Uses: AF
view_spoil:
        ld a,1
        ld (view_undrawn),a
        xor a
        ld (placeholder_shown),a
        ret

; Out: Z if the room's view is loaded; else HL = its id and DE = its buffer. Uses: AF BC
view_wanted:
        ld a,ROOM_VIEW
        call room_field
        ld c,(hl)
        ld b,0
        if DARKNESS_VARIABLE
        call dark_test
        jr z,.chosen
        ld bc,DARK_VIEW
.chosen:
        endif
        ld hl,(view_loaded)
        or a
        sbc hl,bc
        ret z
        ld hl,FIRST_VIEW_ID
        if DARKNESS_VARIABLE
        ld e,c
        ld d,0
        add hl,de
        else
        add hl,bc
        endif
        ld de,view_buffer
        ret

; Loads the room's view, if it has changed. The display may be left frozen.
; Out: NZ if it had. Uses: all
view_fetch:
        call view_wanted
        ret z
        push bc
        if HAS_SPRITES
        push hl
        call sprites_forget
        pop hl
        endif
        xor a
        ld (lent_bank),a
        push hl
        call cache_fetch_view
        pop hl
        ld de,view_buffer
        jr c,.fetched
        call resource_get
        ex de,hl
.fetched:
        ld (view_data),de
        pop hl
        ld (view_loaded),hl
        or 1
        ld (view_undrawn),a
        ret

; Shows a change of view, with its label.
; Uses: all
view_sync:
        call view_fetch
        jr z,view_draw
        call view_draw

; Uses: AF HL DE
view_say_label:
        ld hl,(view_data)
        ld de,VIEW_LABEL
        add hl,de
        jp say_text

; Draws the loaded view, unless it is on the screen.
; Uses: all
view_draw:
        if !HAS_VIEW
        ret
        endif
        ld hl,view_undrawn
        ld a,(hl)
        or a
        ret z
        ld (hl),0
        if HAS_SPRITES
        call sprites_forget
        endif
        ld a,VIEW_PICTURE
        call view_part
        jr z,view_draw_placeholder
        xor a
        ld (placeholder_shown),a
        push hl
        call display_blank
        ld c,ALL_STRIPS
        call view_draw_strips
        pop hl
        jp picture_reveal

; In: C = a bit for each strip of the view's picture to draw. Uses: all
view_draw_strips:
        ld a,VIEW_PICTURE
        call view_part
        ld de,PALETTE_BYTES
        add hl,de
        ld a,(lent_bank)
        or a
        jp z,picture_draw_some
        call cache_page
        ld hl,(lent_from)
        call picture_draw_some
        jp cache_leave

; After the ending: the last view again, unless that takes another side.
; Uses: all
view_restore:
        call view_wanted
        call resource_is_near
        jr nc,view_draw_placeholder
        call view_fetch
        jr view_draw

; Uses: all
view_draw_placeholder:
        if HAS_VIEW
        if DARKNESS_VARIABLE
        call dark_test
        jp nz,dark_draw
        endif
        endif
        if HAS_PLACEHOLDER
        ld hl,placeholder_shown
        ld a,(hl)
        or a
        ret nz
        inc (hl)
        call display_blank
        call placeholder_draw
        elseif HAS_VIEW
        ld hl,SCREEN
        ld b,VIEW_ROWS
        call rows_clear
        endif
        ld hl,palette_text
        jp display_show

; In: A = VIEW_PICTURE, VIEW_SPRITES or VIEW_ZONES. Out: Z if there is none; else HL = it. Uses: A DE
view_part:
        ld de,(view_data)

; In: DE = a record, A = the place in it of a part's offset. Out: as view_part. Uses: A
record_part:
        ld l,a
        ld h,0
        add hl,de
        call word_at_hl
        ld a,h
        or l
        add hl,de
        ret

view_loaded:       dw VIEW_NONE
view_data:         dw 0
view_undrawn:      db 0
placeholder_shown: db 0
