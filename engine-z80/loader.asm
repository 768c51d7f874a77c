; DISC on side 1. It takes from the firmware what the engine needs, then reads the engine itself.
;
; The compiler gives ENGINE_ symbols, from the assembled engine, and words.asm, with the texts.

        include "hardware.asm"
        include "input/keys.asm"

READ_TRIES      equ 6

; What the firmware's key tables hold.
FIRMWARE_PAD_0      equ &80             ; then 1 to 9
AZERTY_A_KEY        equ 67
STICK_FIRST_KEY     equ STICK_LINE*8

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

; Builds the engine's key table from the firmware's, so that each key types what is on it.
; Uses: all, IX
keys_copy:
        ld a,AZERTY_A_KEY
        call KM_GET_TRANSLATE
        cp 'a'
        jr nz,.table
        ld hl,azerty_meanings
        ld (key_meaning.list+1),hl
.table: ld ix,keys
        ld b,0
.key:   ld a,b
        call KM_GET_TRANSLATE
        call key_meaning
        ld (ix+0),a
        ld a,b
        call KM_GET_SHIFT
        call key_meaning
        ld (ix+KEY_COUNT),a
        inc ix
        inc b
        ld a,b
        cp KEY_COUNT
        jr c,.key
        ld de,keys+STICK_FIRST_KEY
        call .stick
        ld de,keys+KEY_COUNT+STICK_FIRST_KEY
.stick: ld hl,stick_meanings
        ld bc,STICK_MEANING_COUNT
        ldir
        ret

; In: A = the firmware's code. Out: A = the engine's. Uses: F C HL
key_meaning:
        ld c,a
.list:  ld hl,key_meanings
.next:  ld a,(hl)
        inc hl
        or a
        jr z,.unlisted
        cp c
        ld a,(hl)
        ret z
        inc hl
        jr .next
.unlisted:
        ld a,c
        sub FIRMWARE_PAD_0
        cp 10
        jr nc,.not_pad
        add a,'0'
        ret
.not_pad:
        ld a,c
        sub ' '
        cp '~'+1-' '
        ld a,c
        ret c
        ld a,KEY_NONE
        ret

; A French CPC has its accented letters at these codes. The parser ignores accents.
azerty_meanings:
        db '@','a', &5C,'c', '{','e', '|','u', '}','e'
key_meanings:
        db &0D,KEY_RETURN, &8B,KEY_RETURN, &FC,KEY_ESCAPE, &7F,KEY_DELETE, &10,KEY_CLEAR
        db &09,KEY_MENU, &E0,KEY_MENU
        db &F0,KEY_UP, &F1,KEY_DOWN, &F2,KEY_LEFT, &F3,KEY_RIGHT
        db &AB,'n', &A1,'N'             ; a Spanish CPC's n with a tilde
        db 0

stick_meanings:
        db KEY_STICK,KEY_STICK+1,KEY_STICK+2,KEY_STICK+3,KEY_FIRE,KEY_ESCAPE,KEY_NONE
STICK_MEANING_COUNT equ $-stick_meanings

        include "firmware_print.asm"
        include "disc/fdc.asm"
        include "words.asm"

keys    equ $
        assert keys+2*KEY_COUNT <= LOADER_START+LOADER_BYTES,"the loader is too long"
