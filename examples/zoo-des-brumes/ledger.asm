; The list of purchases.

; An entry.
ENTRY_SIDE      equ 0
ENTRY_PRICE     equ 1
ENTRY_TIME      equ 3
ENTRY_BYTES     equ ENTRY_TIME+CLOCK_BYTES

HEADING_ROW     equ 1
COLUMNS_ROW     equ 4
FIRST_ENTRY_ROW equ 6
PAGE_ENTRIES    equ 15
FOOTER_ROW      equ 23
RULE_MARGIN     equ 2
NUMBER_WIDTH    equ 4
SIDE_COLUMN     equ 7
PRICE_COLUMN    equ 18
PRICE_WIDTH     equ 7
TIME_COLUMN     equ 30

; Notes the purchase of the pointed strip, at `price`.
; Uses: all
ledger_add:
        ld a,(pointed_side)
        ld c,a
        ld hl,side_purchases
        call add_hl_a
        inc (hl)
        ld hl,purchase_count
        ld a,(hl)
        inc (hl)
        call ledger_entry
        assert ENTRY_SIDE == 0 && ENTRY_PRICE == 1 && ENTRY_TIME == 3
        ld (hl),c
        inc hl
        ex de,hl
        ld hl,price
        ldi
        ldi
        ld hl,clock
        ld bc,CLOCK_BYTES
        ldir
        ret

; In: A = a purchase, from 0. Out: HL = its entry. Uses: AF
ledger_entry:
        assert ENTRY_BYTES == 6 && MOST_PURCHASES*ENTRY_BYTES < 256
        add a,a
        ld l,a
        add a,a
        add a,l
        ld hl,ledger
        jp add_hl_a

; Shows it a page at a time, then the zoo again.
; Uses: all
ledger_show:
        ld c,0
.page:  call ledger_page
        push bc
        ld hl,ledger_palette
        call display_show
.frame: call frame_wait
.owed:  call clock_catch_up
        jr c,.owed
        call pad_read
        and PAD_FIRE|PAD_CANCEL|PAD_LEDGER
        jr z,.frame
        pop bc
        cp PAD_CANCEL
        jp z,game_show
        ld a,(purchase_count)
        cp c
        jr nz,.page
        jp game_show

; In: C = the page's first purchase. Out: C = the one after its last. Uses: AF B DE HL
ledger_page:
        push bc
        ld a,SPLIT_NONE
        call screens_reset
        pop bc
        ld hl,.heading
        ld d,HEADING_ROW
        call text_centre
        ld a,(purchase_count)
        or a
        ld hl,.none
        ld d,FIRST_ENTRY_ROW
        call z,text_centre
        ld hl,.columns
        ld de,COLUMNS_ROW*256
        call text_at
        call text_print
        ld d,COLUMNS_ROW+1
        call ledger_rule
        ld d,FOOTER_ROW-1
        call ledger_rule

        ld d,FIRST_ENTRY_ROW
.entry: ld a,(purchase_count)
        cp c
        ld hl,.back
        jr z,.footer
        ld a,d
        cp FIRST_ENTRY_ROW+PAGE_ENTRIES
        ld hl,.more
        jr z,.footer
        push bc
        call ledger_line
        pop bc
        inc c
        inc d
        jr .entry
.footer:
        ld d,FOOTER_ROW
        jp text_centre

.heading:
        db ACCENT,"LISTE DES ACHATS",0
.columns:
        db ACCENT,"  N°   Direction     Prix        Heure",0
.none:  db "Aucun terrain acheté pour l'instant.",0
.more:  db ACCENT,"Feu",PLAIN," : page suivante",0
.back:  db ACCENT,"Feu",PLAIN," : retour au zoo",0

; In: D = row. Uses: AF B E
ledger_rule:
        ld e,RULE_MARGIN
        call text_at
        ld b,TEXT_COLUMNS-2*RULE_MARGIN
.cell:  ld a,'-'
        call text_put
        djnz .cell
        ret

; In: C = a purchase, D = row. Uses: AF BC E HL
ledger_line:
        ld e,0
        call text_at
        ld a,c
        call ledger_entry
        push ix
        push hl
        pop ix
        push hl
        ld h,0
        ld l,c
        inc l
        ld b,NUMBER_WIDTH
        call text_number
        ld e,SIDE_COLUMN
        call text_at
        ld hl,.sides
        ld a,(ix+ENTRY_SIDE)
        call table_word
        call text_print
        ld e,PRICE_COLUMN
        call text_at
        ld l,(ix+ENTRY_PRICE)
        ld h,(ix+ENTRY_PRICE+1)
        ld b,PRICE_WIDTH
        call text_number
        ld e,TIME_COLUMN
        call text_at
        pop hl
        pop ix
        ld bc,ENTRY_TIME
        add hl,bc
        jp panel_time
.sides: dw .west,.north,.south,.east
.west:  db "Ouest",0
.north: db "Nord",0
.south: db "Sud",0
.east:  db "Est",0
