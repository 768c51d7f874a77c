; Tables, bits and runs of bytes.

; Out: HL = HL + A. Uses: F
add_hl_a:
        push de
        ld e,a
        ld d,0
        add hl,de
        pop de
        ret

; In: HL = a table of words, A = index. Out: HL = that word. Uses: F
table_word:
        push de
        ld e,a
        ld d,0
        add hl,de
        add hl,de
        pop de

; In: HL = address. Out: HL = the word there.
word_at_hl:
        push af
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        pop af
        ret

        if IS_ADVENTURE
; An index takes a byte an item: the low byte of the item's offset. Before those bytes lies the
; address of the first item. Before that, going down, lie the rank of the last item that starts in
; each 256 bytes, which give the high byte. The last of those ranks is 255.
; In: HL = an index, A = rank. Out: HL = that item. Uses: F
index_find:
        push de
        push hl
        dec hl
        ld d,(hl)
        dec hl
        ld e,(hl)
        dec d
.page:  inc d
        dec hl
        cp (hl)
        jr z,.found
        jr nc,.page
.found: pop hl
        call add_hl_a
        ld l,(hl)
        ld h,0
        add hl,de
        pop de
        ret
        endif

; In: HL = a table of routines, A = index.
table_jump:
        call table_word
jump_hl:
        jp (hl)

; In: HL = a set of bits, DE = index. Out: HL = the bit's byte, A = its mask. Uses: F DE
bit_locate:
        push bc
        ld a,e
        and 7
        ld b,a
        rept 3
        srl d
        rr e
        endr
        add hl,de
        ld a,%10000000
        inc b
.shift: rlca
        djnz .shift
        pop bc
        ret

; In: HL and DE = bytes, B = how many. Out: Z if they are the same; no carry. Uses: A B DE HL
bytes_equal:
        ld a,(de)
        xor (hl)
        ret nz
        inc de
        inc hl
        djnz bytes_equal
        ret

; In: HL = memory, BC = length, at least 2; A = value. Uses: F BC DE HL
fill:   ld (hl),a
        ld d,h
        ld e,l
        inc de
        dec bc
        ldir
        ret

; In: HL = a string that a 0 ends. Out: HL = past that 0. Uses: AF
string_skip:
        ld a,(hl)
        inc hl
        or a
        jr nz,string_skip
        ret
