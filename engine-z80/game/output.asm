; The texts and sounds of rules.
;
; A room is shown as its rules leave it, but what they print must follow its description. So from
; the player's arrival until then, their output waits in a queue. The queue holds a word for each
; item, then one for each variable that the item prints and each condition that it tests, with the
; value that it had at that moment.
; An item is the id of a text, the address of a text, or SOUND_ITEM plus the id of a sound.

SOUND_ITEM      equ SCREEN
        assert INITIAL_STATE_ID < (ops & &FF00),"ids must be lower than the address of any text"

; The typed line has served by then, unless a timer has moved the player in the middle of it.
        if HAS_TIMERS && !DESCRIBES_BY_RULES
output_queue:   ds OUTPUT_QUEUE_BYTES,0
        else
output_queue    equ line_buffer
        endif

; output_mode is 0 while items are given at once.
OUTPUT_QUEUED   equ 1
OUTPUT_RELEASED equ 2

        if USES_OP_SOUND
; [id]; a sound is resident, or in the loaded room.
op_sound:
        call bytecode_word
        ld hl,SOUND_ITEM
        add hl,de
        jr output_item
        endif

        if USES_OP_PRINT_RESOURCE
; [id]
op_print_resource:
        call bytecode_word
        ex de,hl
        jr output_item
        endif

; [how far on the text is]
op_print_near:
        call bytecode_near

; Ends one of those ops. In: HL = item.
output_item:
        ld a,(output_mode)
        or a
        push af
        call z,output_give
        pop af
        call nz,output_defer
        jp bytecode_run

; Queues an item. A text is printed into no cells, so that output_keep queues its values.
; In: HL = item. Uses: all
output_defer:
        call output_put
        call output_find_text
        ret nc
        push hl
        xor a
        call direct_begin
        pop hl
        call say_text
        jp direct_end

; Prints an item, or plays it.
; In: HL = item. Uses: all
output_give:
        call output_find_text
        jp c,say_text
        if HAS_MUSIC
        sub hi(SOUND_ITEM)
        ld h,a
        if SOUND_BUFFER_BYTES
        call local_sound_fetch
        else
        call resource_get
        endif
        jp sound_start
        else
        ret
        endif

; In: HL = item. Out: carry and HL = its text; for a sound, HL is kept and A = H. Uses: all
output_find_text:
        ld a,h
        cp hi(SOUND_ITEM)
        ret nc
        cp hi(ops)
        if HAS_WORLD
        ccf
        call nc,local_text_find
        ret c
        ld de,text_buffer
        call resource_get
        else
        ld de,text_buffer
        call c,resource_get
        endif
        scf
        ret

; Gives all that is in the queue, which a word of 0 must end.
; Uses: all, IY
output_release:
        ld iy,0                         ; tools have counted these texts already, with their rules
        ld a,OUTPUT_RELEASED
        call output_set_mode
.item:  call output_take
        ld a,h
        or l
        jr z,output_set_mode
        call output_give
        jr .item

; Sets the mode, and goes to the start of the queue.
; In: A = mode. Uses: HL
output_set_mode:
        ld (output_mode),a
        ld hl,output_queue
        ld (output_next),hl
        ret

; In: DE = a variable that a text prints. Out: HL = the value to print. Uses: AF
variable_read:
        call variable_value

; Keeps a value that a text needs, or gives back the one that was kept.
; In: HL = the value now. Out: HL = the value to use. Uses: AF
output_keep:
        ld a,(output_mode)
        cp OUTPUT_RELEASED
        jr z,output_take
        or a
        ret z

; In: HL = the next word of the queue. Uses: nothing
output_put:
        ld (output_queue),hl
output_next     equ $-2

; Out: HL = the next word of the queue. Uses: nothing else
output_take:
        ld hl,(output_next)
        inc hl
        inc hl
        ld (output_next),hl
        dec hl
        dec hl
        jp word_at_hl

output_mode:    db 0
