; The chips' ports and commands. A port given as one byte is the high byte of the I/O address.

GATE_ARRAY      equ &7F
GA_BORDER       equ &10         ; the pen after the sixteenth
GA_COLOUR       equ &40
GA_RAM          equ &C0
LOWER_OFF_BIT   equ 2
LOWER_OFF       equ 1 << LOWER_OFF_BIT
UPPER_OFF       equ %1000
ROM_BITS        equ LOWER_OFF | UPPER_OFF
MODE_BITS       equ %0011
GA_AT_RESET     equ &80 | UPPER_OFF | 1

ROM_NUMBER      equ &DF

CRTC_SELECT     equ &BC
CRTC_WRITE      equ &BD
CRTC_START_HIGH equ 12
CRTC_START_LOW  equ 13

PPI_A           equ &F4
PPI_B           equ &F5         ; bit 0 is the frame flyback
PPI_C           equ &F6
PPI_CONTROL     equ &F7
PPI_A_OUTPUT    equ &82
PPI_A_INPUT     equ &92

PSG_IDLE        equ &00
PSG_READ        equ &40
PSG_WRITE       equ &80
PSG_SELECT      equ &C0
PSG_MIXER       equ 7
PSG_ALL_OFF     equ &3F
PSG_VOLUME_A    equ 8
PSG_KEYBOARD    equ 14

KEY_LINES       equ 10
KEYS            equ KEY_LINES*8
MODIFIER_LINE   equ 2
SHIFT_BIT       equ 5
CONTROL_BIT     equ 7
MODIFIERS       equ 1 << SHIFT_BIT | 1 << CONTROL_BIT
JOYSTICK_0_LINE equ 9
JOYSTICK_1_LINE equ 6
JOYSTICK_BITS   equ &7F

MOTOR           equ &FA7E
FDC_STATUS      equ &FB7E       ; the data register is the next port
FDC_EXECUTING   equ &20

SCREEN_BYTES    equ &4000
ROW_BYTES       equ 80
ROWS            equ 25
LINES           equ ROWS*8
PENS            equ 16

TICKS_PER_FRAME equ 6
SECTOR_BYTES    equ 512
