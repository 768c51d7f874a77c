; Draws a rectangle over the view, for the sprites and the pointer.
;
; Its shape is [column][line][width][height]. Its bytes go column by column, in pairs: the mask of
; what to keep, and what to add. Drawing turns them into the patch that takes it off again.

PATCH_COLUMN    equ 0
PATCH_LINE      equ 1
PATCH_WIDTH     equ 2
PATCH_HEIGHT    equ 3
PATCH_SHAPE_BYTES equ 4

; What lies outside the view is left out.
; In: IX = shape, DE = bytes. Uses: all
patch_draw:
        ld a,VIEW_ROWS*ROW_LINES
        sub (ix+PATCH_LINE)
        ld b,(ix+PATCH_HEIGHT)
        call .least
        ld (.height),a
        push de
        ld a,(ix+PATCH_LINE)
        and -ROW_LINES
        ld l,a
        ld h,0
        ld d,h
        ld e,l
        add hl,hl
        add hl,hl
        add hl,de
        add hl,hl
        assert LINE_BYTES == 10*ROW_LINES
        ld a,(ix+PATCH_LINE)
        and ROW_LINES-1
        rept 3
        add a,a
        endr
        or hi(SCREEN)
        ld d,a
        ld e,(ix+PATCH_COLUMN)
        add hl,de
        ld a,LINE_BYTES
        sub e
        pop de
        ld b,(ix+PATCH_WIDTH)
        call .least
        ld b,a

.column:
        push bc
        push hl
        push de
        ld b,0
.height         equ $-1
.byte:  ld c,(hl)
        ld a,(de)
        and c
        ex de,hl
        ld (hl),0
        inc hl
        or (hl)
        ld (hl),c
        inc hl
        ex de,hl
        ld (hl),a
        ld a,h
        add a,hi(LINE_STEP)
        ld h,a
        call c,.next_row
        djnz .byte
        pop hl
        ld c,(ix+PATCH_HEIGHT)
        add hl,bc
        add hl,bc
        ex de,hl
        pop hl
        inc hl
        pop bc
        djnz .column
        ret

.next_row:
        push de
        ld de,SCREEN+LINE_BYTES
        add hl,de
        pop de
        ret

.least: cp b
        ret c
        ld a,b
        ret
