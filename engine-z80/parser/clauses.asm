; Turns what the player types into plain commands, for the rest of the parser to read one at a time.
;
; The line is kept in line_rest. clause_cut copies one command of it to line_buffer: it stops where
; another begins, keeps one item of a list, drops the words that do not matter, and writes out pronouns
; and abbreviations. rewrites is an index of the texts that stand for such phrases as A L'AIDE DE.

; What stands between two words. A word such as ET or PUIS has its bit as its SPECIAL_ code.
BETWEEN_AND     equ 0
BETWEEN_STOP    equ 1
BETWEEN_THEN    equ 2
BETWEEN_COMMA   equ 3
        assert SPECIAL_AND == 1<<BETWEEN_AND && SPECIAL_THEN == 1<<BETWEEN_THEN

; What the next word that matters may be.
AHEAD_NOTHING   equ 0
AHEAD_COMMAND   equ 1
AHEAD_NOUN      equ 2
AHEAD_OTHER     equ 3

SMALL_WORD_ROLES equ ROLE_FILLER|ROLE_WEAK|ROLE_STRONG

; Copies the command at clause_start to line_buffer, and sets clause_next.
; Uses: all, IY
clause_cut:
        call clause_reset
        ld de,(clause_start)
.word:  ld (clause_gap),de
        ld c,0
.sign:  ld a,(de)
        or a
        jr z,.end
        call word_letter
        jr c,.look
        inc de
        cp ','
        jr nz,.stops
        set BETWEEN_COMMA,c
.stops: ld hl,clause_stops
        call list_holds
        jr nc,.sign
        set BETWEEN_STOP,c
        jr .sign
.look:  push bc
        call word_next
        pop bc
        ld a,(word_special)
        dec a
        cp SPECIAL_THEN
        jr nc,.ordinary
        inc a
        or c
        ld c,a
        jr .sign

.ordinary:
        ld hl,(word_start)
        ld (clause_word),hl
        ld a,c
        or a
        jr z,.take
        ld a,(clause_has_words)
        or a
        jr z,.restart
        call clause_divide
        ld de,(clause_word)
        jr c,.divided
        call word_next
.take:  call clause_take_word
        jr nc,.word
        jr clause_cut
.restart:
        ld (clause_start),hl
        jr clause_cut

.divided:
        ld (clause_next),de
        jp clause_note_change
.end:   ld a,c
        and SPECIAL_AND|SPECIAL_THEN
        jr z,.signs
        ld a,(clause_quotes)
        or a
        ret z
.signs: ld hl,(clause_gap)
        jp clause_copy

clause_stops:   db ".;!?",0

; Empties line_buffer, and forgets all about the last command.
; Uses: all
clause_reset:
        ld hl,clause_variables
        ld bc,CLAUSE_VARIABLE_BYTES
        xor a
        ld (noun_bit),a
        ld (line_buffer),a
        call fill
        ld hl,line_buffer
        ld (clause_end),hl
        ret

; Decides what a comma, a full stop or a word such as ET does, before clause_word.
; In: C = the BETWEEN_ bits. Out: carry if another command begins. Uses: all
clause_divide:
        push bc
        ld de,(clause_word)
        call clause_look_ahead
        pop bc
        ld b,a
        or a
        ret z
        bit BETWEEN_THEN,c
        jr nz,.divides
        ld hl,(clause_has_verb)         ; and H = clause_has_subject
        bit BETWEEN_STOP,c
        jr nz,.stop
        ld a,l
        or a
        jr nz,.after_verb
        or h
        jr z,.divides
        ld a,c                          ; FANCH, BONJOUR
        and 1<<BETWEEN_COMMA
        ld (clause_addresses),a
        ld (clause_has_verb),a
        ret

.stop:  djnz .no_command
.divides:
        scf
        ret
.no_command:
        dec b                           ; M. DUPONT
        ret z
        ld a,(clause_quotes)
        or a
        ret nz
        ld hl,(clause_word)             ; 3.5
        dec hl
        ld a,(hl)
        cp ' '+1
        ret

.after_verb:
        ld hl,(clause_quotes)           ; and H = clause_addresses
        ld a,h
        or l
        ret nz
        dec b
        jr z,.divides
        ld a,(clause_verb)
        or a
        call nz,verb_is_speech
        jr z,.goes_on
        ld a,(item_start+1)
        or a
        ret z
        ld (clause_skips),a
        ld a,(list_rest+1)
        or a
        ret nz
        ld hl,(clause_word)
        ld (list_rest),hl
        ld a,c
        ld (list_joiner_bits),a
        call clause_note_change
.goes_on:
        or a
        ret

; In: DE = text. Out: A = an AHEAD_ code. Uses: all
clause_look_ahead:
        ld c,0                          ; not 0 once an article has been passed
.word:  push bc
        call word_next
        pop bc
        ret z
        push bc
        ld hl,word_special
        call phrase_find_longest
        pop bc
        ld b,a
        sub SPECIAL_FIRST_REWRITE
        cp SPECIAL_PRONOUN-SPECIAL_FIRST_REWRITE
        jr c,.word
        call word_starts_command
        ld a,(word_roles)
        jr nz,.verb
        inc c
        bit 7,b
        assert SPECIAL_PRONOUN == 1<<7
        jr nz,.word
        and ROLE_FILLER|ROLE_NOUN
        ld a,AHEAD_OTHER
        ret z
        ld a,(word_roles)
        and ROLE_FILLER
        jr nz,.word
.noun:  ld a,AHEAD_NOUN
        ret

; A word such as FERME is a noun after an article, and a verb before one.
.verb:  rla
        jr nc,.command
        inc c
        dec c
        jr nz,.noun
        call word_next
        jr z,.noun
        ld a,(word_roles)
        and ROLE_FILLER|ROLE_NOUN
        jr z,.noun
.command:
        ld a,AHEAD_COMMAND
        ret

; Out: NZ if a command may start with the word just looked up. Uses: AF HL
word_starts_command:
        ld hl,(word_verb)
        ld a,h
        or l
        ret nz
        ld a,(word_special)
        cp SPECIAL_COMMAND
        jr z,.starts
        ld a,(word_roles)
        and SMALL_WORD_ROLES
        ld a,0
        jr nz,.starts
        ld a,(word_leads)
.starts:
        or a
        ret

; Copies the word just looked up, or what stands for it.
; In: DE = past it. Out: DE = past all that was taken; carry if the cut must start again. Uses: all, IY
clause_take_word:
        ld a,(clause_skips)
        or a
        call nz,list_may_end
        push de
        ld hl,(clause_gap)
        ld de,(clause_word)
        call clause_copy
        pop de
        ld a,(clause_quotes)
        or a
        jr nz,.copy_word
        ld hl,word_special
        call phrase_find_longest
        ld (word_stop),de
        ld c,a
        cp SPECIAL_EXCEPT
        jp z,all_begin_exceptions
        cp SPECIAL_FIRST_REWRITE
        jr c,.plain
        if HAS_PRONOUNS
        cp SPECIAL_PRONOUN
        jr c,.rewrite
        push de
        call pronoun_take
        pop de
        ld c,0
        jr nc,.plain
        or a
        ret
        endif
.rewrite:
        push de
        call clause_write_special
        pop de
        or a
        ret

.plain: push de
        if HAS_ABBREVIATIONS
        push bc
        call abbreviation_expand
        pop bc
        endif
        if HAS_LEXICON
        ld a,(word_is_known)
        or a
        call z,lexicon_consult
        jr c,.again
        endif
        call clause_note_word
        or a
.again: pop de
        ret
.copy_word:
        push de
        call clause_copy_word
        pop de
        or a
        ret

; The words that follow the items of a list belong to each of them: A AND B IN THE BOX.
; Uses: AF HL
list_may_end:
        ld a,(clause_word)
        ld hl,list_rest
        cp (hl)
        ret z
        ld a,(word_special)
        cp SPECIAL_PARTICLE
        jr z,.ends
        ld a,(word_roles)
        and ROLE_STRONG|ROLE_NOUN
        cp ROLE_STRONG
        jr z,.ends
        cp ROLE_STRONG|ROLE_NOUN        ; within a name, more likely than not
        ret nz
        ld a,(clause_verb)
        cp VERB_GIVE
        ret nz
.ends:  xor a
        ld (clause_skips),a
        ret

; Copies a word that stays as it is, and notes what it tells of the command.
; In: C = its SPECIAL_ code, DE = past it. Uses: all, IY
clause_note_word:
        ld a,(word_roles)
        ld b,a
        and ROLE_ALL|ROLE_NOUN
        cp ROLE_ALL
        jr nz,.noted_all
        ld hl,(clause_word)
        ld (all_word),hl
        ld a,(clause_has_verb)
        or a
        jr nz,.item
        call word_find
        ld a,SPECIAL_FIRST_REWRITE+REWRITE_ALL
        jp nz,clause_defer              ; TOUT POSER
.noted_all:
        ld a,(clause_has_verb)
        or a
        jr nz,.item
        call word_starts_command
        jr nz,.verb
        ld a,b
        and SMALL_WORD_ROLES
        jr nz,clause_copy_word
        ld hl,(clause_has_words)        ; in VA A LA TAVERNE, the word that led up was the verb
        ld a,(clause_has_subject)
        or a
        jr nz,.subject
        or l
        ld (clause_has_verb),a
        jr nz,.item
.subject:
        ld a,1
        ld (clause_has_words),a
        ld a,b
        cpl
        and ROLE_NUMBER
        ld (clause_has_subject),a
        jr clause_copy_word

.verb:  ld (clause_has_words),a
        ld a,(word_verb)
        ld (clause_verb),a
        ld a,b
        and ROLE_FILLER                 ; ALLER may lead up to another verb
        jr nz,clause_copy_word
        inc a
        ld (clause_has_verb),a
        ld a,c
        cp SPECIAL_QUOTES
        jr nz,.unquoted
        ld (clause_quotes),a
.unquoted:
        ld a,(clause_verb)
        cp VERB_TALK
        jr nz,.deferred
        ld a,(clause_has_subject)       ; FANCH BONJOUR
        ld (clause_addresses),a
.deferred:
        call clause_copy_word
        ld hl,(clause_deferred)
        push hl
        ld a,h
        call clause_write_special
        pop hl
        ld a,l
        jr clause_write_special

.item:  ld a,b
        and ROLE_STRONG
        jr nz,clause_copy_word
        ld a,c
        cp SPECIAL_PARTICLE
        call nz,clause_note_item

; Uses: AF DE HL
clause_copy_word:
        ld hl,(word_start)
        ld de,(word_stop)

; In: HL = characters, DE = their end. Uses: AF HL
clause_copy:
        ld a,l
        cp e
        ret z
        ld a,(hl)
        inc hl
        call clause_put
        jr clause_copy

; Notes that clause_word starts the first object, unless an earlier word does.
; Uses: AF HL
clause_note_item:
        ld a,(item_start+1)
        or a
        ret nz
        ld hl,(clause_word)
        ld (item_start),hl
        ret

; Keeps a word that comes before the verb, to write it after: JE LA LUI DONNE.
; In: A = its SPECIAL_ code. Uses: AF HL
clause_defer:
        ld hl,(clause_deferred)
        ld h,l
        ld l,a
        ld (clause_deferred),hl
        ret

; Writes what a phrase or a pronoun stands for.
; In: A = its SPECIAL_ code, or 0. Out: for a pronoun, carry if it stands for anything. Uses: all, IY
clause_write_special:
        or a
        ret z
        if HAS_PRONOUNS
        jp m,pronoun_write
        endif
        sub SPECIAL_FIRST_REWRITE

; In: A = the rank of a text in rewrites. Uses: AF HL
clause_write_rewrite:
        ld hl,rewrites
        call index_find

; Writes a text between spaces.
; In: HL = the text. Uses: AF HL
clause_write:
        call clause_note_change
        call .space
        call clause_put_text
.space: ld a,' '

; In: A = character. Uses: AF
clause_put:
        push hl
        ld hl,clause_skips
        inc (hl)
        dec (hl)
        jr nz,.done
        ld hl,(clause_end)
        ld (hl),a
        ld a,l
        cp lo(line_buffer+MAX_LINE)
        jr z,.full
        inc hl
        ld (clause_end),hl
.full:  ld (hl),0
.done:  pop hl
        ret

; In: HL = a text that a 0 ends. Uses: AF HL
clause_put_text:
        ld a,(hl)
        inc hl
        or a
        ret z
        call clause_put
        jr clause_put_text

; Uses: A
clause_note_change:
        ld a,1
        ld (clause_is_changed),a
        ret

; A line that is addressed to someone is conversation. In a game with sentences, a line with no verb
; completes a verb that the line before left alone.
; In and out: what verb_parse gave. Uses: all
clause_lend_verb:
        push af
        ld a,(clause_addresses)
        or a
        ld a,VERB_TALK
        jr nz,.lend
        if HAS_SENTENCES
        pop af
        ret c
        push af
        ld a,(verb_to_lend)
        or a
        jr nz,.lend
        endif
        pop af
        ret
.lend:  ld l,a
        ld h,0
        ld (verb_main),hl
        ld de,line_buffer
        ld (verb_stop),de
        pop af
        scf
        ret

clause_start:   dw 0
clause_gap:     dw 0                    ; the end of the last word taken
clause_word:    dw 0
clause_end:     dw 0                    ; in line_buffer

clause_variables:
clause_next:    dw 0                    ; the next command in line_rest, or 0
item_start:     dw 0                    ; the first object in line_rest, or 0
list_rest:      dw 0                    ; the second item of a list, or 0
all_word:       dw 0
clause_deferred: db 0,0
list_joiner_bits: db 0                  ; the BETWEEN_ bits before list_rest
clause_has_words: db 0                  ; other than small ones
clause_has_verb: db 0
clause_has_subject: db 0                ; a word before any verb
clause_quotes:  db 0                    ; not 0 after a verb that takes the player's very words
clause_addresses: db 0                  ; not 0 if the subject is spoken to
clause_verb:    db 0
clause_skips:   db 0                    ; not 0 within the later items of a list
clause_is_changed: db 0
CLAUSE_VARIABLE_BYTES equ $-clause_variables
