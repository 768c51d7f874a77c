use super::*;
use dedale::internals::cpc::{Frame, Output};
use image::RgbaImage;
use image::imageops::{crop_imm, overlay};
use std::collections::BTreeSet;

const COLUMNS: usize = 20;
const ROWS: usize = 11;
const STICK: [Key; 4] = [Key::JOY_UP, Key::JOY_DOWN, Key::JOY_LEFT, Key::JOY_RIGHT];

#[test]
fn its_four_stories_come_true() {
    replays_pass(MAZE);
}

/// The cells that Lison can reach, going through those that are `open`.
fn reach(map: &[u8], open: &[u8]) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    let mut next = Vec::from_iter(map.iter().position(|&cell| cell == b'L'));
    while let Some(cell) = next.pop() {
        if open.contains(&map[cell]) && reached.insert(cell) {
            next.extend([cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS]);
        }
    }
    reached
}

#[test]
fn each_map_can_be_won_and_only_with_bombs() {
    let game = Game::run(MAZE);
    for number in 0..game.symbol("MAP_COUNT") {
        let entry = game.symbol("maps") + 2 * number;
        let start = u16::from_le_bytes([game.at(entry), game.at(entry + 1)]);
        let cells = (start + game.symbol("MAP_CELLS")..).take(COLUMNS * ROWS);
        let map = Vec::from_iter(cells.map(|address| game.at(address)));
        let pipo = map.iter().position(|&cell| cell == b'P').unwrap();
        assert!(!reach(&map, b"L.nP").contains(&pipo), "map {number}");
        let bombed = reach(&map, b"L.nPx");
        assert!(bombed.contains(&pipo), "map {number}");
        let is_inside = |cell: &usize| (1..COLUMNS - 1).contains(&(cell % COLUMNS));
        assert!(bombed.iter().all(is_inside), "map {number}");
    }
}

/// Starts games until the draw gives that map.
fn on_map(title: &Game, number: u8) -> Game {
    let after = |frames| {
        let mut game = Game {
            session: title.session.clone(),
            program: title.program.clone(),
        };
        game.session.run_for(frames * FRAME);
        game.tap("P", 1);
        game
    };
    let found = (1..50)
        .map(after)
        .find(|it| it.byte("map_number") == number);
    found.expect("each map is drawn now and then")
}

/// Pushes the joystick about and drops bombs, with lives enough to go on and an Ogre in a hurry.
fn fidget(game: &mut Game, dice: &mut fastrand::Rng) {
    game.poke("lives", &[3]);
    let lift = game.symbol("LIFT_FRAMES") as u8 + 1;
    game.poke("ogre_timer", &[game.byte("ogre_timer").min(lift)]);
    if dice.u8(..8) == 0 {
        game.session.machine_mut().release_keys();
        game.session.set_key(STICK[dice.usize(..4)], true);
        game.session.set_key(key("K"), dice.u8(..8) == 0);
    }
}

#[test]
fn no_frame_of_any_map_is_late() {
    let title = Game::run(MAZE);
    let mut dice = fastrand::Rng::with_seed(1);
    for number in 0..title.symbol("MAP_COUNT") as u8 {
        let mut game = on_map(&title, number);
        for _ in 0..2000 {
            fidget(&mut game, &mut dice);
            game.session.run_for(FRAME);
        }
        assert_eq!(game.byte("late_frames"), 0, "map {number}");
    }
}

#[test]
fn the_profiler_finds_time_to_spare_in_the_worst_frame() {
    let commands =
        "break life_play\nback continue\nbreak ending_show\ncontinue 30 s\nprofile worst";
    let mut debug = dedale();
    debug
        .arg("debug")
        .arg(folder(MAZE).join("replays/1-no-life-lost.replay"));
    let transcript = stdout(debug.write_stdin(commands).assert().success());
    let (before, _) = transcript.split_once(" us of work").expect(&transcript);
    let work: u64 = before.rsplit(' ').next().unwrap().parse().unwrap();
    assert!((FRAME / 2..FRAME - 500).contains(&work), "{transcript}");
}

/// The maze as the game's variables and its PNG files say that it should look.
fn expected(game: &Game, [tiles, sprites]: &[RgbaImage; 2]) -> RgbaImage {
    let mut picture = RgbaImage::new(160, 176);
    for (cell, address) in (0..COLUMNS * ROWS).zip(game.symbol("cells")..) {
        let tile = crop_imm(tiles, 8 * u32::from(game.at(address)), 0, 8, 16);
        let (x, y) = (cell % COLUMNS * 8, cell / COLUMNS * 16);
        overlay(&mut picture, &*tile, x as i64, y as i64);
    }
    let field = |actor: u16, name| game.at(actor + game.symbol(name));
    let barrels = (0..game.symbol("BARREL_COUNT"))
        .map(|rank| game.symbol("barrels") + rank * game.symbol("BARREL_BYTES"))
        .filter(|&barrel| field(barrel, "ACTOR_SPEED") != 0);
    for actor in barrels.chain([game.symbol("hero")]) {
        let left = 10 * u32::from(field(actor, "ACTOR_SPRITE")) + 1;
        let [x, y] = ["ACTOR_X", "ACTOR_Y"].map(|name| i64::from(field(actor, name)));
        overlay(&mut picture, &*crop_imm(sprites, left, 0, 8, 16), x, y);
    }
    picture
}

#[test]
fn each_frame_shows_the_whole_of_the_one_before_and_nothing_else() {
    let sheet = |name| image::open(folder(MAZE).join("images").join(name)).unwrap();
    let sheets = ["tiles.png", "sprites.png"].map(|name| sheet(name).into_rgba8());
    let mut game = on_map(&Game::run(MAZE), 0);
    let (mut dice, mut frame) = (fastrand::Rng::with_seed(2), Frame::new());
    let (mut wanted, mut compared, mut blasts) = (None::<RgbaImage>, 0, 0);
    for count in 0..900 {
        fidget(&mut game, &mut dice);
        game.session.run_frame(&mut Output {
            frame: Some(&mut frame),
            samples: None,
        });
        let (left, top) = game.session.screen_origin();
        for (x, y, pixel) in wanted.iter().flat_map(RgbaImage::enumerate_pixels) {
            let shown = frame.rgb(left + 4 * x as usize, top + y as usize);
            assert_eq!(shown, pixel.0[..3], "frame {count}, at {x},{y}");
        }
        let is_playing = u16::from(game.byte("game_state")) == game.symbol("STATE_PLAYING");
        wanted = is_playing.then(|| expected(&game, &sheets));
        compared += usize::from(is_playing);
        blasts += usize::from(is_playing && game.byte("blast_timer") != 0);
    }
    assert!(compared > 400 && blasts > 0, "{compared}, {blasts}");
}
