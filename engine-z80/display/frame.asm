; The mode and inks of each frame, and how the display holds still while the disc is read.
;
; A palette is the Gate Array's mode byte, 16 inks and the border's.

TEXT_INKS       equ 4

; Called at each VSYNC.
; Uses: AF BC HL
display_frame:
        ld hl,(frame_count)
        inc hl
        ld (frame_count),hl
        ld a,SCREEN_ROWS
        call display_rows
        ld hl,display_pending
        ld a,(hl)
        ld (hl),0
        ld hl,(display_palette)
        ld c,TEXT_INKS                  ; only those of the text have changed since the last frame
        or a
        jr z,palette_apply
        ld c,GA_BORDER+1

; In: HL = palette, C = how many inks. Uses: AF B HL
palette_apply:
        ld b,GATE_ARRAY+1
        outi
        xor a
.ink:   out (c),a
        inc b
        outi
        inc a
        cp c
        jr nz,.ink
        ret

; In: A = rows of cells to show. Uses: BC
display_rows:
        ld bc,CRTC_SELECT*256+CRTC_ROWS_SHOWN
        out (c),c
        inc b
        out (c),a
        ret

; Hides the picture from the next frame on.
; Uses: AF HL
display_blank:
        ld hl,palette_blank

; In: HL = palette, for the next frame on. Uses: AF
display_show:
        ld (display_palette),hl
        ld a,1
        ld (display_pending),a

; Lets the interrupts, and so the text, the keyboard and the music, run again.
; Uses: AF
display_thaw:
        if IS_ADVENTURE
        ld a,(display_frozen)
        or a
        ret z
        xor a
        ld (display_frozen),a
        dec a
        ld (sector_held+1),a            ; the player may now change the disc
        push bc
        push de
        push hl
        call keyboard_scan              ; the interrupts may miss their first VSYNC, and so a scan
        pop hl
        pop de
        pop bc
        ei
        endif
        ret

; Returns just after the next VSYNC.
; Uses: AF
frame_wait:
        call display_thaw
        ld a,1
        ld (display_pending),a

; Returns once the last palette given is on the screen.
; Uses: AF
display_settle:
        ld a,(display_pending)
        or a
        ret z
        halt
        jr display_settle

        if IS_ADVENTURE
; Stops the interrupts. The picture's mode and inks then last the whole frame, so the text is
; hidden unless they are its own.
; Uses: all
display_freeze:
        ld a,(display_frozen)
        or a
        ret nz
        call frame_wait
        di
        ld a,PHASE_LOST
        ld (interrupt_phase),a
        ld (display_frozen),a
        if HAS_MUSIC
        call music_mute
        endif
        ld hl,(display_palette)
        ld de,palette_text
        or a
        sbc hl,de
        ret z
        call display_is_split
        ret nz
        ld a,VIEW_ROWS
        jr display_rows

; Out: Z if the screen is a view above the text window. Uses: AF
display_is_split:
        ld a,(split_phase)
        cp PHASE_SPLIT
        ret

display_frozen:  db 0
        endif

frame_count:     dw 0
display_palette: dw palette_blank
display_pending: db 0

; The interrupt reads the palettes, so they must all be here, where no bank of the cache hides them.
        if IS_ADVENTURE
        if HAS_VIEW && DARKNESS_VARIABLE
palette_dark:   db GA_MODE_1
                ds GA_BORDER,INK_BLACK
                db INK_PAPER
        endif
        endif
palette_blank:  db GA_MODE_1
                ds GA_BORDER+1,INK_PAPER
palette_text:   db GA_MODE_1,INK_PAPER,INK_TEXT,INK_ACCENT,INK_PATTERN
                ds GA_BORDER+1-TEXT_INKS,INK_PAPER
        assert $-palette_text == PALETTE_BYTES
palette_picture: ds PALETTE_BYTES,0
