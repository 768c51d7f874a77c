; The menu of an owned plot: each animal in turn, which shows on the plot, then the list of
; purchases, then the way out. So one button is enough for the whole game.

ITEM_LEDGER     equ KIND_COUNT
ITEM_BACK       equ KIND_COUNT+1
ITEM_COUNT      equ KIND_COUNT+2

; Uses: all, IX
menu_open:
        ld de,(pointer)
        call plot_at
        ld (menu_plot),a
        call world_biome
        ld b,a
        ld c,-1
.fit:   inc c                           ; it opens on the first animal that can live there
        ld a,c
        call kind_at
        ld a,(ix+KIND_BIOME)
        cp b
        jr nz,.fit
        ld a,c

.choose:
        and ITEM_COUNT-1
        assert ITEM_COUNT&(ITEM_COUNT-1) == 0,"a mask makes the menu go round"
        ld (choice),a
        call menu_show
.frame: call game_frame
        ld b,a
        and PAD_RIGHT|PAD_DOWN
        ld a,(choice)
        jr z,.not_next
        inc a
        jr .choose
.not_next:
        ld a,b
        and PAD_LEFT|PAD_UP
        ld a,(choice)
        jr z,.button
        dec a
        jr .choose
.button:
        ld a,b
        and PAD_FIRE|PAD_CANCEL
        jr z,.frame

        push af
        ld a,(menu_plot)
        ld de,(pointer)
        call plot_set
        pop af
        cp PAD_CANCEL
        jp z,pointer_describe
        ld a,(choice)
        cp ITEM_LEDGER
        jp c,menu_buy
        jp z,ledger_show
        jp pointer_describe

; Uses: all, IX
menu_show:
        ld hl,.left
        call panel_begin
        ld a,(choice)
        cp ITEM_LEDGER
        jr c,.animal
        ld hl,.ledger
        jr z,.named
        ld hl,.back
.named: call text_print
        ld a,(menu_plot)
        jr .plot

.animal:
        call kind_at
        call kind_name
        call text_print
        ld hl,.colon
        call text_print
        call menu_price
        ld a,h
        or l
        jr z,.gift
        call panel_coins
        jr .income
.gift:  ld hl,.free
        call text_print
.income:
        ld hl,.comma
        call text_print
        call kind_income
        call panel_income
        call menu_picture

.plot:  ld de,(pointer)
        call plot_set
        ld e,TEXT_COLUMNS-1
        call text_tab
        ld hl,.right
        jp text_print

.left:  db ACCENT,"◄ ",PLAIN,0
.right: db ACCENT,"►",0
.colon: db " : ",0
.comma: db ", ",0
.free:  db ACCENT,"en cadeau",PLAIN,0
.ledger:
        db "Liste des achats",0
.back:  db "Retour",0

; Puts the chosen animal on the plot, in place of any other, or says why not.
; Uses: all, IX
menu_buy:
        ld a,(choice)
        call kind_at
        ld de,(pointer)
        call world_biome
        cp (ix+KIND_BIOME)
        jr z,.fits
        call kind_name
        call string_skip
        jp panel_refuse
.fits:  call menu_price
        call purse_check
        ret c

        call kind_income
        ld de,(income)
        add hl,de
        ld a,(menu_plot)
        cp PICTURE_ANIMALS
        jr c,.alone
        ex de,hl
        call kind_on_plot
        call kind_income
        ex de,hl
        or a
        sbc hl,de
.alone: ld (income),hl
        call purse_pay
        call menu_picture
        ld de,(pointer)
        call plot_set
        ld hl,animal_sound
        call sound_start
        jp pointer_describe

; The first animal is a gift, so that a player who has spent everything on land can still earn.
; In: IX = kind. Out: price and HL = its price. Uses: AF
menu_price:
        ld hl,(income)
        ld a,h
        or l
        jr z,.known
        ld l,(ix+KIND_PRICE)
        ld h,(ix+KIND_PRICE+1)
.known: ld (price),hl
        ret

; Out: A = the chosen animal's first picture. Uses: F
menu_picture:
        ld a,(choice)
        add a,a
        add a,PICTURE_ANIMALS
        ret
