; Cuts the line into words, and looks them up by a 24-bit CRC: no spelling is stored.
;
; The CRC's low byte picks a bucket of entries, each [the other two bytes][role][value]. A word has
; an entry for each of its meanings. Most verbs and commands have one byte for both role and value:
; SHORT_VERBS plus the verb, or SHORT_COMMANDS plus the command's rank.

; Looks up the next word.
; In: DE = text. Out: Z if there is none; DE = past it; the word_ variables. Uses: all
word_next:
        ld hl,&FFFF
        ld (word_hash),hl
        ld (word_hash+1),hl
        call word_find
        ret z
        jr word_hash_letters

; As word_next, for the phrase made of the words so far and the next.
word_extend:
        call word_find
        ret z
        ld a,' '
        call word_hash_char

word_hash_letters:
        ld (word_start),de
.char:  ld a,(de)
        call word_letter
        jr nc,.stop
        call word_hash_char
        inc de
        jr .char
.stop:  ld (word_stop),de
        cp &27                          ; an apostrophe belongs to the word that it ends
        call z,word_hash_char
        push de
        call word_look_up
        pop de
        or 1
        ret

; In: DE = text. Out: DE = its next letter or digit; Z if there is none. Uses: AF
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
        call upper_case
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

; In: A = character. Uses: AF BC HL
word_hash_char:
        ld hl,word_hash+2
        xor (hl)
        ld hl,(word_hash)
        ld b,8
.bit:   add hl,hl
        rla
        jr nc,.next
        xor HASH_POLYNOMIAL>>16
        ld c,a
        ld a,h
        xor lo(HASH_POLYNOMIAL>>8)
        ld h,a
        ld a,l
        xor lo(HASH_POLYNOMIAL)
        ld l,a
        ld a,c
.next:  djnz .bit
        ld (word_hash),hl
        ld (word_hash+2),a
        ret

; Gathers the meanings of word_hash. If noun_bit is not 0, notes the objects that it names.
; Uses: all
word_look_up:
        xor a
        ld (word_roles),a
        ld (word_verb),a
        ld (word_bare),a
        ld (word_leads),a
        ld a,(word_hash)
        ld hl,buckets_end
        inc a
        jr z,.last
        ld hl,buckets
        call index_find
.last:  ex de,hl
        dec a
        ld hl,buckets
        call index_find
.entry: or a
        sbc hl,de
        ret z
        add hl,de
        push de
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld a,b
        assert SHORT_VERBS == ROLE_NUMBER && ROLE_NOUN == %10000000
        cp SHORT_VERBS+1
        jr c,.long
        add a,a
        jr nc,.short
.long:  ld c,(hl)
        inc hl
        jr .read
.short: ld a,b
        ld b,ROLE_VERB
        sub SHORT_VERBS
        cp SHORT_COMMANDS-SHORT_VERBS
        jr c,.valued
        ld b,ROLE_BARE
        add a,CMD_NORTH-(SHORT_COMMANDS-SHORT_VERBS)
.valued:
        ld c,a
.read:  push hl
        ld hl,(word_hash+1)
        or a
        sbc hl,de
        call z,word_meaning
        pop hl
        pop de
        jr .entry

; In: B = role, C = value. Uses: all
word_meaning:
        ld hl,word_roles
        ld a,b
        and ROLE_NOUN
        jr z,.grammar
        or (hl)
        ld (hl),a
        jp noun_note
.leads: ld (word_leads),a
        ret
.grammar:
        ld a,b
        cp ROLE_LEADS
        jr z,.leads
        or (hl)
        ld (hl),a
        ld hl,word_verb
        ld a,b
        cp ROLE_VERB
        jr z,.value
        ld hl,word_bare
        cp ROLE_BARE
        jr z,.value
        ld hl,word_number
        cp ROLE_NUMBER
        jr z,.value
        ld hl,word_reference
        inc c
        dec c
        ret z
.value: ld (hl),c
        ret

word_hash:      db 0,0,0
word_start:     dw 0
word_stop:      dw 0
word_roles:     db 0
word_verb:      db 0                    ; as the verb of an order
word_bare:      db 0                    ; as a command with no object
word_number:    db 0
word_reference: db 0                    ; a WORD_ value, from the last word that has one
word_leads:     db 0                    ; not 0 if a longer verb starts so
