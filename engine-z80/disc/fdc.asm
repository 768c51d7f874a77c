; The uPD765 disc controller, for the loader and the engine. Whoever includes this defines:
;   fdc_idle    It is called while the head moves. Uses: AF BC DE HL
;   fdc_await   It waits for a sector, with an fdc_poll at least every 12 microseconds.
;               In: BC = FDC_STATUS. Out: D = the status. Uses: AF

FDC_SPECIFY         equ &03
FDC_SENSE_DRIVE     equ &04
FDC_RECALIBRATE     equ &07
FDC_SENSE_INTERRUPT equ &08
FDC_SEEK            equ &0F
FDC_WRITE           equ &45
FDC_READ            equ &46

FDC_STEP_TIMES      equ &A1             ; 12 ms a step, as AMSDOS has it
FDC_NO_DMA          equ &03
FDC_SIZE_CODE       equ 2
FDC_GAP             equ &2A

MSR_EXECUTING_BIT   equ 5
MSR_EXECUTING       equ 1<<MSR_EXECUTING_BIT
MSR_SEEKING         equ %00001111
ST0_NO_INTERRUPT    equ &80
ST0_NOT_READY_BIT   equ 3
; With no terminal count, even a good transfer ends "abnormally", at the "end of the cylinder".
ST0_FAULTS          equ %10011000
ST1_FAULTS          equ %01111111
ST1_PROTECTED_BIT   equ 1
ST1_NOT_FOUND       equ %00000101       ; no such sector, or no sector at all
ST3_READY           equ %00100000

FDC_RESULT_BYTES    equ 7
TRACK_UNKNOWN       equ &FF
SPIN_UP_POLLS       equ 250             ; 6 ms apart

; Returns if the controller has a byte to give or to take. Otherwise it takes 6 microseconds.
; In: BC = FDC_STATUS. Out: D = the status. Uses: F, but not its carry
        macro fdc_poll
        in d,(c)
        ret m
        endm

; Starts the motor, and waits up to 1.5 s for the drive.
; Out: NZ if it is ready. Uses: AF BC DE
fdc_spin_up:
        ld bc,FDC_MOTOR
        ld a,1
        out (c),a
        ld d,SPIN_UP_POLLS
.poll:  ld a,FDC_SENSE_DRIVE
        call fdc_command
        call fdc_results
        and ST3_READY
        ret nz
        call fdc_pause
        dec d
        jr nz,.poll
        ret

; Waits 6 ms.
; Uses: AF BC
fdc_pause:
        ld bc,6000/7
.count: dec bc
        ld a,b
        or c
        jr nz,.count
        ret

; In: D = track. Uses: AF BC
fdc_reach:
        ld a,(fdc_track)
        cp d
        ret z
        inc a
        jr nz,.known
        ld a,FDC_RECALIBRATE
        call fdc_command
        call .arrive
.known: ld a,FDC_SEEK
        call fdc_command
        ld a,d
        ld (fdc_track),a
        call fdc_send
.arrive:
        push de
        push hl
        call fdc_idle
        pop hl
        pop de
        ld a,FDC_SENSE_INTERRUPT
        call fdc_send
        call fdc_results
        cp ST0_NO_INTERRUPT
        jr nz,.arrive
        in a,(c)
        and MSR_SEEKING
        jr nz,.arrive
        ret

; Moves one sector of the track under the head. Interrupts must be off.
; In: A = FDC_READ or FDC_WRITE, D = track, E = sector number, HL = memory.
; Out: carry if it worked; HL = past the last byte moved. Uses: AF BC
fdc_transfer:
        push af
        call fdc_command
        ld a,d
        call fdc_send
        xor a
        call fdc_send
        ld a,e
        call fdc_send
        ld a,FDC_SIZE_CODE
        call fdc_send
        ld a,e
        call fdc_send
        ld a,FDC_GAP
        call fdc_send
        ld a,&FF
        call fdc_send
        pop af
        push de
        cp FDC_READ
        jr z,.await_read

; The controller waits 26 microseconds for each byte. The first is served within 13 of the poll that
; sees it, so within 25 in all.
        ld e,(hl)
        call fdc_await
        bit MSR_EXECUTING_BIT,d
        jr z,.verdict
        inc c
        out (c),e
        jr .written
.write: inc c
        ld a,(hl)
        out (c),a
.written:
        dec c
        inc hl
.poll_write:
        in a,(c)
        jp p,.poll_write
        and MSR_EXECUTING
        jr nz,.write
        jr .verdict

.await_read:
        call fdc_await
        bit MSR_EXECUTING_BIT,d
        jr z,.verdict
.read:  inc c
        in a,(c)
        ld (hl),a
        dec c
        inc hl
.poll_read:
        in a,(c)
        jp p,.poll_read
        and MSR_EXECUTING
        jr nz,.read

.verdict:
        pop de
        call fdc_results
        and ST0_FAULTS
        ret nz
        ld a,(fdc_result+1)
        and ST1_FAULTS
        ret nz
        ld a,(fdc_result+2)
        or a
        ret nz
        scf
        ret

; Sends a command's first byte, then the drive.
; In: A = command. Out: BC = FDC_STATUS. Uses: AF
fdc_command:
        call fdc_send
        ld a,(fdc_drive)

; A controller that has rejected the command is sent no more of it.
; In: A = byte. Out: BC = FDC_STATUS. Uses: AF
fdc_send:
        ld bc,FDC_STATUS
        push af
.wait:  in a,(c)
        add a,a
        jr nc,.wait
        jp m,.rejected
        pop af
        inc c
        out (c),a
        dec c
        jr fdc_rest
.rejected:
        pop af
        ret

; The status register takes 24 microseconds to follow a command or result byte.
; Uses: nothing
fdc_rest:
        ex (sp),hl
        ex (sp),hl
        ret

; Out: A = the first result byte; all are in fdc_result. BC = FDC_STATUS. Uses: F
fdc_results:
        push hl
        ld hl,fdc_result
        ld bc,FDC_STATUS
.wait:  in a,(c)
        add a,a
        jr nc,.wait
        jp p,.done
        inc c
        in a,(c)
        dec c
        ld (hl),a
        inc hl
        call fdc_rest
        jr .wait
.done:  pop hl
        ld a,(fdc_result)
        ret

fdc_drive:      db 0
fdc_track:      db TRACK_UNKNOWN
fdc_result:     ds FDC_RESULT_BYTES,0
