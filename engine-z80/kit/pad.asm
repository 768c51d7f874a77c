; Reads the keyboard and the joystick as a game pad with eight buttons.
;
; The program defines pad_keys: pairs of a key and its PAD_ button, ended by KEY_NONE. A key is a
; lower-case letter, a space, or a KEY_ constant of input/keys.asm. A letter means the key marked
; with it, wherever the machine's layout puts that key. The joystick acts as the arrow keys,
; KEY_FIRE and KEY_ESCAPE.

PAD_UP          equ %00000001
PAD_DOWN        equ %00000010
PAD_LEFT        equ %00000100
PAD_RIGHT       equ %00001000
PAD_FIRE        equ %00010000
PAD_FIRST_FREE  equ %00100000           ; the program may name this bit and those above it
PAD_DIRECTIONS  equ PAD_UP|PAD_DOWN|PAD_LEFT|PAD_RIGHT

; Updates pad_held, and takes the next press from the queue of keys into pad_pressed. Since presses
; are queued, none is lost when this is called late.
; Out: A = pad_pressed. Uses: all
pad_read:
        ld hl,key_lines
        ld de,key_table
        ld bc,KEY_LINE_COUNT*256
.line:  ld a,(hl)
        or a
        call nz,pad_line
        inc hl
        inc hl
        ld a,e
        add a,KEY_COUNT/KEY_LINE_COUNT
        ld e,a
        adc a,d
        sub e
        ld d,a
        djnz .line
        ld a,c
        ld (pad_held),a

        ld c,0
.queued:
        call key_take
        jr nc,.done
        call pad_add
        jr z,.queued
.done:  ld a,c
        ld (pad_pressed),a
        ret

; Adds the buttons for one line of the keyboard's matrix.
; In: A = a bit for each key that is down, DE = the line's part of key_table, C = buttons.
; Out: C = buttons. Uses: AF
pad_line:
        push de
.key:   srl a
        push af
        ld a,(de)
        call c,pad_add
        inc de
        pop af
        jr nz,.key
        pop de
        ret

; Adds the button that pad_keys gives to a key, if any.
; In: A = key, C = buttons. Out: C = buttons, Z if there are none. Uses: AF
pad_add:
        push hl
        push bc
        call key_as_arrow
        cp 'A'
        jr c,.find
        or 'a'-'A'
.find:  ld b,a
        ld hl,pad_keys-1
.pair:  inc hl
        ld a,(hl)
        assert KEY_NONE == 0
        or a
        jr z,.add
        inc hl
        cp b
        jr nz,.pair
        ld a,(hl)
.add:   pop bc
        or c
        ld c,a
        pop hl
        ret

; Waits for a button to be pressed. Earlier presses are discarded.
; In: A = the buttons to wait for. Out: A = the one that was pressed. Uses: all
pad_wait:
        ld (pad_awaited),a
        call key_flush
.frame: call frame_wait
        call pad_read
        ld hl,pad_awaited
        and (hl)
        jr z,.frame
        ret

pad_held:       db 0                    ; the buttons that are down
pad_pressed:    db 0                    ; the button whose press pad_read last took, or 0
pad_awaited:    db 0
