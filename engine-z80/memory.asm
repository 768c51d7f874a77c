; The memory map. The image rises from IMAGE_START; the buffers, each as large as the largest
; thing that this game puts in it, descend from the screen.

; What a rule that runs other rules adds to the stack, with some to spare.
NESTING_BYTES   equ 40
; What the live prompt adds when it tests a button or fills the status line.
PROMPT_STACK_BYTES equ 64
; What a world adds, since a room may be shown from within an action, and a text may hold a condition;
; and what each routine that calls another adds there.
WORLD_STACK_BYTES equ 48*(HAS_WORLD|USES_CONTROL_IF)
ROUTINE_BYTES   equ 10
; What an author's Z80 code may use.
NATIVE_STACK_BYTES equ 64
; The deepest expression takes 96 bytes, and may be interrupted by the music. tests/it/turns measures
; what is left.
        if HAS_CALLS
RULES_STACK_BYTES equ 256+MAX_NESTING*NESTING_BYTES
        else
RULES_STACK_BYTES equ 256+HAS_LIVE_PROMPT*PROMPT_STACK_BYTES+USES_OP_ROUTINE*MAX_NESTING*ROUTINE_BYTES
        endif
STACK_BYTES     equ RULES_STACK_BYTES+WORLD_STACK_BYTES+USES_OP_NATIVE*NATIVE_STACK_BYTES
HISTORY_BYTES   equ 256*HAS_HISTORY

; Each eighth of the screen ends with bytes that are never shown. These are the first, and each of the
; others is LINE_STEP further.
screen_gaps     equ SCREEN+SCREEN_ROWS*LINE_BYTES
SCREEN_GAP_BYTES equ LINE_STEP-SCREEN_ROWS*LINE_BYTES

memory_top = SCREEN

        macro reserve area_name,area_bytes
memory_top = memory_top-(area_bytes)
area_name equ memory_top
        endm

; Walked a page at a time.
        reserve journal,3*PAGE
        reserve key_queue,PAGE
; For whichever needs it: a strip of a picture, a sprite, the parser's tables, a menu, a saved game, or
; the sector being read. That sector is forgotten when the display thaws, so thaw before any other use.
        reserve scratch,SCRATCH_BYTES
sector_buffer   equ scratch
        assert lo(journal) == 0 && lo(key_queue) == 0 && lo(scratch) == 0
        assert SCRATCH_BYTES >= STRIP_COLUMNS*STRIP_LINES
        assert SCRATCH_BYTES >= SAVE_SECTORS*SECTOR_BYTES
        assert SCRATCH_BYTES >= SECTOR_BYTES+STATE_BYTES

        reserve stack_bottom,STACK_BYTES
stack_top       equ stack_bottom+STACK_BYTES
        assert stack_bottom >= BANK_WINDOW+BANK_BYTES,"a bank must not hide the stack"

; The cache serves those of these that lie above the bank window.
        reserve view_buffer,VIEW_BUFFER_BYTES
        reserve room_buffer,ROOM_BUFFER_BYTES
        reserve text_buffer,TEXT_BUFFER_BYTES
        reserve tune_buffer,TUNE_BUFFER_BYTES

        reserve sound_buffer,SOUND_BUFFER_BYTES
        reserve scope_table,HAS_WORLD*(THING_COUNT+1)
        reserve text_cache,TEXT_CACHE_BYTES
        reserve history,HISTORY_BYTES
; output_queue shares this one.
        reserve line_buffer,max(MAX_LINE+1,OUTPUT_QUEUE_BYTES)
; For each character of the word that is being printed: its code, then text_accent.
        reserve word_buffer,2*TEXT_COLUMNS

; A game is saved straight from here.
        reserve state,STATE_BYTES
        reserve save_header,SAVE_HEADER_BYTES
        assert state == save_header+SAVE_HEADER_BYTES

buffers_start   equ memory_top
