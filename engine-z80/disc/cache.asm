; Keeps what has been read in the second 64K, where there is one.
;
; A bank holds records of [id][length][bytes], then CACHE_END for the high byte of an id. When the
; newest bank is full, the oldest is emptied.

CACHE_END       equ &FF
CACHE_HEADER    equ 4
CACHE_LAST_BANK equ GA_RAM_BANK+BANK_COUNT-1

; A 64K machine ignores the paging, so that the bank is the engine's own memory.
; Interrupts must be off. Uses: all
cache_start:
        ld hl,BANK_WINDOW+1
        ld e,(hl)
        ld (hl),0
        ld d,CACHE_LAST_BANK
.bank:  ld a,d
        call cache_page
        ld (hl),CACHE_END
        dec d
        ld a,d
        cp GA_RAM_BANK
        jr nc,.bank
        call cache_leave
        ld a,(hl)
        ld (hl),e
        or a
        ret nz
        ld a,GA_RAM_BANK
        ld (cache_bank),a
        ret

; In: DE = buffer. Out: carry if the cache can serve it. Uses: AF
cache_serves:
        ld a,(cache_bank)
        or a
        ret z
        ld a,hi(BANK_WINDOW+BANK_BYTES)-1
        cp d
        ret

; In: HL = id, DE = buffer. Out: carry if the cache holds it. Uses: all
cache_holds:
        call cache_find
        jr cache_leave

; As cache_fetch, but a view's strips stay in their bank, to be unpacked from there.
cache_fetch_view:
        push de
        call cache_find
        pop de
        jr nc,cache_leave
        push hl
        assert VIEW_PICTURE == 0
        call word_at_hl
        ld a,h
        or l
        jr z,.whole
        ld a,PALETTE_BYTES
        call add_hl_a
        ld a,c
        sub l
        ld c,a
        ld a,b
        sbc a,h
        ld b,a
        ld (lent_bytes),bc
        ld b,h
        ld c,l
        pop hl
        call cache_copy
        ld (lent_from),hl
        ld (lent_to),de
        ld a,(cache_paging)
        ld (lent_bank),a
        jr cache_found
.whole: pop hl
        jr cache_take

; Brings the view's strips into its buffer, if the bank that is to be emptied holds them.
; In: A = that bank. Uses: F DE
cache_recall:
        push hl
        ld hl,lent_bank
        cp (hl)
        jr nz,.done
        ld (hl),0
        push af
        push bc
        call cache_page
        ld hl,(lent_from)
        ld de,(lent_to)
        ld bc,(lent_bytes)
        call cache_copy
        pop bc
        pop af
.done:  pop hl
        ret

; In: HL = id, DE = buffer. Out: carry if it was there, and is now in the buffer. Uses: all
cache_fetch:
        push de
        call cache_find
        pop de
        jr nc,cache_leave
cache_take:
        call cache_copy
cache_found:
        scf

; Uses: A
cache_leave:
        ld a,GA_RAM_MAIN

; In: A = RAM configuration. Uses: nothing
cache_page:
        push bc
        ld (cache_paging),a
        ld b,GATE_ARRAY
        out (c),a
        pop bc
        ret

; In: HL = id, DE = buffer. Out: carry if found: its bank is paged in, HL = its bytes, BC = how
; many. Uses: all
cache_find:
        call cache_serves
        ret nc
        ex de,hl
        ld a,GA_RAM_BANK
.bank:  call cache_page
        ld hl,BANK_WINDOW
.record:
        ld c,(hl)
        inc hl
        ld a,(hl)
        inc hl
        cp CACHE_END
        jr z,.next_bank
        xor d
        ld b,a
        ld a,c
        xor e
        or b
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        scf
        ret z
        add hl,bc
        jr .record
.next_bank:
        ld a,(cache_paging)
        inc a
        cp CACHE_LAST_BANK+1
        jr c,.bank
        ret

; In: HL = id, DE = buffer, BC = length. Uses: all
cache_store:
        call cache_serves
        ret nc
        push de
        push hl
        ld hl,(cache_free)
        ld de,CACHE_HEADER+2
        add hl,de
        add hl,bc
        ld a,h
        cp hi(BANK_WINDOW+BANK_BYTES)
        ld hl,(cache_free)
        ld a,(cache_bank)
        jr c,.fits
        ld hl,BANK_WINDOW
        inc a
        and BANK_COUNT-1
        or GA_RAM_BANK
        ld (cache_bank),a
        call cache_recall
.fits:  call cache_page
        pop de
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        pop hl
        call cache_copy
        ex de,hl
        ld (cache_free),hl
        inc hl
        ld (hl),CACHE_END
        jp cache_leave

; As LDIR, a sixth quicker.
; In: HL = from, DE = to, BC = length. Out: HL and DE = past the end. Uses: AF BC
cache_copy:
        ld a,c
        and 15
        jr z,.run
        ldi
        jp pe,cache_copy
        ret
.run:   rept 16
        ldi
        endr
        jp pe,.run
        ret

cache_paging:   db GA_RAM_MAIN
cache_bank:     db 0                    ; the newest; 0 on a 64K machine
cache_free:     dw BANK_WINDOW

; The strips of the loaded view, while they are only in a bank.
lent_bank:      db 0                    ; or 0
lent_from:      dw 0
lent_to:        dw 0
lent_bytes:     dw 0
