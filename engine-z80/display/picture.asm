; Draws pictures. One is a list of strips, each [packed length][screen address][rows][bytes], then a
; length of 0. A strip unpacks column by column, which packs best.

ALL_STRIPS      equ &FF

        assert STRIP_LINES == 128 && STRIP_COLUMNS == 16,"strip_show counts on two columns a page"

; In: HL = strips. Uses: all
picture_draw:
        ld c,ALL_STRIPS

; In: HL = strips, C = a bit for each one to draw, the first in bit 0. Uses: all
picture_draw_some:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,d
        or e
        ret z
        push hl
        add hl,de
        ex (sp),hl
        rrc c
        push bc
        call c,strip_draw
        pop bc
        pop hl
        jr picture_draw_some

; In: HL = a strip, past its length. Uses: all
strip_draw:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push de
        ld a,(hl)
        inc hl
        ld (strip_rows),a
        ld de,scratch
        call zx0_unpack
        call display_settle
        pop hl

; Copies a line rightwards and the next leftwards, so that no pointer has to be wound back.
; In: HL = screen address. Uses: all
strip_show:
        ld de,scratch
        ld bc,scratch+STRIP_LINES
.lines: rept STRIP_COLUMNS/2-1
        ld a,(de)
        ld (hl),a
        inc l
        inc d
        ld a,(bc)
        ld (hl),a
        inc l
        inc b
        endr
        ld a,(de)
        ld (hl),a
        inc l
        ld a,(bc)
        ld (hl),a
        inc e
        inc c
        set 3,h
        rept STRIP_COLUMNS/2-1
        ld a,(bc)
        ld (hl),a
        dec l
        dec b
        ld a,(de)
        ld (hl),a
        dec l
        dec d
        endr
        ld a,(bc)
        ld (hl),a
        dec l
        ld a,(de)
        ld (hl),a
        inc e
        inc c
        ld a,h
        add a,hi(LINE_STEP)
        ld h,a
        jp nc,.lines
        push de
        ld de,SCREEN+LINE_BYTES
        add hl,de
        pop de
        ld a,(strip_rows)
        dec a
        ld (strip_rows),a
        jp nz,.lines
        ret

; Shows what has been drawn, from the next frame on. The screen must be blank.
; In: HL = palette. Uses: all
picture_reveal:
        ld de,palette_picture
        push de
        ld bc,PALETTE_BYTES
        ldir
        pop hl
        jp display_show

strip_rows:     db 0
