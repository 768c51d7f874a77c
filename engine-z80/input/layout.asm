; Learns the keyboard's layout from the firmware, which must still be there.

; What the firmware's key tables hold.
FIRMWARE_PAD_0      equ &80             ; then 1 to 9
AZERTY_A_KEY        equ 67
STICK_FIRST_KEY     equ STICK_LINE*8

; Builds a key table at `keys` from the firmware's, so that each key types what is on it.
; Uses: all, IX
keys_copy:
        ld a,AZERTY_A_KEY
        call KM_GET_TRANSLATE
        cp 'a'
        jr nz,.table
        ld hl,azerty_meanings
        ld (key_meaning.list+1),hl
.table: ld ix,keys
        ld b,0
.key:   ld a,b
        call KM_GET_TRANSLATE
        call key_meaning
        ld (ix+0),a
        ld a,b
        call KM_GET_SHIFT
        call key_meaning
        ld (ix+KEY_COUNT),a
        inc ix
        inc b
        ld a,b
        cp KEY_COUNT
        jr c,.key
        ld de,keys+STICK_FIRST_KEY
        call .stick
        ld de,keys+KEY_COUNT+STICK_FIRST_KEY
.stick: ld hl,stick_meanings
        ld bc,STICK_MEANING_COUNT
        ldir
        ret

; In: A = the firmware's code. Out: A = the engine's. Uses: F C HL
key_meaning:
        ld c,a
.list:  ld hl,key_meanings
.next:  ld a,(hl)
        inc hl
        or a
        jr z,.unlisted
        cp c
        ld a,(hl)
        ret z
        inc hl
        jr .next
.unlisted:
        ld a,c
        sub FIRMWARE_PAD_0
        cp 10
        jr nc,.not_pad
        add a,'0'
        ret
.not_pad:
        ld a,c
        sub ' '
        cp '~'+1-' '
        ld a,c
        ret c
        ld a,KEY_NONE
        ret

; A French CPC has its accented letters at these codes. The parser ignores accents.
azerty_meanings:
        db '@','a', &5C,'c', '{','e', '|','u', '}','e'
key_meanings:
        db &0D,KEY_RETURN, &8B,KEY_RETURN, &FC,KEY_ESCAPE, &7F,KEY_DELETE, &10,KEY_CLEAR
        db &09,KEY_MENU, &E0,KEY_MENU
        db &F0,KEY_UP, &F1,KEY_DOWN, &F2,KEY_LEFT, &F3,KEY_RIGHT
        db &AB,'n', &A1,'N'             ; a Spanish CPC's n with a tilde
        db 0

stick_meanings:
        db KEY_STICK,KEY_STICK+1,KEY_STICK+2,KEY_STICK+3,KEY_FIRE,KEY_ESCAPE,KEY_NONE
STICK_MEANING_COUNT equ $-stick_meanings
