; Text variables, and the controls that only a scenario's texts have: see display/text.asm.
;
; A text variable is Windows-1252, filled out with 0. For each character of the font that is not
; ASCII, wording_bytes has that byte, and wording_plain what it is compared as.

WORDING_SIZE    equ MAX_TEXT_LENGTH+1
PAUSE_FRAMES    equ 50                  ; to a second

; Reads the distance of a text, and fills a buffer with what that prints.
; In: HL = the buffer. Uses: all
wording_fetch:
        ld (wording_next),hl
        ld bc,WORDING_SIZE
        xor a
        call fill
        ld a,l
        ld (wording_end),a
        ld hl,(text_sink)
        push hl
        ld hl,wording_char
        ld (text_sink),hl
        call bytecode_near
        call text_print
        pop hl
        ld (text_sink),hl
        ret

; A text_sink.
wording_char:
        push hl
        cp NEW_LINE
        jr z,.space
        cp GLUE
        jr c,.store
        jr z,.space
        ld hl,wording_bytes-FIRST_EXTRA
        call add_hl_a
        ld a,(hl)
        jr .store
.space: ld a,' '
.store: ld hl,(wording_next)
        ld (hl),a
        ld a,(wording_end)
        sub l
        jr nz,.kept
        ld (hl),a
        dec hl
.kept:  inc hl
        ld (wording_next),hl
        pop hl
        ret

; In: A = a byte that is not ASCII. Out: Z and C = its rank, if the font has it. Uses: AF B HL
wording_rank:
        ld hl,wording_bytes+EXTRA_COUNT-1
        ld bc,EXTRA_COUNT
        cpdr
        ret

; As wording_fetch, for a comparison.
wording_fetch_plain:
        push hl
        call wording_fetch
        pop de
.char:  ld a,(de)
        or a
        ret z
        jp p,.ascii
        call wording_rank
        ld hl,wording_plain
        add hl,bc
        ld a,(hl)
.ascii: call upper_case
        ld (de),a
        inc de
        jr .char

; Uses: all
wording_fetch_both:
        ld hl,wording_first
        call wording_fetch_plain
        ld hl,wording_second
        jr wording_fetch_plain

; [text][text]
op_same_text:
        call wording_fetch_both
        ld hl,wording_first
        ld de,wording_second
        ld b,WORDING_SIZE
        call bytes_equal
wording_push_z:
        call truth_of_z
        jp bytecode_push

; [part][whole]
op_text_within:
        call wording_fetch_both
        ld bc,wording_second
.start: ld de,wording_first
        ld h,b
        ld l,c
.char:  ld a,(de)
        or a
        jr z,wording_push_z
        cp (hl)
        inc de
        inc hl
        jr z,.char
        ld a,(bc)
        inc bc
        or a
        jr nz,.start
        inc a
        jr wording_push_z

; [text][the variable's offset]
op_set_text:
        ld hl,wording_first
        call wording_fetch
        call bytecode_word
        ld hl,state
        add hl,de
        ld de,wording_first
        ld b,WORDING_SIZE
.byte:  ld a,(de)
        call state_write
        inc de
        inc hl
        djnz .byte
        jp bytecode_run

; The variable's offset follows.
control_text_variable:
        ex de,hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld hl,state
        add hl,bc
        ex de,hl
.char:  ld a,(de)
        inc de
        or a
        jr z,.done
        jp p,.print
        call wording_rank
        ld a,'?'
        jr nz,.print
        ld a,c
        add a,FIRST_EXTRA
.print: call text_char
        jr .char
.done:  pop de
        ret

control_typed_name:
        ld hl,(typed_name)
        jr typed_print
control_typed:
        ld hl,(typed_start)
typed_print:
        ld a,(typed_stop)
        cp l
        ret z
        ld c,a
        jp text_print_up_to

control_inventory:
        ld hl,wording_char
        call text_sink_is
        ret z
        push de
        ld b,CARRIED
        ld hl,state_places
        ld a,b
        call thing_seek
        ld a,MSG_RIEN
        push af
        call nz,say_part
        pop af
        call z,things_name
        pop de
        ret

; The seconds follow. A key that is typed ahead cuts it short.
control_pause:
        ld a,(de)
        inc de
        ld c,a
        ld hl,window_char
        call text_sink_is
        ret nz
        push de
        call prompt_withdraw
        call window_flush
        pop de
        inc c
.second:
        dec c
        ret z
        ld b,PAUSE_FRAMES
.frame: call key_peek
        ret c
        call frame_wait
        djnz .frame
        jr .second

; In: HL = a sink. Out: Z if it is the one in use. Uses: AF HL
text_sink_is:
        push de
        ld de,(text_sink)
        or a
        sbc hl,de
        pop de
        ret

wording_next:   dw 0
wording_end:    db 0                    ; the low byte of the buffer's last address
wording_first:  ds WORDING_SIZE,0
wording_second: ds WORDING_SIZE,0
