; Sprites in mode 0, whose pen 0 is transparent.

LEFT_PIXEL      equ %10101010
RIGHT_PIXEL     equ %01010101

; Draws one byte of a sprite over one byte of the background.
; In: HL = the sprite's byte, DE = the background's byte, B = hi(sprite_masks). Uses: AF C
        macro sprite_byte
        ld c,(hl)
        ld a,(bc)
        ex de,hl
        and (hl)
        or c
        ld (hl),a
        ex de,hl
        endm

; For each value of a sprite's byte, a mask of the background's bits that show through it.
        align PAGE
sprite_masks:
        rept PAGE,sprite_pixels
        db (sprite_pixels&LEFT_PIXEL == 0)*LEFT_PIXEL|(sprite_pixels&RIGHT_PIXEL == 0)*RIGHT_PIXEL
        endr
