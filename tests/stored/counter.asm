; The program of the save state beside this file. It prints a letter a second through the firmware,
; from A, and echoes each key.
TXT_OUTPUT      equ &BB5A
KM_READ_CHAR    equ &BB09
MC_WAIT_FLYBACK equ &BD19
FRAMES          equ 50

        org &4000
        ld c,'A'
letter: ld a,c
        call TXT_OUTPUT
        inc c
        ld b,FRAMES
frame:  call MC_WAIT_FLYBACK
        halt
        halt
        call KM_READ_CHAR
        call c,TXT_OUTPUT
        djnz frame
        jr letter
