; Finds the verb: the longest run of words that is one, after any that only lead up to it.

LEADS_TO_VERB   equ ROLE_FILLER|ROLE_WEAK|ROLE_STRONG

; A word that leads up may be a verb itself (ALLER, I), and serves if no other follows.
; Out: carry, verb_order and verb_bare, and DE = the rest of the line; else A = message. Uses: all
verb_parse:
        ld hl,0
        ld (verb_order),hl              ; and verb_bare
        xor a
        ld (noun_bit),a
        ld (word_reference),a
        ld de,line_buffer
.word:  ld (verb_start),de
        call word_next
        jr z,.no_more
        call verb_note
        push af
        ld a,(word_roles)
        ld c,a
        push bc
        push de
        call verb_lengthen
        pop de
        pop bc
        pop hl
        jr nz,.found
        ld a,c
        and LEADS_TO_VERB
        jr nz,.word
        or h
        jr nz,.found
        or c
        jr nz,.no_more
        ld de,(verb_start)
        call word_next
        ld a,MSG_MOT_INCONNU
        or a
        ret

.no_more:
        ld hl,(verb_order)
        ld a,h
        or l
        ld a,MSG_VERBE_MANQUANT
        ret z
.found: ld de,(verb_stop)
        scf
        ret

; Only the start of a longer verb is lengthened: any other phrase might have a verb's hash by chance.
; In: DE = past the verb's first word. Out: NZ if more words make a verb with it. Uses: all
verb_lengthen:
        ld a,(word_leads)
        or a
        ret z
        if HAS_PARTICLES
        push de
        ld hl,(word_hash)
        ld a,(word_hash+2)
        push hl
        push af
        call verb_particle
        pop bc
        pop hl
        pop de
        ret nz
        ld (word_hash),hl
        ld a,b
        ld (word_hash+2),a
        endif
        ld bc,(MAX_VERB_WORDS-1)*256
.word:  push bc
        call word_extend
        call nz,verb_note
        pop bc
        jr z,.next
        inc c
.next:  ld a,(word_leads)
        or a
        jr z,.done
        djnz .word
.done:  ld a,c
        or a
        ret

        if HAS_PARTICLES
; TURN THE LAMP ON: tries the first word with the last, which it then cuts from the line.
; In: DE = past the first word. Out: NZ if they make a verb. Uses: all
verb_particle:
        push de
        ld hl,0
.word:  call word_find
        jr z,.last
        ld h,d
        ld l,e
.letter:
        inc de
        ld a,(de)
        call word_letter
        jr c,.letter
        jr .word
.last:  ex de,hl
        ld a,d
        or e
        call nz,word_extend
        pop de
        call nz,verb_note
        ret z
        ld hl,(word_start)
        ld (hl),0
        ret
        endif

; Keeps the word just looked up, if it is a verb.
; In: DE = past it. Out: NZ, and A is not 0, if it is. Uses: HL
verb_note:
        ld hl,(word_verb)               ; and word_bare
        ld a,h
        or l
        ret z
        ld (verb_order),hl
        ld (verb_stop),de
        ret

verb_order:     db 0
verb_bare:      db 0
verb_start:     dw 0
verb_stop:      dw 0
