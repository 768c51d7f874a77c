; Saved games, on a disc of their own.
;
; Each slot has two copies. A save replaces the worse one, so that the better survives a failure.
; A copy is [CRC][sequence][stamp][state]. The stamp is [mark][version][hash]: in version 2, the hash
; is of the state's layout and first values, and in version 1 of its layout alone.

SAVE_CRC_AT     equ 0
SAVE_CHECKED    equ SAVE_HEADER_BYTES+STATE_BYTES-SAVE_SEQUENCE_AT
        assert SAVE_SECTORS <= SAVE_COPY_SECTORS

; What a copy may be, from the one least worth keeping.
COPY_DAMAGED    equ 0
COPY_EMPTY      equ 1
COPY_OUTDATED   equ 2
COPY_GOOD       equ 3

; One AMSDOS file covers the disc, so that nothing else is stored over the slots.
DIRECTORY_SECTORS equ 4
ENTRY_NAME_BYTES equ 12
ENTRY_BLOCKS    equ 16
ENTRY_RECORDS   equ 128
ENTRY_UNUSED    equ &E5
FIRST_BLOCK     equ 2
SAVE_FILE_ENTRIES equ 11
        assert TRACK_SECTORS+2*SAVE_SLOTS*SAVE_COPY_SECTORS <= 2*(FIRST_BLOCK+SAVE_FILE_ENTRIES*ENTRY_BLOCKS)

; In: command_first = slot. Uses: all
game_save:
        xor a
        ld (save_disc_seen),a
.ask:   call save_disc_ask
        jr nc,save_give_up
        call nz,save_disc_claim
        call c,save_write
        ld c,MSG_SAUVE
        jr c,save_conclude
        call say
        ld a,MSG_ECHEC_SAUVEGARDE
        call say
        jr .ask

; In: command_first = slot. Out: carry if the state has changed. Uses: all, IX
game_load:
        xor a
        ld (save_disc_seen),a
        call save_disc_ask
        jr nc,save_give_up
        call save_survey
        ld a,b
        cp COPY_OUTDATED
        ld b,MSG_AUTRE_VERSION
        jr z,.refuse
        jr nc,.good
        ld b,MSG_PARTIE_VIDE
        ld a,c
        cp COPY_EMPTY
        jr z,.refuse
.damaged:
        ld b,MSG_PARTIE_ABIMEE
.refuse:
        ld c,b
        jr save_conclude
.good:  push bc
        ld a,(save_better_copy)
        call save_read
        pop bc
        cp COPY_GOOD
        jr nz,.damaged
        push bc
        ld de,scratch+SAVE_HEADER_BYTES
        ld hl,state
        call state_replace
        pop bc
        jr nc,save_disc_return
        push bc
.adopted:
        ld c,MSG_CHARGE
        call save_report
        pop bc
        ld a,c
        cp COPY_DAMAGED
        ld a,MSG_COPIE_ABIMEE
        call z,say
        call save_disc_return
        scf
        ret

save_give_up:
        ld c,MSG_ABANDON

; In: C = message. Out: no carry. Uses: all
save_conclude:
        call save_report

; Out: no carry. Uses: all
save_disc_return:
        ld a,(save_disc_seen)
        or a
        ld a,(side_in_drive)
        call nz,side_ask
        or a
        ret

; In: C = a message about the slot. Uses: all
save_report:
        ld a,(command_first)
        call text_set_byte
        ld a,c
        jp say

; Asks until the drive holds this game's save disc, or a blank one.
; Out: no carry if the player gives up; else Z for the save disc, NZ for a blank. Uses: all
save_disc_ask:
        ld a,SAVE_DISC
        ld (wanted_side),a
        ld a,MSG_INSERER_SAUVEGARDES
        call say
        call side_wait
        ret nz
        ld hl,save_disc_seen
        ld (hl),1
        ld hl,0
        call sector_fetch
        jr nc,.torn
        ld hl,sector_buffer
        ld de,save_file_name
        ld b,ENTRY_NAME_BYTES
        call bytes_equal
        scf
        ret z

        ld hl,0
        ld a,DIRECTORY_SECTORS
        jr .blank_up_to

; A claim that was cut short leaves this sector bad. The disc is ours, or blank, if no other entry
; is used and nothing lies where a first file would.
.torn:  cp MSG_DISQUETTE_ILLISIBLE
        jr nz,.refuse
        ld hl,1
        ld a,DIRECTORY_SECTORS+1
.blank_up_to:
        ld (.limit),a
.sector:
        push hl
        call sector_fetch
        pop de
        jr nc,.refuse
        push de
        ld hl,sector_buffer
        ld de,ENTRY_BYTES
        ld b,SECTOR_BYTES/ENTRY_BYTES
        ld a,ENTRY_UNUSED
.entry: cp (hl)
        jr nz,.in_use
        add hl,de
        djnz .entry
        pop hl
        inc l
        ld a,l
        cp DIRECTORY_SECTORS
.limit          equ $-1
        jr c,.sector
        or a
        scf
        ret
.in_use:
        pop hl
        ld a,MSG_PAS_DE_SAUVEGARDES
.refuse:
        call say
        jr save_disc_ask

; Writes the file's entries on a blank disc.
; Out: carry if it worked, else A = message. Uses: all
save_disc_claim:
        ld hl,scratch
        ld bc,SECTOR_BYTES
        ld a,ENTRY_UNUSED
        call fill
        ld de,scratch
        xor a
.entry: ld hl,save_file_name
        ld bc,ENTRY_NAME_BYTES
        ldir
        ex de,hl
        ld (hl),a
        inc hl
        ld (hl),b
        inc hl
        ld (hl),b
        inc hl
        ld (hl),ENTRY_RECORDS
        inc hl
        ld c,a
        rept 4
        add a,a
        endr
        add a,FIRST_BLOCK
        ld b,ENTRY_BLOCKS
.block: ld (hl),a
        inc hl
        inc a
        djnz .block
        ex de,hl
        ld a,c
        inc a
        cp SAVE_FILE_ENTRIES
        jr c,.entry
        ld hl,0
        ld de,scratch
        jp drive_write

; Writes over the worse copy, and reads it back.
; Out: carry if it worked, else A = message. Uses: all
save_write:
        call save_survey
        ld a,d
        inc a
        ld (save_header+SAVE_SEQUENCE_AT),a
        ld hl,save_stamp
        ld de,save_header+SAVE_STAMP_AT
        ld bc,SAVE_STAMP_BYTES
        ldir
        ld hl,save_header+SAVE_SEQUENCE_AT
        call save_compute_crc
        ld (save_header+SAVE_CRC_AT),de
        ld a,(save_better_copy)
        xor 1
        push af
        ld de,save_header
        ld hl,drive_write
        call save_transfer
        pop bc
        ret nc
        ld a,b
        call save_read
        ld hl,scratch
        ld de,save_header
        ld b,SAVE_HEADER_BYTES
        cp COPY_GOOD
        call z,bytes_equal
        scf
        ret z
        ld a,MSG_DISQUETTE_ILLISIBLE
        or a
        ret

; Reads both copies, and sets save_better_copy.
; Out: B = what the better is, D = its sequence; C = what the other is. Uses: all
save_survey:
        xor a
        ld (save_better_copy),a
        call save_read
        ld b,a
        ld a,(scratch+SAVE_SEQUENCE_AT)
        ld c,a
        push bc
        ld a,1
        call save_read
        pop bc
        ld d,c
        ld c,a
        ld a,(scratch+SAVE_SEQUENCE_AT)
        ld e,a
        ld a,c
        cp b
        ret c
        jr nz,.second
        ld a,e
        sub d
        ret m                           ; sequences wrap
.second:
        ld a,b
        ld b,c
        ld c,a
        ld d,e
        ld a,1
        ld (save_better_copy),a
        ret

; In: A = copy, 0 or 1. Out: A = what it is; its bytes are in scratch. Uses: all
save_read:
        ld de,scratch
        ld hl,drive_read
        call save_transfer
        ld a,COPY_DAMAGED
        ret nc
save_examine:
        ld hl,save_stamp
        ld de,scratch+SAVE_STAMP_AT
        ld a,(de)
        cp (hl)
        ld a,COPY_EMPTY
        ret nz
        ld b,SAVE_STAMP_BYTES
        call bytes_equal
        if !HAS_WORLD
        call nz,save_version_1_fits
        endif
        ld a,COPY_OUTDATED
        ret nz
        ld hl,scratch+SAVE_SEQUENCE_AT
        call save_compute_crc
        ld hl,(scratch+SAVE_CRC_AT)
        or a
        sbc hl,de
        ld a,COPY_GOOD
        ret z
        ld a,COPY_DAMAGED
        ret

; No game with a world has made a save of version 1.
        if !HAS_WORLD
; A save of version 1 does not tell how its game began. But whatever play never changes must be as
; it is now: otherwise the author has edited it since, and loading would undo the edit.
; fixed_state lists those parts, as steps that end with 0: see FIXED_MASK_FLAG and FIXED_SKIP_UNIT.
; In: a copy in scratch. Out: Z if it is of version 1, and fits this game. Uses: all
save_version_1_fits:
        ld hl,save_stamp_1
        ld de,scratch+SAVE_STAMP_AT
        ld b,SAVE_STAMP_BYTES
        call bytes_equal
        assert SAVE_STAMP_AT+SAVE_STAMP_BYTES == SAVE_HEADER_BYTES
        ld hl,state                     ; and DE = the saved state
        ld bc,fixed_state
.step:  ret nz
        ld a,(bc)
        inc bc
        or a
        ret z
        push bc
        assert FIXED_MASK_FLAG == %10000000
        jp p,.run
        ld c,a
        ld a,(de)
        xor (hl)
        and c
        inc de
        inc hl
        jr .next
.skip:  inc de
        inc hl
.run:   sub FIXED_SKIP_UNIT
        jr nc,.skip
        and FIXED_SKIP_UNIT-1
        ld b,a
        call nz,bytes_equal
.next:  pop bc
        jr .step
        endif

; In: A = copy, DE = memory, HL = drive_read or drive_write.
; Out: carry if it worked, else A = message. Uses: all
save_transfer:
        ld (.call+1),hl
        ld b,a
        ld a,(command_first)
        add a,a
        add a,b
        ld b,a
        push de
        ld hl,TRACK_SECTORS-2*SAVE_COPY_SECTORS
        ld de,SAVE_COPY_SECTORS
.skip:  add hl,de
        djnz .skip
        pop de
        ld b,SAVE_SECTORS
.sector:
        push bc
        push de
        push hl
.call:  call drive_read
        pop hl
        pop de
        pop bc
        ret nc
        inc hl
        rept SECTOR_BYTES/PAGE
        inc d
        endr
        djnz .sector
        ret

; CRC-16/CCITT, a byte at a time.
; In: HL = SAVE_CHECKED bytes. Out: DE. Uses: all
save_compute_crc:
        ld bc,SAVE_CHECKED
        ld de,&FFFF
.byte:  push bc
        ld a,c
        or a
        exx
        call z,keyboard_catch_up
        exx
        ld a,(hl)
        xor d
        ld b,a
        rept 4
        rrca
        endr
        and %00001111
        xor b
        ld b,a                          ; x: the CRC becomes E<<8 ^ x<<12 ^ x<<5 ^ x
        rept 3
        rrca
        endr
        ld c,a
        and %00011111
        xor e
        ld d,a
        ld a,c
        rrca
        and %11110000
        xor d
        ld d,a
        ld a,c
        and %11100000
        xor b
        ld e,a
        pop bc
        cpi
        jp pe,.byte
        ret

save_better_copy: db 0
save_disc_seen:   db 0
