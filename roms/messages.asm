; The firmware's messages. They are printed through the jump block, because that is where dedale's
; tools capture text.

; Codes that `print` obeys, besides LF. Those from 1 to 3 choose a pen.
PLAIN           equ 1
QUIET           equ 2
BRIGHT          equ 3
THE_FILE        equ 4
THE_DRIVE       equ 5

BRIGHT_WHITE    equ 26
RULE            equ &9A
MARGIN          equ 1
TEXT_COLUMNS    equ 40-2*MARGIN
FIRST_TEXT_ROW  equ 4

; Initialises the firmware again, and prints its heading.  Uses: all
show_banner:
        call initialise
        ld a,BRIGHT
        ld bc,BRIGHT_WHITE*256+BRIGHT_WHITE
        call scr_set_ink
        ld hl,MARGIN*256+1
        call .open_from_row
        ld hl,text_banner
        call print
        ld hl,MARGIN*256+FIRST_TEXT_ROW
.open_from_row:
        ld de,(MARGIN+TEXT_COLUMNS)*256+ROWS-1  ; a column to spare, so that a full line does not wrap
        jp txt_win_enable

; In: HL = a message, which ends with 0  Out: HL = what follows it  Uses: AF, BC, DE
print:  ld a,(hl)
        inc hl
        or a
        ret z
        push hl
        call .code
        pop hl
        jr print
.code:  cp THE_FILE
        jp c,txt_set_pen
        ld hl,file_stem
        jr z,print_name
        cp LF
        jr z,new_line
        cp THE_DRIVE
        jp nz,TXT_OUTPUT_ENTRY
        ld a,(drive)
        add a,'A'
        jp TXT_OUTPUT_ENTRY

; Uses: AF
new_line:
        ld a,CR
        call TXT_OUTPUT_ENTRY
        ld a,LF
        jp TXT_OUTPUT_ENTRY

; In: HL = a stem and an extension, padded with spaces  Uses: AF, B, HL
print_name:
        ld b,STEM_LENGTH
        call .part
        ld a,(hl)
        and NAME_BITS
        cp ' '
        ret z
        ld a,'.'
        call TXT_OUTPUT_ENTRY
        ld b,EXTENSION_LENGTH
.part:  ld a,(hl)
        inc hl
        and NAME_BITS
        cp ' '
        jr z,.next
        jr nc,.printable
        ld a,'?'
.printable:
        call TXT_OUTPUT_ENTRY
.next:  djnz .part
        ret

; In: DE  Uses: AF
print_address:
        ld a,'&'
        call TXT_OUTPUT_ENTRY
        ld a,d
        call .byte
        ld a,e
.byte:  push af
        rept 4
        rrca
        endr
        call .digit
        pop af
.digit: and %1111
        add a,'0'
        cp '9'+1
        jr c,.print
        add a,'A'-'9'-1
.print: jp TXT_OUTPUT_ENTRY

text_banner:
        db BRIGHT,"D\xE9dale",PLAIN," firmware",QUIET
        if MODEL == 464
        db "                CPC 464"
        elseif MODEL == 664
        db "                CPC 664"
        else
        db "               CPC 6128"
        endif
        db LF
        ds TEXT_COLUMNS,RULE
        db LF,PLAIN,0

macro say_to_use_amstrad_roms
        db QUIET,"Amstrad's ROMs can run it: give their\n"
        db "folder with --roms or DEDALE_ROMS.\n",PLAIN,0
endm

text_called:
        db "Stopped. The program called\n\n  ",BRIGHT,0
text_missing_entry:
        db PLAIN,"\n\nwhich this firmware does not have.\n\n"
        say_to_use_amstrad_roms
text_tape:
        db "Stopped. The program called\n\n  ",BRIGHT,"&BC77 CAS IN OPEN",PLAIN,"\n\n"
        db "which would read the tape.\n\n"
        db QUIET,"To read the disc, it must first call\n"
        db "&BCCE KL INIT BACK with C = 7.\n",0

text_no_disc:
        db "There is no disc in the drive.\n\n"
        db QUIET,"Insert one, and it will start.\n",PLAIN,0
text_loading:
        db "Loading ",BRIGHT,THE_FILE,PLAIN," from drive ",THE_DRIVE,".\n\n",0
text_ask_for_name:
        db QUIET,"\nType the name of a program, or insert\nanother disc.\n",PLAIN,0
text_prompt:
        db "\n>",0

text_bad_name:
        db "That is not the name of a file.\n",0
text_no_disc_for_file:
        db "There is no disc in drive ",THE_DRIVE,".\n",0
text_unformatted:
        db "The disc in drive ",THE_DRIVE," is not formatted.\n",0
text_unreadable:
        db "The disc in drive ",THE_DRIVE," cannot be read.\n",0
text_not_found:
        db "There is no ",BRIGHT,THE_FILE,PLAIN," in drive ",THE_DRIVE,".\n",0
text_cut_short:
        db BRIGHT,THE_FILE,PLAIN," is cut short.\n",0
text_no_entry_address:
        db BRIGHT,THE_FILE,PLAIN," has no entry address.\n",0
text_over_the_firmware:
        db BRIGHT,THE_FILE,PLAIN," would load over the\nfirmware.\n"
        db QUIET,"Keep a program within &0040 to &A6FF.\n",PLAIN,0
text_not_binary:
        db BRIGHT,THE_FILE,PLAIN," is not a plain binary,\nand this firmware has no BASIC.\n"
        say_to_use_amstrad_roms
