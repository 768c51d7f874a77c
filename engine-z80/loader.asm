; DISC on side 1. It takes from the firmware what the engine needs, then reads the engine itself
; and checks it.
;
; The compiler gives ENGINE_ symbols, from the assembled engine; IMAGE_SECTORS, IMAGE_SUM and
; SUMMED_AT_ONCE; and words.asm, with the texts.

        include "hardware.asm"
        include "input/keys.asm"

READ_TRIES      equ 6
; A controller with nothing to do shows this in the top half of its status.
MSR_PHASE       equ %11110000
MSR_IDLE        equ %10000000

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
        call image_load
        jr c,.loaded
        ei
        call print
        call KM_WAIT_CHAR
        ld hl,words_loading
        call print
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

; Interrupts must be off.
; Out: carry if the engine is in memory; else HL = the words that say why not. Uses: all
image_load:
        call controller_find
        ld hl,words_no_controller
        ret nc
        ld a,FDC_SPECIFY
        call fdc_send
        ld a,FDC_STEP_TIMES
        call fdc_send
        ld a,FDC_NO_DMA
        call fdc_send
        call fdc_spin_up
        ld hl,words_no_disc
        ret z
        call image_read
        jr nc,.unread
        call image_add_up
        ld de,IMAGE_SUM
        or a
        sbc hl,de
        scf
        ret z
.other_disc:
        ld hl,words_other_disc
        or a
        ret
.unread:
        ld hl,words_no_disc
        ld a,(fdc_result)
        and 1<<ST0_NOT_READY_BIT
        ret nz
        ld a,(fdc_result+1)
        and ST1_NOT_FOUND
        jr nz,.other_disc
        ld hl,words_unreadable
        ret

; Reads away whatever the controller still had to say. Without one, the status port floats, and
; never shows as idle.
; Out: carry if there is a controller. Uses: AF BC D
controller_find:
        ld d,0
.look:  ld bc,FDC_STATUS
        in a,(c)
        and MSR_PHASE
        cp MSR_IDLE
        scf
        ret z
        inc c
        in a,(c)
        call fdc_pause
        dec d
        jr nz,.look
        or a
        ret

; Adds up the image's words, and turns the sum left by a bit after every SUMMED_AT_ONCE bytes, so
; that their order counts too. The stack pointer walks the image, so interrupts must be off.
; Out: HL = the sum. Uses: AF BC DE
image_add_up:
        ld (.stack),sp
        ld sp,IMAGE_START
        ld hl,0
        ld bc,IMAGE_SECTORS*SECTOR_BYTES/SUMMED_AT_ONCE
.run:   rept SUMMED_AT_ONCE/2
        pop de
        add hl,de
        endr
        add hl,hl
        jr nc,.turned
        inc l
.turned:
        dec bc
        ld a,b
        or c
        jr nz,.run
        ld sp,0
.stack  equ $-2
        ret

; Reads each track in the order in which its sectors pass the head.
; Out: carry if it worked. Uses: all
image_read:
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

; In: BC = FDC_STATUS. Out: D = the status. Uses: F
fdc_await:
        fdc_poll
        jr fdc_await

        include "words.asm"

keys    equ $
        assert keys+2*KEY_COUNT <= LOADER_START+LOADER_BYTES,"the loader is too long"
