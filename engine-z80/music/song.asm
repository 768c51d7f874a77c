; Steps through a song's positions and lines.
;
; A position takes one value from each of four lists: the channels' transpositions, its height in
; lines, the channels' tracks, and a special track, which changes the speed. Except for the tracks,
; one entry of a list can cover several positions.

; Runs a routine with IX at channels A, B and C of the song at IY, then returns.
        macro music_each_channel channel_routine
        push iy
        pop ix
        ld de,MUSIC_SONG_A
        add ix,de
        call channel_routine
        ld de,MUSIC_CHANNEL_BYTES
        add ix,de
        call channel_routine
        ld de,MUSIC_CHANNEL_BYTES
        add ix,de
        jp channel_routine
        endm

; Plays one step of a song, and starts a new line if the last one is over.
; In: IY = song. Uses: AF BC DE HL IX
music_step:
        ; A position is fetched as soon as the last line before it has been read, which at any
        ; speed but 1 keeps that work away from the step that starts its notes.
        ld a,(iy+MUSIC_SONG_LINES_LEFT)
        or a
        call z,music_next_position
        ld a,(iy+MUSIC_SONG_STEPS_LEFT)
        or a
        jr z,.line
        dec (iy+MUSIC_SONG_STEPS_LEFT)
        music_each_channel music_play_row

.line:  or (iy+MUSIC_SONG_LINES_LEFT)
        jp z,sound_stop                 ; only a sound runs out of positions
        dec (iy+MUSIC_SONG_LINES_LEFT)
        ld a,(iy+MUSIC_SONG_SPECIAL_WAIT)
        sub 1
        jr nc,.wait
        music_get iy,MUSIC_SONG_SPECIAL
        ld a,(hl)
        inc hl
        music_put iy,MUSIC_SONG_SPECIAL
        srl a
        jr c,.wait
        srl a
        jr c,.sample                    ; samples are not in the song, and are not played
        ld (iy+MUSIC_SONG_SPEED),a
.sample:
        xor a
.wait:  ld (iy+MUSIC_SONG_SPECIAL_WAIT),a
        ld a,(iy+MUSIC_SONG_SPEED)
        ld (iy+MUSIC_SONG_STEPS_LEFT),a
        music_each_channel music_play_line

; Points a channel at the track whose address is at HL, and steps HL past it. A must be 0.
        macro music_open_track song_channel
        ld e,(hl)
        inc hl
        ld (iy+song_channel+MUSIC_CHANNEL_TRACK),e
        ld e,(hl)
        inc hl
        ld (iy+song_channel+MUSIC_CHANNEL_TRACK+1),e
        ld (iy+song_channel+MUSIC_CHANNEL_WAIT),a
        endm

; Starts the next position. After the last one, a tune loops, and a sound is left with no lines.
; In: IY = song. Uses: AF BC DE HL
music_next_position:
        ld a,(iy+MUSIC_SONG_TRACKS)
        cp (iy+MUSIC_SONG_TRACKS_END)
        jr nz,.tracks
        ld a,(iy+MUSIC_SONG_TRACKS+1)
        cp (iy+MUSIC_SONG_TRACKS_END+1)
        jr nz,.tracks
        ld a,iyl
        sub lo(music_tune)
        ret nz
        ld (music_tune+MUSIC_SONG_TRANSPOSITIONS_LEFT),a
        ld (music_tune+MUSIC_SONG_HEIGHTS_LEFT),a
        ld (music_tune+MUSIC_SONG_SPECIALS_LEFT),a
        ld hl,music_tune+MUSIC_SONG_LOOPS
        ld de,music_tune+MUSIC_SONG_TRANSPOSITIONS
        ld bc,MUSIC_HEADER_SPEED-MUSIC_HEADER_LOOPS
        ldir

.tracks:
        music_get iy,MUSIC_SONG_TRACKS
        xor a
        ld (iy+MUSIC_SONG_SPECIAL_WAIT),a
        music_open_track MUSIC_SONG_A
        music_open_track MUSIC_SONG_B
        music_open_track MUSIC_SONG_C
        music_put iy,MUSIC_SONG_TRACKS

        ld a,(iy+MUSIC_SONG_TRANSPOSITIONS_LEFT)
        sub 1
        call c,music_read_transpositions
        ld (iy+MUSIC_SONG_TRANSPOSITIONS_LEFT),a

        ld a,(iy+MUSIC_SONG_HEIGHTS_LEFT)
        sub 1
        call c,music_read_height
        ld (iy+MUSIC_SONG_HEIGHTS_LEFT),a
        ld a,(iy+MUSIC_SONG_HEIGHT)
        ld (iy+MUSIC_SONG_LINES_LEFT),a

        ; The list's pointer stays on a special track's address for as long as that is repeated.
        music_get iy,MUSIC_SONG_SPECIALS
        ld a,(iy+MUSIC_SONG_SPECIALS_LEFT)
        sub 1
        jr nc,.special
        ld a,(hl)
        and 1
        ld (iy+MUSIC_SONG_SPECIALS_DIFFER),a
        ld a,(hl)
        inc hl
        srl a
.special:
        ld (iy+MUSIC_SONG_SPECIALS_LEFT),a
        ld e,(hl)
        inc hl
        ld (iy+MUSIC_SONG_SPECIAL),e
        ld e,(hl)
        inc hl
        ld (iy+MUSIC_SONG_SPECIAL+1),e
        or a
        jr z,.done
        bit 0,(iy+MUSIC_SONG_SPECIALS_DIFFER)
        jr nz,.done
        dec hl
        dec hl
.done:  music_put iy,MUSIC_SONG_SPECIALS
        ret

; Reads an entry of the list of transpositions, which either changes some or keeps all three.
; In: IY = song. Out: A = how many more positions the entry covers. Uses: F C HL
music_read_transpositions:
        music_get iy,MUSIC_SONG_TRANSPOSITIONS
        ld a,(hl)
        inc hl
        ld c,a
        srl a
        jr c,.done
        and %00011111
        xor %00010000                   ; extends the sign of five bits
        sub %00010000
        ld (iy+MUSIC_SONG_A+MUSIC_CHANNEL_TRANSPOSITION),a
        rl c
        jr nc,.same_b
        ld a,(hl)
        inc hl
        ld (iy+MUSIC_SONG_B+MUSIC_CHANNEL_TRANSPOSITION),a
.same_b:
        rl c
        jr nc,.same_c
        ld a,(hl)
        inc hl
        ld (iy+MUSIC_SONG_C+MUSIC_CHANNEL_TRANSPOSITION),a
.same_c:
        xor a
.done:  music_put iy,MUSIC_SONG_TRANSPOSITIONS
        ret

; Reads an entry of the list of heights.
; In: IY = song. Out: A = how many more positions the entry covers. Uses: F C HL
music_read_height:
        music_get iy,MUSIC_SONG_HEIGHTS
        ld c,(hl)
        inc hl
        xor a
        srl c
        jr nc,.done
        ld a,(hl)
        inc hl
.done:  inc c
        ld (iy+MUSIC_SONG_HEIGHT),c
        music_put iy,MUSIC_SONG_HEIGHTS
        ret
