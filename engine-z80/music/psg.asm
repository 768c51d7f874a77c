; Writes the state of the tune and of the sound to the PSG (the sound chip), through the PPI.

PSG_PORT_DATA           equ &F4
PSG_PORT_CONTROL        equ &F6
PSG_SELECT_AND_WRITE    equ &C080       ; the control port's values: D selects, and E writes

PSG_REGISTER_NOISE      equ 6
PSG_REGISTER_MIXER      equ 7
PSG_REGISTER_VOLUMES    equ 8
PSG_REGISTER_ENVELOPE   equ 11
PSG_REGISTER_SHAPE      equ 13
PSG_MIXER_MASK          equ %00111111   ; bit 6 would cut off the keyboard

; Silences the PSG until the next tick, when the songs carry on. Call it with interrupts off.
; Uses: AF BC DE HL
music_mute:
        ld c,0
        ld de,PSG_SELECT_AND_WRITE
        ld hl,.volumes
        ld a,PSG_REGISTER_VOLUMES
        call psg_write
        call psg_write
        jr psg_write
.volumes:
        db 0,0,0

; Writes the PSG's registers. A channel comes from the sound if the sound has taken it, and
; otherwise from the tune. The noise and the envelope, which the channels share, come from the sound
; while it uses them.
; Uses: AF BC DE HL IX IY
psg_update:
        ld c,0
        ld de,PSG_SELECT_AND_WRITE
        ld ix,0
        ld iyl,2
        ld hl,sound_song+MUSIC_SONG_C
        call psg_channel
        ld hl,sound_song+MUSIC_SONG_B
        call psg_channel
        ld hl,sound_song+MUSIC_SONG_A
        call psg_channel

        ld hl,music_tune+MUSIC_SONG_NOISE
        ld a,ixh
        and MUSIC_USES_NOISE
        jr z,.noise
        ld hl,sound_song+MUSIC_SONG_NOISE
.noise: ld a,PSG_REGISTER_NOISE
        call psg_write
        ld a,ixl
        cpl
        and PSG_MIXER_MASK
        ld hl,psg_mixer
        ld (hl),a
        ld a,PSG_REGISTER_MIXER
        call psg_write

        ld hl,music_tune+MUSIC_SONG_RESTART
        ld a,ixh
        and MUSIC_USES_ENVELOPE
        jr z,.envelope
        ld hl,sound_song+MUSIC_SONG_RESTART
.envelope:
        ld a,(hl)
        dec hl
        or (hl)
        ret z                           ; no shape: the song has not used the envelope
        dec hl
        dec hl
        ld a,PSG_REGISTER_ENVELOPE
        call psg_write
        call psg_write
        ; Writing the shape restarts the envelope, so it is written only when it must be.
        ld a,(psg_shape)
        xor (hl)
        inc hl
        or (hl)
        ret z
        ld (hl),c
        dec hl
        ld a,(hl)
        ld (psg_shape),a
        ld a,PSG_REGISTER_SHAPE

; Writes one register of the PSG.
; In: A = register, HL = its value's address, C = 0, DE = PSG_SELECT_AND_WRITE.
; Out: A and HL one higher. Uses: F B
psg_write:
        ld b,PSG_PORT_DATA
        out (c),a
        ld b,PSG_PORT_CONTROL
        out (c),d
        out (c),c
        dec b                           ; OUTI decrements B again, which gives the data port
        outi
        ld b,PSG_PORT_CONTROL
        out (c),e
        out (c),c
        inc a
        ret

; Writes one channel's period and volume, from the sound or from the tune.
; In: HL = the sound's state for that channel, IYL = the channel's number, C and DE as for
; psg_write.
; Out: IYL one lower. The channel's MUSIC_USES_ bits are shifted into IXL, and also ORed into IXH if
; they are the sound's.
; Uses: AF B HL
psg_channel:
        ld a,(hl)
        inc hl
        or a
        jr z,.tune
        ld a,ixh
        or (hl)
        ld ixh,a
        jr .write
.tune:  ld bc,music_tune-sound_song
        add hl,bc
        ld c,a
.write: ld a,ixl
        add a,a
        or (hl)
        inc hl
        ld ixl,a
        ld a,iyl
        add a,a
        call psg_write
        call psg_write
        ld a,iyl
        dec iyl
        add a,PSG_REGISTER_VOLUMES
        jr psg_write

psg_mixer:      db 0
psg_shape:      db 0                    ; as last written
