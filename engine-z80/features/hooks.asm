; The points at which the game's loop lets the optional features keep their records.

; At the start of each turn, and of each second of a timer.
; Uses: AF HL
features_turn_open:
        if REPORTS_CHAINS
        xor a
        ld (nesting),a
        ld (endless_told),a
        endif
features_refresh:
        if HAS_CALLS
        ld a,CALL_BUDGET
        ld (calls_left),a
        endif
        if READS_TYPED_WORDS
        jp typed_clear
        else
        ret
        endif

; Just before state_room changes.
; In: A = the new room. Uses: F BC DE HL
features_enter:
        push af
        if PREVIOUS_VARIABLE
        ld de,(state_room)
        cp e
        ld d,0
        inc de
        ld hl,state+PREVIOUS_VARIABLE
        call nz,state_write_word
        endif
        call features_refresh
        if HAS_BUTTONS
        call buttons_forget
        endif
        pop af
        ret

; After a restart, an undo or a load.
; Uses: all, IX
features_reset:
        if HAS_BUTTONS
        call buttons_forget
        endif
        if HAS_TIMERS
        call clock_reset
        endif
        jr features_turn_open
