; A program that never rests. It copies, draws and computes all over the screen, while each of the
; 300 interrupts of a second changes the mode, an ink, the screen's start and the three voices.

GATE_ARRAY      equ &7F
CRTC_SELECT     equ &BC
PPI_A           equ &F4
PPI_C           equ &F6
PPI_CONTROL     equ &F7
PPI_USUAL       equ &82
PSG_SELECT      equ &C0
PSG_WRITE       equ &80
SET_INK         equ &40
ROMS_OFF        equ &8C
CRTC_START_LOW  equ 13
PSG_NOISE       equ 6
PSG_MIXER       equ 7
NOISE_PERIOD    equ 12
TONES_AND_NOISE equ %011000
INTERRUPT_ENTRY equ &38
JP_OPCODE       equ &C3
SCREEN          equ &C000
BLOCK           equ 256
PICTURE         equ &8000

        org &4000
start:  ld sp,start
        ld bc,GATE_ARRAY*256+ROMS_OFF
        out (c),c
        ld bc,PPI_CONTROL*256+PPI_USUAL
        out (c),c
        ld a,JP_OPCODE
        ld (INTERRUPT_ENTRY),a
        ld hl,interrupt
        ld (INTERRUPT_ENTRY+1),hl
        ld hl,voices
        ld d,PSG_MIXER
.voice: ld e,(hl)
        inc hl
        call write_psg
        cp PSG_MIXER+voices_end-voices
        jr nz,.voice
        im 1
        ei
.screen:
        ld de,SCREEN
.block: ld hl,PICTURE
        ld bc,BLOCK/4
        ldir
        call draw
        call compute
        ld a,d
        or a
        jr nz,.block
        jr .screen

; Masks half a block over the screen.
; In: DE = where. Out: DE = past it. Uses: AF B IX
draw:   ld ix,PICTURE
        ld b,BLOCK/2
.byte:  ld a,(de)
        and (ix+0)
        rrca
        xor b
        ld (de),a
        inc de
        inc ix
        djnz .byte
        ret

; Fills a quarter of a block with products.
; In: DE = where. Out: DE = past it. Uses: AF B HL
compute:
        ld b,BLOCK/4
.byte:  push bc
        ld hl,0
        ld a,b
        ld c,8
.bit:   add hl,hl
        add a,a
        jr nc,.zero
        add hl,de
.zero:  dec c
        jp nz,.bit
        ld a,h
        ld (de),a
        inc de
        pop bc
        djnz .byte
        ret

; In: D = register, E = value. Out: A = D = the next register. Uses: F BC
write_psg:
        ld b,PPI_A
        out (c),d
        ld bc,PPI_C*256+PSG_SELECT
        xor a
        out (c),c
        out (c),a
        ld b,PPI_A
        out (c),e
        ld bc,PPI_C*256+PSG_WRITE
        out (c),c
        out (c),a
        inc d
        ld a,d
        ret

; Uses: nothing
interrupt:
        push af
        push bc
        push de
        ld a,(count)
        inc a
        ld (count),a
        ld e,a
        ld b,GATE_ARRAY
        and 15
        out (c),a
        ld a,e
        and 31
        or SET_INK
        out (c),a
        and 3
        or ROMS_OFF
        out (c),a
        ld bc,CRTC_SELECT*256+CRTC_START_LOW
        out (c),c
        inc b
        out (c),e
        set 5,e
        ld d,0
.tone:  call write_psg
        inc d
        inc e
        cp PSG_NOISE-1
        jr nz,.tone
        ld e,NOISE_PERIOD
        call write_psg
        pop de
        pop bc
        pop af
        ei
        ret

count:  db 0

; From the mixer on: the volumes, with B on the envelope, then the envelope's period and shape.
voices: db TONES_AND_NOISE, 15, 16, 13, 40, 0, 10
voices_end:
