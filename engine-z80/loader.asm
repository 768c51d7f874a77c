; DISC on side 1. It takes from the firmware what the engine needs, then reads the engine itself.
;
; The compiler gives ENGINE_ symbols, from the assembled engine, and words.asm, with the texts.

        include "hardware.asm"
        include "input/keys.asm"

READ_TRIES      equ 6

        org LOADER_START

loader: ld hl,(AMSDOS_DRIVE_POINTER)
        ld a,(hl)
        and 1
        ld (fdc_drive),a
        ld bc,FDC_MOTOR
        ld a,1
        out (c),a
        ld hl,words_loading
        call print
        call keys_copy

.load:  di
        call image_read
        jr c,.loaded
        ei
        ld hl,words_failed
        call print
        call KM_WAIT_CHAR
        jr .load

.loaded:
        ld hl,keys
        ld de,ENGINE_KEY_TABLE
        ld bc,2*KEY_COUNT
        ldir
        ld a,(fdc_drive)
        ld (ENGINE_FDC_DRIVE),a
        ld a,(fdc_track)
        ld (ENGINE_FDC_TRACK),a
        jp ENGINE_ENGINE_START

; Reads each track in the order in which its sectors pass the head.
; Out: carry if it worked. Uses: all
image_read:
        ld a,FDC_SPECIFY
        call fdc_send
        ld a,FDC_STEP_TIMES
        call fdc_send
        ld a,FDC_NO_DMA
        call fdc_send
        call fdc_spin_up
        ret z
        ld hl,IMAGE_START
        ld de,IMAGE_TRACK*256+IMAGE_TRACK*IMAGE_SKEW
        ld bc,IMAGE_SECTORS*256+TRACK_SECTORS
.sector:
        push bc
        call sector_read
        pop bc
        ret nc
        ld a,IMAGE_STEP
        dec c
        jr nz,.advance
        ld c,TRACK_SECTORS
        inc d
        ld a,IMAGE_STEP+IMAGE_SKEW
.advance:
        add a,e
        ld e,a
        sub TRACK_SECTORS
        jr c,.wrapped
        ld e,a
.wrapped:
        djnz .sector
        scf
        ret
        assert IMAGE_STEP+IMAGE_SKEW <= TRACK_SECTORS && IMAGE_TRACK*IMAGE_SKEW < TRACK_SECTORS

; In: D = track, E = sector, from 0; HL = memory. Out: carry if it worked; HL = past it. Uses: AF BC
sector_read:
        push de
        ld a,e
        add a,FIRST_SECTOR
        ld e,a
        ld b,READ_TRIES
.try:   push bc
        push hl
        call fdc_reach
        ld a,FDC_READ
        call fdc_transfer
        jr c,.read
        pop hl
        pop bc
        ld a,TRACK_UNKNOWN
        ld (fdc_track),a
        djnz .try
        pop de
        ret
.read:  pop bc
        pop bc
        pop de
fdc_idle:
        ret

        include "input/layout.asm"
        include "firmware_print.asm"
        include "disc/fdc.asm"
        include "words.asm"

keys    equ $
        assert keys+2*KEY_COUNT <= LOADER_START+LOADER_BYTES,"the loader is too long"
