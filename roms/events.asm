; The clock interrupt and the events that it triggers, or "kicks" in the firmware guide's word.
; kicks.asm runs asynchronous events. Synchronous ones never run, since the entries that would run
; them are missing.
;
; Each list is a linked list of blocks. A block starts with the address of the next, or with 0.

; The fields and values of an event block.
EVENT_COUNT     equ 2
NEAR_BIT        equ 0           ; of the class
ASYNCHRONOUS_BIT equ 7
DISARMED        equ -64

; Where the event block is in a ticker's block, after the link, the count and the recharge.
TICKER_EVENT    equ 6

; Does the work of one interrupt: the time, the events and, once a frame, the keyboard and the
; motor.
; Uses: AF, BC, DE, HL
tick:   ld hl,time
        ld b,4
.carry: inc (hl)
        jr nz,.counted
        inc hl
        djnz .carry
.counted:
        call is_flyback
        jr nc,.drawing
        call refresh_inks
        ld hl,frame_events
        call kick_each
.drawing:
        ld hl,fast_events
        call kick_each
        ld hl,ticks_to_scan
        dec (hl)
        ret nz
        ld (hl),TICKS_PER_FRAME
        di                      ; an event may have let them in
        call scan_keys
        call time_the_motor
        ld hl,ticker_events
        ld de,count_down
        jr visit_blocks

; Kicks every event of a list.  In: HL = the list  Uses: AF, BC, DE, HL
kick_each:
        ld de,kl_event
        ; falls through

; Calls a routine for each block of a list.
; In: HL = a list, DE = a routine, which gets in HL what follows each link  Uses: AF, BC, DE, HL
visit_blocks:
        ds 5,0                  ; spare: these do nothing
.next:  ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        ret z
        push hl,de
        inc hl
        inc hl
        call visit_and_run_events
        pop de,hl
        jr .next

; In: DE = a routine
jump_to_de:
        push de
        ret

; Counts a ticker down. At zero, reloads its count and kicks its event.
; In: HL = a ticker's count  Uses: AF, BC, DE, HL
count_down:
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,d
        or e
        ret z
        dec de
        ld (hl),d
        dec hl
        ld (hl),e
        ld a,d
        or e
        ret nz
        ld d,h
        ld e,l
        inc hl
        inc hl
        ldi
        ldi
        ; falls through

; Kicks an event.  In: HL = its event block  Uses: AF, BC, DE, HL
kl_event:
        inc hl
        inc hl
        bit 7,(hl)
        ret nz                  ; disarmed
        inc hl
        ld a,(hl)
        inc hl
        bit ASYNCHRONOUS_BIT,a
        ret z
        ds 2,0                  ; spare
        jp count_kick

; In: HL = where a routine's address is  Uses: DE, HL
jump_through_hl:
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        ret

; In: HL = an event block, B = its class, DE and C = its routine's far address
; Out: HL = the byte after the block
kl_init_event:
        inc hl
        inc hl
        ld (hl),0
        inc hl
        ld (hl),b
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ret

; In: HL = an event block
kl_disarm_event:
        push hl
        rept EVENT_COUNT
        inc hl
        endr
        ld (hl),DISARMED
        pop hl
        ret

; In: HL = a link, then an event block; B, C, DE as for kl_init_event
init_linked_event:
        push hl
        inc hl
        inc hl
        call kl_init_event
        pop hl
        ret

; The next six entries take a block in HL. The two `new` ones also take B, C and DE as kl_init_event
; does.  Uses: AF, DE, HL
kl_new_frame_fly:
        call init_linked_event
kl_add_frame_fly:
        ld de,frame_events
        jr link

kl_del_frame_fly:
        ld de,frame_events
        jr unlink

kl_new_fast_ticker:
        call init_linked_event
kl_add_fast_ticker:
        ld de,fast_events
        jr link

kl_del_fast_ticker:
        ld de,fast_events
        jr unlink

; In: HL = a ticker's block  Out: carry if it was on the list, and DE = its count  Uses: AF, HL
kl_del_ticker:
        ld de,ticker_events
        call unlink
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ret

; In: HL = a ticker's block, DE = frames to its first kick, BC = frames between the others, or 0
; Uses: AF, DE, HL
kl_add_ticker:
        push hl,de
        ld de,ticker_events
        call unlink
        pop de
        ld a,TICKER_EVENT-1
        call add_a_to_hl
        ld (hl),b
        dec hl
        ld (hl),c
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        pop hl
        ld de,ticker_events
        ; falls through

; Moves a block to the head of a list.  In: HL = the block, DE = the list  Uses: AF, DE, HL
link:   push de
        call unlink
        pop de
        di
        ld a,(de)
        ld (hl),a
        inc de
        inc hl
        ld a,(de)
        ld (hl),a
        dec hl
        ex de,hl
        ld (hl),d
        dec hl
        ld (hl),e
        ei
        ret

; Removes a block from a list.
; In: HL = a block, DE = a list  Out: carry if it was there  Uses: AF, DE
unlink: push bc
        ld b,h
        ld c,l
.follow:
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,d
        or e
        jr z,.done
        ld a,d
        xor b
        jr nz,.follow
        ld a,e
        xor c
        jr nz,.follow
        di
        dec hl
        ld a,(de)
        ld (hl),a
        inc hl
        inc de
        ld a,(de)
        ld (hl),a
        ei
        scf
.done:  ld h,b
        ld l,c
        pop bc
        ret

; Out: DEHL = the time, in three-hundredths of a second
kl_time_please:
        di
        ld hl,(time)
        ld de,(time+2)
        ei
        ret

; In: DEHL = the time
kl_time_set:
        di
        ld (time),hl
        ld (time+2),de
        ei
        ret

; Makes the next interrupt scan the keyboard.  Uses: HL
kl_scan_needed:
        ld hl,ticks_to_scan
        ld (hl),1
        ret
