; The layout of the player's state: that of a song (at IY), and of each of its channels (at IX).

music_offset = 0

; Defines a name as the offset of the next field.
        macro music_field field_name,field_bytes
field_name equ music_offset
music_offset = music_offset+field_bytes
        endm

; psg_channel relies on the order of the first four fields.
        music_field MUSIC_CHANNEL_HELD,1                ; not 0: a sound has taken this channel
        music_field MUSIC_CHANNEL_MIXER,1               ; MUSIC_USES_ bits
        music_field MUSIC_CHANNEL_PERIOD,2
        music_field MUSIC_CHANNEL_VOLUME,1
        music_field MUSIC_CHANNEL_TRACK,2               ; address of the track's next item
        music_field MUSIC_CHANNEL_WAIT,1                ; lines to wait before reading it
        music_field MUSIC_CHANNEL_TRANSPOSITION,1
        music_field MUSIC_CHANNEL_NOTE,1
        music_field MUSIC_CHANNEL_ATTENUATION,1
        music_field MUSIC_CHANNEL_SLIDE,1
        music_field MUSIC_CHANNEL_SLIDE_TOTAL,2
        music_field MUSIC_CHANNEL_INSTRUMENT,2          ; address; high byte 0 after a cut
        music_field MUSIC_CHANNEL_ROW,2                 ; address; high byte 0 while silent
        music_field MUSIC_CHANNEL_ROW_STEPS,1           ; steps spent on that row
MUSIC_CHANNEL_BYTES equ music_offset

music_offset = 0
        music_field MUSIC_SONG_RATE,1                   ; added to the phase at each tick; 0: stopped
        music_field MUSIC_SONG_PHASE,1
; psg_update relies on the order of the next four fields.
        music_field MUSIC_SONG_NOISE,1
        music_field MUSIC_SONG_ENVELOPE,2
        music_field MUSIC_SONG_SHAPE,1
        music_field MUSIC_SONG_RESTART,1                ; not 0: write the shape even if unchanged
; The address of the next entry of each list.
        music_field MUSIC_SONG_TRANSPOSITIONS,2
        music_field MUSIC_SONG_HEIGHTS,2                ; from here to the speed, a copy of the header
        music_field MUSIC_SONG_TRACKS,2
        music_field MUSIC_SONG_SPECIALS,2
        music_field MUSIC_SONG_INSTRUMENTS,2
        music_field MUSIC_SONG_LOOPS,8                  ; the four lists' entries at the loop
        music_field MUSIC_SONG_SPEED,1                  ; steps per line, less one
        music_field MUSIC_SONG_TRACKS_END,2
; For how many more positions the latest entry of each list holds.
        music_field MUSIC_SONG_TRANSPOSITIONS_LEFT,1
        music_field MUSIC_SONG_HEIGHTS_LEFT,1
        music_field MUSIC_SONG_SPECIALS_LEFT,1
        music_field MUSIC_SONG_SPECIALS_DIFFER,1        ; 1 if each has its own special track
        music_field MUSIC_SONG_HEIGHT,1
        music_field MUSIC_SONG_SPECIAL,2                ; the special track's next item
        music_field MUSIC_SONG_SPECIAL_WAIT,1           ; lines before it
        music_field MUSIC_SONG_LINES_LEFT,1             ; in this position
        music_field MUSIC_SONG_STEPS_LEFT,1             ; in this line
        music_field MUSIC_SONG_A,MUSIC_CHANNEL_BYTES
        music_field MUSIC_SONG_B,MUSIC_CHANNEL_BYTES
        music_field MUSIC_SONG_C,MUSIC_CHANNEL_BYTES
MUSIC_SONG_BYTES equ music_offset

        assert MUSIC_SONG_BYTES <= 128,"IY must reach all of a song's state"
        assert MUSIC_SONG_LOOPS-MUSIC_SONG_HEIGHTS == MUSIC_HEADER_LOOPS-MUSIC_HEADER_LISTS
        assert MUSIC_SONG_SPEED-MUSIC_SONG_HEIGHTS == MUSIC_HEADER_SPEED-MUSIC_HEADER_LISTS

; A song's rate and phase count in sixths of a step. It plays a step when its phase reaches this.
MUSIC_STEP_COST equ 6

; What a channel is using. The tone and the noise have the bits of channel A in the PSG's mixer.
MUSIC_USES_TONE         equ %00000001
MUSIC_USES_NOISE        equ %00001000
MUSIC_USES_ENVELOPE     equ %01000000

; Loads HL from a two-byte field of the state.
        macro music_get state_register,state_field
        ld l,(state_register+state_field)
        ld h,(state_register+state_field+1)
        endm

; Stores HL in a two-byte field of the state.
        macro music_put state_register,state_field
        ld (state_register+state_field),l
        ld (state_register+state_field+1),h
        endm
