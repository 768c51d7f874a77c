; The controls of a text that list the inventory and that pause: see display/text.asm.

PAUSE_FRAMES    equ 50                  ; to a second

        if USES_CONTROL_INVENTORY
control_inventory:
        if CAPTURES_TEXT
        ld hl,capture_char
        call text_sink_is
        ret z
        endif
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
        endif

        if USES_CONTROL_PAUSE
; The seconds follow. A key that is typed ahead cuts it short.
control_pause:
        ld a,(de)
        inc de
        ld c,a
        ld hl,window_char
        call text_sink_is
        ret nz
        push de
        if HAS_LIVE_PROMPT
        call prompt_withdraw
        endif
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
        endif

; In: HL = a sink. Out: Z if it is the one in use. Uses: AF HL
text_sink_is:
        push de
        ld de,(text_sink)
        or a
        sbc hl,de
        pop de
        ret
