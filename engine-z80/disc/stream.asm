; Reads a resource from its place on the disc. Its header, [id][build][length], shows a wrong disc.

; In: HL = place, in units of PLACE_BYTES; BC = id; DE = buffer.
; Out: carry if it worked, and BC = length; else A = the message that says why. Uses: all
stream_resource:
        push de
        push bc
        call stream_seek
        ld de,stream_header
        ld bc,RESOURCE_HEADER_BYTES
        call stream_read
        pop bc
        pop de
        ret nc
        ld hl,(stream_header)
        or a
        sbc hl,bc
        jr nz,.foreign
        ld hl,(stream_header+2)
        ld bc,(label_build)
        sbc hl,bc
        jr nz,.foreign
        ld bc,(stream_header+4)
        push bc
        call stream_read
        pop bc
        ret
.foreign:
        ld a,MSG_MAUVAISE_DISQUETTE
        or a
        ret

; In: HL = place. Uses: AF HL
stream_seek:
        assert SECTOR_BYTES == 128*PLACE_BYTES && PLACE_BYTES == 4
        push hl
        add hl,hl
        ld l,h
        ld h,0
        rl h
        ld (stream_sector),hl
        pop hl
        res 7,l
        ld h,0
        add hl,hl
        add hl,hl
        ld (stream_offset),hl
        ret

; In: DE = memory, BC = length. Out: carry if it worked, else A = message. Uses: all
stream_read:
        ld a,b
        or c
        scf
        ret z
        push bc
        push de
        ld hl,(stream_sector)
        call sector_fetch
        pop de
        pop hl
        ret nc
        push hl
        ld hl,SECTOR_BYTES
        ld bc,(stream_offset)
        or a
        sbc hl,bc
        ld b,h
        ld c,l                          ; what is left of the sector
        pop hl
        sbc hl,bc
        jr c,.last
        push hl
        call .copy
        ld (stream_offset),bc
        ld hl,(stream_sector)
        inc hl
        ld (stream_sector),hl
        pop bc
        jr stream_read
.last:  add hl,bc
        ld b,h
        ld c,l
        call .copy
        ld bc,-sector_buffer
        add hl,bc
        ld (stream_offset),hl
        scf
        ret
.copy:  push de
        ld hl,(stream_offset)
        ld de,sector_buffer
        add hl,de
        pop de
        ldir
        ret

; Brings a sector into sector_buffer, unless it is there.
; In: HL = sector. Out: carry if it worked, else A = message. Uses: all
sector_fetch:
        ld de,(sector_held)
        ex de,hl
        or a
        sbc hl,de
        scf
        ret z
        ld hl,-1
        ld (sector_held),hl
        push de
        ld hl,sector_buffer
        ex de,hl
        call drive_read
        pop hl
        ret nc
        ld (sector_held),hl
        ret

sector_held:    dw -1
stream_sector:  dw 0
stream_offset:  dw 0
stream_header:  ds RESOURCE_HEADER_BYTES,0
