; Keeps the keyboard alive while a sector is awaited, which can take a whole turn of the disc with
; the interrupts off.
;
; The sector's first byte may come at any moment and cannot wait, so there is no time for a real
; scan. Instead, the keyboard's lines are copied every 18 ms, a few instructions between two polls of
; the controller. These samples go in the free half of key_queue, and become keys after the transfer.

SAMPLE_COUNT    equ 12                  ; they last a little longer than a turn of the disc
SAMPLE_PAUSES   equ 7                   ; of 2.6 ms
        assert SAMPLE_COUNT*KEY_LINE_COUNT < PAGE/2

; As fdc_transfer, and it queues the keys that are pressed meanwhile.
; Uses: AF BC HL BC' DE' HL'
fdc_transfer_with_keys:
        exx
        call keyboard_open
        ld b,PPI_C
        ld e,SAMPLE_COUNT
        ld hl,(key_head)
        push hl
        exx
        call fdc_transfer
        exx
        pop de
        ld b,l                          ; where the samples end, perhaps in the middle of one
        push af
.sample:
        ld hl,key_lines
        ld c,0
.line:  ld a,e
        cp b
        jr z,.sampled
        ld a,(de)
        inc e
        cpl
        xor (hl)
        call nz,key_line_change
        inc hl
        inc hl
        ld a,l
        cp lo(key_lines+2*KEY_LINE_COUNT)
        jr nz,.line
.sampled:
        push bc
        push de
        call keys_queue
        pop de
        pop bc
        ld a,e
        cp b
        jr nz,.sample
        call keyboard_read
        pop af
        exx
        ret

; No more than 6 microseconds lie between two polls.
; In: BC = FDC_STATUS; B' = PPI_C, E' = how many samples to take at most, HL' = where they go.
; Out: D = the status, HL' = past the last line copied. Uses: AF C' DE'
fdc_await:
        fdc_poll
        exx
        ld c,PPI_C_READ
        ld d,SAMPLE_PAUSES
        exx
.pause: fdc_poll
        dec a
        jr nz,.pause
        fdc_poll
        exx
        dec d
        exx
        jr nz,.pause
.line:  fdc_poll
        exx
        out (c),c
        exx
        fdc_poll
        exx
        ld a,c
        inc c
        exx
        cp PPI_C_READ+KEY_LINE_COUNT-1
        fdc_poll
        ld a,PPI_A
        in a,(0)
        fdc_poll
        exx
        ld (hl),a
        inc l
        exx
        fdc_poll
        jr c,.line
        fdc_poll
        exx
        dec e
        exx
        jr nz,fdc_await
.full:  fdc_poll
        jr .full
