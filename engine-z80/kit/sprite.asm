; Sprites in mode 0, whose pen 0 is transparent.

LEFT_PIXEL      equ %10101010
RIGHT_PIXEL     equ %01010101

; Lays a byte of a sprite over a byte of the background.
; In: HL = the sprite's, DE = the background's, B = hi(sprite_masks). Uses: AF C
        macro sprite_byte
        ld c,(hl)
        ld a,(bc)
        ex de,hl
        and (hl)
        or c
        ld (hl),a
        ex de,hl
        endm

; For each byte of a sprite, the bits of the background that show through it.
        align PAGE
sprite_masks:
        rept PAGE,sprite_pixels
        db (sprite_pixels&LEFT_PIXEL == 0)*LEFT_PIXEL|(sprite_pixels&RIGHT_PIXEL == 0)*RIGHT_PIXEL
        endr
