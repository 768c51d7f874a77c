; Reads a channel's track. Its items are notes, waits, cuts, attenuations (which lower the volume)
; and slides of the pitch.

; Offsets in an instrument, which starts with the addresses of its loop's row and of its end.
MUSIC_INSTRUMENT_SPEED          equ 4
MUSIC_INSTRUMENT_RESTART        equ 6   ; not 0: a note restarts the envelope. The rows follow

MUSIC_VOLUME_MASK               equ %00001111
MUSIC_WAIT_FOR_EVER             equ 255 ; more lines than any position has

; Plays a channel's first step in a line, after reading the track's next item if that is due.
; In: IY = song, IX = channel. Uses: AF BC DE HL
music_play_line:
        xor a
        ld (ix+MUSIC_CHANNEL_SLIDE),a
        or (ix+MUSIC_CHANNEL_WAIT)
        jr z,.item
        dec (ix+MUSIC_CHANNEL_WAIT)
        jp music_play_row
.item:  music_get ix,MUSIC_CHANNEL_TRACK
        call music_read_item
        music_put ix,MUSIC_CHANNEL_TRACK
        jp music_play_row

; Reads and applies one item of a track. Its code is in the top seven bits of its first byte. If bit
; 0 is set, it is a note with no further bytes.
; In: IY = song, IX = channel, HL = item. Out: HL = the next item. Uses: AF BC DE
music_read_item:
        ld b,(hl)
        inc hl
        srl b
        jr c,.note
        ld a,b
        cp MUSIC_NOTES
        jr nc,.effect
        ld c,(hl)
        inc hl
        bit MUSIC_NOTE_ATTENUATION_BIT,c
        jr z,.same_attenuation
        ld a,c
        rrca
        and MUSIC_VOLUME_MASK
        ld (ix+MUSIC_CHANNEL_ATTENUATION),a
.same_attenuation:
        bit MUSIC_NOTE_INSTRUMENT_BIT,c
        jr z,.same_instrument
        ld e,(hl)
        inc hl
        push hl
        ld d,0
        music_get iy,MUSIC_SONG_INSTRUMENTS
        add hl,de
        add hl,de
        ld a,(hl)
        inc hl
        ld (ix+MUSIC_CHANNEL_INSTRUMENT),a
        ld a,(hl)
        ld (ix+MUSIC_CHANNEL_INSTRUMENT+1),a
        pop hl
.same_instrument:
        bit MUSIC_NOTE_SLIDE_BIT,c
        call nz,.slide

.note:  ld a,(ix+MUSIC_CHANNEL_INSTRUMENT+1)
        or a
        ret z
        ld (ix+MUSIC_CHANNEL_HELD),a
        ex de,hl
        ld h,a
        ld l,(ix+MUSIC_CHANNEL_INSTRUMENT)
        ld a,b
        add a,(ix+MUSIC_CHANNEL_TRANSPOSITION)
        ld (ix+MUSIC_CHANNEL_NOTE),a
        ld bc,MUSIC_INSTRUMENT_RESTART
        add hl,bc
        ld a,(hl)
        inc hl
        or a
        jr z,.start
        ld (iy+MUSIC_SONG_RESTART),a
.start: music_put ix,MUSIC_CHANNEL_ROW
        ld (ix+MUSIC_CHANNEL_ROW_STEPS),b
        ld (ix+MUSIC_CHANNEL_SLIDE_TOTAL),b
        ld (ix+MUSIC_CHANNEL_SLIDE_TOTAL+1),b
        ex de,hl
        ret

.effect:
        sub MUSIC_ITEM_SHORT_WAIT
        jr nc,.wait
        ld a,b
        cp MUSIC_ITEM_CUT
        jr nc,.cut
        cp MUSIC_ITEM_WAIT_TO_END
        jr c,.long_wait
        jr z,.wait_to_end
        cp MUSIC_ITEM_SLIDE
        jr z,.slide
        ld a,(hl)
        inc hl
        ld (ix+MUSIC_CHANNEL_ATTENUATION),a
        ret c                           ; below MUSIC_ITEM_SLIDE: an attenuation alone
.slide: ld a,(hl)
        inc hl
        ld (ix+MUSIC_CHANNEL_SLIDE),a
        ret

.cut:   ld (ix+MUSIC_CHANNEL_INSTRUMENT+1),0
        ld (ix+MUSIC_CHANNEL_ROW+1),0
        jr z,.peek
        inc hl                          ; MUSIC_ITEM_CUT_SAMPLE: past the sample's number
.peek:  ld a,(hl)                       ; looks ahead, so that a sound frees the channel at once
        cp MUSIC_ITEM_WAIT_TO_END<<1
        ret nz
.wait_to_end:
        ld a,MUSIC_WAIT_FOR_EVER
        jr .wait
.long_wait:
        ld a,(hl)
        inc hl
.wait:  ld (ix+MUSIC_CHANNEL_WAIT),a
        ret
