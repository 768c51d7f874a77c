; The joystick's pointer, and the zones that it points at.
;
; A view's zones start with the pointer's patch, in that view's inks. Each zone is then [command]
; [first][second][how many boxes], and each box [top][bottom][left][right], in cells, the ends
; included. A command of 0 ends the list.

POINTER_BYTES   equ 2*POINTER_WIDTH*POINTER_HEIGHT
POINTER_ROWS    equ VIEW_ROWS*ROW_LINES/2
ZONE_BOXES      equ 3

; Out: carry if command_verb and so on hold a command. Uses: all, IX, IY
pointer_run:
        ld a,(state_outcome)
        or a
        jp nz,composer_run
        ld a,VIEW_ZONES
        call view_part
        jp z,composer_run
        ld de,scratch
        ld bc,POINTER_BYTES
        ldir
        xor a
        ld (question),a
        dec a
        ld (pointer_zone+1),a
        ld ix,pointer_shape

.show:  ld hl,(pointer_position)
        ld (ix+PATCH_COLUMN),l
        sla h
        ld (ix+PATCH_LINE),h
        call pointer_toggle
        call pointer_hover
.frame: call frame_wait
.key:   call key_peek
        jr c,.pressed
        ld a,WAIT_POINTER
        ld (engine_wait),a
        call pointer_move
        jr z,.frame
        call pointer_toggle
        jr .show

.pressed:
        cp ' '+1
        jr nc,.leave                    ; and the letter starts a line
        call key_take
        call key_confirms
        jr z,.fire
        cp KEY_ESCAPE
        jr nz,.key
.leave: call pointer_toggle
        or a
        ret
.fire:  call pointer_toggle
        ld a,(command_verb)
        or a
        jp z,composer_run
        scf
        ret

; Draws the pointer, or takes it off.
; In: IX = pointer_shape. Uses: all
pointer_toggle:
        ld de,scratch
        jp patch_draw

; Out: NZ if the joystick has moved it. Uses: all
pointer_move:
        ld hl,(pointer_position)
        ld d,h
        ld e,l
        ld a,(key_lines+2*STICK_LINE)
        ld b,a
        assert STICK_UP_BIT == 0 && STICK_LEFT_BIT == 2
        ld a,h
        ld c,POINTER_ROWS
        call .axis
        ld h,a
        ld a,l
        ld c,LINE_BYTES
        call .axis
        ld l,a
        ld (pointer_position),hl
        or a
        sbc hl,de
        ret
.axis:  rr b
        jr nc,.not_less
        or a
        jr z,.not_less
        dec a
.not_less:
        rr b
        ret nc
        inc a
        cp c
        ret c
        dec a
        ret

; Sets and echoes the command of the zone under the pointer, when that changes.
; Uses: all
pointer_hover:
        call zone_find
        ld de,(pointer_zone)
        ld (pointer_zone),hl
        ex de,hl
        or a
        sbc hl,de
        ret z
        call command_clear
        ld a,(de)
        or a
        jp z,command_echo
        ex de,hl
        ld de,command_verb
        ld bc,COMMAND_BYTES
        ldir
        jp command_echo

; Out: HL = the first zone under the pointer whose objects are at hand, or the list's end. Uses: all
zone_find:
        ld a,VIEW_ZONES
        call view_part
        ld de,POINTER_BYTES
        add hl,de
.zone:  ld a,(hl)
        or a
        ret z
        push hl
        ld de,ZONE_BOXES
        add hl,de
        ld b,(hl)
        inc hl
        ld c,0                          ; how many boxes hold the pointer
        ld de,(pointer_position)
.box:   ld a,d
        call .within
        push af
        ld a,e
        call .within
        jr c,.outside
        pop af
        jr c,.next_box
        inc c
        push af
.outside:
        pop af
.next_box:
        djnz .box
        ex (sp),hl
        ld a,c
        or a
        push hl
        call nz,zone_is_offered
        pop hl
        pop de
        ret nz
        ex de,hl
        jr .zone

.within:
        cp (hl)
        inc hl
        jr c,.passed
        scf
        sbc a,(hl)
        ccf
.passed:
        inc hl
        ret

; In: HL = zone. Out: NZ if its objects are at hand. Uses: all
zone_is_offered:
        ld a,(hl)
        cp CMD_JUMP
        jr z,.offered
        inc hl
        push hl
        call .at_hand
        pop hl
        ret z
        inc hl
.at_hand:
        ld a,(hl)
        or a
        jp nz,thing_at_hand
.offered:
        or 1
        ret

pointer_position: db LINE_BYTES/2,POINTER_ROWS/2
pointer_zone:     dw 0
pointer_shape:    db 0,0,POINTER_WIDTH,POINTER_HEIGHT
