; Plays a STarKos SK10 tune, and over it a second song, once, as a sound.
;
; Nothing here checks a song: media/music has walked it, and defines the MUSIC_ symbols of the
; format. A song sits at &0100 or above, since a pointer whose high byte is 0 means "none".

        include "state.asm"

; Starts a tune from its beginning. Safe with interrupts on: the tick leaves alone a song whose
; rate is 0, and the rate is written last.
; In: HL = tune. Uses: AF BC DE HL
music_start:
        call music_stop
        ld de,music_tune
        jr music_open

; Starts a sound, in place of any that is playing.
; In: HL = sound. Uses: AF BC DE HL
sound_start:
        call sound_stop
        ld de,sound_song

; In: HL = song, DE = its state, stopped. Uses: AF BC DE HL
music_open:
        push iy
        push de
        pop iy
        xor a
        ld b,MUSIC_SONG_BYTES
.clear: ld (de),a
        inc de
        djnz .clear

        ld bc,MUSIC_HEADER_RATE
        add hl,bc
        ld a,(hl)
        push af
        ld c,MUSIC_HEADER_LISTS-MUSIC_HEADER_RATE
        add hl,bc
        ex de,hl
        ld bc,MUSIC_SONG_HEIGHTS-MUSIC_SONG_BYTES
        add hl,bc
        ex de,hl
        ld bc,MUSIC_HEADER_BYTES-MUSIC_HEADER_LISTS
        ldir
        music_put iy,MUSIC_SONG_TRANSPOSITIONS
        music_get iy,MUSIC_SONG_SPECIALS
        music_put iy,MUSIC_SONG_TRACKS_END
        call music_next_position

        ld (iy+MUSIC_SONG_RESTART),1
        ld (iy+MUSIC_SONG_PHASE),MUSIC_STEP_COST-1
        pop af
        add a,3                         ; 13, 25, 50 and 100 Hz give 2, 3, 6 and 12
        rrca
        rrca
        rrca
        and %00011111
        ld (iy+MUSIC_SONG_RATE),a
        pop iy
        ret

; The tune falls silent at the next tick, and its bytes are free at once.
; Uses: AF
music_stop:
        xor a
        ld (music_tune+MUSIC_SONG_RATE),a
        ld (music_tune+MUSIC_SONG_A+MUSIC_CHANNEL_VOLUME),a
        ld (music_tune+MUSIC_SONG_B+MUSIC_CHANNEL_VOLUME),a
        ld (music_tune+MUSIC_SONG_C+MUSIC_CHANNEL_VOLUME),a
        ret

; Gives the tune its channels back. The sound's bytes are free at once.
; Uses: AF
sound_stop:
        xor a
        ld (sound_song+MUSIC_SONG_RATE),a
        ld (sound_song+MUSIC_SONG_A+MUSIC_CHANNEL_HELD),a
        ld (sound_song+MUSIC_SONG_B+MUSIC_CHANNEL_HELD),a
        ld (sound_song+MUSIC_SONG_C+MUSIC_CHANNEL_HELD),a
        ret

; To be called 50 times a second, with interrupts off.
; Uses: AF BC DE HL IX IY
music_tick:
        ld iy,music_tune
        call music_advance
        ld iy,sound_song
        call music_advance
        jp psg_update

; Takes the steps that are due at the song's own rate: none, one or two.
; In: IY = song. Uses: AF BC DE HL IX
music_advance:
        ld a,(iy+MUSIC_SONG_PHASE)
        add a,(iy+MUSIC_SONG_RATE)
.due:   ld (iy+MUSIC_SONG_PHASE),a
        sub MUSIC_STEP_COST
        ret c
        push af
        call music_step
        pop af
        jr .due

        include "song.asm"
        include "track.asm"
        include "instrument.asm"
        include "psg.asm"

music_tune:     ds MUSIC_SONG_BYTES,0
sound_song:     ds MUSIC_SONG_BYTES,0
