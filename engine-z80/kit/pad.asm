; The keyboard and the joystick as eight buttons.
;
; The program's pad_keys is a list of pairs, a key then its PAD_ button, that ends with KEY_NONE. A
; key is a small letter, a space or a KEY_ of input/keys.asm. A letter means the key that bears it,
; wherever the machine's layout puts it. The joystick counts as the arrows, KEY_FIRE and KEY_ESCAPE.

PAD_UP          equ %00000001
PAD_DOWN        equ %00000010
PAD_LEFT        equ %00000100
PAD_RIGHT       equ %00001000
PAD_FIRE        equ %00010000
PAD_FIRST_FREE  equ %00100000           ; this bit and those above are the program's to name
PAD_DIRECTIONS  equ PAD_UP|PAD_DOWN|PAD_LEFT|PAD_RIGHT

; Brings pad_held up to date, and takes the next press. None is lost, however late this is called.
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

; In: A = a line's keys that are down, DE = their part of key_table. Out: C with their buttons.
; Uses: AF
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

; In: A = key. Out: C with its button, and Z if that leaves it 0. Uses: A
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

; Waits for a fresh press.
; In: A = the buttons that count. Out: A = the one that was pressed. Uses: all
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
pad_pressed:    db 0                    ; the one whose press the last read took, or 0
pad_awaited:    db 0
