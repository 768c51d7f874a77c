; Cuts the line into words, and looks them up by a 24-bit hash: no spelling is stored.
;
; One byte of the hash picks a bucket of entries, each [the other two bytes][tag]. A word has an entry
; for each of its meanings. In all but the first, a single 0 stands for the two bytes, so a hash that
; starts with 0 is stored with a 1 there.
;
; A tag below FIRST_SHARED_TAG is a FIELD_ code, and the value for that field follows. A tag with
; ROLE_NOUN holds the NOUN_ bits, and an object follows. Any other tag stands for a [value][field] pair
; in shared_meanings, which many words have.

; In: A = character, HL and C = the hash so far. Out: the new hash, and B = the character. Uses: AF
        macro word_hash_step
        ld b,a
        add a,l
        rlca
        rlca
        rlca
        xor HASH_KEY
        ld l,a
        add a,h
        rrca
        ld h,a
        add a,c
        rlca
        rlca
        ld c,a
        endm

; Looks up the next word. If it is unknown, its stem is tried: PORTES reads as PORTE, and POSEZ as POSE.
; In: DE = text. Out: Z and A = 0 if there is none; DE = past it; the word_ variables. Uses: all
word_next:
        call word_find
        ret z
        ld hl,&FFFF
        ld c,l
        jr word_hash_letters

; As word_next, for the phrase made of the words so far and the next.
word_extend:
        call word_find
        ret z
        ld hl,(word_hash)
        ld bc,(word_hash+2)
        ld a,' '
        call word_hash_char

word_hash_letters:
        ld (word_start),de
        if HAS_QUICK_PARSER
.char:  ld a,(de)
        sub 'a'
        cp 'z'+1-'a'
        jr nc,.not_small
        add a,'A'
.letter:
        word_hash_step
        inc de
        jr .char
.not_small:
        ld a,(de)
        call word_letter
        jr c,.letter
        else
.char:  ld a,(de)
        call word_letter
        jr nc,.stop
        call word_hash_char
        inc de
        jr .char
        endif
.stop:  ld (word_stop),de
        cp &27                          ; an apostrophe belongs to the word that it ends
        call z,word_hash_char
        push de
        ld a,(word_start)
        sub e
        ld d,a                          ; minus its length
        call word_set_hash
        ld e,ROLE_VERB|ROLE_BARE|ROLE_NOUN
        ld a,b
        cp 'S'
        jr z,.ending
        cp 'X'
        if CONJUGATES
        jr z,.ending
        inc d                           ; the ending of a verb needs one more letter before it
        ld e,ROLE_VERB|ROLE_BARE
        cp 'R'
        jr z,.ending
        cp 'Z'
        endif
        jr z,.ending
        ld d,-1
.ending:
        dec d
        ld a,d
        cp -LEAST_STEM_LETTERS-1
        call c,word_unhash_char
        ld (word_stem),hl
        ld a,c
        ld (word_stem+2),a
        push de
        ld a,&FF
        call word_look_up
        pop de
        ld a,(word_is_known)
        or a
        jr nz,.done
        ld a,d
        cp -LEAST_STEM_LETTERS-1
        jr nc,.done
        ld hl,(word_stem)
        ld bc,(word_stem+2)
        call word_set_hash
        ld a,e
        call word_look_up
.done:  pop de
        or 1
        ret

; In: HL and C = a hash. Uses: A
word_set_hash:
        ld (word_hash),hl
        ld a,c
        ld (word_hash+2),a
        ret

; In: DE = text. Out: DE = its next letter or digit; Z and A = 0 if there is none. Uses: AF
word_find:
        ld a,(de)
        or a
        ret z
        call word_letter
        inc de
        jr nc,word_find
        dec de
        or a
        ret

; In: A = character. Out: carry for a letter or a digit; A = it, in capitals.
word_letter:
        if HAS_QUICK_PARSER
        cp 'a'
        jr c,.not_small
        cp 'z'+1
        ret nc
        add a,'A'-'a'                   ; which carries
        ret
.not_small:
        else
        call upper_case
        endif
        cp 'Z'+1
        ret nc
        cp 'A'
        ccf
        ret c
        cp '9'+1
        ret nc
        cp '0'
        ccf
        ret

; As word_hash_step.
word_hash_char:
        word_hash_step
        ret

; Undoes word_hash_char.
; In: B = the last character, HL and C = the hash. Out: the hash without it. Uses: AF
word_unhash_char:
        ld a,c
        rrca
        rrca
        sub h
        ld c,a
        ld a,h
        rlca
        sub l
        ld h,a
        ld a,l
        xor HASH_KEY
        rrca
        rrca
        rrca
        sub b
        ld l,a
        ret

; Gathers the meanings of word_hash. If noun_bit is not 0, notes the objects that it names.
; In: A = the roles that it may have. Uses: all
word_look_up:
        ld (word_allowed),a
        if HAS_QUICK_PARSER
        call word_recall
        jr z,.gathered
        endif
        ld hl,word_fields
        ld b,WORD_FIELD_BYTES
        xor a
.clear: ld (hl),a
        inc hl
        djnz .clear
        ld a,(word_hash+2)
        ld hl,buckets_end
        inc a
        jr z,.last
        ld hl,buckets
        call index_find
.last:  ex de,hl
        dec a
        ld hl,buckets
        call index_find
        call bucket_search
        if HAS_LEXICON
        call lexicon_search
        endif
        if HAS_QUICK_PARSER
        call word_remember
        endif

.gathered:
        ld a,(word_small)
        ld c,a
        and WORD_REFERENCE_MASK
        jr z,.roles
        ld (word_reference),a
.roles: xor c
        ld hl,word_roles
        or (hl)
        ld hl,(word_allowed)
        and l
        ld (word_roles),a
        if HAS_SENSES
        ld a,(word_special)
        cp SPECIAL_SELF
        ret nz
        ld (self_is_named),a
        endif
        ret

; Gathers the meanings of word_hash.
; In: HL = its bucket, DE = the bucket's end. Uses: all
bucket_search:
        ld a,e
        ld (.end_low),a
        ld a,d
        ld (.end_high),a
        ld de,(word_hash)
        inc e
        dec e
        jr nz,.entry
        inc e
.entry: ld a,l
        cp 0
.end_low        equ $-1
        jr z,.may_end
.read:  ld a,(hl)
        inc hl
        or a
        jr z,.skip
        cp e
        ld a,(hl)
        inc hl
        jr nz,.skip
        cp d
        jr z,.found
.skip:  ld a,(hl)
        inc hl
        sub FIRST_SHARED_TAG
        cp ROLE_NOUN-FIRST_SHARED_TAG
        jr c,.entry
        inc hl
        jr .entry
.may_end:
        ld a,h
        cp 0
.end_high       equ $-1
        jr nz,.read
        ret
.found: ld b,(hl)
        inc hl
        ld c,(hl)
        ld a,b
        sub FIRST_SHARED_TAG
        cp ROLE_NOUN-FIRST_SHARED_TAG
        jr c,.meaning
        inc hl
.meaning:
        push hl
        call word_meaning
        pop hl
        ld a,(hl)
        inc hl
        or a
        jr z,.found
        ret

; In: carry and A = the rank of a shared meaning; else B = tag, C = value. Uses: all
word_meaning:
        jr nc,.own
        ld hl,shared_meanings
        call table_word
        ld b,h
        ld c,l
.own:   ld hl,word_is_known
        ld (hl),h
        assert hi(word_is_known) != 0
        ld hl,word_roles
        ld a,b
        and ROLE_NOUN
        jr z,.field
        or (hl)
        ld (hl),a
        ld a,(word_allowed)
        rla
        ret nc
        jp noun_note
.field: ld a,b
        assert FIELD_VERB == ROLE_VERB && FIELD_BARE == ROLE_BARE && FIELD_NUMBER == ROLE_NUMBER
        cp FIELD_NUMBER+1
        jr nc,.value
        or (hl)
        ld (hl),a
.value: ld a,b
        ld hl,word_fields
        call add_hl_a
        ld (hl),c
        if HAS_TRAVEL
        sub FIELD_PLACE
        jp nc,travel_score_place
        endif
        ret

        if HAS_QUICK_PARSER
; In a world, a word may have a meaning for each of many objects and rooms, and a line's words are each
; looked up several times. So the results are kept in a memo, whose slots are
; [hash][fields]. Two slots lie in each of the eight screen_gaps.
MEMO_SLOT_BYTES equ 16
MEMO_GAP_MASK   equ 7*hi(LINE_STEP)     ; the bits of a hash's last byte that choose the gap
        assert 3+WORD_FIELD_BYTES <= MEMO_SLOT_BYTES && 2*MEMO_SLOT_BYTES <= SCREEN_GAP_BYTES

; Gives each slot a hash that does not belong there.
; Uses: AF HL
word_memo_clear:
        ld a,hi(screen_gaps)
.gap:   ld h,a
        cpl
        ld l,lo(screen_gaps)+2
        ld (hl),a
        ld l,lo(screen_gaps)+MEMO_SLOT_BYTES+2
        ld (hl),a
        ld a,h
        add a,hi(LINE_STEP)
        jr nc,.gap
        ret

; Out: HL = the slot for word_hash. Uses: AF
word_memo_slot:
        ld a,(word_hash+2)
        ld l,lo(screen_gaps)
        bit 0,a
        jr z,.gap
        ld l,lo(screen_gaps)+MEMO_SLOT_BYTES
.gap:   and MEMO_GAP_MASK
        or hi(screen_gaps)
        ld h,a
        ret

; Fills word_fields from the memo, unless the objects or the rooms that the word names must be noted.
; Out: Z if it has. Uses: all
word_recall:
        call word_memo_slot
        ld de,word_hash
        rept 3
        ld a,(de)
        cp (hl)
        ret nz
        inc de
        inc l
        endr
        ld de,word_fields
        ld bc,WORD_FIELD_BYTES
        ldir
        ld a,(word_scores_places)
        or a
        ret nz
        ld a,(noun_bit)
        or a
        ret z
        ld a,(word_roles)
        and ROLE_NOUN
        ret

; Uses: all
word_remember:
        call word_memo_slot
        ex de,hl
        ld hl,word_hash
        ld bc,3
        ldir
        ld hl,word_fields
        ld c,WORD_FIELD_BYTES
        ldir
        ret

word_scores_places: db 0                ; not 0 from when GO TO needs them, to the next line
        endif

        if HAS_SENSES
; As word_extend. An article may stand within a phrase of the author's: FAIRE LE FEU is FAIRE FEU.
phrase_extend:
        ld a,(word_leads)
        cp LEADS_PAST_FILLERS
        jp nz,word_extend
        ld hl,(word_hash)
        ld bc,(word_hash+2)
.word:  push hl
        push bc
        push de
        call word_extend
        pop hl
        jr z,.done
        ld a,(word_is_known)
        or a
        jr nz,.done
        ex de,hl
        call word_next
        ld a,(word_roles)
        and ROLE_FILLER
        jr z,.done
        pop bc
        pop hl
        call word_set_hash
        jr .word
.done:  pop bc
        pop hl
        ret

; Finds the longest phrase that starts with the word just looked up, and has a value in some field.
; That word is then the one that is looked up, as before.
; In: DE = past the word, HL = the field. Out: A = the value, or Z and 0; DE = past the phrase. Uses: all
phrase_find_longest:
        ld a,(word_leads)
        or a
        ld a,(hl)
        jr z,.found
        ld bc,(word_start)
        push bc
.keep:  push af
        push de
.word:  ld a,(word_leads)
        or a
        push hl
        call nz,phrase_extend
        pop hl
        jr z,.done
        ld a,(hl)
        or a
        jr z,.word
        pop bc
        pop bc
        jr .keep
.done:  pop hl
        pop af
        pop de
        push af
        push hl
        call word_next
        pop de
        pop af
.found: or a
        ret
        else
phrase_extend   equ word_extend
        endif

word_hash:      db 0,0,0
word_stem:      db 0,0,0                ; the hash of the word without its ending, if it has one
word_start:     dw 0
word_stop:      dw 0
word_allowed:   db 0
word_reference: db 0                    ; a WORD_ value, from the last word that has one

; The meanings of the word, each at the offset of its FIELD_ code.
word_fields:
word_small:     db 0                    ; the roles of a small word, with a WORD_ value
word_verb:      db 0                    ; as a verb that may take objects
word_bare:      db 0                    ; as a command with no object
word_roles:     db 0
word_number:    db 0
word_leads:     db 0                    ; a LEADS_ value, if a longer phrase starts so
word_is_known:  db 0
        assert word_number == word_fields+FIELD_NUMBER && word_leads == word_fields+FIELD_LEADS
        if HAS_SENSES
word_spare:     db 0                    ; the verb that it means where no rule wants word_verb
word_joiner:    db 0                    ; a JOINER_ bit
word_special:   db 0                    ; a SPECIAL_ code
word_topic:     db 0
word_place:     db 0,0                  ; a room whose name holds it; one whose main word it is
        assert word_spare == word_fields+FIELD_SPARE && word_place == word_fields+FIELD_PLACE
        endif
WORD_FIELD_BYTES equ $-word_fields
