; Which tune is playing. A tune's code is its number plus 1, and 0 is silence.

; Makes the music follow the state.
; Uses: all
audio_sync:
        ld hl,(state_tune)

; Plays a tune, unless it is playing. The display may be left frozen.
; In: HL = its code. Uses: all
audio_play:
        if HAS_MUSIC
        ld de,(tune_playing)
        ld (tune_playing),hl
        ex de,hl
        or a
        sbc hl,de
        ret z
        call music_stop
        ld a,d
        or e
        ret z
        ld hl,FIRST_TUNE_ID-1
        add hl,de
        ld de,tune_buffer
        call resource_get
        jp music_start

tune_playing:   dw 0
        else
        ret
        endif

; In: HL = a tune's code, or 0 to leave the music as it is. Uses: all
audio_play_if_any:
        ld a,h
        or l
        jr nz,audio_play
        ret
