; Timers. Time passes while the prompt is open, and each timer counts its own seconds in scan lines.
;
; Each record of `timers` is [the address of its seconds][the lines since it last lost one].

TIMER_SECONDS   equ 0
TIMER_LINES     equ 2
TIMER_BYTES     equ 4
FRAME_LINES     equ 312
SECOND_LINES    equ 1000000/64
; The least time in which a player can be expected to read and to type a command.
FAIR_SECONDS    equ 10

        macro timer_word field_name
        ld l,(ix+field_name)
        ld h,(ix+field_name+1)
        endm

; Starts the clock or stops it. While it is stopped, clock_mark is how many frames it is behind.
; Uses: AF HL
clock_toggle:
        ld a,(frame_count)
        ld hl,clock_mark
        sub (hl)
        ld (hl),a
        ret

; As key_wait at the prompt.
; Out: A = the next key, or KEY_TICK once clock_timer is due to lose a second. Uses: all, IX
clock_wait:
        call display_thaw
.poll:  call clock_poll
        jr c,.tick
        call key_take
        ret c
        halt
        call key_peek
        jr c,.poll
        ld a,WAIT_COMMAND
        ld (engine_wait),a
        jr .poll
.tick:  ld a,WAIT_BUSY
        ld (engine_wait),a
        ld a,KEY_TICK
        ret

; Counts the frames that have passed, until a second is due.
; Out: carry if one is, and clock_timer = whose. Uses: all, IX
clock_poll:
        ld a,(state_outcome)
        ld hl,clock_is_held
        or (hl)
        jr z,.look
        ld a,(frame_count)              ; these frames will never count
        ld (clock_mark),a
        ret
.look:  ld ix,timers
        ld b,TIMER_COUNT
.timer: timer_word TIMER_LINES
        ld de,-SECOND_LINES
        add hl,de
        jr c,.due
        ld de,TIMER_BYTES
        add ix,de
        djnz .timer

        ld hl,clock_mark
        ld a,(frame_count)
        xor (hl)
        ret z
        inc (hl)
        ld ix,timers
        ld b,TIMER_COUNT
.count: call timer_runs
        ld hl,0
        jr nc,.counted
        timer_word TIMER_LINES
        ld de,FRAME_LINES
        add hl,de
.counted:
        call timer_set_lines
        djnz .count
        jr .look

.due:   ld (ix+TIMER_LINES),l
        ld (ix+TIMER_LINES+1),h
        call timer_runs                 ; another timer may just have stopped it
        jr nc,.look
        ld a,TIMER_COUNT
        sub b
        ld (clock_timer),a
        scf
        ret

; In: IX = timer. Out: carry if its seconds are above 0. Uses: A DE HL
timer_runs:
        timer_word TIMER_SECONDS
        call word_at_hl
        ex de,hl
        ld hl,0
        jp compare_signed

; In: IX = timer, HL = lines. Out: IX = the next timer. Uses: F DE
timer_set_lines:
        ld (ix+TIMER_LINES),l
        ld (ix+TIMER_LINES+1),h
        ld de,TIMER_BYTES
        add ix,de
        ret

; Starts each timer's second afresh.
; Uses: all, IX
clock_reset:
        ld ix,timers
        ld b,TIMER_COUNT
        ld hl,0
.timer: call timer_set_lines
        djnz .timer
        ret

; After an undo, holds the clock until the next turn, if the player would have too little time:
; a timer is about to run out, or the timers had ended the game soon after the turn.
; In: C = the outcome before the undo. Uses: all, IX
clock_hold_if_short:
        inc c
        dec c
        jr z,.timers
        ld hl,(clock_ticks)
        dec hl
        ld de,-FAIR_SECONDS*TIMER_COUNT
        add hl,de
        jr nc,.hold
.timers:
        ld ix,timers
        ld b,TIMER_COUNT
.timer: timer_word TIMER_SECONDS
        call word_at_hl
        dec hl
        ld de,1-FAIR_SECONDS
        add hl,de
        jr nc,.hold
        ld de,TIMER_BYTES
        add ix,de
        djnz .timer
        ret
.hold:  ld a,1
        ld (clock_is_held),a
        ret

; At a turn, a start or a load.
; Uses: AF HL
clock_release:
        xor a
        ld (clock_is_held),a
        ld h,a
        ld l,a
        ld (clock_ticks),hl
        ret

; In: A = a timer's rank. Out: HL = its record. Uses: AF
timer_locate:
        assert TIMER_BYTES == 4 && TIMER_COUNT*TIMER_BYTES <= 256
        add a,a
        add a,a
        ld hl,timers
        jp add_hl_a

        if USES_OP_START_TIMER
; [timer]; its seconds are on the stack.
op_start_timer:
        call bytecode_byte
        call timer_locate
        push hl
        call word_at_hl
        pop bc
        pop de
        call state_write_word
        ld hl,TIMER_LINES
        add hl,bc
        xor a
        ld (hl),a
        inc hl
        ld (hl),a
        jp bytecode_run
        endif

; A turn that the player did not make. The prompt stays as it is unless a rule prints or moves.
; It does not return.
clock_tick:
        ld sp,stack_top
        ld hl,(clock_ticks)
        inc hl
        ld (clock_ticks),hl
        call features_turn_open
        if HAS_SPRITES
        call state_clear_sprites
        endif
        ld a,1
        ld (moves_left),a
        ld a,(clock_timer)
        ld b,a
        call timer_locate
        call word_at_hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        dec de
        call state_write_word
        ld c,SIGNAL_TICK
        call signal_raise
        jp turn_conclude

clock_mark:     db 0                    ; the last frame that was counted
clock_timer:    db 0
clock_is_held:  db 0
clock_ticks:    dw 0                    ; the seconds that all timers have lost since the last turn
