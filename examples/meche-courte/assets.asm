; The pictures and the songs. Save one of their files, and `dedale run` starts again with it.

; The tiles are drawn in the cellar's colours. Each map puts its own in the last four pens.
        nocode
        maze_palette 1,2,14,23
        code

tiles:  rept TILE_COUNT,entry
        incpic "images/tiles.png",entry*TILE_WIDTH,0,TILE_WIDTH,TILE_LINES
        endr

; Each has a clear column on its left: cutting from there moves it a pixel to the right.
sprites:
        rept SPRITE_COUNT,entry
        incpic "images/sprites.png",entry*SPRITE_WIDTH+1,0,SPRITE_WIDTH,TILE_LINES
        incpic "images/sprites.png",entry*SPRITE_WIDTH,0,SPRITE_WIDTH,TILE_LINES
        endr

title_picture:
        defpal 0, 0,1,2,3,4,6,9,11,13,14,15,16,18,24,26
        incpacked "images/title.png"
won_picture:
        defpal 0, 0,1,2,3,6,9,11,13,14,15,16,18,24,25,26
        incpacked "images/won.png"
lost_picture:
        defpal 0, 0,1,2,3,6,9,11,13,15,16,18,24,26
        incpacked "images/lost.png"
secret_picture:
        defpal 0, 0,1,2,3,4,5,6,11,13,15,16,17,20,24,26
        incpacked "images/secret.png"

title_tune:     incsong "music/title.mus"
maze_tune:      incsong "music/maze.mus"
hurt_tune:      incsong "music/hurt.mus"
found_tune:     incsong "music/found.mus"
won_tune:       incsong "music/won.mus"
lost_tune:      incsong "music/lost.mus"
secret_tune:    incsong "music/secret.mus"

drop_sound:     incsong "music/drop.mus"
blast_sound:    incsong "music/blast.mus"
throw_sound:    incsong "music/throw.mus"
break_sound:    incsong "music/break.mus"
note_sound:     incsong "music/note.mus"
