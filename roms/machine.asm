; Starts the machine and programs, and implements the entries that write straight to the chips.

; What a program is told of the memory: its first and last bytes, and the last below the firmware.
FIRST_FREE      equ RESTARTS_END
LAST_FREE       equ DISC_AREA+DISC_AREA_SIZE-1
BELOW_FIRMWARE  equ VARIABLES-1

; Takes control from whatever was running. It restores the first RAM layout before it sets the
; stack, which may have been paged out.
macro take_the_machine
        di
        ld bc,GATE_ARRAY*256+GA_RAM
        out (c),c
        ld sp,STACK_TOP
endm

reset:  take_the_machine
        ld hl,DISC_AREA
        ld (DRIVE_POINTER),hl
        ld (hl),0
        jp launcher

; Starts the firmware afresh, then a program. If that returns, its screen stays until a key is
; pressed: to reset at once would only start it again.
; In: HL = its address, C = the last byte of its far address
mc_start_program:
        ld e,c
        take_the_machine
        push hl,de
        call initialise
        pop de,hl
        ld (far_address),hl
        ld a,e
        ld (far_address+2),a
        ld c,e
        ld b,hi(BELOW_FIRMWARE)
        ld de,FIRST_FREE
        ld hl,LAST_FREE
        rst RST_FAR_CALL
        dw far_address
        call km_flush
        call km_wait_key
        rst 0

; Puts the chips and the firmware as they are at power-on.  Uses: all
initialise:
        di
        im 1
        exx
        ld bc,GATE_ARRAY*256+GA_AT_RESET
        out (c),c
        exx
        ld bc,PPI_CONTROL*256+PPI_A_OUTPUT
        out (c),c
        call motor_off
        ld de,blank_inks
        call mc_clear_inks
        ld hl,crtc_settings
        xor a
.register:
        ld c,(hl)
        inc hl
        call write_crtc
        inc a
        cp crtc_settings_end-crtc_settings
        jr nz,.register

        ld hl,VARIABLES
        ld bc,variables_end-VARIABLES
        xor a
        call fill
        ld hl,0
        ld d,h
        ld e,l
        ld bc,RESTARTS_END
        ldir
        ld hl,kernel_image
        ld de,KERNEL
        ld bc,KERNEL_SIZE
        ldir
        call select_upper_rom
        call jump_restore
        call kl_scan_needed
        call km_initialise
        call sound_reset
        call scr_initialise
        call txt_initialise
        jp gra_initialise

; The border and every pen in the paper's blue, as the Gate Array numbers it.
blank_inks:
        db 4,4

; The CRTC's registers, from R0, for 40 characters by 25 at 50 Hz.
crtc_settings:
        db 63,40,46,&8E, 38,0,25,30, 0,7,0,0, &30,0
crtc_settings_end:

; In: HL = the first byte, BC = how many (2 or more), A = the value  Uses: F, BC, DE, HL
fill:   ld (hl),a
        ld d,h
        ld e,l
        inc de
        dec bc
        ldir
        ret

; In: HL, A  Out: HL = HL + A  Uses: AF
add_a_to_hl:
        add a,l
        ld l,a
        ret nc
        inc h
        ret

; In: A = a register, C = its value  Uses: B
write_crtc:
        ld b,CRTC_SELECT
        out (c),a
        ld b,CRTC_WRITE
        out (c),c
        ret

; Out: carry during the frame flyback  Uses: AF, B
is_flyback:
        ld b,PPI_B
        in a,(c)
        rra
        ret

mc_wait_flyback:
        push af,bc
.wait:  call is_flyback
        jr nc,.wait
        pop bc,af
        ret

; In: A = 0, 1 or 2  Uses: AF
mc_set_mode:
        cp MODE_BITS
        ret nc
        di
        exx
        xor c
        and MODE_BITS
        xor c
        ld c,a
        out (c),c
        exx
        ei
        ret

; In: A = the high byte of the screen's base, HL = its offset  Uses: AF
mc_screen_offset:
        push bc,hl
        srl h
        rr l
        rrca
        rrca
        xor h
        and %00110000
        xor h
        and %00110011
        ld c,a
        ld a,CRTC_START_HIGH
        call write_crtc
        ld c,l
        ld a,CRTC_START_LOW
        call write_crtc
        pop hl,bc
        ret

; In: A = a register of the PSG, C = its value  Uses: AF, BC
mc_sound_register:
        di
        ld b,PPI_A
        out (c),a
        ld a,PSG_SELECT
        call pulse_psg
        ld b,PPI_A
        out (c),c
        ld a,PSG_WRITE
        call pulse_psg
        ei
        ret

; Gives the PSG one function through port C of the PPI, then leaves it idle.
; In: A = a function of the PSG  Uses: AF, B
pulse_psg:
        ld b,PPI_C
        out (c),a
        ld a,PSG_IDLE
        out (c),a
        ret

; Uses: AF, BC
sound_reset:
        rept 3,channel
        ld a,PSG_VOLUME_A+channel
        ld c,0
        call mc_sound_register
        endr
        ld a,PSG_MIXER
        ld c,PSG_ALL_OFF
        jr mc_sound_register

; In: A = a layout of the RAM, 0 to 7  Out: A = the one before  Uses: F
kl_bank_switch:
        push bc,hl
        ld hl,ram_layout
        ld c,(hl)
        ld (hl),a
        or GA_RAM
        ld b,GATE_ARRAY
        out (c),a
        ld a,c
        pop hl,bc
        ret
