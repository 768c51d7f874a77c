; A read-only driver for the µPD765 disc controller. Every routine works on the drive in `drive`.

DO_SPECIFY      equ &03
DO_SENSE_DRIVE  equ &04
DO_RECALIBRATE  equ &07
DO_SENSE_INTERRUPT equ &08
DO_SEEK         equ &0F
DO_READ_ID      equ &4A
DO_READ_DATA    equ &46

STEP_12_MS      equ &A1
WITHOUT_DMA     equ &03
SIZE_CODE       equ 2
READ_GAP        equ &2A

ST0_FAILURE     equ &C0
ST0_NO_NEWS     equ &80
SEEK_END_BIT    equ 5           ; of ST0
ST1_FAULTS      equ &7F         ; with no terminal count, each read ends with bit 7 set
READY_BIT       equ 5           ; of ST3
RESULT_SECTOR   equ 5

SPIN_UP_FRAMES  equ 60
MOTOR_FRAMES    equ 125         ; how long it runs on after the last access
READ_ATTEMPTS   equ 3

; Starts the motor, and restarts the timer that will stop it.  Uses: AF, BC
motor_on:
        ld a,MOTOR_FRAMES
        ld (motor_timer),a
        ld a,1
        jr switch_motor

; Called once a frame. Stops the motor when its timer runs out.  Uses: AF, BC, HL
time_the_motor:
        ld hl,motor_timer
        ld a,(hl)
        or a
        ret z
        dec (hl)
        ret nz
motor_off:
        xor a
switch_motor:
        ld bc,MOTOR
        out (c),a
        ret

; A short delay, because the status register takes a while to follow the data register.
let_status_settle:
        rept 2
        ex (sp),hl
        endr
        ret

; Waits until the controller is ready, and sends it a byte.
; In: A = a byte of a command  Uses: BC
send:   push af
        call let_status_settle
        ld bc,FDC_STATUS
.wait:  in a,(c)
        jp p,.wait
        pop af
        inc c
        out (c),a
        ret

; Sends a command's first byte, then the drive's number.
; In: A = a command whose next byte is the drive  Uses: A, BC
send_to_drive:
        call send
        ld a,(drive)
        jr send

; Reads the controller's result bytes into `controller_result`.
; Out: A = its first byte  Uses: F, BC, HL
collect_result:
        ld hl,controller_result
        ld bc,FDC_STATUS
.next:  call let_status_settle
.wait:  in a,(c)
        add a,a
        jr nc,.wait
        ld a,(controller_result)
        ret p                   ; it is ready for the next command
        inc c
        in a,(c)
        dec c
        ld (hl),a
        inc hl
        jr .next

; Starts the motor.  Out: NZ if a disc is turning  Uses: AF, BC, HL
is_drive_ready:
        call motor_on
        ld a,DO_SENSE_DRIVE
        call send_to_drive
        call collect_result
        bit READY_BIT,a
        ret

; Waits up to SPIN_UP_FRAMES for a disc to turn.  Out: carry if one does  Uses: AF, BC, DE, HL
await_drive:
        ld e,SPIN_UP_FRAMES
.poll:  call is_drive_ready
        scf
        ret nz
        call wait_a_frame
        dec e
        jr nz,.poll
        or a
        ret

; Uses: B
wait_a_frame:
        ld b,TICKS_PER_FRAME
.tick:  halt
        djnz .tick
        ret

; Sets the step rate, and moves the head to track 0.  Uses: AF, BC, HL
recalibrate:
        ld a,DO_SPECIFY
        call send
        ld a,STEP_12_MS
        call send
        ld a,WITHOUT_DMA
        call send
        xor a
        ld (head_track),a
        call .attempt
        and ST0_FAILURE
        ret z
        ; Try twice, because the controller gives up after 77 steps and a drive may have 80 tracks.
.attempt:
        ld a,DO_RECALIBRATE
        call send_to_drive
        jr await_seek

; Moves the head, unless it is on the track already.
; In: D = a track  Uses: AF, BC, HL
seek:   ld hl,head_track
        ld a,d
        cp (hl)
        ret z
        ld (hl),a
        ld a,DO_SEEK
        call send_to_drive
        ld a,d
        call send
        ; falls through

; Waits for the end of a seek.
; Out: A = ST0  Uses: F, BC, HL
await_seek:
        call sense_interrupt
        bit SEEK_END_BIT,a
        jr z,await_seek
        ret

; Out: NZ if a seek has ended or a disc has come or gone, and A = ST0  Uses: F, BC, HL
sense_interrupt:
        ld a,DO_SENSE_INTERRUPT
        call send
        call collect_result
        cp ST0_NO_NEWS
        ret

; Out: carry and A = the number of some sector of the first track  Uses: F, BC, HL
read_any_id:
        call recalibrate
        ld a,DO_READ_ID
        call send_to_drive
        call collect_result
        and ST0_FAILURE
        ret nz
        ld a,(controller_result+RESULT_SECTOR)
        scf
        ret

; Reads a sector into `sector_buffer`, trying up to READ_ATTEMPTS times.
; In: D = a track, E = a sector's number  Out: carry if it was read
; Uses: AF, BC, HL
read_sector:
        push de
        call await_drive
        pop de
        ret nc
        ld b,READ_ATTEMPTS
.attempt:
        push bc
        call seek
        call transfer
        pop bc
        ret c
        push bc
        call recalibrate
        pop bc
        djnz .attempt
        or a
        ret

; Makes one attempt to read a sector into `sector_buffer`.
; In: D = the track under the head, E = a sector's number  Out: carry if it was read
; Uses: AF, BC, HL
transfer:
        ld a,DO_READ_DATA
        call send_to_drive
        ld a,d
        call send
        xor a                   ; the side
        call send
        ld a,e
        call send
        ld a,SIZE_CODE
        call send
        ld a,e                  ; the last sector
        call send
        ld a,READ_GAP
        call send
        ld hl,sector_buffer
        di                      ; a byte comes every 32 µs, and waits for 26
        ld a,&FF                ; the data length, ignored with this size code
        call send
        dec c
        jr .wait
.byte:  inc c
        in a,(c)
        dec c
        ld (hl),a
        inc hl
.wait:  in a,(c)
        jp p,.wait
        and FDC_EXECUTING
        jr nz,.byte
        ei
        push hl
        call collect_result
        pop hl
        ld bc,sector_buffer+SECTOR_BYTES
        ld a,(controller_result+1)
        and ST1_FAULTS
        ret nz
        sbc hl,bc
        ccf
        ret
