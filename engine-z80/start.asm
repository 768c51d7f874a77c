; From the loader to the first prompt.

; In: interrupts off, the motor on; the loader has set fdc_drive, fdc_track and key_table.
engine_start:
        ld sp,stack_top
        call machine_take
        call cache_start
        if HAS_HISTORY
        ld hl,history
        ld bc,HISTORY_BYTES
        xor a
        call fill
        endif
        if HAS_QUICK_PARSER
        call word_memo_clear
        endif
        if TEXT_CACHE_BYTES
        ld de,text_cache
        call local_end
        endif
        ei

engine_ready:
        ld ix,intro_screens
        call screens_show
        call window_open
        call random_seed
game_seeded:
        jp game_begin
