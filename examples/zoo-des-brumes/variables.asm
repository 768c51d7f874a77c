; What changes during a game. All of it starts at 0, unless game_play says otherwise.

        align PAGE
variables:
block:          ds BLOCK_BYTES          ; where one is put together
stale_blocks:   ds VIEW_COLUMNS*VIEW_ROWS       ; row by row. Not 0: to be drawn again
        assert hi($) == hi(variables),"these are walked by their low byte"

view_x:         ds 1                    ; the block at the top left of the screen
view_y:         ds 1
view_has_moved: ds 1                    ; not 0: it is being drawn on the hidden screen

plots:          ds WORLD_SIZE*WORLD_SIZE        ; row by row: a PLOT_, or the picture that stands there
zoo:            ds RECTANGLE_BYTES
strips:         ds SIDES*RECTANGLE_BYTES        ; the column or row beyond each side
zoo_columns:    ds 1
zoo_rows:       ds 1

pointer:                                ; a cell
pointer_column: ds 1
pointer_row:    ds 1
pointed_side:   ds 1                    ; that of the strip under it, or NO_SIDE
repeat_timer:   ds 1                    ; frames until a held direction counts again

coins:          ds 2
income:         ds 2                    ; a second
price:          ds 2                    ; of what is on offer
choice:         ds 1                    ; in the menu, or in the confirmation
menu_plot:      ds 1                    ; what was on the plot before the menu opened

frames_seen:    ds 1                    ; the low byte of frame_count, as far as the game has got
clock_frames:   ds 1
clock:                                  ; the time of play
clock_hours:    ds 1
clock_minutes:  ds 1
clock_seconds:  ds 1
sweep:          ds 1                    ; how far the animation has got

purchase_count: ds 1
side_purchases: ds SIDES
ledger:         ds MOST_PURCHASES*ENTRY_BYTES

VARIABLE_BYTES  equ $-variables
