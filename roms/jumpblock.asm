; The main jump block, and the error screen for a call to an entry that is missing.

next_entry = JUMP_BLOCK

; The table `entries` holds a stub of code for each entry, after a byte that gives the stub's
; length.
macro begin_entry address,code_end
        assert address == next_entry,"the entries follow one another"
next_entry = next_entry+3
        db code_end-$-1
endm

macro offered address,routine
        begin_entry address,@end
        jp routine
@end:
endm

; An entry that may move the cursor or draw under it. The stub removes the cursor from the screen
; during the call, so that the routine can ignore it.
macro textual address,routine
        begin_entry address,@end
        call flip_visible_cursor
        call routine
        jp flip_visible_cursor
@end:
endm

macro refuse address,name
        call refuse_entry
        dw address
        db name,0
endm

macro missing address,name
        db @end-$-1
        refuse address,name
@end:
next_entry = address+3
endm

entries:
        offered &BB00,km_initialise
        offered &BB03,km_reset
        offered &BB06,km_wait_char
        offered &BB09,km_read_char
        offered &BB0C,km_char_return
        missing &BB0F,"KM SET EXPAND"
        missing &BB12,"KM GET EXPAND"
        missing &BB15,"KM EXP BUFFER"
        offered &BB18,km_wait_key
        offered &BB1B,km_read_key
        offered &BB1E,km_test_key
        offered &BB21,km_get_state
        offered &BB24,km_get_joystick
        offered &BB27,km_set_translate
        offered &BB2A,km_get_translate
        offered &BB2D,km_set_shift
        offered &BB30,km_get_shift
        offered &BB33,km_set_control
        offered &BB36,km_get_control
        offered &BB39,km_set_repeat
        offered &BB3C,km_get_repeat
        offered &BB3F,km_set_delay
        offered &BB42,km_get_delay
        missing &BB45,"KM ARM BREAK"
        offered &BB48,nothing_to_do     ; KM DISARM BREAK
        missing &BB4B,"KM BREAK EVENT"

        textual &BB4E,txt_initialise
        offered &BB51,txt_reset
        textual &BB54,txt_vdu_enable
        textual &BB57,txt_vdu_disable
        textual TXT_OUTPUT_ENTRY,txt_output
        textual &BB5D,txt_wr_char
        textual &BB60,txt_rd_char
        missing &BB63,"TXT SET GRAPHIC"
        textual &BB66,txt_win_enable
        offered &BB69,txt_get_window
        textual &BB6C,txt_clear_window
        textual &BB6F,txt_set_column
        textual &BB72,txt_set_row
        textual &BB75,txt_set_cursor
        offered &BB78,txt_get_cursor
        textual &BB7B,txt_cur_enable
        textual &BB7E,txt_cur_disable
        textual &BB81,txt_cur_on
        textual &BB84,txt_cur_off
        offered &BB87,txt_validate
        offered &BB8A,txt_place_cursor
        offered &BB8D,txt_remove_cursor
        textual &BB90,txt_set_pen
        offered &BB93,txt_get_pen
        textual &BB96,txt_set_paper
        offered &BB99,txt_get_paper
        textual &BB9C,txt_inverse
        offered &BB9F,txt_set_back
        offered &BBA2,txt_get_back
        offered &BBA5,txt_get_matrix
        offered &BBA8,txt_set_matrix
        offered &BBAB,txt_set_m_table
        offered &BBAE,txt_get_m_table
        missing &BBB1,"TXT GET CONTROLS"
        missing &BBB4,"TXT STR SELECT"
        missing &BBB7,"TXT SWAP STREAMS"

        offered &BBBA,gra_initialise
        offered &BBBD,nothing_to_do     ; GRA RESET
        offered &BBC0,gra_move_absolute
        offered &BBC3,gra_move_relative
        offered &BBC6,gra_ask_cursor
        offered &BBC9,gra_set_origin
        offered &BBCC,gra_get_origin
        missing &BBCF,"GRA WIN WIDTH"
        missing &BBD2,"GRA WIN HEIGHT"
        missing &BBD5,"GRA GET W WIDTH"
        missing &BBD8,"GRA GET W HEIGHT"
        offered &BBDB,gra_clear_window
        offered &BBDE,gra_set_pen
        offered &BBE1,gra_get_pen
        offered &BBE4,gra_set_paper
        offered &BBE7,gra_get_paper
        offered &BBEA,gra_plot_absolute
        offered &BBED,gra_plot_relative
        offered &BBF0,gra_test_absolute
        offered &BBF3,gra_test_relative
        offered &BBF6,gra_line_absolute
        offered &BBF9,gra_line_relative
        missing &BBFC,"GRA WR CHAR"

        offered &BBFF,scr_initialise
        offered &BC02,scr_reset
        offered &BC05,scr_set_offset
        offered &BC08,scr_set_base
        offered &BC0B,scr_get_location
        offered &BC0E,scr_set_mode
        offered &BC11,scr_get_mode
        offered &BC14,scr_clear
        offered &BC17,scr_char_limits
        offered &BC1A,scr_char_position
        offered &BC1D,scr_dot_position
        offered &BC20,scr_next_byte
        offered &BC23,scr_prev_byte
        offered &BC26,scr_next_line
        offered &BC29,scr_prev_line
        offered &BC2C,scr_ink_encode
        offered &BC2F,scr_ink_decode
        offered &BC32,scr_set_ink
        offered &BC35,scr_get_ink
        offered &BC38,scr_set_border
        offered &BC3B,scr_get_border
        offered &BC3E,scr_set_flashing
        offered &BC41,scr_get_flashing
        offered &BC44,scr_fill_box
        offered &BC47,scr_flood_box
        offered &BC4A,scr_char_invert
        offered &BC4D,scr_hw_roll
        offered &BC50,scr_sw_roll
        missing &BC53,"SCR UNPACK"
        missing &BC56,"SCR REPACK"
        offered &BC59,scr_access
        missing &BC5C,"SCR PIXELS"
        missing &BC5F,"SCR HORIZONTAL"
        missing &BC62,"SCR VERTICAL"

        missing &BC65,"CAS INITIALISE"
        missing &BC68,"CAS SET SPEED"
        offered &BC6B,nothing_to_do     ; CAS NOISY
        missing &BC6E,"CAS START MOTOR"
        missing &BC71,"CAS STOP MOTOR"
        missing &BC74,"CAS RESTORE MOTOR"
        offered &BC77,cas_in_open
        offered &BC7A,cas_in_close
        offered &BC7D,cas_in_abandon
        offered &BC80,cas_in_char
        offered &BC83,cas_in_direct
        missing &BC86,"CAS RETURN"
        offered &BC89,cas_test_eof
        missing &BC8C,"CAS OUT OPEN"
        missing &BC8F,"CAS OUT CLOSE"
        missing &BC92,"CAS OUT ABANDON"
        missing &BC95,"CAS OUT CHAR"
        missing &BC98,"CAS OUT DIRECT"
        missing &BC9B,"CAS CATALOG"
        missing &BC9E,"CAS WRITE"
        missing &BCA1,"CAS READ"
        missing &BCA4,"CAS CHECK"

        offered &BCA7,sound_reset
        missing &BCAA,"SOUND QUEUE"
        missing &BCAD,"SOUND CHECK"
        missing &BCB0,"SOUND ARM EVENT"
        missing &BCB3,"SOUND RELEASE"
        missing &BCB6,"SOUND HOLD"
        missing &BCB9,"SOUND CONTINUE"
        missing &BCBC,"SOUND AMPL ENVELOPE"
        missing &BCBF,"SOUND TONE ENVELOPE"
        missing &BCC2,"SOUND A ADDRESS"
        missing &BCC5,"SOUND T ADDRESS"

        missing &BCC8,"KL CHOKE OFF"
        offered &BCCB,kl_rom_walk
        offered &BCCE,kl_init_back
        missing &BCD1,"KL LOG EXT"
        missing &BCD4,"KL FIND COMMAND"
        offered &BCD7,kl_new_frame_fly
        offered &BCDA,kl_add_frame_fly
        offered &BCDD,kl_del_frame_fly
        offered &BCE0,kl_new_fast_ticker
        offered &BCE3,kl_add_fast_ticker
        offered &BCE6,kl_del_fast_ticker
        offered &BCE9,kl_add_ticker
        offered &BCEC,kl_del_ticker
        offered &BCEF,kl_init_event
        offered &BCF2,kl_event
        missing &BCF5,"KL SYNC RESET"
        missing &BCF8,"KL DEL SYNCHRONOUS"
        missing &BCFB,"KL NEXT SYNC"
        missing &BCFE,"KL DO SYNC"
        missing &BD01,"KL DONE SYNC"
        missing &BD04,"KL EVENT DISABLE"
        missing &BD07,"KL EVENT ENABLE"
        offered &BD0A,kl_disarm_event
        offered &BD0D,kl_time_please
        offered &BD10,kl_time_set

        missing &BD13,"MC BOOT PROGRAM"
        offered &BD16,mc_start_program
        offered &BD19,mc_wait_flyback
        offered &BD1C,mc_set_mode
        offered &BD1F,mc_screen_offset
        offered &BD22,mc_clear_inks
        offered &BD25,mc_set_inks
        offered &BD28,nothing_to_do     ; MC RESET PRINTER
        missing &BD2B,"MC PRINT CHAR"
        missing &BD2E,"MC PRINTER BUSY"
        missing &BD31,"MC SEND PRINTER"
        offered &BD34,mc_sound_register
        offered &BD37,jump_restore

        if MODEL >= 664
        offered &BD3A,km_set_locks
        offered &BD3D,km_flush
        missing &BD40,"TXT ASK STATE"
        missing &BD43,"GRA DEFAULT"
        missing &BD46,"GRA SET BACK"
        missing &BD49,"GRA SET FIRST"
        missing &BD4C,"GRA SET LINE MASK"
        missing &BD4F,"GRA FROM USER"
        missing &BD52,"GRA FILL"
        missing &BD55,"SCR SET POSITION"
        missing &BD58,"MC PRINT TRANSLATION"
        endif
        if MODEL >= 6128
        offered &BD5B,kl_bank_switch
        endif

        while next_entry < &BDCD
        missing next_entry,"a routine of BASIC's"
        wend

        missing &BDCD,"TXT DRAW CURSOR"
        missing &BDD0,"TXT UNDRAW CURSOR"
        missing &BDD3,"TXT WRITE CHAR"
        missing &BDD6,"TXT UNWRITE"
        missing &BDD9,"TXT OUT ACTION"
        missing &BDDC,"GRA PLOT"
        missing &BDDF,"GRA TEST"
        missing &BDE2,"GRA LINE"
        missing &BDE5,"SCR READ"
        missing &BDE8,"SCR WRITE"
        missing &BDEB,"SCR MODE CLEAR"
        missing &BDEE,"KM TEST BREAK"
        missing &BDF1,"MC WAIT PRINTER"
        missing &BDF4,"KM SCAN KEYS"
        assert next_entry == JUMP_BLOCK_END

no_side_call:
        refuse &0010,"SIDE CALL"
no_side_pchl:
        refuse &0013,"KL SIDE PCHL"
no_probe_rom:
        refuse &B915,"KL PROBE ROM"
no_poll_synchronous:
        refuse &B921,"KL POLL SYNCHRONOUS"

; Writes the jump block.  Uses: AF, BC, DE, HL
jump_restore:
        ld hl,JUMP_BLOCK
        ld de,entries
        ld b,(JUMP_BLOCK_END-JUMP_BLOCK)/3
.entry: ld (hl),RST_OPCODE | RST_LOW_JUMP
        inc hl
        ld a,(de)
        inc de
        ld (hl),e
        inc hl
        ld (hl),d
        set 7,(hl)
        assert WITHOUT_UPPER == &8000
        inc hl
        add a,e
        ld e,a
        jr nc,.next
        inc d
.next:  djnz .entry
nothing_to_do:
        ret

; Shows which missing entry was called, and stops.
; In: the entry's address and its name, in the bytes after the call
refuse_entry:
        pop hl
        ld sp,STACK_TOP
        push hl
        call show_banner
        ld hl,text_called
        call print
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        call print_address
        ld a,' '
        call TXT_OUTPUT_ENTRY
        call print
        ld hl,text_missing_entry
        ; falls through

; Prints a message, and stops the machine.  In: HL = the message
stop:   call print
stopped:
        halt
        jr stopped
