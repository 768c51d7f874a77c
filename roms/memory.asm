; The memory map. In RAM, the firmware only uses areas that Amstrad's firmware also uses.

RESTARTS_END    equ &0040
FONT            equ &3800       ; in the ROM, where programs look for it
ROM_END         equ &4000

DISC_AREA       equ &A700       ; AMSDOS's; only its first byte, the drive's number, is used
DISC_AREA_SIZE  equ &500
VARIABLES       equ &B100
KERNEL          equ &B900
JUMP_BLOCK      equ &BB00
JUMP_BLOCK_END  equ &BDF7
DRIVE_POINTER   equ &BE7D       ; the address of the drive's number
SYSTEM_END      equ &BE80
STACK_BOTTOM    equ &BFA0
STACK_TOP       equ &C000
SCREEN          equ &C000

KEY_QUEUE_SIZE  equ 32          ; a power of two
MAX_PARAMETERS  equ 9
STEM_LENGTH     equ 8
EXTENSION_LENGTH equ 3
EXTENSIONS_TRIED equ 3
EXTENT_BLOCKS   equ 16
MAX_EXTENTS     equ 12
MAX_LINE        equ 24

        nocode
        org VARIABLES

; The kernel and its events.
upper_rom:      ds 1
ram_layout:     ds 1
far_address:    ds 3
interrupt_depth: ds 1
time:           ds 4
ticks_to_scan:  ds 1
frame_events:   ds 2
fast_events:    ds 2
ticker_events:  ds 2
waiting_events: ds 2
                ds 158
interrupt_stack:

; The keyboard. In a line of the key matrix, a set bit is a key that is down.
keys_read:      ds KEY_LINES
keys_down:      ds KEY_LINES
key_queue:      ds 2*KEY_QUEUE_SIZE     ; the key's number, then its modifiers
key_queue_in:   ds 1
key_queue_out:  ds 1
repeating_key:  ds 1
repeat_timer:   ds 1
repeat_period:  ds 1
repeat_delay:   ds 1
shift_lock:     ds 1
caps_lock:      ds 1
returned_char:  ds 1
key_tables:
plain_codes:    ds KEYS
shift_codes:    ds KEYS
control_codes:  ds KEYS
repeating_keys: ds KEY_LINES
key_tables_end:

; The screen.
screen_base:    ds 1            ; the high byte
screen_offset:  ds 2
geometry:
screen_mode:    ds 1
cell_bytes:     ds 1
last_column:    ds 1
screen_width:   ds 2
pixels_per_byte: ds 1
pixel_shift:    ds 1            ; from 640 across to pixels
first_pixel:    ds 1            ; its bits in a byte
last_ink:       ds 1
ink_planes:     ds 4            ; for each bit of an ink, the bits that it sets in a byte
geometry_end:

ink_colours:    ds 2*(PENS+1)   ; the two colours of each pen, then of the border
flash_periods:  ds 2            ; the second, then the first
flash_phase:    ds 1
flash_timer:    ds 1
inks_changed:   ds 1

; Each of these four is an ink, then a byte filled with it.
chosen_inks:
text_pen:       ds 2
text_paper:     ds 2
graphics_pen:   ds 2
graphics_paper: ds 2
chosen_inks_end:

; Text. Rows and columns count from 0, at the top left of the screen.
cursor_row:     ds 1
cursor_column:  ds 1
window_top:     ds 1
window_left:    ds 1
window_bottom:  ds 1
window_right:   ds 1
roll_count:     ds 1
cursor_hidden:  ds 1
text_disabled:  ds 1
text_transparent: ds 1
first_matrix:   ds 1
matrix_table:   ds 2            ; 0 if there is none
control_length: ds 1
control_code:   ds 1
parameters:     ds MAX_PARAMETERS
cell_pixels:    ds 8

; Graphics.
origin_x:       ds 2
origin_y:       ds 2
graphics_x:     ds 2
graphics_y:     ds 2
write_mode:     ds 1
line_length:    ds 2
line_across:    ds 8
line_up:        ds 8

; The disc.
motor_timer:    ds 1
drive:          ds 1
head_track:     ds 1
controller_result: ds 16
disc_format:
first_sector:   ds 1
track_sectors:  ds 1
reserved_tracks: ds 1
disc_format_end:
sector_buffer:  ds SECTOR_BYTES

; The file being read.
disc_attached:  ds 1
file_is_open:   ds 1
file_stem:      ds STEM_LENGTH
file_extension: ds EXTENSION_LENGTH*EXTENSIONS_TRIED    ; in order of preference
extension_rank: ds 1
entry_visitor:  ds 2
file_blocks:    ds EXTENT_BLOCKS*MAX_EXTENTS
file_records:   ds 2            ; not yet in the buffer
file_sector:    ds 2            ; the next to read, counted from the file's first
file_left:      ds 3            ; bytes, by the header
buffer_next:    ds 2
buffer_left:    ds 2
file_header:    ds HEADER_SIZE

; The launcher.
ready_drives:   ds 1
line_typed:     ds 1
line:           ds MAX_LINE

variables_end:
        assert $ <= KERNEL,"the variables run into the kernel"
        code
