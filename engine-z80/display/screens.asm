; The intro and the ending: a picture, then a text, over a tune.
;
; The picture comes in parts that fit view_buffer. The text's resource is its font, if it has one,
; then its lines.

        macro screens_word field_name
        ld l,(ix+field_name)
        ld h,(ix+field_name+1)
        endm

; In: IX = a SCREENS_ record. Uses: all
screens_show:
        call view_forget
        screens_word SCREENS_FIRST_PART
        ld de,view_buffer
        call resource_prepare
.load:  call cells_reset
        ld a,PHASE_LOST
        ld (split_phase),a
        screens_word SCREENS_FIRST_PART
        ld b,(ix+SCREENS_PARTS)
.part:  push bc
        push hl
        ld de,view_buffer
        call resource_get
        ld (screens_text),hl            ; the part after the picture's last
        call display_is_split
        pop de
        pop bc
        jr z,.load                      ; a word about the disc has taken the screen
        ld a,b
        or a
        jr z,.loaded
        push bc
        push de
        call picture_draw
        ld a,&FF                        ; its strips have overwritten sector_buffer
        ld (sector_held+1),a
        pop hl
        pop bc
        inc hl
        dec b
        jr .part
.loaded:
        screens_word SCREENS_TUNE
        call audio_play_if_any
        call display_is_split
        jr z,.load

        ld a,(ix+SCREENS_PARTS)
        or a
        jr z,screens_show_text
        ld de,SCREENS_PICTURE_PALETTE
        call screens_reveal
        ld c,WAIT_SCREEN
        call key_wait

; In: IX = record. Uses: all
screens_show_text:
        screens_word SCREENS_LINES
        ld a,h
        or l
        ret z
        call cells_reset
        ld hl,SCREEN+PAGE_ROWS*LINE_BYTES
        ld a,1
        ld (text_accent),a
        ld a,(ix+SCREENS_KEYS_MESSAGE)
        call direct_message
        xor a
        ld (text_accent),a
        or (ix+SCREENS_HAS_FONT)
        jr z,.font_set
        ld hl,(screens_text)
        ld de,-ROW_LINES*' '
        add hl,de
        ld (cell_font),hl
        ld de,ROW_LINES*FIRST_PAIR
        add hl,de
        ld (screens_text),hl
.font_set:
        call screens_transcribe

        ld hl,SCREEN
        ld de,0
        ld (screens_top_line),de
.row:   call screens_draw_line
        ld bc,LINE_BYTES
        add hl,bc
        inc e
        ld a,e
        cp PAGE_ROWS
        jr c,.row
        ld de,SCREENS_TEXT_PALETTE
        call screens_reveal

.key:   ld c,WAIT_SCREEN
        call key_wait
        call key_confirms
        ret z
        call key_as_arrow
        ld de,(screens_top_line)
        cp KEY_UP
        jr z,.up
        cp KEY_DOWN
        jr nz,.key
        ld hl,PAGE_ROWS
        add hl,de
        ex de,hl
        call screens_has_line
        jr nc,.key
        inc hl
        ld (screens_top_line),hl
        push de
        ld hl,SCREEN
        ld de,LINE_BYTES
        jr .scroll
.up:    ld a,d
        or e
        jr z,.key
        dec de
        ld (screens_top_line),de
        push de
        ld hl,SCREEN+(PAGE_ROWS-1)*LINE_BYTES
        ld de,-LINE_BYTES
.scroll:
        ld b,PAGE_ROWS-1
        call rows_scroll
        pop de
        call screens_draw_line
        jr .key

; In: IX = record, DE = the offset of one of its palettes. Uses: all
screens_reveal:
        push ix
        pop hl
        add hl,de
        call picture_reveal
        jp key_flush

; In: IX = record, DE = line. Out: carry if the text has it. Uses: AF
screens_has_line:
        ld a,e
        sub (ix+SCREENS_LINES)
        ld a,d
        sbc a,(ix+SCREENS_LINES+1)
        ret

; In: IX = record, HL = row, DE = line. Uses: AF
screens_draw_line:
        call screens_has_line
        ret nc
        push hl
        push de
        ld a,TEXT_COLUMNS
        call direct_begin
        ld hl,(screens_text)
        jr .count
.skip:  call string_skip
        dec de
.count: ld a,d
        or e
        jr nz,.skip
        call text_print
        call direct_end
        pop de
        pop hl
        ret

; In: IX = record. Uses: AF DE HL
screens_transcribe:
        ld hl,transcript_char
        ld (text_sink),hl
        ld hl,(screens_text)
        ld de,0
.line:  call text_print
        ld a,NEW_LINE
        call text_char
        inc de
        call screens_has_line
        jr c,.line
        jp direct_end

screens_text:     dw 0
screens_top_line: dw 0
