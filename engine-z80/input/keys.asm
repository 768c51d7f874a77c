; What keys mean to the engine. Codes from the space on are ASCII.

KEY_COUNT       equ 80
KEY_LINE_COUNT  equ 10

KEY_NONE        equ 0
; These three do not repeat.
KEY_RETURN      equ 1
KEY_FIRE        equ 2
KEY_ESCAPE      equ 3
KEY_UP          equ 4
KEY_DOWN        equ 5
KEY_LEFT        equ 6
KEY_RIGHT       equ 7
; The joystick's four, in the same order.
KEY_STICK       equ 8
KEY_MENU        equ 12
KEY_DELETE      equ 13
KEY_CLEAR       equ 14
; Not a key: a second of a timer has passed.
KEY_TICK        equ 15

; Places in the matrix.
SHIFT_LINE      equ 2
SHIFT_BIT       equ 5
RETURN_LINE     equ 2
RETURN_BIT      equ 2
STICK_LINE      equ 9
STICK_UP_BIT    equ 0
STICK_DOWN_BIT  equ 1
STICK_LEFT_BIT  equ 2
STICK_RIGHT_BIT equ 3
