; The game's loop. Nothing here returns: each part jumps to the next.

game_begin:
        call game_first_state
        call state_overwrite
        jr game_draw_start

; Out: DE = the first state, HL = where it goes: after the generator, which is kept. Uses: all
game_first_state:
        ld hl,INITIAL_STATE_ID
        ld de,sector_buffer+SECTOR_BYTES
        call resource_get
        ex de,hl
        ld hl,state_room
        ret

game_restart:
        call game_first_state
        call state_replace
        jp nc,meta_done
        ld hl,state_room                ; for undo, since a tool may change it at game_start_drawn
        call journal_note
game_draw_start:
        call window_clear
        if START_COUNT > 1
        ld hl,START_COUNT
        call random_draw
        ld de,starts
        add hl,de
        ld a,(hl)
        ld hl,state_room
        call state_write
        endif
game_start_drawn:
        if HAS_LAST_STAGE
        xor a
        ld (turn_is_played),a
        endif
        if HAS_HOOKS
        call features_reset
        endif
        if HAS_TIMERS
        call clock_release
        endif
        ld a,(state_room)
        ld (move_target),a

; After the player's command: follows any move, then runs the rules that come before a prompt.
turn_conclude:
        ld a,MAX_CHAINED_MOVES
        ld (moves_left),a
        call move_is_pending
        jr z,.before_prompt
.enter:
        if !DESCRIBES_BY_RULES
        call room_reveal
        endif
        ld hl,move_target
        ld a,(hl)
        ld (hl),NO_ROOM
        if HAS_LIVE_PROMPT
        call prompt_withdraw
        endif
        if USES_OP_END_GAME
        cp GAME_ENDED
        jp z,game_verdict
        endif
        if HAS_HOOKS
        call features_enter
        endif
        ld hl,state_room
        call state_write
        call state_clear_sprites
        call room_arrive
        ld hl,(room_data)
        assert ROOM_OUTCOME == 0
        ld a,(hl)
        and &FF-ROOM_SETS_VIEW
        jp nz,game_end
        ld bc,TRIGGER_ENTRY*256+TRIGGER_ENTRY
        call rules_run
        jr c,.enter
.before_prompt:
        ld bc,TRIGGER_EACH_TURN*256+TRIGGER_ACTION
        call rules_run
        if DARKNESS_VARIABLE
        push af
        ld a,(output_mode)              ; on arrival, room_reveal sees to the light
        or a
        call z,light_update
        pop af
        endif
        jr c,.enter
        if HAS_LAST_STAGE
        call room_reveal
        ld a,(turn_is_played)
        or a
        jr z,turn_present
        if HAS_ROUTES
        call routes_follow
        endif
        if DARKNESS_VARIABLE
        call light_update
        endif
        endif

; Brings the picture and the music up to date, then prompts.
turn_present:
        call state_present
        ld a,(state_outcome)
        or a
        jp nz,game_over

turn_prompt:
        if HAS_QUICK_PARSER
        call nouns_spoil
        endif
        if HAS_CLAUSES
        call line_go_on
        jr c,.parsed
.read:  call line_drop
        else
.read:
        endif
        call editor_read
.given: call nc,line_parse
.parsed:
        ld hl,(unconfirmed)
        ld a,0
        ld (unconfirmed),a
        ld a,l
        ld (confirmed),a
        inc l
        dec l
        jr nz,.answer
        jr nc,.read
.obey:
        if HAS_PRONOUNS
        call pronouns_note
        endif
        ld a,(command_verb)
        sub CMD_FIRST_META
        jp c,turn_play
        if HAS_MORE_WORDS
        cp CMD_FIRST_REPLY-CMD_FIRST_META
        jp nc,meta_reply
        endif
        ld hl,meta_commands
        jp table_jump

; A joystick cannot say yes, so the same command again confirms too.
.answer:
        jr nc,.declined
        ld de,(command_verb)
        ld (command_verb),hl
        or a
        sbc hl,de
        ld a,e
        call nz,answer_is_yes
        jr z,.obey
.declined:
        call command_forget
        ld a,MSG_ABANDON
        jp meta_say

; In: A = the outcome.
game_end:
        ld hl,state_outcome
        call state_write
        xor a
        ld (moves_left),a
        ld bc,TRIGGER_ENTRY*256+TRIGGER_ENTRY
        call rules_run
        ld bc,TRIGGER_ACTION*256+TRIGGER_ACTION
        call nc,rules_run
        if USES_OP_END_GAME
        ld a,NO_ROOM
        ld (move_target),a
        endif
game_verdict:
        call state_present
        if SCORE_VARIABLE
        call score_say
        endif
        ld a,(state_outcome)
        cp WON
        ld a,MSG_PERDU
        jr nz,.verdict
        if HAS_ENDING_SCREENS
        call window_pause
        ld ix,ending_screens
        call screens_show
        call window_open
        call view_restore
        else
        ld hl,(ending_screens+SCREENS_TUNE)
        call audio_play_if_any
        endif
        ld a,MSG_GAGNE
.verdict:
        call say

; A player's N reads as a direction.
game_over:
        call journal_has_turn
        ld a,MSG_REJOUER
        jr c,.say
        ld a,MSG_REJOUER_SANS_ANNULER
.say:   call say
.read:  call command_forget
        call editor_read
.given: call nc,line_parse
        jr nc,.read
        ld a,(command_verb)
        cp CMD_UNDO
        jp z,meta_undo
        cp CMD_LOAD
        jp z,meta_load
        cp CMD_NO
        jr z,.goodbye
        cp CMD_NORTH
        jr z,.goodbye
        if HAS_GAME_COMMANDS
        cp CMD_QUIT
        jp z,meta_quit.leave
        endif
        if HAS_SCORE_COMMAND
        cp CMD_SCORE
        jp z,meta_score
        endif
        cp CMD_RESTART
        call nz,answer_is_yes
        jr nz,game_over
        jp game_restart
.goodbye:
        ld a,MSG_AU_REVOIR
        jr .say

; Where the letter for yes is also a direction, as O is, the direction in full is no yes.
; In: A = command. Out: Z if it means yes. Uses: AF HL
answer_is_yes:
        cp CMD_YES
        if CMD_SHORT_YES != CMD_YES
        ret z
        cp CMD_SHORT_YES
        ret nz
        ld a,(word_stop)
        ld hl,word_start
        sub (hl)
        dec a
        ret nz
        ld a,(line_buffer)              ; empty for a command from the menus
        cp 1
        sbc a,a
        endif
        ret

turn_play:
        ld hl,command_verb
        ld de,command_last
        ld bc,COMMAND_BYTES
        ldir
        call journal_mark
        call state_clear_sprites
        if HAS_HOOKS
        call features_turn_open
        endif
        if HAS_TIMERS
        call clock_release
        endif
        ld a,1
        ld (moves_left),a
        if HAS_LAST_STAGE
        ld (turn_is_played),a
        endif
        if TURNS_VARIABLE
        ld hl,state+TURNS_VARIABLE
        ld de,(state+TURNS_VARIABLE)
        inc de
        call state_write_word
        endif
        call turn_command
        if DARKNESS_VARIABLE
        push af
        call nc,light_update
        pop af
        endif
        jp nc,turn_conclude
        call journal_undo
        jp turn_prompt

; Out: carry if the command was only a question. Uses: all, IX, IY
turn_command:
        ld a,(command_verb)
        if HAS_SENTENCES
        cp CMD_SAY
        jp z,sentence_command
        endif
        if HAS_BUTTONS
        cp CMD_PRESS
        jp z,button_command
        endif
        if HAS_WORLD
        assert CMD_TAKE_ALL == CMD_JUMP+1
        sub CMD_JUMP
        cp 2
        jp nc,verb_run
        else
        sub CMD_NORTH
        jp c,verb_run
        ld c,a
        sub CMD_JUMP-CMD_NORTH
        jr c,turn_direction
        endif

; In: A = a command that is no verb and no direction, less CMD_JUMP. Out: no carry. Uses: all, IX, IY
turn_plain_command:
        ld hl,.commands
        call table_jump
        or a
        ret
.commands:
        dw .jump,verb_take_all,room_show,.inventory,.wait
        assert $-.commands == 2*(CMD_FIRST_META-CMD_JUMP)

.jump:  xor a
        ld (command_last),a             ; it only made sense from this view
        ld a,(command_first)
        ld (move_target),a
        ret

.inventory:
        if HAS_WORLD
        jp inventory_show
        else
        ld a,CARRIED
        ld c,MSG_VOUS_PORTEZ
        call things_list
        ret z
        ld a,MSG_MAINS_VIDES
        jp say
        endif

.wait:  ld a,MSG_ATTENTE
        jp say

        assert DIRECTION_DOWN == DIRECTION_UP+1 && VERB_DESCEND == VERB_CLIMB+1
        if !HAS_WORLD
; In: C = direction. Out: no carry. Uses: all, IX, IY
turn_direction:
        ld a,c
        sub DIRECTION_UP
        cp 2
        jp nc,room_leave
        add a,VERB_CLIMB
        ld (command_verb),a
        jp verb_run
        endif

; Uses: all, IX, IY
state_present:
        if !DESCRIBES_BY_RULES
        call room_reveal
        endif
        call view_sync
        call audio_sync
        if HAS_WORLD
        call scope_gather
        endif
        if HAS_SPRITES
        call display_thaw
        jp sprites_sync
        else
        jp display_thaw
        endif

; The meta commands, which are not turns.
meta_commands:
        dw meta_again,meta_undo,meta_save,meta_load,game_restart,meta_help
        assert $-meta_commands == 2*(CMD_YES-CMD_FIRST_META)
        dw meta_stray,meta_stray
        if HAS_SCORE_COMMAND
        dw meta_score
        endif
        if HAS_GAME_COMMANDS
        dw meta_exits,meta_transcript,meta_quit
        assert $-meta_commands == 2*(CMD_QUIT+1-CMD_FIRST_META)
        endif

meta_again:
        ld a,(command_last)
        or a
        ld a,MSG_RIEN_A_REFAIRE
        jr z,meta_say
        ld hl,command_last
        ld de,command_verb
        ld bc,COMMAND_BYTES
        ldir
        jp turn_play

meta_undo:
        if HAS_TIMERS
        ld bc,(state_outcome)
        endif
        call journal_undo
        jr c,.undone
        ld a,MSG_RIEN_A_ANNULER
        jr nz,meta_say
        ld a,MSG_TROP_A_ANNULER
        jr meta_say
.undone:
        if HAS_TIMERS
        call clock_hold_if_short
        endif
        call window_clear
        ld a,MSG_ANNULE
        call say
meta_resume:
        if HAS_HOOKS
        call features_reset
        endif
        call room_show
        jp turn_present

meta_load:
        call game_load
        jr nc,meta_done
        if HAS_TIMERS
        call clock_release
        endif
        if DARKNESS_VARIABLE

; A state that comes from another build may have been lit by other rules.
meta_relight:
        call room_load
        call things_unchoose
        call room_lacks_light
        ld hl,state+DARKNESS_VARIABLE
        call state_write
        else
meta_relight    equ meta_resume
        endif
        jr meta_resume

meta_save:
        call game_save
        jr meta_done

meta_help:
        if HAS_BUTTONS
        ld a,MSG_AIDE_SCENARIO
        else
        ld a,MSG_AIDE
        endif
        jr meta_say

meta_stray:
        ld a,MSG_PAS_COMPRIS
meta_say:
        call say
meta_done:
        ld a,(unconfirmed)
        or a
        ld a,MSG_CONFIRMER
        call nz,say
        ld a,(state_outcome)
        or a
        jp z,turn_prompt
        jp game_over

; A tool that has written a state jumps to one of these, from engine_ready or a wait for a key.
tool_enter:
        ld hl,game_start_drawn
        jr tool_go
tool_resume:
        ld hl,meta_relight
tool_go:
        ld sp,stack_top
        push hl
        call journal_start
        call command_forget
        ld (output_mode),a
        call window_open
        jp window_clear

        if HAS_LAST_STAGE
turn_is_played: db 0                    ; 0 from the start of a game to its first command
        endif
command_last:   ds COMMAND_BYTES,0
unconfirmed:    dw 0                    ; the command that the prompt asks about, or 0; and its slot
confirmed:      db 0                    ; not 0 if the present command is the answer
