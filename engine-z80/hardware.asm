; The CPC's ports and screen. A port is given by its high byte where the low one does not matter.

GATE_ARRAY      equ &7F
GA_MODE_1       equ GA_MODE+1
GA_RAM_MAIN     equ &C0
GA_RAM_BANK     equ &C4                 ; plus 0 to 3
GA_BORDER       equ 16

BANK_WINDOW     equ &4000
BANK_BYTES      equ &4000
BANK_COUNT      equ 4

CRTC_SELECT     equ &BC
CRTC_WRITE      equ &BD
CRTC_ROWS_SHOWN equ 6

PPI_A           equ &F4                 ; the PSG's data
PPI_B           equ &F5                 ; bit 0: VSYNC
PPI_C           equ &F6                 ; the PSG's function, and the keyboard's line
PPI_CONTROL     equ &F7
PPI_A_IN        equ &92
PPI_A_OUT       equ &82
PPI_C_IDLE      equ &00
PPI_C_READ      equ &40
PPI_C_SELECT    equ &C0
KEYBOARD_REGISTER equ 14

FDC_MOTOR       equ &FA7E
FDC_STATUS      equ &FB7E               ; the data register is the next port

PAGE            equ 256

LINE_STEP       equ &800                ; from a line to the next within a row; LINE_BYTES leads to the next row
CELL_BYTES      equ 2
MODE_1_PEN_1    equ %11110000
MODE_1_PEN_2    equ %00001111

INTERRUPT_VECTOR equ &38
JP_OPCODE       equ &C3

TXT_OUTPUT      equ &BB5A
KM_WAIT_CHAR    equ &BB06
KM_GET_TRANSLATE equ &BB2A
KM_GET_SHIFT    equ &BB30
AMSDOS_DRIVE_POINTER equ &BE7D
