; The music player. It plays a looping tune and, over it, a sound that plays once. Both are songs in
; SK10, the compiled format of the STarKos tracker.
;
; A song is a list of positions. A position gives each of the three channels a track, and lasts a
; number of lines. In a line, a track may start a note, which plays the rows of an instrument. A
; line lasts a number of steps, and steps come at the song's own rate: 13, 25, 50 or 100 a second. A
; tick is one call of music_tick.
;
; The player trusts its songs, which src/media/music has checked. That module also defines the
; MUSIC_ symbols of the format. A song must lie at &0100 or above, since a pointer whose high byte
; is 0 means "none".

        include "state.asm"

; Starts a tune from its beginning. This is safe with interrupts on: the tick ignores a song whose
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

; Sets up a song's state from its header, and starts it.
; In: HL = song, DE = its state, which must be stopped. Uses: AF BC DE HL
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
        add a,3                         ; (Hz+3)/8: 13, 25, 50 and 100 Hz give 2, 3, 6 and 12
        rrca
        rrca
        rrca
        and %00011111
        ld (iy+MUSIC_SONG_RATE),a
        pop iy
        ret

; Stops the tune, which falls silent at the next tick. Its memory can be reused at once.
; Uses: AF
music_stop:
        xor a
        ld (music_tune+MUSIC_SONG_RATE),a
        ld (music_tune+MUSIC_SONG_A+MUSIC_CHANNEL_VOLUME),a
        ld (music_tune+MUSIC_SONG_B+MUSIC_CHANNEL_VOLUME),a
        ld (music_tune+MUSIC_SONG_C+MUSIC_CHANNEL_VOLUME),a
        ret

; Stops the sound, and gives its channels back to the tune. Its memory can be reused at once.
; Uses: AF
sound_stop:
        xor a
        ld (sound_song+MUSIC_SONG_RATE),a
        ld (sound_song+MUSIC_SONG_A+MUSIC_CHANNEL_HELD),a
        ld (sound_song+MUSIC_SONG_B+MUSIC_CHANNEL_HELD),a
        ld (sound_song+MUSIC_SONG_C+MUSIC_CHANNEL_HELD),a
        ret

; Advances both songs, and writes the PSG. Call it 50 times a second, with interrupts off.
; Uses: AF BC DE HL IX IY
music_tick:
        ld iy,music_tune
        call music_advance
        ld iy,sound_song
        call music_advance
        jp psg_update

; Plays the steps that are due in this tick: none, one or two, depending on the song's rate.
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
