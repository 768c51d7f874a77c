; Unpacks texts, fills in their placeholders, and sends each character to a sink.
;
; A text ends with 0. Below CONTROLS_END, a code is a control; from FIRST_PAIR, it stands for two
; other codes. A sink takes a code in A, and uses only AF.

; Prints a message as a paragraph.
; In: A = message. Uses: AF HL
say:    ld hl,messages
        call index_find

; In: HL = text. Uses: AF HL
say_text:
        call text_print
        jp window_end_line

; Prints a message, then a space.
; In: A = message. Uses: AF HL
say_opening:
        call say_part
text_space:
        ld a,' '
        jr text_char

; In: A = message. Uses: AF HL
say_part:
        ld hl,messages

; In: HL = an index of texts, A = rank. Uses: AF HL
text_print_entry:
        call index_find

; In: HL = text. Out: HL = past it. Uses: AF
text_print:
        ld a,(hl)
        inc hl
        or a
        ret z
        cp CONTROLS_END
        jr c,.control
        call text_code
        jr text_print
.control:
        push bc
        push de
        ex de,hl
        ld hl,text_controls-2
        call table_jump
        ex de,hl
        pop de
        pop bc
        jr text_print

; In: A = a character or a pair. Uses: AF
text_code:
        cp FIRST_PAIR
        jr c,text_char
        push hl
        add a,a
        add a,lo(text_pairs-2*(FIRST_PAIR-128))
        ld l,a
        adc a,hi(text_pairs-2*(FIRST_PAIR-128))
        sub l
        ld h,a
        ld a,(hl)
        inc hl
        call text_code
        ld a,(hl)
        pop hl
        jr text_code
        assert FIRST_PAIR >= 128,"doubling a pair's code must lose exactly its top bit"

; In: A = a character. Uses: AF
text_char:
        jp window_char
text_sink       equ $-2

; The sink of one character, which it puts in capitals.
capital_char:
        push hl
        ld hl,(capital_sink)
        ld (text_sink),hl
        pop hl
        call upper_case
        jr text_char

; In: A = character. Out: A = it, in capitals. Uses: F
upper_case:
        cp 'a'
        ret c
        cp 'z'+1
        ret nc
        sub 'a'-'A'
        ret

; The controls. In: A = the control, DE = the rest of the text. Out: DE = the rest. Uses: AF BC HL

control_new_line equ text_char

control_capital:
        ld hl,(text_sink)
        ld (capital_sink),hl
        ld hl,capital_char
        ld (text_sink),hl
        ret

control_the_second:
        ld a,(text_second)
        jr text_the_object
control_the_object:
        ld a,(text_object)

; In: A = object. Uses: AF HL
text_the_object:
        call object_record
        and GRAMMAR_ARTICLE_MASK
        jr text_article

control_a_second:
        ld a,(text_second)
        jr text_an_object
control_an_object:
        ld a,(text_object)

; An object that has no indefinite article keeps its definite one.
; In: A = object. Uses: AF HL
text_an_object:
        if HAS_DEFINITE_NAMES
        push af
        call object_record
        and GRAMMAR_ARTICLE_MASK<<GRAMMAR_INDEFINITE_SHIFT
        pop hl
        ld a,h
        jr z,text_the_object
        endif
        call object_record
        rept GRAMMAR_INDEFINITE_SHIFT
        rrca
        endr
        and GRAMMAR_ARTICLE_MASK
        add a,GRAMMAR_FIRST_INDEFINITE
text_article:
        push hl
        ld hl,articles
        call text_print_entry
        pop hl

; In: HL = text. Uses: AF HL
text_print_accented:
        ld a,(text_accent)
        push af
        ld a,1
        ld (text_accent),a
        call text_print
        pop af
        ld (text_accent),a
        ret

; In: A = object. Out: A = its grammar, HL = its name. Uses: F
object_record:
        ld hl,objects
        call index_find
        ld a,(hl)
        inc hl
        ret

; An offset into agreements follows. Four texts are there: one for each gender and number.
control_agreement:
        ld a,(text_object)
        call object_record
        rept 8-GRAMMAR_AGREEMENT_SHIFT
        rlca
        endr
        and %11
        ex de,hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ex de,hl
        ld hl,agreements
        add hl,bc
        ld b,a
        inc b
.form:  dec b
        jp z,text_print
        call string_skip
        jr .form

control_direction:
        ld a,(text_number)
        add a,MSG_VERS_NORD
        jp say_part

control_title:
        ld hl,title
        jp text_print

control_word:
        ld hl,(word_start)
        ld a,(word_stop)
        ld c,a

; In: HL = characters, at least one; C = the low byte of their end. Uses: AF HL
text_print_up_to:
        ld a,(hl)
        call text_char
        inc hl
        ld a,l
        cp c
        jr nz,text_print_up_to
        ret

; A variable's offset follows.
control_value:
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        call variable_read
        pop de
        jr text_signed

control_number:
        ld hl,(text_number)

; In: HL = number. Uses: AF BC HL
text_signed:
        push de
        bit 7,h
        ld a,'-'
        call nz,text_char
        call absolute
        call .digits
        pop de
        ret
.digits:
        ld de,10
        call divide_unsigned
        ld a,e
        push af
        ld a,h
        or l
        call nz,.digits
        pop af
        add a,'0'
        jp text_char

; In: A = the number, or the direction, of the next message. Uses: HL
text_set_byte:
        ld l,a
        ld h,0
        ld (text_number),hl
        ret

; Sends what follows straight to the screen, until direct_end.
; In: HL = cell, A = how many cells it may fill. Uses: HL
direct_begin:
        ld (direct_cell),hl
        ld (direct_room),a
        ld hl,direct_char
        ld (text_sink),hl
        ret

; In: HL = row, A = message. Uses: AF HL
direct_message:
        push af
        ld a,TEXT_COLUMNS
        call direct_begin
        pop af
        call say_part

; Uses: HL
direct_end:
        ld hl,window_char
        ld (text_sink),hl
        ret

direct_char:
        cp ' '
        ret c
        push hl
        ld hl,direct_room
        inc (hl)
        dec (hl)
        jr z,.full
        dec (hl)
        ld hl,(direct_cell)
        call cell_draw
        ld (direct_cell),hl
.full:  pop hl
        ret

text_accent:    db 0
text_object:    db 0
text_second:    db 0
text_number:    dw 0
capital_sink:   dw 0
direct_cell:    dw 0
direct_room:    db 0
