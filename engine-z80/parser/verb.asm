; Finds the verb: the longest run of words that is one, after any that only lead up to it.

LEADS_TO_VERB   equ ROLE_FILLER|ROLE_WEAK|ROLE_STRONG

; A word that leads up may be a verb itself (ALLER, I), and serves if no other follows.
; In: DE = text. Out: carry, the verb_ variables, and DE = the rest of it; else A = message. Uses: all
verb_parse:
        ld hl,0
        ld (verb_main),hl              ; and verb_bare
        xor a
        ld (noun_bit),a
        ld (word_reference),a
        if HAS_SENSES
        ld (self_is_named),a
        endif
.word:  ld (verb_start),de
        call word_next
        jr z,.no_more
        if HAS_LOOSE_MATCHING
        ld hl,(word_stem)
        ld (verb_stem),hl
        endif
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
        if HAS_CLAUSES
        call oops_note
        endif
        if HAS_PROSE
        ld a,(verb_bare)                ; a word of the prose may follow GO, or stand alone
        or a
        jr nz,.prose
        call word_find
        jr nz,.unknown
.prose: call word_is_prose
        jr z,.no_more
        endif
.unknown:
        ld a,MSG_MOT_INCONNU
        or a
        ret

.no_more:
        ld hl,(verb_main)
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
        ld c,a
        ld hl,(word_hash)
        ld a,(word_hash+2)
        ld b,a
        push hl
        push bc
        call verb_particle
        pop bc
        pop hl
        pop de
        ret nz
        ld (word_hash),hl
        ld a,b
        ld (word_hash+2),a
        if HAS_SENSES
        ld a,c
        ld (word_leads),a
        endif
        endif
        ld c,0
.word:  push bc
        call phrase_extend
        pop bc
        jr z,.done
        call verb_note
        or c
        ld c,a
        ld a,(word_leads)
        or a
        jr nz,.word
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
; In: DE = past it. Out: NZ, and A is not 0, if it is; else A = 0. Uses: HL
verb_note:
        ld hl,(word_verb)               ; and word_bare
        ld a,h
        or l
        ret z
        ld (verb_main),hl
        ld (verb_stop),de
        if HAS_SENSES
        push af
        ld a,(word_spare)
        ld (command_spare),a
        pop af
        endif
        ret

verb_main:      db 0
verb_bare:      db 0
verb_start:     dw 0
verb_stop:      dw 0
        if HAS_LOOSE_MATCHING
verb_stem:      dw 0                    ; a part of the hash of its first word, known or not
        endif
