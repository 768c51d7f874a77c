; The kinds of animal, and how they and the water move.

; A kind's record.
KIND_BIOME      equ 0
KIND_PRICE      equ 1
KIND_EARNINGS   equ 3                   ; coins a second
KIND_WORDS      equ 4                   ; its name, then its complaint about any other biome

        macro animal biome,cost,earnings,name,complaint
        db biome
        dw cost
        db earnings,name,0,complaint,0
        endm

; In the order of images/animals.png, which has two poses of each.
kinds:  dw zebra,giraffe,dolphin,whale,ibex,bear
KIND_COUNT      equ ($-kinds)/2
POSES           equ 2

zebra:   animal BIOME_PRAIRIE,200,10,"Zèbre","Le zèbre ne vit que dans la prairie."
giraffe: animal BIOME_PRAIRIE,1000,40,"Girafe","La girafe ne vit que dans la prairie."
dolphin: animal BIOME_OCEAN,300,15,"Dauphin","Le dauphin ne vit que dans l'océan."
whale:   animal BIOME_OCEAN,2000,80,"Baleine","La baleine ne vit que dans l'océan."
ibex:    animal BIOME_MOUNTAIN,250,12,"Bouquetin","Le bouquetin ne vit qu'en montagne."
bear:    animal BIOME_MOUNTAIN,1500,60,"Ours","L'ours ne vit qu'en montagne."

; In: A = a plot with an animal. Out: IX = its kind. Uses: AF HL
kind_on_plot:
        sub PICTURE_ANIMALS
        assert POSES == 2
        srl a

; In: A = a kind's number. Out: IX = the kind. Uses: F HL
kind_at:
        ld hl,kinds
        call table_word
        push hl
        pop ix
        ret

; In: IX = kind. Out: HL = its name. Uses: AF
kind_name:
        push ix
        pop hl
        ld a,KIND_WORDS
        jp add_hl_a

; In: IX = kind. Out: HL = what it earns in a second.
kind_income:
        ld l,(ix+KIND_EARNINGS)
        ld h,0
        ret

; In: A = a plot with an animal. Uses: all, IX
animal_describe:
        call kind_on_plot
        call kind_name
        call panel_begin
        ld hl,.earns
        call text_print
        call kind_income
        call panel_coins
        ld hl,.period
        jp panel_end
.earns: db " : ",0
.period:
        db " par seconde",0

; Each frame looks at one cell of the view, so that no frame has much to draw.
SWEEP_COLUMNS   equ 8                   ; half as many as the blocks, rounded up to a power of 2
SWEEP_CELLS     equ 128
SWEEP_STRIDE    equ 37                  ; odd, so that it reaches them all, in no obvious order
        assert 2*SWEEP_COLUMNS > VIEW_COLUMNS+1 && SWEEP_CELLS/SWEEP_COLUMNS > VIEW_ROWS

; Gives the next cell its other pose, if it has an animal or water.
; Uses: all
animals_stir:
        ld hl,sweep
        ld a,(hl)
        add a,SWEEP_STRIDE
        and SWEEP_CELLS-1
        ld (hl),a
        and SWEEP_COLUMNS-1
        add a,a
        ld c,a
        ld a,(hl)
        assert SWEEP_COLUMNS == 8
        rept 3
        srl a
        endr
        dec a
        ld b,a
        call view_cell
        call plot_at
        ret z
        ld c,a
        cp PICTURE_ANIMALS
        jr nc,.stir
        cp PICTURE_MIST
        ret z
        call world_biome
        cp BIOME_OCEAN
        ret nz
.stir:  ld a,c
        xor PLOT_POSE
        jp plot_set
