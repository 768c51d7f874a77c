; The maps. Each has its own colours for the floor and the walls, its cells and its name.
;
;   # a wall    x a crate    L Lison    P Pipo    O the Ogre    n a note    ? the wall that it cracks
;
; Walls must close each map all round.

MAP_CELLS       equ PALETTE_BYTES
MAP_NAME        equ MAP_CELLS+CELL_COUNT

; The first three pens are the text's. Pen 0 is transparent, so black comes twice.
        macro maze_palette floor,dark,middle,light
        defpal 0, 0,26,24,0,15,6,3,16,11,9,18,13, floor,dark,middle,light
        endm

        macro map_name first_byte,name
        assert $-first_byte == MAP_NAME,"a map has 11 rows of 20 cells"
        db name,0
        endm

maps:   dw cellar,cistern,forge,mine
MAP_COUNT       equ ($-maps)/2

cellar: maze_palette 1,2,14,23
        db "####################"
        db "#L....#.......x..#P#"
        db "#.###.#.###.####.#.#"
        db "#.#.....#......#.x.#"
        db "#.#.###.#.#O##.###x#"
        db "#.#x#.....###..#...#"
        db "#.x.#.###.....##.#.#"
        db "###.#...###.#....#.#"
        db "#...###x#...#.##x#.#"
        db "#.#.......#.......x#"
        db "####################"
        map_name cellar,"La cave"

cistern:
        maze_palette 1,9,10,19
        db "####################"
        db "#P.x..#.....x...#..#"
        db "####.##.#.#####.x.##"
        db "#..x....#.....#.#..#"
        db "#.##.####.###...##.#"
        db "#.#.......O...#..x.#"
        db "#x#.####.####.##.#.#"
        db "#.....x..#.......#.#"
        db "#.#.####.#.###x###.#"
        db "#.#..x.....x......L#"
        db "####################"
        map_name cistern,"La citerne"

forge:  maze_palette 0,3,6,16
        db "####################"
        db "#...x.......x....O.#"
        db "#.#.#.#.#.#.#.#.##.#"
        db "#.x...x............#"
        db "#.#.#.###x###.#x#.##"
        db "#...x.#.x.xP#......#"
        db "#.#.#.#######.#.#x.#"
        db "#.x.......x.......##"
        db "###.#x#.#.#.#x#.#..#"
        db "#L......x.......x..#"
        db "####################"
        map_name forge,"La forge"

mine:   maze_palette 1,3,12,25
        db "####################"
        db "#..x...L#....x...xP#"
        db "#.###.###.##.#.#####"
        db "#...#.....#..#.....#"
        db "###.#.###.#.####.#.#"
        db "#...x...#........O.#"
        db "#.#####.###x##.###.#"
        db "#.x...#.#......x...#"
        db "###.#.#x#.####.###.#"
        db "#...#.....n.##.....#"
        db "###########?########"
        map_name mine,"La mine"
