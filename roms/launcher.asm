; The launcher, which runs at power-on. It starts the program DISC if a drive has it, and otherwise
; asks for a name.

DRIVES          equ 2
KIND_BITS       equ %00001111
BINARY_KIND     equ 2
DELETE          equ &7F
NAME_COLUMNS    equ 13          ; in the list of files

launcher:
        call show_banner
        call motor_on
        ; Amstrad's BASIC clears its memory as it starts, and some programs count on that.
        ld hl,FIRST_FREE
        ld (hl),0
        ld de,FIRST_FREE+1
        ld bc,DISC_AREA-FIRST_FREE-1
        call kl_ldir
        call collect_result     ; of any command that a reset cut short
        ld d,SPIN_UP_FRAMES
.spin:  call poll_drives
        or a
        jr nz,survey
        call wait_a_frame
        dec d
        jr nz,.spin
        jr survey

survey_again:
        call txt_clear_window
survey: call sense_interrupt
        jr nz,survey
        call poll_drives
        ld (ready_drives),a
        or a
        jr nz,.some
        ld hl,text_no_disc
        call print
.wait:  call wait_a_frame
        call poll_drives
        or a
        jr z,.wait
        jr survey_again

.some:  rrca
        ld a,0
        jr c,.first
        inc a
.first: call look_for_disc
        jr c,.found
        ld a,(ready_drives)
        cp %11
        jr nz,.no_program
        ld a,1
        call look_for_disc
        jr c,.found
        xor a
        call look_for_disc
        jr nc,.no_program
.found: call run_file
.no_program:
        push hl
        call explain_no_program
        pop hl
        ld de,text_unformatted
        or a
        sbc hl,de
        jr z,.listed
        call new_line
        ld hl,list_entry
        call visit_entries
        call txt_get_cursor
        dec h
        call nz,new_line
.listed:
        ld hl,text_ask_for_name
.ask:   call print
        call read_line
        jr nc,survey_again
        call find_typed_name
        ld a,b
        or a
        jr z,survey_again
        call parse_name
        call c,find_file
        call c,run_file
        jr .ask

; Out: A = a bit for each drive in which a disc turns  Uses: F, BC, E, HL
poll_drives:
        ld e,0
        ld a,DRIVES-1           ; drive A last, so that B never seems the first to be up to speed
.drive: ld (drive),a
        call is_drive_ready
        jr z,.empty
        scf
        jr .note
.empty: or a
.note:  rl e
        ld a,(drive)
        sub 1
        jr nc,.drive
        ld a,e
        ret

; Makes a drive the current one, and looks for the file DISC on it.
; In: A = its number  Out: as for find_file  Uses: all but IY
look_for_disc:
        ld hl,(DRIVE_POINTER)
        ld (hl),a
        ld hl,name_of_disc
        ld de,line
        ld bc,.length
        ldir
        ld hl,line
        ld b,.length
        call parse_name
        jp find_file
.length equ 4
name_of_disc:
        db "DISC"

; Loads and starts the file that find_file found.  Out: only on failure, HL = a message
run_file:
        ld hl,text_loading
        call print
        call open_file
        ret nc
        ld a,(file_header+HEADER_KIND)
        and KIND_BITS
        cp BINARY_KIND
        ld hl,text_not_binary
        ret nz
        call would_overwrite_firmware
        ld hl,text_over_the_firmware
        ret c
        ld hl,(file_header+HEADER_ENTRY)
        ld a,h
        or l
        ld hl,text_no_entry_address
        ret z
        ld de,(file_header+HEADER_LOAD)
        ld bc,(file_header+HEADER_LENGTH)
        call read_bytes
        ret nc
        ld hl,(file_header+HEADER_ENTRY)
        ld c,NO_ROM
        jp mc_start_program

; The first byte and the length of each range of memory that Amstrad's firmware needs while it
; loads.
reserved_memory:
        dw 0,RESTARTS_END
        dw DISC_AREA,DISC_AREA_SIZE
        dw VARIABLES,SYSTEM_END-VARIABLES
        dw STACK_BOTTOM,STACK_TOP-STACK_BOTTOM
reserved_memory_end:

; Checks the file against `reserved_memory`. Two ranges overlap if either starts inside the other.
; Out: carry if it overlaps one  Uses: AF, BC, DE, HL, IX
would_overwrite_firmware:
        ld ix,reserved_memory
        ld a,(reserved_memory_end-reserved_memory)/4
.stretch:
        ld e,(ix+0)
        ld d,(ix+1)
        ld hl,(file_header+HEADER_LOAD)
        ld c,(ix+2)
        ld b,(ix+3)
        call .is_inside
        ret c
        ld hl,(file_header+HEADER_LOAD)
        ex de,hl
        ld bc,(file_header+HEADER_LENGTH)
        call .is_inside
        ret c
        ld bc,4
        add ix,bc
        dec a
        jr nz,.stretch
        ret
.is_inside:
        or a
        sbc hl,de
        or a
        sbc hl,bc
        ret

; Prints a file's name in the next column of the list, unless it is hidden or this is not its first
; extent.
; In: IX = a directory entry  Uses: AF, BC, DE, HL
list_entry:
        ld a,(ix+ENTRY_HIDDEN)
        and ~NAME_BITS
        or (ix+ENTRY_EXTENT)
        ret nz
        push ix
        pop hl
        inc hl
        assert ENTRY_NAME == 1
        call print_name
.pad:   call txt_get_cursor
        ld a,h
        cp 2*NAME_COLUMNS+2
        jp nc,new_line
        ld a,' '
        call TXT_OUTPUT_ENTRY
        ld a,h
        cp NAME_COLUMNS
        ret z
        cp 2*NAME_COLUMNS
        jr nz,.pad
        ret

; Prompts for a line, and lets the user type it.
; Out: carry and `line`, or no carry if a disc went in or out meanwhile  Uses: AF, BC, DE, HL
read_line:
        ld hl,text_prompt
        call print
        xor a
        ld (line_typed),a
        call txt_cur_on
        call txt_place_cursor
.wait:  call wait_a_frame
        call poll_drives
        ld hl,ready_drives
        xor (hl)
        call z,sense_interrupt  ; which also tells of a swap between two polls
        scf
        ccf
        jr nz,.done
.key:   call km_read_char
        jr nc,.wait
        cp CR
        jr z,.entered
        call edit_line
        jr .key
.entered:
        scf
.done:  push af
        call txt_remove_cursor
        call txt_cur_off
        call new_line
        pop af
        ret

; In: A = a character typed  Uses: AF, C, HL
edit_line:
        ld hl,line_typed
        cp DELETE
        jr z,.delete
        ret nc
        cp ' '
        ret c
        ld c,a
        ld a,(hl)
        cp MAX_LINE
        ret z
        inc (hl)
        ld hl,line
        call add_a_to_hl
        ld (hl),c
        ld a,c
        jp TXT_OUTPUT_ENTRY
.delete:
        ld a,(hl)
        or a
        ret z
        dec (hl)
        ld a,BACKSPACE
        call TXT_OUTPUT_ENTRY
        ld a,ERASE
        jp TXT_OUTPUT_ENTRY

; The name is what is in quotes, as in RUN"GAME, or else the whole line.
; Out: HL = the name, B = its length  Uses: AF, C, DE
find_typed_name:
        ld hl,line
        ld a,(line_typed)
        ld b,a
        call .find_quote
        ret nz
        ex de,hl
        ld b,c
        call .find_quote
        ret nz
        ld a,b
        sub c
        dec a
        ld b,a
        ret
; Looks for a quote.  Out: Z if there is one, and then DE = what follows it, C = the length of that
.find_quote:
        ld a,b
        cp 1
        ret c
        push bc,hl
        ld c,b
        ld b,0
        ld a,'"'
        cpir
        ex de,hl
        ld a,c
        pop hl,bc
        ld c,a
        ret
