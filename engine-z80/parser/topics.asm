; Finds in a line the topics and the answers that rules wait for. The dictionary gives each its number.

; Finds the first topic among talk_words that a rule waits for. It passes over listener_words.
; In: A = CMD_ASK or CMD_ANSWER. Out: carry if it is now the command, and DE = past it. Uses: all, IY
topic_find:
        ld (command_verb),a
        xor a
        ld (noun_bit),a
        ld de,(talk_words)
        ld c,1                          ; the bit that nouns_parse gave to the next noun
.word:  push bc
        call word_next
        pop bc
        ret z
        ld a,(word_roles)
        rla
        jr nc,.phrase
        ld a,(listener_words)
        and c
        push af
        sla c
        pop af
        jr nz,.word
.phrase:
        push bc
        push de
        ld hl,word_topic
        call phrase_find_longest
        push de
        call .try
        pop de
        pop hl
        pop bc
        ret c
        ex de,hl
        push de
        ld a,(word_topic)               ; CLE may be this person's topic, and CLE DE FER another's
        call .try
        pop de
        jr nc,.word
        ret
.try:   ld (command_second),a
        or a
        ret z
        jp command_is_awaited

        if HAS_ANSWERS
; Takes the line for an answer, if it holds one that a rule waits for and means nothing better.
; In and out: what command_read gave. Uses: all, IY
answer_consider:
        push af
        ld a,(unconfirmed)
        ld hl,state_outcome
        or (hl)
        jr nz,.keep
        ld hl,(command_verb)
        push hl
        ld hl,(command_second)
        push hl
        call answer_find
        pop de
        pop hl
        jr c,.answers
        ld (command_verb),hl
        ld (command_second),de

; A rule for any other answer takes a number that stands alone. After DIRE, it comes before a
; conversation with no topic.
        ld a,(line_buffer)
        sub '0'
        cp 10
        jr nc,.spoken
        ld a,l
        or a
        jr z,.other
.spoken:
        ld a,(verb_main)
        cp CMD_SPEAK
        jr nz,.keep
        ld a,l
        cp VERB_TALK
        jr z,.other
        cp CMD_ASK
        jr nz,.keep
.other: ld a,e
        or a
        jr nz,.keep
        push hl
        call answer_give_none
        call command_is_awaited
        pop hl
        jr c,.answers
        ld (command_verb),hl
.keep:  pop af
        ret
.answers:
        pop af
        xor a
        ld (open_slots),a
        scf
        ret

; Out: carry if an answer is now the command. Uses: all, IY
answer_find:
        xor a
        ld (command_first),a
        ld (listener_words),a
        ld hl,line_buffer
        ld (talk_words),hl
        ld hl,(verb_main)               ; and H = verb_bare
        ld a,h
        sub CMD_FIRST_META              ; no game may take these from the player
        cp CMD_YES-CMD_FIRST_META
        ccf
        ret nc
        ld a,l
        cp CMD_SPEAK
        jr z,.anywhere
        cp CMD_ANSWER
        jr z,.anywhere
        or a
        jr nz,.alone
        ld a,h
        or a
        jr z,.anywhere
        cp CMD_NORTH+DIRECTION_IN       ; ENTER 1234
        jr z,.anywhere
        cp CMD_FIRST_REPLY              ; SHOUT SESAME
        jr nc,.anywhere
.alone: xor a
        ld (noun_bit),a
        ld de,line_buffer
        call word_next
        ld hl,word_topic
        call phrase_find_longest
        ret z
        ld (command_second),a
        call word_find
        ret nz
        ld a,CMD_ANSWER
        ld (command_verb),a
        jp command_is_awaited
.anywhere:
        ld a,CMD_ANSWER
        jp topic_find

; Makes the command an answer that no rule names.
; Out: carry. Uses: A
answer_give_none:
        call command_clear_objects
        ld a,CMD_ANSWER
        ld (command_verb),a
        scf
        ret
        endif
