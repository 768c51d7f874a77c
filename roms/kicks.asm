; Counts the kicks (triggers) of an asynchronous event, and runs its routine once for each.
;
; An express event runs at once, with interrupts off. Any other runs with them on, and one that is
; kicked meanwhile waits its turn in `waiting_events`, a chain through the event blocks' first words.

EXPRESS_BIT     equ 6           ; of the class

; Counts one kick, then runs the event or queues it. Leaves interrupts off.
; In: HL = where an event block has its routine's address, A = its class  Uses: AF, BC, DE, HL
count_kick:
        di
        ld b,a
        dec hl
        dec hl
        ld a,(hl)
        inc a
        ret m                   ; the count is full
        ld (hl),a
        dec a
        ret nz                  ; it is waiting or running already
        ld a,(interrupt_depth)
        or a
        jr z,run_event
        bit EXPRESS_BIT,b
        jr nz,run_event
        rept EVENT_COUNT
        dec hl
        endr
        ex de,hl
        ld hl,waiting_events
.follow:
        ld c,(hl)
        inc hl
        ld a,(hl)
        or c
        jr z,.append
        ld h,(hl)
        ld l,c
        sbc hl,de
        ret z                   ; it was set up afresh while it waited
        add hl,de
        jr .follow
.append:
        ld (hl),d
        dec hl
        ld (hl),e
        ld (de),a
        inc de
        ld (de),a
        ret

; Calls a routine for one block of a list. Then runs the waiting events, unless this interrupt came
; while one of them was running.
; In: DE = the routine, HL = its argument  Uses: AF, BC, DE, HL
visit_and_run_events:
        call jump_to_de
        ld a,(interrupt_depth)
        dec a
        ret nz
.next:  ld hl,(waiting_events)
        ld a,h
        or l
        ret z
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        assert EVENT_COUNT == 2
        ld (waiting_events),de
        call run_event
        jr .next

; Runs an event until it has had all its kicks, or is disarmed. Interrupts are off before and after.
; In: HL = its count  Uses: AF, BC, DE, HL
run_event:
        ld a,(hl)
        dec a
        ret m
        push hl
        inc hl
        ld a,(hl)
        inc hl
        call .routine
        di
        pop hl
        ld a,(hl)
        dec a
        ret m
        ld (hl),a
        jr run_event
.routine:
        bit EXPRESS_BIT,a
        jr nz,.call
        ei
.call:  bit NEAR_BIT,a
        jp z,kl_far_icall
        jp jump_through_hl
