; The rarer words. They are resources, so they stay on disc unless there is memory to spare.
;
; The last byte of a stem's hash picks one of LEXICON_PARTS resources. Each is a list of records,
; [length][the other two bytes of the hash][entries], which a length of 0 ends. The entries are as in a
; bucket, and are those of the words with that stem and of the phrases that need one of them. The length
; has LEXICON_IS_PROSE for a word of the prose. The list's end has it too, so that no entry is followed by a 0.
;
; line_lexicon is such a list, of the records that the present command has called for. In a scenario,
; own_records is an index of one more for each part, with copies of those that its own commands call for.

; The pages between the sector and NOUN_FLAGS, which a question needs.
lexicon_buffer  equ sector_buffer+SECTOR_BYTES
        assert lexicon_buffer+LEXICON_PART_BYTES <= NOUN_FLAGS*256
        assert LEXICON_IS_PROSE == &80 && LEXICON_HEADER_BYTES == 3

; Empties line_lexicon.
; Uses: AF HL
lexicon_forget:
        ld hl,line_lexicon
        ld a,(hl)
        ld (hl),LEXICON_IS_PROSE
        if HAS_QUICK_PARSER
        add a,a
        jp nz,word_memo_clear
        endif
        ret

; Fetches the record of the unknown word just looked up, unless the command has called for it before.
; Out: carry if line_lexicon has gained a record, so that words may have new meanings; else BC and DE
; are kept. Uses: all
lexicon_consult:
        if HAS_SENTENCES
        ld hl,(word_start)              ; a number has no record
        ld a,'9'
        cp (hl)
        ret nc
        endif
        call word_is_prose
        scf
        ccf
        ret z
        push bc
        push de
        call lexicon_find_in_line
        call nc,.fetch
        pop de
        pop bc
        ccf
        ret

; In: HL = the end of line_lexicon. Out: no carry if it has gained a record.
.fetch: push hl
        if HAS_QUICK_PARSER
        call nouns_spoil
        call word_memo_clear
        endif
        if HAS_LOOSE_MATCHING
        ld a,(word_stem+2)
        and LEXICON_PARTS-1
        ld hl,own_records
        call index_find
        call lexicon_find
        jr c,.keep
        endif
        ld a,(word_stem+2)
        and LEXICON_PARTS-1
        ld hl,FIRST_LEXICON_ID
        call add_hl_a
        ld de,lexicon_buffer
        call resource_get
        call display_thaw
        call lexicon_find
        jr c,.keep
        ld (lexicon_no_record+1),de
        ld hl,lexicon_no_record
        ld c,(hl)
.keep:  pop de
        push hl
        ld hl,line_lexicon+LINE_LEXICON_BYTES-1
        or a
        sbc hl,de
        ld a,l
        pop hl
        cp c
        ret c
        ldir
        ld a,LEXICON_IS_PROSE
        ld (de),a
        ret
        assert LINE_LEXICON_BYTES <= 256

; Out: Z if the word just looked up has a record in line_lexicon, as a word of the prose. Uses: all
lexicon_has_prose:
        call lexicon_find_in_line
        sbc a,a
        and (hl)
        cpl
        and LEXICON_IS_PROSE
        ret

; As lexicon_find, in line_lexicon.
lexicon_find_in_line:
        ld hl,line_lexicon

; In: HL = a list. Out: carry, HL = the record for word_stem and BC = its length; else HL = the list's end,
; and B = 0. DE = the two bytes of the hash. Uses: AF
lexicon_find:
        ld de,(word_stem)
        ld bc,0
.record:
        add hl,bc
        ld a,(hl)
        and &FF-LEXICON_IS_PROSE
        ret z
        ld c,a
        inc hl
        ld a,(hl)
        cp e
        jr nz,.other
        inc hl
        ld a,(hl)
        dec hl
        cp d
.other: dec hl
        jr nz,.record
        scf
        ret

; Gathers the meanings that line_lexicon has for word_hash.
; Uses: all
lexicon_search:
        ld hl,line_lexicon
.record:
        ld a,(hl)
        and &FF-LEXICON_IS_PROSE
        ret z
        ld d,h
        ld e,l
        call add_hl_a
        push hl
        ex de,hl
        rept LEXICON_HEADER_BYTES
        inc hl
        endr
        call bucket_search
        pop hl
        jr .record

; The record of a word that the lexicon lacks.
lexicon_no_record: db LEXICON_HEADER_BYTES,0,0
line_lexicon:   ds LINE_LEXICON_BYTES,LEXICON_IS_PROSE
