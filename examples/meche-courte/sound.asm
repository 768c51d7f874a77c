; Starting a song takes over a millisecond. So the game writes it to sound_wanted or tune_wanted,
; where it waits for a frame with time to spare.

NO_SONG         equ 0                   ; as a high byte

; Silences everything, and forgets what was asked for.
; Uses: AF
songs_reset:
        call music_stop
        call sound_stop
        ld a,NO_SONG
        ld (tune_wanted+1),a
        ld (sound_wanted+1),a
        ret

; Asks for a sound, unless it would cut a blast short.
; In: HL = it. Uses: AF
sound_offer:
        ld a,(blast_timer)
        or a
        ret nz
        ld (sound_wanted),hl
        ret

; Starts one of the songs that have been asked for.
; Uses: all
songs_start:
        ld hl,sound_wanted
        call .take
        jp nz,sound_start
        ld hl,tune_wanted
        call .take
        jp nz,music_start
        ret
.take:  ld e,(hl)
        inc hl
        ld d,(hl)
        ld (hl),NO_SONG
        ex de,hl
        ld a,h
        cp NO_SONG
        ret
