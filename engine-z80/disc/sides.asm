; Asks for sides, and finds out which is in the drive.

; After a failed read: goes on if the player has merely changed sides, else explains and asks.
; In: A = the message of the failure. Uses: all
side_recover:
        cp MSG_PAS_DE_DISQUETTE
        ld hl,(side_in_drive)
        push hl
        call nz,side_identify
        pop hl
        jr nc,.explain
        cp l
        ret nz
        ld a,MSG_DISQUETTE_ILLISIBLE
.explain:
        call side_say
        ld a,l

; Returns once any side of the game is in the drive.
; In: A = the side to ask for. Uses: all
side_ask:
        ld (wanted_side),a
.ask:   ld a,(wanted_side)
        call text_set_byte
        ld a,MSG_INSERER_FACE
        call side_say
.key:   call side_wait
        jr nz,.key
        call side_identify
        jr c,.known
        call say
        jr .ask
.known: ld hl,wanted_side
        cp (hl)
        ret z
        call text_set_byte
        ld a,MSG_AUTRE_FACE

; Speaks of the disc, even in the middle of the intro.
; In: A = message. Uses: AF BC DE
side_say:
        push hl
        push af
        call window_open
        pop af
        call say
        pop hl
        ret

; Out: Z if the player goes on; NZ if they give up, with ESC or a push to the left. Uses: all
side_wait:
        call drive_stop
.key:   ld c,WAIT_DISC
        call key_wait_fresh
        ld hl,window_unread
        ld (hl),0
        call key_confirms
        ret z
        cp KEY_STICK+KEY_LEFT-KEY_UP
        jr z,.give_up
        cp KEY_ESCAPE
        jr nz,.key
.give_up:
        or a
        ret

; Reads the label, then the directory. Each word of a half-read directory is still either right or
; caught by a resource's header.
; Out: carry and A = the side; else A = message. Uses: all
side_identify:
        ld hl,LABEL_SECTOR
        call sector_fetch
        ret nc
        ld hl,sector_buffer
        ld de,label_signature
        ld b,LABEL_SIGNATURE_BYTES
        call bytes_equal
        ld a,MSG_MAUVAISE_DISQUETTE
        ret nz
        ld a,(sector_buffer+LABEL_SIDE)
        push af
        ld hl,(sector_buffer+LABEL_DIRECTORY)
        ld bc,DIRECTORY_ID
        ld de,directory
        call stream_resource
        pop bc
        ret nc
        ld a,b
        ld (side_in_drive),a
        ret

side_in_drive:  db 1
wanted_side:    db 0
