; Recognises a disc that only the |CPM command can start, and tells the user so.

BOOT_SECTOR     equ &41         ; of track 0

; Says why no program was started, and whether the disc has a boot sector.
; In: HL = the message of the failure  Uses: AF, BC, DE, HL
explain_no_program:
        ld de,text_unreadable
        or a
        sbc hl,de
        add hl,de
        jr z,.unreadable
        call print
        ld a,(first_sector)
        cp BOOT_SECTOR
        ret nz
        call has_boot_sector
        ret nc
.boots: ld hl,text_boots_cpm
        jp print
; A disc that boots may have no readable directory.
.unreadable:
        call has_boot_sector
        jr c,.boots
        ld hl,text_unreadable
        jp print

; Out: carry if the sector is there, and is not blank  Uses: AF, BC, DE, HL
has_boot_sector:
        ld de,BOOT_SECTOR
        call read_sector
        ret nc
        ld hl,sector_buffer
        ld bc,SECTOR_BYTES
        ld a,(hl)
.byte:  cpi
        scf
        ret nz
        jp pe,.byte
        or a
        ret

text_boots_cpm:
        db "The disc in drive ",THE_DRIVE," starts with ",BRIGHT,"|CPM",PLAIN,",\n"
        db "which this firmware does not have.\n"
        say_to_use_amstrad_roms
