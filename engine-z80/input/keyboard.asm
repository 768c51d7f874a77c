; Scans the keyboard and the joystick into a queue.

REPEAT_DELAY    equ 25                  ; frames
REPEAT_PERIOD   equ 3

; Called at each VSYNC.
; Uses: all
keyboard_frame:
        call keyboard_scan
        ld a,(key_repeating)
        cp KEY_ESCAPE+1
        ret c
        ld hl,key_repeat_timer
        dec (hl)
        ret nz
        ld (hl),REPEAT_PERIOD
        ld c,a
        call key_peek                   ; a held key must not run ahead of the engine
        ret c
        ld a,c
        jp key_store

; Makes the PPI's port A show the keyboard. Interrupts must be off until keyboard_read has run.
; Uses: BC
keyboard_open:
        ld bc,PPI_A*256+KEYBOARD_REGISTER
        out (c),c
        ld bc,PPI_C*256+PPI_C_SELECT
        out (c),c
        ld c,PPI_C_IDLE
        out (c),c
        ld bc,PPI_CONTROL*256+PPI_A_IN
        out (c),c
        ret

; Queues the keys that have gone down since the last scan. Interrupts must be off.
; Uses: all
keyboard_scan:
        call keyboard_open

; As keyboard_scan, after keyboard_open. It gives port A back to the sound.
; Uses: all
keyboard_read:
        ld hl,key_lines
        ld e,PPI_C_READ
        ld c,0                          ; not 0 once a line has changed
.line:  ld b,PPI_C
        out (c),e
        ld b,PPI_A
        in a,(c)
        cpl
        xor (hl)
        call nz,key_line_change
        inc hl
        inc hl
        inc e
        ld a,e
        cp PPI_C_READ+KEY_LINE_COUNT
        jr c,.line
        ld de,PPI_A_OUT*256+PPI_C_IDLE
        ld b,PPI_CONTROL
        out (c),d
        ld b,PPI_C
        out (c),e

; Queues the keys that key_lines shows as having just gone down.
; In: C = 0 if no line has changed. Uses: all
keys_queue:
        xor a
        cp c
        ret z
        ld (key_repeating),a
        ld b,a                          ; the place of the line's first key
        ld hl,key_lines+1
.fresh: ld d,(hl)
        ld (hl),0
        ld c,b
.key:   srl d
        call c,key_press
        inc c
        ld a,d
        or a
        jr nz,.key
        inc hl
        inc hl
        ld a,b
        add a,KEY_COUNT/KEY_LINE_COUNT
        ld b,a
        cp KEY_COUNT
        jr c,.fresh
        ret

; In: HL = a line's place in key_lines, A = the keys that have changed there. Out: C = those keys. Uses: AF
key_line_change:
        ld c,a
        xor (hl)
        ld (hl),a
        and c
        inc hl
        ld (hl),a
        dec hl
        ret

; In: C = the key's place in the matrix. Uses: AF
key_press:
        push hl
        push bc
        ld hl,key_table
        ld a,(key_lines+2*SHIFT_LINE)
        bit SHIFT_BIT,a
        jr z,.plain
        ld hl,key_table+KEY_COUNT
.plain: ld b,0
        add hl,bc
        ld a,(hl)
        or a
        jr z,.done
        ld (key_repeating),a
        ld hl,key_repeat_timer
        ld (hl),REPEAT_DELAY
        call key_store
.done:  pop bc
        pop hl
        ret

; The queue takes a key only while half of its page stays free, for the samples of disc/await.asm.
; In: A = key. Uses: AF HL
key_store:
        ld (key_latest),a
        if IS_ADVENTURE
        ld hl,engine_wait
        ld (hl),WAIT_BUSY
        endif
        ld hl,(key_head)
        ld (hl),a
        inc l
        ld a,(key_tail)
        sub l
        ret p
        ld (key_head),hl
        ret

; Out: carry if a key is queued, and A = it; HL = its place. Uses: F
key_peek:
        ld hl,(key_tail)
        ld a,(key_head)
        xor l
        ret z
        ld a,(hl)
        scf
        ret

; Out: carry if a key was queued, and A = it. Uses: F HL
key_take:
        call key_peek
        ret nc
        inc l
        ld (key_tail),hl
        ret

; Uses: HL
key_flush:
        ld hl,(key_head)
        ld (key_tail),hl
        ret

; In: A = key. Out: Z if it means "go on". Uses: F
key_confirms:
        cp KEY_RETURN
        ret z
        cp KEY_FIRE
        ret z
        cp ' '
        ret

; In: A = key. Out: A = the same, but an arrow for a push of the joystick. Uses: F
key_as_arrow:
        cp KEY_STICK
        ret c
        cp KEY_STICK+4
        ret nc
        sub KEY_STICK-KEY_UP
        ret

key_head:         dw key_queue
key_tail:         dw key_queue
key_latest:       db KEY_NONE
key_repeating:    db KEY_NONE
key_repeat_timer: db 0
; For each line: the keys that are down, then those that have just gone down. A key that is held
; when the engine starts is not a press.
key_lines:
        rept KEY_LINE_COUNT
        db &FF,0
        endr
; keys_copy fills it: each key alone, then each with SHIFT.
key_table:        ds 2*KEY_COUNT,KEY_NONE
