; Plays the rows of an instrument. Each row gives the channel its period, volume and mixer bits.
;
; An ordinary row starts with a volume and the MUSIC_ROW_ flags. An envelope row uses the PSG's
; envelope as its volume, and starts with the MUSIC_ENVELOPE_ flags, then a byte of shape. In both,
; the flags say which further bytes follow.

MUSIC_ENVELOPE_VOLUME   equ 16          ; the PSG's volume that means "follow the envelope"
MUSIC_NOISE_MASK        equ %00011111
MUSIC_SHAPE_MASK        equ %00000011   ; in an envelope row's second byte: shape 8, 10, 12 or 14
MUSIC_FIRST_SHAPE       equ 8
MUSIC_SHIFT_MASK        equ %00000111   ; two bits higher in that byte, and inverted
MUSIC_NO_LOOP_BIT       equ 7           ; in the byte after an instrument's speed

; One step of a channel that has no row to play. If its track has nothing more in this position, a
; sound gives the channel back to the tune.
; In: IY = song, IX = channel, A = 0. Uses: AF B
music_play_silence:
        ld (ix+MUSIC_CHANNEL_VOLUME),a
        ld (ix+MUSIC_CHANNEL_MIXER),a
        ld b,a
        ld a,(ix+MUSIC_CHANNEL_WAIT)
        cp (iy+MUSIC_SONG_LINES_LEFT)
        ret c
        ld (ix+MUSIC_CHANNEL_HELD),b
        ret

; Plays one step of a channel. While the row is read, HL points into it, C holds its first byte, and
; B collects the MUSIC_USES_ bits.
; In: IY = song, IX = channel. Uses: AF BC DE HL
music_play_row:
        ld a,(ix+MUSIC_CHANNEL_ROW+1)
        or a
        jr z,music_play_silence
        ld h,a
        ld l,(ix+MUSIC_CHANNEL_ROW)
        ld a,(ix+MUSIC_CHANNEL_SLIDE)
        or a
        call nz,music_slide
        ld c,(hl)
        inc hl
        bit MUSIC_ROW_ENVELOPE_BIT,c
        jp nz,music_envelope_row

        ld a,c
        and MUSIC_VOLUME_MASK
        ld e,a
        sub (ix+MUSIC_CHANNEL_ATTENUATION)
        jr nc,.volume
        xor a
.volume:
        ld (ix+MUSIC_CHANNEL_VOLUME),a
        ld b,0
        bit MUSIC_ROW_SECOND_BYTE_BIT,c
        jr nz,.second_byte
        ld a,e
        or a
        jr nz,.tone
        jr music_end_row

.fixed: jr z,.no_noise
        ld (iy+MUSIC_SONG_NOISE),a
        ld b,MUSIC_USES_NOISE
.no_noise:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        jr .period

.second_byte:
        ld e,(hl)
        inc hl
        ld a,e
        bit MUSIC_NOISE_FIXED_TONE_BIT,e
        jr z,.noise
        and MUSIC_NOISE_MASK
        jr .fixed
.noise: and MUSIC_NOISE_MASK
        ld (iy+MUSIC_SONG_NOISE),a
        ld b,MUSIC_USES_NOISE
        bit MUSIC_NOISE_TONE_BIT,e
        jr z,music_end_row
.tone:  call music_pitch
.period:
        assert MUSIC_USES_TONE == 1
        inc b

; Stores the tone's period, then goes on as music_end_row.
; In: IX = channel, DE = tone period, B and HL as for music_end_row. Uses: AF BC DE HL
music_end_tone_row:
        ld (ix+MUSIC_CHANNEL_PERIOD),e
        ld (ix+MUSIC_CHANNEL_PERIOD+1),d

; Stores the mixer bits, and moves on to the next row if this one has lasted its number of steps.
; In: IX = channel, B = MUSIC_USES_ bits, HL = just past the row. Uses: AF BC DE HL
music_end_row:
        ld (ix+MUSIC_CHANNEL_MIXER),b
        ex de,hl
        music_get ix,MUSIC_CHANNEL_INSTRUMENT
        ld bc,MUSIC_INSTRUMENT_SPEED
        add hl,bc
        ld a,(ix+MUSIC_CHANNEL_ROW_STEPS)
        cp (hl)
        jr nc,.next
        inc (ix+MUSIC_CHANNEL_ROW_STEPS)
        ret
.next:  ld (ix+MUSIC_CHANNEL_ROW_STEPS),b
        dec hl                          ; back to the pointer past the last row
        ld a,d
        cp (hl)
        jr c,.row
        dec hl
        jr nz,.last
        ld a,e
        cp (hl)
        jr c,.row
.last:  dec hl                          ; back to the pointer to the loop's row
        ld d,(hl)
        dec hl
        ld e,(hl)
        inc c                           ; on to the byte after the speed
        add hl,bc
        bit MUSIC_NO_LOOP_BIT,(hl)
        jr z,.row
        ld d,b                          ; B is 0: the channel has no row any more
.row:   ld (ix+MUSIC_CHANNEL_ROW),e
        ld (ix+MUSIC_CHANNEL_ROW+1),d
        ret

; Plays one step of an envelope row.
; In: IY = song, IX = channel, C = the row's first byte, HL = address of its second.
; Uses: AF BC DE HL
music_envelope_row:
        ld (ix+MUSIC_CHANNEL_VOLUME),MUSIC_ENVELOPE_VOLUME
        bit MUSIC_ENVELOPE_RESTART_BIT,c
        jr z,.shape
        ld a,(ix+MUSIC_CHANNEL_ROW_STEPS)
        or a
        jr nz,.shape
        ld (iy+MUSIC_SONG_RESTART),c
.shape: ld b,(hl)
        inc hl
        ld a,b
        and MUSIC_SHAPE_MASK
        add a,a
        add a,MUSIC_FIRST_SHAPE
        ld (iy+MUSIC_SONG_SHAPE),a
        bit MUSIC_ENVELOPE_NOISE_BIT,c
        jr z,.fine_tune
        ld a,(hl)
        inc hl
        ld (iy+MUSIC_SONG_NOISE),a
.fine_tune:
        ld a,b
        cp (1<<MUSIC_SHAPE_SYNC_BIT)|(1<<MUSIC_SHAPE_FINE_TUNE_BIT)
        ld a,0                          ; keeps the carry, which is clear if both bits are set
        jr c,.tone
        ld a,(hl)
        inc hl
.tone:  ld (music_fine_tune),a

        bit MUSIC_ENVELOPE_FIXED_TONE_BIT,c
        jr z,.pitch
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        jr .fixed_period
.pitch: push bc
        ld a,c                          ; moves the flags to where an ordinary row has them
        rept MUSIC_ROW_ARPEGGIO_BIT-MUSIC_ENVELOPE_ARPEGGIO_BIT
        add a,a
        endr
        ld c,a
        call music_pitch
        pop bc
        bit MUSIC_SHAPE_SYNC_BIT,b
        jr nz,.derive
.fixed_period:
        bit MUSIC_ENVELOPE_FIXED_PERIOD_BIT,c
        jr z,.derive
        ld a,(hl)
        inc hl
        ld (iy+MUSIC_SONG_ENVELOPE),a
        ld a,(hl)
        inc hl
        ld (iy+MUSIC_SONG_ENVELOPE+1),a
        jr .mixer
.derive:
        call music_derive_envelope

.mixer: assert MUSIC_USES_NOISE == 1<<MUSIC_ENVELOPE_NOISE_BIT
        assert MUSIC_USES_TONE == 1<<MUSIC_ENVELOPE_NO_TONE_BIT
        ld a,c
        and MUSIC_USES_NOISE|MUSIC_USES_TONE
        xor MUSIC_USES_ENVELOPE|MUSIC_USES_TONE
        ld b,a
        jp music_end_tone_row

; Sets the envelope's period to the tone's, shifted right and rounded. If the row asks for sync, the
; tone's period is then set back to an exact multiple of the envelope's, plus the fine tuning.
; In: IY = song, B = the row's second byte, DE = tone period. Out: DE = tone period. Uses: AF B
music_derive_envelope:
        push hl
        push bc
        ld a,b
        cpl
        rrca
        rrca
        and MUSIC_SHIFT_MASK
        ld c,a                          ; the shift
        ld h,d
        ld l,e
        jr z,.set
        ld b,c
        ld a,l
.halve: srl h
        rra
        djnz .halve
        ld l,a
        jr nc,.set
        inc hl
.set:   music_put iy,MUSIC_SONG_ENVELOPE
        ld a,c
        pop bc
        bit MUSIC_SHAPE_SYNC_BIT,b
        jr z,.done
        or a
        jr z,.fine_tune
        ld b,a
.double:
        add hl,hl
        djnz .double
.fine_tune:
        ld de,(music_fine_tune)
        add hl,de
        ex de,hl
.done:  pop hl
        ret

music_fine_tune:        dw 0            ; of the row being read; the high byte stays 0

; Adds one step of a slide to the channel's total.
; In: IX = channel, A = slide, signed. Uses: AF DE
music_slide:
        ld e,a
        add a,a
        sbc a,a
        ld d,a
        push hl
        music_get ix,MUSIC_CHANNEL_SLIDE_TOTAL
        add hl,de
        music_put ix,MUSIC_CHANNEL_SLIDE_TOTAL
        pop hl
        ret

; Works out the period of the channel's note, with its slide and the row's arpeggio and detune.
; In: IX = channel, C = an ordinary row's flags, HL = the bytes that they announce.
; Out: DE = period, HL = past those bytes. Uses: AF
music_pitch:
        ld a,(ix+MUSIC_CHANNEL_NOTE)
        bit MUSIC_ROW_ARPEGGIO_BIT,c
        jr z,.note
        add a,(hl)
        inc hl
.note:  cp MUSIC_NOTES
        jr c,.period
        ld a,MUSIC_NOTES-1
.period:
        push hl
        add a,a
        ld e,a
        ld d,0
        ld hl,music_periods
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        music_get ix,MUSIC_CHANNEL_SLIDE_TOTAL
        sra h
        rr l
        add hl,de
        ex de,hl
        pop hl
        bit MUSIC_ROW_DETUNE_BIT,c
        ret z
        ld a,e
        add a,(hl)
        inc hl
        ld e,a
        ld a,d
        adc a,(hl)
        inc hl
        ld d,a
        ret

; The period of each note, in equal temperament on a 1 MHz PSG, with A4 at 440 Hz. The figures are
; 256 times the periods of octave 0.
        macro music_note_period lowest_period
        dw (lowest_period+(128<<music_octave))>>(8+music_octave)
        endm

music_periods:
music_octave = 0
        rept MUSIC_NOTES/12
        music_note_period 978498 ; C
        music_note_period 923579 ; C#
        music_note_period 871742 ; D
        music_note_period 822815 ; D#
        music_note_period 776634 ; E
        music_note_period 733045 ; F
        music_note_period 691902 ; F#
        music_note_period 653069 ; G
        music_note_period 616415 ; G#
        music_note_period 581818 ; A
        music_note_period 549163 ; A#
        music_note_period 518341 ; B
music_octave = music_octave+1
        endr
