; What changes during a game. Each is set before it is read.

; A cell's number is the low byte of its place in these two.
        align PAGE
cells:          ds PAGE                 ; the tile that each cell shows
ground:         ds PAGE                 ; the one that a blast leaves there
        assert CELL_COUNT <= PAGE && hi(ground) == hi(cells)+1

; For each screen, the cells to paint again: the low byte of the list's last entry, then the entries.
stale_lists:    ds 2*STALE_LIST_BYTES
        assert lo(stale_lists) == 0

game_state:     ds 1                    ; a STATE_
lives:          ds 1
map_number:     ds 1
ticks:          ds 1                    ; frames of play on this life, which wrap
late_frames:    ds 1                    ; those of this game that missed their VSYNC
last_frame:     ds 1

hero:           ds ACTOR_BYTES
hero_cell       equ hero+ACTOR_CELL
hero_sprite     equ hero+ACTOR_SPRITE
hero_is_hit:    ds 1                    ; by a barrel
bomb_wanted:    ds 1                    ; not 0: fire was pressed during a step

barrels:        ds BARREL_COUNT*BARREL_BYTES
barrels_thrown: ds 1
ogre_cell:      ds 1
ogre_timer:     ds 1                    ; frames to his next throw
ogre_heading:   ds 1

bomb_cell:      ds 1
fuse:           ds 1                    ; frames to the blast; 0 with no bomb
blast_timer:    ds 1                    ; frames to its end; 0 with no blast
flame_count:    ds 1
flames:         ds MOST_FLAMES*FLAME_BYTES
blocks_broken:  ds 1                    ; on this life

cage_cell:      ds 1
secret_cell:    ds 1                    ; the wall that the note cracks; NO_CELL once it has

tune_wanted:    ds 2
sound_wanted:   ds 2

message:        ds 2
message_next:   ds 2                    ; the code that the panel prints next
message_margin: ds 1                    ; the spaces that it prints first
