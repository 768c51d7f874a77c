; The journal of changes to the state, which makes undo possible.
;
; It is a ring of 256 entries, in three pages: the address's low byte, its high byte, and the byte
; that was there. Two high bytes are not addresses. A turn has one entry for each byte that it has
; changed, however often, and the seconds of timers count as part of the turn before them.

JOURNAL_TURN    equ 0
JOURNAL_OLDEST  equ 1
        assert hi(state) > JOURNAL_OLDEST

; Empties the journal.
; Uses: all
journal_start:
        ld hl,journal+PAGE
        ld bc,PAGE
        ld a,JOURNAL_OLDEST
        jp fill

; Starts what one undo takes back.
; Uses: AF DE HL
journal_mark:
        ld d,JOURNAL_TURN

; In: DE = address, A = its old byte. Uses: F HL
journal_add:
        ld hl,(journal_head)
        ld (hl),e
        inc h
        ld (hl),d
        inc h
        ld (hl),a
        inc l
        dec h
        ld (hl),JOURNAL_OLDEST
        dec h
        ld (journal_head),hl
        ret

; Records a byte that is about to change, unless this turn has an entry for it.
; In: HL = address. Uses: nothing
journal_note:
        push af
        push de
        ex de,hl
        ld hl,(journal_head)
        inc h
.look:  dec l
        ld a,(hl)
        cp JOURNAL_OLDEST+1
        jr c,.looked
        cp d
        jr nz,.look
        dec h
        ld a,(hl)
        inc h
        cp e
        jr nz,.look
.looked:
        ld a,(de)
        call c,journal_add
        ex de,hl
        pop de
        pop af
        ret

; Out: carry if the journal holds a whole turn; else Z if one turn has overflowed it. Uses: A DE HL
journal_has_turn:
        ld hl,(journal_head)
        inc h
        ld e,l
.look:  dec l
        ld a,(hl)
        cp JOURNAL_OLDEST+1
        jr nc,.look
        cp JOURNAL_TURN+1
        ret c
        ld a,l
        xor e
        ret

; Takes back the last turn, if the journal holds it.
; Out: as journal_has_turn. Uses: A DE HL
journal_undo:
        call journal_has_turn
        ret nc
        ld l,e
.entry: dec l
        ld d,(hl)
        ld (hl),JOURNAL_OLDEST
        dec h
        ld a,d
        or a
        jr z,.done
        ld e,(hl)
        inc h
        inc h
        ld a,(hl)
        ld (de),a
        dec h
        jr .entry
.done:  ld (journal_head),hl
        scf
        ret

journal_head:   dw journal
