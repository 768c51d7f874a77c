; Plays a line of several commands, a turn at a time, until one of them is not understood. OOPS mends
; the word that was not.

; Out: as command_parse.
line_begin:
        call oops_correct
        ret nc
        ld hl,line_buffer
        ld de,line_rest
        ld (clause_next),de
        ld bc,MAX_LINE+1
        ldir

; Reads the next command of the line, or the next item of its list.
; Out: as command_parse.
line_parse_next:
        if HAS_LEXICON
        call lexicon_forget
        endif
        ld hl,0
        ld (oops_word),hl
        if HAS_SENTENCES
        ld a,(verb_left_alone)
        ld (verb_to_lend),a
        xor a
        ld (verb_left_alone),a
        endif
        ld a,(list_rest+1)
        or a
        ld hl,(clause_next)
        jr z,.cut
        ld hl,(item_start)
        ld a,(all_mode)
        or a
        jr z,.blank
        ld hl,(all_exceptions)
.blank: ld de,(list_rest)
        call line_blank
        ld hl,(clause_start)
.cut:   ld (clause_start),hl
        push hl
        call clause_cut
        pop hl
        call line_try_unchanged
        ret c
        call command_parse
        ret nc
        ld a,(all_mode)
        cp ALL_EXCEPTING
        jr z,line_parse_next
        or a
        jp nz,all_first

; The rest of the line counts on the objects of this command.
        ld a,(command_verb)
        cp TRIGGER_ENTRY
        jr nc,.done
        ld a,(command_first)
        call .needs
        ld a,(command_second)
        call .needs
.done:  scf
        ret
.needs: or a
        ret z
        call thing_at_hand
        ret nz

; Forgets what is left of the line.
; Out: A = 0, and no carry.
line_drop:
        xor a
        ld (clause_next+1),a
        ld (list_rest+1),a
        ld (all_mode),a
        if HAS_TRAVEL
        ld (travel_is_on),a
        endif
        ret

; Gives the next command of the line, once a turn is over.
; Out: carry if there is one. Uses: all, IX, IY
line_go_on:
        if HAS_TRAVEL
        call travel_note_room
        endif
        ld a,(question)
        ld hl,unconfirmed
        or (hl)
        ret nz
        if HAS_TRAVEL
        call travel_go_on
        ret c
        endif
        ld a,(all_mode)
        or a
        call nz,all_next
        ret c
        ld a,(clause_next+1)
        ld hl,list_rest+1
        or (hl)
        ret z
        if HAS_BUTTONS
        call buttons_gather
        endif
        jp line_parse_next

; In: HL = characters of line_rest, DE = their end. Uses: AF HL
line_blank:
        ld a,l
        cp e
        ret z
        ld (hl),' '
        inc hl
        jr line_blank

; A sentence or a label may hold the very words and signs that clause_cut changes, and a comma may part
; the two objects of a rule. So the line is tried as it was typed too.
; In: HL = the line. Out: carry if all of it is now the command. Uses: all, IX, IY
line_try_unchanged:
        ld a,(question)
        ld de,(all_mode)
        or e
        ret nz
        if HAS_LOOSE_MATCHING
        ld a,(clause_is_changed)
        or a
        else
        ld a,(list_joiner_bits)
        and 1<<BETWEEN_COMMA
        endif
        ret z
        push hl
        ld hl,line_buffer
        ld de,word_buffer               ; which is free, since nothing is being printed
        call line_copy
        pop hl
        ld a,(clause_addresses)
        push af
        ld de,line_buffer
        call line_copy
        ld (clause_addresses),a
        call command_clear
        call command_read
        call c,.stands
        pop bc
        jr nc,.restore
        call line_drop
        scf
        ret
.restore:
        ld a,b
        ld (clause_addresses),a
        call command_clear
        ld hl,word_buffer
        ld de,line_buffer
        jr line_copy
        assert 2*TEXT_COLUMNS > MAX_LINE,"word_buffer must hold a line"

.stands:
        ld a,(command_verb)
        if HAS_BUTTONS
        cp CMD_PRESS
        scf
        ret z
        endif
        if HAS_SENTENCES
        cp CMD_SAY
        jr nz,.objects
        ld a,(sentence_took_any)
        or a
        ret nz
        ld a,(clause_next+1)
        or a
        scf
        ret z
        ld hl,(typed_number)            ; X DESK. 3 is two commands, and so is I. FORWARD
        ld a,h
        or l
        ret nz
        ld a,(sentence_gap+1)
        add a,&FF
        ret
        endif
.objects:
        cp TRIGGER_ENTRY
        ret nc
        ld a,(open_slots)
        or a
        ret nz
        ld a,(list_joiner_bits)
        and 1<<BETWEEN_COMMA
        ret z
        jp command_is_awaited

; In: HL = a text that a 0 ends, DE = where to put it. Out: A = 0, and no carry. Uses: F BC DE HL
line_copy:
        ld a,(hl)
        ldi
        or a
        jr nz,line_copy
        ret

; Notes the word just looked up, as the one that OOPS would replace.
; Uses: AF HL
oops_note:
        ld a,(all_mode)                 ; line_rest has lost the words that began the exceptions
        or a
        ret nz
        ld hl,(word_stem)
        ld (oops_word),hl
        ret

; If the line is OOPS and a word, makes it the last command with that word for the unknown one.
; Out: carry, unless the player has been told that there is nothing to correct. Uses: all
oops_correct:
        xor a
        ld (noun_bit),a
        ld de,line_buffer
        call word_next
        scf
        ret z
        ld a,(word_special)
        cp SPECIAL_OOPS
        scf
        ret nz
        call word_find
        jr z,.refuse
        ex de,hl
        ld de,fold_buffer
        ld bc,MAX_LINE
        ldir
        ld a,(oops_word)
        ld hl,oops_word+1
        or (hl)
        jr z,.refuse
        ld de,(clause_start)
.word:  call word_next
        jr z,.refuse
        ld hl,(word_stem)
        ld bc,(oops_word)
        sbc hl,bc
        jr nz,.word
        push de
        call clause_reset
        ld hl,(clause_start)
        ld de,(word_start)
        call clause_copy
        ld hl,fold_buffer
        call clause_put_text
        pop hl
        call clause_put_text
        scf
        ret
.refuse:
        ld a,MSG_RIEN_A_CORRIGER
        ld (misunderstood),a
        jp verb_say

; A message repeats a word such as AUJOURD'HUI or GRAND-MERE whole.
; Uses: DE HL
word_widen:
        push af
        ld de,(word_stop)
.part:  ld (word_stop),de
        ld a,(de)
        cp '-'
        jr z,.joined
        cp &27
        jr nz,.done
.joined:
        inc de
        ld a,(de)
        call word_letter
        jr nc,.done
.letter:
        inc de
        ld a,(de)
        call word_letter
        jr c,.letter
        jr .part
.done:  pop af
        ret

oops_word:      dw 0                    ; a part of its stem's hash, or 0
        if HAS_SENTENCES
verb_left_alone: db 0
verb_to_lend:   db 0
        endif
line_rest:      ds MAX_LINE+1,0
