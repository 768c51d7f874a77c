; The coins, and the clock that brings them in.

FIRST_COINS     equ 3000
MOST_COINS      equ 60000
FRAMES_A_SECOND equ 50
CLOCK_BYTES     equ 3                   ; hours, minutes, seconds

; Drawing may take several frames, so the game counts those that it owes.
; Out: carry if it has let one of them pass, and then Z if that ended a second. Uses: all
clock_catch_up:
        ld hl,frames_seen
        ld a,(frame_count)
        cp (hl)
        ret z
        inc (hl)
        ld hl,clock_frames
        ld b,FRAMES_A_SECOND
        call .count
        scf
        ret nz
        ld hl,clock_seconds
        ld b,60
        call .count
        dec hl
        call z,.count
        dec hl
        jr nz,.paid
        inc (hl)
.paid:  call purse_earn
        xor a
        scf
        ret
.count: inc (hl)                        ; Z if (HL) has reached B, and gone back to 0
        ld a,(hl)
        sub b
        ret nz
        ld (hl),a
        ret

; Uses: AF DE HL
purse_earn:
        ld hl,(coins)
        ld de,(income)
        add hl,de
        ld de,MOST_COINS
        jr c,.full
        sbc hl,de
        add hl,de
        jr c,.store
.full:  ex de,hl
.store: ld (coins),hl
        ret

; Refuses what costs too much, and says how much is missing.
; In: HL = price. Out: carry if it was refused. Uses: all
purse_check:
        ex de,hl
        ld hl,(coins)
        or a
        sbc hl,de
        ret nc
        ex de,hl
        ld hl,1                         ; with the carry, this negates
        sbc hl,de
        push hl
        ld hl,refusal_sound
        call sound_start
        ld hl,.too_dear
        call panel_begin
        pop hl
        call panel_coins
        ld hl,.stop
        call panel_end
        scf
        ret
.too_dear:
        db "Trop cher : il manque ",0
.stop:  db ".",0

; Pays `price`, which purse_check has allowed.
; Uses: all
purse_pay:
        ld hl,(coins)
        ld de,(price)
        or a
        sbc hl,de
        ld (coins),hl
        jp panel_status
