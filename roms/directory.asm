; Finds a file in a disc's directory. A routine that fails returns no carry, and HL = a message that
; says why. The contracts write this as "carry, or else failure".

DIRECTORY_SECTORS equ 4
SECTOR_RECORDS  equ 4
RECORD_BYTES    equ SECTOR_BYTES/SECTOR_RECORDS
FORMAT_BITS     equ %11000000   ; of a sector's number
NAME_BITS       equ %01111111   ; of a character in an entry: the other is an attribute

; The offsets of the fields of a directory entry.
ENTRY_USER      equ 0
ENTRY_NAME      equ 1
ENTRY_HIDDEN    equ 10
ENTRY_EXTENT    equ 12
ENTRY_RECORDS   equ 15
ENTRY_BLOCKS    equ 16
ENTRY_BYTES     equ 32

; The value of `disc_format` for each format, indexed by the top two bits of the sector numbers:
; IBM, system, unused and data.
formats:
        db &01,8,1, &41,9,2, &81,9,0, &C1,9,0

; What AMSDOS tries, in its order, for a name with no extension.
usual_extensions:
        db "   BASBIN"
no_other_extension:
        db "   "
        ds 2*EXTENSION_LENGTH,~NAME_BITS

; Sets the extensions to try.
; In: HL = usual_extensions or no_other_extension  Uses: F, BC, DE, HL
set_extensions:
        ld de,file_extension
        ld bc,EXTENSION_LENGTH*EXTENSIONS_TRIED
        ldir
        ret

; Splits a file name into its drive, stem and extension.
; In: HL = a name anywhere in RAM, B = its length
; Out: `drive`, `file_stem` and `file_extension`; carry, or else failure  Uses: AF, BC, DE, HL
parse_name:
        push bc,hl
        ld hl,file_stem
        ld bc,STEM_LENGTH
        ld a,' '
        call fill
        ld hl,usual_extensions
        call set_extensions
        ld hl,(DRIVE_POINTER)
        ld a,(hl)
        and 1
        ld (drive),a
        pop hl,bc
        inc b
.stem:  ld de,file_stem
        ld c,STEM_LENGTH
.next:  djnz .character
        ld a,(file_stem)
        cp ' '
        jr z,.bad
        scf
        ret
.character:
        rst RST_RAM_LAM
        inc hl
        and NAME_BITS
        call to_capital
        cp ' '
        jr z,.next
        cp '.'
        jr z,.extension
        cp ':'
        jr z,.drive
        dec c
        jp m,.bad
        ld (de),a
        inc de
        jr .next
.extension:
        push bc,hl
        ld hl,no_other_extension
        call set_extensions
        pop hl,bc
        ld de,file_extension
        ld c,EXTENSION_LENGTH
        jr .next
.drive: ld a,c
        cp STEM_LENGTH-1
        jr nz,.bad
        ld a,(file_stem)
        sub 'A'
        cp 2
        jr nc,.bad
        ld (drive),a
        ld a,' '
        ld (file_stem),a
        jr .stem
.bad:   ld hl,text_bad_name
        or a
        ret

; Detects the disc's format from a sector number on its first track.
; Out: `disc_format`; carry, or else failure  Uses: AF, BC, DE, HL
mount:  call await_drive
        ld hl,text_no_disc_for_file
        ret nc
        call read_any_id
        ld hl,text_unformatted
        ret nc
        and FORMAT_BITS
        rlca
        rlca
        ld b,a
        add a,a
        add a,b
        ld hl,formats
        call add_a_to_hl
        ld de,disc_format
        ld bc,disc_format_end-disc_format
        ldir
        scf
        ret

; Fills `sector_buffer`.  In: HL = a sector, counted from the directory's first
; Out: carry, or else failure  Uses: AF, BC, DE, HL
read_nth_sector:
        ld a,(track_sectors)
        ld c,a
        ld b,0
        ld a,(reserved_tracks)
        ld d,a
        or a
.track: inc d
        sbc hl,bc
        jr nc,.track
        dec d
        add hl,bc
        ld a,(first_sector)
        add a,l
        ld e,a
        call read_sector
        ld hl,text_unreadable
        ret

; Calls a routine for each entry of the directory.
; In: HL = a routine, which gets each entry of user 0 in IX and may use AF, BC, DE and HL
; Out: carry, or else failure  Uses: AF, BC, DE, HL, IX
visit_entries:
        ld (entry_visitor),hl
        call mount
        ret nc
        ld de,0
.sector:
        push de
        ex de,hl
        call read_nth_sector
        pop de
        ret nc
        ld ix,sector_buffer
        ld b,SECTOR_BYTES/ENTRY_BYTES
.entry: push bc,de
        ld hl,(entry_visitor)
        ld a,(ix+ENTRY_USER)
        or a
        call z,jump_to_hl
        ld de,ENTRY_BYTES
        add ix,de
        pop de,bc
        djnz .entry
        inc e
        ld a,e
        cp DIRECTORY_SECTORS
        jr nz,.sector
        scf
        ret

; Looks for the name that parse_name left.
; Out: `file_blocks`, `file_records`, and the extension found; carry, or else failure
; Uses: AF, BC, DE, HL, IX
find_file:
        ld a,EXTENSIONS_TRIED
        ld (extension_rank),a
        ld hl,note_extent
        call visit_entries
        ret nc
        ld a,(extension_rank)
        cp EXTENSIONS_TRIED
        ld hl,text_not_found
        ret nc
        call find_extension
        ld de,file_extension
        ld bc,EXTENSION_LENGTH
        ldir
        scf
        ret

; In: A = an index into the extensions to try  Out: HL = that extension  Uses: AF
find_extension:
        ld l,a
        add a,a
        add a,l
        assert EXTENSION_LENGTH == 3
        ld hl,file_extension
        jp add_a_to_hl

; If an entry belongs to the file that is wanted, adds its blocks to `file_blocks`. An entry with a
; preferred extension replaces what was found before.
; In: IX = an entry  Uses: AF, BC, DE, HL
note_extent:
        push ix
        pop de
        inc de
        ld hl,file_stem
        ld b,STEM_LENGTH
        call compare_name
        ret nz
        ld c,-1
.rank:  inc c
        ld a,c
        cp EXTENSIONS_TRIED
        ret z
        call find_extension
        push de
        ld b,EXTENSION_LENGTH
        call compare_name
        pop de
        jr nz,.rank
        ld hl,extension_rank
        ld a,(hl)
        cp c
        ret c
        jr z,.same_file
        ld (hl),c
        ld hl,file_blocks
        ld bc,file_records+2-file_blocks
        xor a
        call fill
.same_file:
        ld a,(ix+ENTRY_EXTENT)
        cp MAX_EXTENTS
        ret nc
        rept 4
        add a,a
        endr
        assert EXTENT_BLOCKS == 1 << 4
        ld hl,file_blocks
        call add_a_to_hl
        ex de,hl
        push ix
        pop hl
        ld bc,ENTRY_BLOCKS
        add hl,bc
        ld c,EXTENT_BLOCKS
        ldir
        ld hl,(file_records)
        ld c,(ix+ENTRY_RECORDS)
        add hl,bc
        ld (file_records),hl
        ret

; Compares characters of a name, ignoring the entry's attribute bits.
; In: DE = characters in an entry, HL = those wanted, B = how many
; Out: Z if they are alike, and then DE = what follows  Uses: A, B, HL
compare_name:
        ld a,(de)
        and NAME_BITS
        cp (hl)
        ret nz
        inc de
        inc hl
        djnz compare_name
        ret
