; The words of the game's texts that name no object. Beside a noun they are passed over, as its
; adjectives; in the place of one, they are "not important".
;
; prose is an index of PROSE_BUCKETS lists, and one more for the end. The last byte of a stem's hash
; picks the list, which holds the two other bytes. distant_objects lists as [object][room] each object
; that a room's description mentions, though it is never there. A 0 ends it.

; Out: Z if the word just looked up is one of them. Uses: AF HL
word_is_prose:
        ld hl,(word_place)
        ld a,(word_topic)
        or h
        or l
        jr z,.listed
        xor a
        ret
.listed:
        push bc
        push de
        ld a,(word_stem+2)
        and PROSE_BUCKETS-1
        inc a
        ld hl,prose
        call index_find
        ld c,l                          ; a list has fewer than 256 bytes
        dec a
        ld hl,prose
        call index_find
        ld de,(word_stem)
.entry: ld a,l
        xor c
        jr z,.absent
        ld a,(hl)
        inc hl
        xor e
        ld b,a
        ld a,(hl)
        inc hl
        xor d
        or b
        jr nz,.entry
        if HAS_LEXICON
        jr .done
.absent:
        call lexicon_has_prose
        else
        dec a
.absent:
        inc a
        endif
.done:  pop de
        pop bc
        ret

; Out: carry, unless the command is about a distant object; then A = message. Uses: AF BC HL
prose_check_distance:
        ld bc,(command_verb)            ; and B = command_first
        ld a,TRIGGER_ENTRY-1
        cp c
        ret c
        ld hl,distant_objects
.pair:  ld a,(hl)
        cp 1
        ret c
        inc hl
        xor b
        ld c,a
        ld a,(state_room)
        xor (hl)
        inc hl
        or c
        jr nz,.pair
        jr prose_refuse

; As prose_settle, at the end of the line.
prose_settle_last:
        ld a,(noun_has_prose)
        or a
        scf
        ret z
        if HAS_WORLD
        ld a,(verb_main)                ; ECOUTE LE CHANT is plain listening
        assert VERB_LISTEN == VERB_SMELL+1
        sub VERB_SMELL
        cp 2
        ret c
        endif
        ld a,(noun_required)
        or a
        jr z,prose_refuse

; Words of the prose with no noun among them stand for an object, unless they only say where the first
; object is, or whose it is.
; Out: carry if the command can do without the words since the last joiner; else A = message. Uses: AF HL
prose_settle:
        ld hl,noun_segment
        ld a,(hl)
        ld (hl),0
        cp SEGMENT_HAS_PROSE
        scf
        ret nz
        ld a,(verb_main)
        ld l,a
        cp VERB_EXAMINE                 ; REGARDE AU FOND DU PUITS
        scf
        ret z
        ld a,(noun_required)
        or a
        jr z,prose_refuse
        ld a,l
        cp VERB_TAKE
        scf
        ret z
        ld h,JOINER_FROM|JOINER_ON
        cp VERB_DROP
        jr z,.joiners
        ld a,(command_spare)
        cp VERB_DROP
        jr z,.joiners
        ld h,JOINER_FROM
.joiners:
        ld a,(noun_joiner)
        and h
        scf
        ret nz
prose_refuse:
        ld a,MSG_SANS_IMPORTANCE
        or a
        ret
