; Buying the strip that the pointer is on.

FIRST_PRICE_EAST_SOUTH  equ 1000
FIRST_PRICE_WEST_NORTH  equ 2000
SECOND_PRICE_EAST_SOUTH equ 5000
; Any other costs this, and so much more for each cell that the zoo already has.
LATER_PRICE             equ 5000
PRICE_PER_CELL          equ 25
        assert LATER_PRICE+PRICE_PER_CELL*WORLD_SIZE*WORLD_SIZE <= MOST_COINS

MOST_PURCHASES  equ 2*WORLD_SIZE-FIRST_COLUMNS-FIRST_ROWS
CLEARING_FRAMES equ 3                   ; from a plot to the next

CHOICE_YES      equ 0
CHOICE_NO       equ 1
YES_COLUMN      equ 30

; Out: price and HL = that of the strip. Uses: all
purchase_price:
        ld a,(pointed_side)
        ld hl,side_purchases
        call add_hl_a
        ld b,(hl)
        ld hl,FIRST_PRICE_WEST_NORTH
        cp SOUTH
        jr c,.first
        ld hl,SECOND_PRICE_EAST_SOUTH
        ld a,b
        dec a
        jr z,.known
        ld hl,FIRST_PRICE_EAST_SOUTH
.first: ld a,b
        or a
        jr z,.known

        ld hl,0
        ld de,PRICE_PER_CELL
        ld a,(zoo_columns)
        call .add_times
        ex de,hl
        ld hl,LATER_PRICE
        ld a,(zoo_rows)
        call .add_times
.known: ld (price),hl
        ret
.add_times:
        add hl,de
        dec a
        jr nz,.add_times
        ret

; Shows the strip's price.
; Uses: all
purchase_describe:
        ld de,(pointer)
        call world_holds
        ld hl,.nothing
        jp nc,panel_say
        ld hl,.for_sale
        call panel_begin
        ld hl,.strips
        ld a,(pointed_side)
        call table_word
        call text_print
        call purchase_price
        call panel_coins
        jp text_finish
.nothing:
        db "Ici finit le monde.",0
.for_sale:
        db "À vendre : ",0
.strips:
        dw .west,.north,.south,.east
.west:  db "colonne ouest, ",0
.north: db "rangée nord, ",0
.south: db "rangée sud, ",0
.east:  db "colonne est, ",0

; Refuses the sale, or asks for confirmation and makes it.
; Uses: all
purchase_offer:
        ld de,(pointer)
        call world_holds
        ld hl,.edge
        jp nc,panel_refuse
        call purchase_price
        call purse_check
        ret c
        call purchase_confirm
        jp nz,pointer_describe

        call purse_pay
        call ledger_add
        ld hl,.bought
        call panel_say
        ld hl,clearing_sound
        call sound_start
        call purchase_clear_fog
        call panel_status
        ld a,(purchase_count)
        cp MOST_PURCHASES
        ret c
        ld hl,title_tune
        call music_start
        ld hl,.whole_world
        jp panel_say
.edge:  db "Rien à acheter : c'est le bout du monde.",0
.bought:
        db "Terrain acheté : la brume se lève !",0
.whole_world:
        db ACCENT,"Bravo ! Le monde entier est votre zoo !",0

; Out: Z if the player agrees to the price. Uses: all
purchase_confirm:
        ld hl,.question
        call panel_begin
        ld hl,(price)
        call panel_coins
        ld hl,.mark
        call panel_end
        ld a,CHOICE_YES
.choose:
        ld (choice),a
        ld hl,.answers
        call table_word
        ld de,MESSAGE_ROW*256+YES_COLUMN
        call text_at
        call text_print
.frame: call game_frame
        ld b,a
        and PAD_DIRECTIONS
        ld a,(choice)
        jr z,.button
        xor CHOICE_YES^CHOICE_NO
        jr .choose
.button:
        ld a,b
        and PAD_CANCEL
        ret nz
        ld a,b
        cp PAD_FIRE
        jr nz,.frame
        ld a,(choice)
        cp CHOICE_YES
        ret
.question:
        db "Acheter pour ",0
.mark:  db " ?",0
.answers:
        dw .yes,.no
.yes:   db ACCENT,"►Oui",PLAIN,"  Non",0
.no:    db " Oui ",ACCENT,"►Non",0

; The fog thins along the strip, and the fence follows it, since it runs round whatever is owned.
; Uses: all
purchase_clear_fog:
        ld a,(pointed_side)
        push af
        ld c,NO_SIDE
        call pointer_outline
        pop af
        push af
        call strip_of
        push hl
        ld bc,.thin
        call rectangle_each
        pop hl
        ld bc,.clear
        call rectangle_each
        pop af
        ld c,a
        call land_extend
        jp view_redraw                  ; the signs have moved too

.thin:  ld a,PICTURE_MIST
        call plot_set
        ld c,WEST                       ; a fence is drawn with the cell behind it
        call .touch_neighbour
        ld c,NORTH
        call .touch_neighbour
        ld b,CLEARING_FRAMES
.frame: push bc
        call game_pass_time
        pop bc
        djnz .frame
        ret
.touch_neighbour:
        push de
        call cell_neighbour
        call view_touch
        pop de
        ret
.clear: ld a,PLOT_EMPTY
        call plot_set
        jp game_pass_time
