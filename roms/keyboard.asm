; The keyboard: a scan in each frame fills a queue of keys, which are translated as they leave it.

FIRST_REPEAT    equ 30          ; frames
NEXT_REPEATS    equ 2

; Uses: AF, BC, DE, HL
km_initialise:
        ld hl,default_keys
        ld de,key_tables
        ld bc,key_tables_end-key_tables
        ldir
        ld hl,FIRST_REPEAT*256+NEXT_REPEATS
        call km_set_delay
        ld hl,0
        call km_set_locks
km_reset:
        ; falls through

; Empties the queue of keys.  Uses: AF
km_flush:
        ld a,(key_queue_in)
        ld (key_queue_out),a
        ld a,CODE_NONE
        ld (returned_char),a
        ret

default_keys:
        incbin "keys.bin"
        assert $-default_keys == key_tables_end-key_tables

; Reads the keyboard matrix, and queues the keys that have gone down. Interrupts must be off.
; Uses: AF, BC, DE, HL
scan_keys:
        ld bc,PPI_A*256+PSG_KEYBOARD
        out (c),c
        ld a,PSG_SELECT
        call pulse_psg
        ld bc,PPI_CONTROL*256+PPI_A_INPUT
        out (c),c
        ld hl,keys_read
        ld e,PSG_READ
.read:  ld b,PPI_C
        out (c),e
        ld b,PPI_A
        in a,(c)
        cpl
        ld (hl),a
        inc hl
        inc e
        ld a,e
        cp PSG_READ+KEY_LINES
        jr nz,.read
        ld bc,PPI_C*256+PSG_IDLE
        out (c),c
        ld bc,PPI_CONTROL*256+PPI_A_OUTPUT
        out (c),c

        ld hl,keys_read
        ld de,keys_down
        ld c,0
.line:  ld a,(de)
        cpl
        and (hl)
        call nz,press_keys
        ld a,(hl)
        ld (de),a
        inc hl
        inc de
        ld a,c
        add a,8
        ld c,a
        cp KEYS
        jr nz,.line

        ld a,KEY_ESC
        call km_test_key
        jr z,repeat_key
        ld a,c
        cp MODIFIERS
        jp z,0                  ; CONTROL, SHIFT and ESC reset
        ; falls through

; Repeats a key that is held, but only while the queue is empty, so that repeats never pile up.
; Uses: AF, C, HL
repeat_key:
        ld a,(repeating_key)
        call km_test_key
        ret z
        ld a,(repeating_key)
        call km_get_repeat
        ret z
        ld hl,repeat_timer
        dec (hl)
        ret nz
        inc (hl)
        ld hl,(key_queue_in)
        assert key_queue_out == key_queue_in+1
        ld a,h
        cp l
        ret nz
        ld a,(repeat_period)
        ld (repeat_timer),a
        jr queue_key

; Queues the newly pressed keys of one line of the matrix.
; In: A = the keys of a line that have just gone down, C = the number of its first  Uses: AF, B
press_keys:
        push bc,hl
        ld b,a
.key:   srl b
        jr nc,.next
        ld a,c
        ld (repeating_key),a
        ld a,(repeat_delay)
        ld (repeat_timer),a
        call queue_key
.next:  inc c
        ld a,b
        or a
        jr nz,.key
        pop hl,bc
        ret

; Adds `repeating_key` to the queue, unless that is full.  Uses: AF, HL
queue_key:
        ld hl,(key_queue_in)
        ld a,l
        inc a
        and KEY_QUEUE_SIZE-1
        cp h
        ret z
        ld (key_queue_in),a
        call queue_slot
        ld a,(repeating_key)
        ld (hl),a
        inc hl
        ld a,(keys_read+MODIFIER_LINE)
        ld (hl),a
        ret

; In: A = a place in the queue  Out: HL = its address  Uses: AF
queue_slot:
        ld hl,key_queue
        add a,a
        jp add_a_to_hl

; Out: carry and A = the code of the next key, or no carry if there is none  Uses: AF
km_read_key:
        push bc,hl
.next:  ld hl,(key_queue_in)
        ld a,h
        cp l
        jr z,.done
        inc a
        and KEY_QUEUE_SIZE-1
        ld c,a
        call queue_slot
        ld a,(hl)
        inc hl
        ld b,(hl)
        ld hl,key_queue_out
        ld (hl),c
        call translate
        cp CODE_NONE
        jr z,.next
        ld hl,caps_lock
        cp CODE_CAPS_LOCK
        jr z,.lock
        cp CODE_SHIFT_LOCK
        jr nz,.typed
        ld hl,shift_lock
.lock:  ld a,(hl)
        cpl
        ld (hl),a
        jr .next
.typed: bit 7,(hl)
        call nz,to_capital
        scf
.done:  pop hl,bc
        ret

; In: A = a key, B = the modifiers' line  Out: A = its code  Uses: F, HL
translate:
        bit CONTROL_BIT,b
        jr nz,km_get_control
        ld hl,shift_lock
        bit 7,(hl)
        jr nz,km_get_shift
        bit SHIFT_BIT,b
        jr nz,km_get_shift
        ; falls through

; These three read a translation table.  In: A = a key  Out: A = its code  Uses: F, HL
km_get_translate:
        ld hl,plain_codes
        jr get_code
km_get_shift:
        ld hl,shift_codes
        jr get_code
km_get_control:
        ld hl,control_codes
get_code:
        call add_a_to_hl
        ld a,(hl)
        ret

; These three change a translation table.  In: A = a key, B = its code  Uses: AF, HL
km_set_translate:
        ld hl,plain_codes
        jr set_code
km_set_shift:
        ld hl,shift_codes
        jr set_code
km_set_control:
        ld hl,control_codes
set_code:
        cp KEYS
        ret nc
        call add_a_to_hl
        ld (hl),b
        ret

; In and out: A = a character  Uses: F
to_capital:
        cp 'a'
        ret c
        cp 'z'+1
        ret nc
        sub 'a'-'A'
        ret

; As km_read_key, but the keypad gives the characters on its caps.
km_read_char:
        ld a,(returned_char)
        cp CODE_NONE
        jr z,.key
        push af
        ld a,CODE_NONE
        ld (returned_char),a
        pop af
        ret                     ; with the carry of that `cp`
.key:   call km_read_key
        ret nc
        cp CODE_KEYPAD
        ret c
        cp CODE_KEYPAD+.caps_end-.caps
        jr nc,.done
        push hl
        ld hl,.caps
        sub CODE_KEYPAD
        call get_code
        pop hl
.done:  scf
        ret
.caps:  db "0123456789.\r\r"
.caps_end:

; These two wait for a key.  Out: carry, and A as for km_read_char and km_read_key  Uses: F
km_wait_char:
        call km_read_char
        ret c
        halt
        jr km_wait_char
km_wait_key:
        call km_read_key
        ret c
        halt
        jr km_wait_key

; In: A = the character that km_read_char gives next
km_char_return:
        ld (returned_char),a
        ret

; Finds a key in a table that has one bit for each key.
; In: A = the key, HL = the table  Out: HL = the byte, A = the bit's mask  Uses: F
find_key:
        push bc
        ld b,a
        rrca
        rrca
        rrca
        and %11111
        call add_a_to_hl
        ld a,b
        and 7
        ld b,a
        inc b
        ld a,&80
.shift: rlca
        djnz .shift
        pop bc
        ret

; In: A = a key  Out: NZ if it is down, no carry, C = the bits of SHIFT and CONTROL  Uses: A, HL
km_test_key:
        ld hl,keys_down
        call test_key_bit
        push af                 ; the key first, or a scan in between could part it from its SHIFT
        ld a,(keys_down+MODIFIER_LINE)
        and MODIFIERS
        ld c,a
        pop af
        ret

; In: A = a key  Out: NZ if it may repeat, no carry  Uses: A, HL
km_get_repeat:
        ld hl,repeating_keys
test_key_bit:
        call find_key
        and (hl)
        ret

; In: A = a key, B = &FF to let it repeat, or 0  Uses: AF, HL
km_set_repeat:
        cp KEYS
        ret nc
        ld hl,repeating_keys
        call find_key
        push de
        ld e,a
        ld a,(hl)
        xor b
        and e
        xor (hl)
        ld (hl),a
        pop de
        ret

; Out: A = H = joystick 0, L = joystick 1  Uses: F
km_get_joystick:
        ld a,(keys_down+JOYSTICK_1_LINE)
        and JOYSTICK_BITS
        ld l,a
        ld a,(keys_down+JOYSTICK_0_LINE)
        and JOYSTICK_BITS
        ld h,a
        ret

; In, or out: H = caps lock, L = shift lock, each &FF or 0
km_set_locks:
        ld (shift_lock),hl
        ret
km_get_state:
        ld hl,(shift_lock)
        ret

; In, or out: H = frames to the first repeat, L = frames between the others
km_set_delay:
        ld (repeat_period),hl
        ret
km_get_delay:
        ld hl,(repeat_period)
        ret
