; The code that pages the ROMs, and so must run in RAM. It starts with the high jump block.

        jp kl_u_rom_enable
        jp kl_u_rom_disable
        jp kl_l_rom_enable
        jp kl_l_rom_disable
        jp kl_rom_restore
        jp kl_rom_select
        jp kl_curr_selection
        jump_to_rom no_probe_rom
        jp kl_rom_deselect
        jp kl_ldir
        jp kl_lddr
        jump_to_rom no_poll_synchronous
        at &B92A
        jump_to_rom kl_scan_needed

; A far address ends with the number of an upper ROM, or with one of four ROM states.
FIRST_ROM_STATE equ &FC
UPPER_ROM_ONLY  equ &FD
NO_ROM          equ &FF

; Switches to the alternate registers, with interrupts off. `page_and_return` switches back.
macro use_shadows
        di
        exx
        ex af,af'
endm

; Runs a routine below &4000. Bits 15 and 14 of its address page out the upper and the lower ROM
; meanwhile. low_jump, kl_low_pchl and firm_jump pass all registers to the routine, and back.
; In: the address, after the call
low_jump:
        use_shadows
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
.to_de: ld a,d
        rept 4
        rrca
        endr
        res 7,d
        res 6,d
.with_a:
        ld hl,.back
        push bc,hl,de
        jr page_and_return
.back:  use_shadows
        pop hl
        ld a,l
        jr page_and_return

; In: HL = the address
kl_low_pchl:
        push hl
        use_shadows
        pop de
        jr low_jump.to_de

; In: after the call, an address of 16 bits, which runs with the lower ROM paged in
firm_jump:
        use_shadows
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,c
        res LOWER_OFF_BIT,a
        jr low_jump.with_a

; Calls a far address. far_call, kl_far_icall and kl_far_pchl pass all registers to the routine, and
; back.
; In: after the call, where the far address is
far_call:
        use_shadows
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        ex de,hl
.at_hl: ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
.to_de: ld hl,(upper_rom)
        ld h,c
        push hl
        ld hl,.back
        push hl,de
        cp FIRST_ROM_STATE
        jr nc,.state
        call select_upper_rom
        ld a,UPPER_ROM_ONLY
.state: add a,a
        add a,a
        jr page_and_return
.back:  use_shadows
        pop hl
        ld a,l
        call select_upper_rom
        ld a,h
        ; falls through

; Pages the ROMs, undoes `use_shadows` and returns.  In: A = the ROM bits wanted
page_and_return:
        xor c
        and ROM_BITS
        xor c
        ld c,a
        out (c),c
        ex af,af'
        exx
        ei
        ret

; In: HL = where the far address is
kl_far_icall:
        push hl
        use_shadows
        pop hl
        jr far_call.at_hl

; In: HL = the routine, C = the far address's last byte
kl_far_pchl:
        push hl,bc
        use_shadows
        pop hl,de
        ld a,l
        jr far_call.to_de

; In: A = its number
select_upper_rom:
        push bc
        ld (upper_rom),a
        ld b,ROM_NUMBER
        out (c),a
        pop bc
        ret

; These four page one ROM.  Out: A = the state before  Uses: F
macro page_rom operation,bits
        di
        exx
        ld a,c
        ex af,af'
        ld a,c
        operation bits
        jp page_and_return
endm

kl_u_rom_enable:
        page_rom and,~UPPER_OFF
kl_u_rom_disable:
        page_rom or,UPPER_OFF
kl_l_rom_enable:
        page_rom and,~LOWER_OFF
kl_l_rom_disable:
        page_rom or,LOWER_OFF

; In: A = a state that one of the four entries above returned
kl_rom_restore:
        push af
        use_shadows
        pop af
        jp page_and_return

; In: C = an upper ROM  Out: C = the one before, B = the state before  Uses: AF
kl_rom_select:
        call kl_u_rom_enable
        ld b,a
.only:  ld a,(upper_rom)
        push af
        ld a,c
        call select_upper_rom
        pop af
        ld c,a
        ret

; In: B, C as kl_rom_select gave them  Out: C = the ROM that was selected
kl_rom_deselect:
        push af
        ld a,b
        call kl_rom_restore
        call kl_rom_select.only
        pop af
        ret

; Out: A = the upper ROM that is selected
kl_curr_selection:
        ld a,(upper_rom)
        ret

; Runs one instruction with both ROMs paged out.
macro in_ram instruction
        call page_out_both
        instruction
        jr page_back
endm

; In and out: BC, DE, HL and F, as for the instruction
kl_ldir:
        in_ram ldir
kl_lddr:
        in_ram lddr

; In: HL  Out: A = the byte of RAM there
ram_lam:
        call page_out_both
        ld a,(hl)
page_back:
        jp low_jump.back

; Pages both ROMs out, and leaves the previous state on the stack for `page_back`.
page_out_both:
        use_shadows
        pop hl
        push bc,hl
        ld a,ROM_BITS
        jp page_and_return

; The interrupt handler, which runs 300 times a second. It has a stack of its own, since the
; program's may have little room.
interrupt:
        push af,hl
        ld hl,0
        add hl,sp
        ld a,(interrupt_depth)
        inc a
        ld (interrupt_depth),a
        dec a
        jr nz,.on_our_stack
        ld sp,interrupt_stack
.on_our_stack:
        push hl,bc,de
        exx
        push bc
        res LOWER_OFF_BIT,c
        out (c),c
        exx
        call tick
        di
        ld hl,interrupt_depth
        dec (hl)
        pop bc
        ld a,c
        exx
        xor c
        and ROM_BITS
        xor c
        ld c,a
        out (c),c
        exx
        pop de,bc,hl
        ld sp,hl
        pop hl,af
        ei
        ret
