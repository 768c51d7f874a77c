; Sectors by their rank on the disc, with retries, and the motor's timer.

MOTOR_FRAMES    equ 8*50
TRANSFER_TRIES  equ 4
SETTLE_PAUSES   equ 3

; In: HL = sector, DE = memory. Out: carry if it worked, else A = the message that says why.
; The display is left frozen. Uses: all
drive_write:
        ld a,FDC_WRITE
        jr drive_transfer

; As drive_write.
drive_read:
        ld a,FDC_READ
drive_transfer:
        ld (drive_operation),a
        push de
        push hl
        ld hl,MOTOR_FRAMES
        ld (motor_timer),hl
        ld a,(display_frozen)           ; in the middle of a read, a pause could hide a change of disc
        or a
        call z,fdc_spin_up
        pop hl
        call nz,sector_locate
        pop hl
        ld a,MSG_PAS_DE_DISQUETTE
        ret z

        ld b,TRANSFER_TRIES
.try:   push bc
        push hl
        call fdc_reach
        push de
        push hl
        call display_freeze
        call keyboard_scan
        pop hl
        pop de
        ld a,(drive_operation)
        cp FDC_WRITE
        call z,drive_settle
        ld a,(drive_operation)
        call fdc_transfer_with_keys
        pop hl
        pop bc
        ret c
        ld a,TRACK_UNKNOWN
        ld (fdc_track),a
        ld a,(fdc_result)
        bit ST0_NOT_READY_BIT,a
        ld a,MSG_PAS_DE_DISQUETTE
        ret nz
        ld a,(fdc_result+1)
        bit ST1_PROTECTED_BIT,a
        ld a,MSG_DISQUETTE_PROTEGEE
        ret nz
        djnz .try
        ld a,MSG_DISQUETTE_ILLISIBLE
        ret

; A head that still shakes from its step only fails a read, but would spoil a write.
; Uses: AF BC
drive_settle:
        rept SETTLE_PAUSES
        call fdc_pause
        endr
        ret

; Each track starts further round than the last, so that a step does not cost a turn.
; In: HL = sector. Out: D = track, E = its number there; NZ, no carry. Uses: A BC HL
sector_locate:
        ld bc,-TRACK_SECTORS
        ld d,b
        ld a,TRACK_SECTORS-STREAM_SKEW
.track: inc d
        add a,STREAM_SKEW
        add hl,bc
        jr c,.track
        add a,l
        assert 2*TRACK_SECTORS+TRACK_COUNT*STREAM_SKEW < 256
.wrap:  sub TRACK_SECTORS
        jr nc,.wrap
        add a,TRACK_SECTORS+FIRST_SECTOR
        ld e,a
        or a
        ret

; Scans at VSYNC only, as the interrupt would. Scanning all the time would read a key's bounce as
; a second press.
; Uses: all
fdc_idle:
        ld b,PPI_B
        in a,(c)
        rra
        ret nc

; Scans the keyboard if the interrupt cannot. Call it every frame or two of work that follows a read.
; Uses: all
keyboard_catch_up:
        ld a,(display_frozen)
        or a
        ret z
        jp keyboard_scan

; Called at each VSYNC.
; Uses: AF BC HL
drive_frame:
        ld hl,(motor_timer)
        ld a,h
        or l
        ret z
        dec hl
        ld (motor_timer),hl
        ld a,h
        or l
        ret nz

; Uses: AF BC
drive_stop:
        ld bc,FDC_MOTOR
        xor a
        out (c),a
        ret

drive_operation: db FDC_READ
motor_timer:     dw MOTOR_FRAMES
