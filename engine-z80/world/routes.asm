; The things that go round a route, a room after each turn.
;
; `routes` has a record for each, and a word of 0 ends it.

ROUTE_THING     equ 0
ROUTE_STEP      equ 2                   ; the address of the variable that holds its index in the rooms
ROUTE_LENGTH    equ 4
ROUTE_ROOMS     equ 5

; Uses: all, IX
routes_follow:
        ld ix,routes
.route: ld a,(ix+ROUTE_THING+1)
        or a
        ret z
        call route_follow
        ld de,ROUTE_ROOMS
        ld c,(ix+ROUTE_LENGTH)
        ld b,d
        add ix,de
        add ix,bc
        jr .route

; Moves one thing, unless a rule has stopped it or taken it off its route, and tells the player who sees that.
; In: IX = route. Uses: all
route_follow:
        ld e,(ix+ROUTE_THING)
        ld d,(ix+ROUTE_THING+1)
        ld a,(de)
        ld c,a
        ld l,(ix+ROUTE_STEP)
        ld h,(ix+ROUTE_STEP+1)
        inc hl
        ld a,(hl)                       ; the high byte is set while a rule has stopped the thing
        or a
        ret nz
        dec hl
        ld b,(hl)
        call route_room
        cp c
        jr z,.found
        ld b,0
.search:
        call route_room
        cp c
        jr z,.found
        inc b
        ld a,b
        cp (ix+ROUTE_LENGTH)
        jr c,.search
        ret
.found: inc b
        ld a,b
        cp (ix+ROUTE_LENGTH)
        jr c,.step
        xor a
        ld b,a
.step:  call state_write
        call route_room
        cp c
        ret z
        ex de,hl
        call state_write
        ld b,a
        if DARKNESS_VARIABLE
        call dark_test
        ret nz
        endif
        call thing_object
        ld (text_object),a
        ld a,(state_room)
        cp b
        jr z,.arrives
        xor c
        ret nz
        call room_field
        ld a,b
        ld bc,DIRECTION_COUNT
        cpir
        ld a,MSG_S_EN_VA
        jp nz,say
        ld a,DIRECTION_COUNT-1
        sub c
        call text_set_byte
        ld a,MSG_S_EN_VA_VERS
        jp say
.arrives:
        ld a,MSG_ARRIVE
        jp say

; In: IX = route, B = an index. Out: A = that room. Uses: F
route_room:
        push hl
        push ix
        pop hl
        ld a,ROUTE_ROOMS
        call add_hl_a
        ld a,b
        call add_hl_a
        ld a,(hl)
        pop hl
        ret
