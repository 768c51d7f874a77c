; Reads files, and implements AMSDOS's entries for that. Routines fail as in directory.asm.

DISC_ROM        equ 7
ROM_LINK_BYTES  equ 4           ; which Amstrad's kernel takes for each ROM
TEXT_FILE       equ &16         ; the kind given to a file with no header
END_OF_TEXT     equ &1A

; The error codes that AMSDOS returns in A.
STATE_ERROR     equ &0E
END_OF_FILE     equ &0F
NOT_FOUND       equ &92

; Opens the file that find_file found.  Out: `file_header`; carry, or else failure
; Uses: AF, BC, DE, HL
open_file:
        ld hl,0
        ld (file_sector),hl
        ld (buffer_left),hl
        ld hl,file_header
        ld bc,HEADER_SIZE
        xor a
        call fill
        ld a,TEXT_FILE
        ld (file_header+HEADER_KIND),a
        ld a,&FF
        ld (file_left+2),a
        ld hl,(file_records)
        ld a,h
        or l
        scf
        ret z
        call fill_buffer
        ret nc
        call has_header
        scf
        ret nz
        ld de,file_header
        ld bc,HEADER_SIZE
        call read_bytes
        ld hl,file_header+HEADER_LONG_LENGTH
        ld de,file_left
        ld bc,3
        ldir
        ret

; Out: Z if the buffer starts with a header  Uses: AF, BC, DE, HL
has_header:
        ld de,sector_buffer
        ld hl,0
        ld b,HEADER_CHECKSUM
.sum:   ld a,(de)
        inc de
        call add_a_to_hl
        djnz .sum
        ld de,(sector_buffer+HEADER_CHECKSUM)
        or a
        sbc hl,de
        ret

; Reads the file's next sector, unless the buffer has bytes left.  Out: carry, or else failure
; Uses: AF, BC, DE, HL
fill_buffer:
        ld hl,(buffer_left)
        ld a,h
        or l
        scf
        ret nz
        ld hl,(file_records)
        ld a,h
        or l
        jr z,.cut_short
        ld hl,(file_sector)
        srl h
        rr l                    ; a block is two sectors
        ld c,h
        rl c
        ld a,l
        cp EXTENT_BLOCKS*MAX_EXTENTS
        jr nc,.cut_short
        ld hl,file_blocks
        call get_code
        or a
        jr z,.cut_short
        ld l,a
        ld h,0
        add hl,hl
        ld b,0
        add hl,bc
        call read_nth_sector
        ret nc

        ld hl,(file_sector)
        inc hl
        ld (file_sector),hl
        ld hl,sector_buffer
        ld (buffer_next),hl
        ld hl,0
        ld de,(file_records)
        ld bc,RECORD_BYTES
.record:
        add hl,bc
        dec de
        ld a,d
        or e
        jr z,.counted
        ld a,h
        cp hi(SECTOR_BYTES)
        jr nz,.record
.counted:
        ld (file_records),de
        ld (buffer_left),hl
        scf
        ret
.cut_short:
        ld hl,text_cut_short
        ret

; Copies the file's next bytes to memory.
; In: DE = where to, BC = how many  Out: carry, or else failure  Uses: AF, BC, DE, HL
read_bytes:
        ld a,b
        or c
        scf
        ret z
        push bc,de
        call fill_buffer
        pop de,bc
        ret nc
        push bc
        ld hl,(buffer_left)
        or a
        sbc hl,bc
        jr nc,.enough
        ld bc,(buffer_left)
        ld hl,0
.enough:
        ld (buffer_left),hl
        pop hl
        or a
        sbc hl,bc
        push hl
        ld hl,(buffer_next)
        ldir
        ld (buffer_next),hl
        pop bc
        jr read_bytes

; After RUN", Amstrad's firmware sends file calls to the tape until one of these two is called.
; In: DE, HL = the first and last free bytes; for kl_init_back, C = a ROM's number
; Out: HL = the new last byte; carry if the ROM is there  Uses: AF, BC
kl_rom_walk:
        ld c,DISC_ROM
kl_init_back:
        ld a,c
        xor DISC_ROM
        ret nz
        ld (file_is_open),a
        ld bc,1-DISC_AREA_SIZE
        add hl,bc
        ld (DRIVE_POINTER),hl
        ld (hl),a
        ld bc,-1-ROM_LINK_BYTES
        add hl,bc
        inc a
        ld (disc_attached),a
        scf
        ret

; The entries below return carry and NZ on success. On failure they return no carry, the cause in A,
; and NZ for the wrong state or the end of the file, or Z for a disc fault, which is also printed.

; In: HL = a name, B = its length
; Out: HL = the header, DE = where the file loads, BC = its length, A = its kind  Uses: IX
cas_in_open:
        ld a,(disc_attached)
        or a
        jr z,refuse_the_tape
        ld a,(file_is_open)
        or a
        jr nz,wrong_state
        call parse_name
        call c,find_file
        call c,open_file
        jp nc,disc_fault
        ld a,&FF
        ld (file_is_open),a
        ld hl,file_header
        ld de,(file_header+HEADER_LOAD)
        ld bc,(file_header+HEADER_LENGTH)
        ld a,(file_header+HEADER_KIND)
        ; falls through

; Out: carry and NZ
succeed:
        push bc
        ld b,a
        or &FF
        ld a,b
        pop bc
        scf
        ret

refuse_the_tape:
        ld sp,STACK_TOP
        call show_banner
        ld hl,text_tape
        jp stop

; Prints a message, and returns the failure for a disc fault.  In: HL = the message
disc_fault:
        call print
        xor a
        ld a,NOT_FOUND
        ret

wrong_state:
        ld a,STATE_ERROR
        or a
        ret

cas_in_close:
        ld a,(file_is_open)
        or a
        jp z,wrong_state
cas_in_abandon:
        xor a
        ld (file_is_open),a
        jr succeed

; In: HL = where to load the file  Out: HL = its entry address  Uses: AF, BC, DE
cas_in_direct:
        ld a,(file_is_open)
        or a
        jp z,wrong_state
        ex de,hl
        ld bc,(file_header+HEADER_LENGTH)
        call read_bytes
        jp nc,disc_fault
        ld hl,(file_header+HEADER_ENTRY)
        jr succeed

; Out: A = the file's next byte
cas_in_char:
        call cas_test_eof
        jr c,.take
        ret z
        cp END_OF_TEXT
        scf
        ccf
        jr z,.soft_end
        ret
.soft_end:
        call .take
        or a
        ret
.take:  push af,hl
        ld hl,(buffer_next)
        inc hl
        ld (buffer_next),hl
        ld hl,(buffer_left)
        dec hl
        ld (buffer_left),hl
        ld hl,file_left-1
.borrow:
        inc hl
        ld a,(hl)
        dec (hl)
        or a
        jr z,.borrow
        pop hl,af
        ret

; As cas_in_char, but the byte stays to be read.
cas_test_eof:
        push bc,de,hl
        call .peek
        pop hl,de,bc
        ret
.peek:  ld a,(file_is_open)
        or a
        jp z,wrong_state
        ld hl,(file_left)
        ld a,(file_left+2)
        or h
        or l
        jr z,.hard_end
        ld hl,(buffer_left)
        ld de,(file_records)
        add hl,de
        ld a,h
        or l
        jr z,.hard_end
        call fill_buffer
        jp nc,disc_fault
        ld hl,(buffer_next)
        ld a,(hl)
        cp END_OF_TEXT
        jp nz,succeed
        or a
        ret
.hard_end:
        or END_OF_FILE
        ret
