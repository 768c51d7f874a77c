use super::*;

#[test]
fn its_replays_pass() {
    replays_pass(ZOO);
}

#[test]
fn it_grows_to_the_whole_world_at_prices_that_rise() {
    let mut game = Game::run(ZOO);
    game.tap("K", 50);
    game.session.hold(&[key("D")], SECOND);
    let mut prices = Vec::new();
    for (key, strips) in [("D", 11), ("S", 11), ("Q", 4), ("Z", 3)] {
        for _ in 0..strips {
            game.poke("coins", &50_000u16.to_le_bytes());
            game.tap(key, 15);
            while game.byte("pointed_side") == game.symbol("NO_SIDE") as u8 {
                game.tap(key, 15);
            }
            game.tap("K", 5);
            game.tap("K", 150);
            prices.push(50_000 - game.word("coins"));
        }
    }
    assert_eq!([game.byte("zoo_columns"), game.byte("zoo_rows")], [20, 20]);
    game.shows("Le monde entier est votre zoo");

    let fixed = [
        (0, 1000),
        (1, 5000),
        (11, 1000),
        (12, 5000),
        (22, 2000),
        (26, 2000),
    ];
    for &(rank, price) in fixed.iter().rev() {
        assert_eq!(prices.remove(rank), price);
    }
    assert!(
        prices[0] > 5000 && prices.is_sorted_by(|a, b| a < b),
        "{prices:?}"
    );

    game.tap("L", 50);
    game.shows("15 Sud");
    game.shows("page suivante");
    game.tap("K", 50);
    game.shows("29 Nord 14 500");
    game.tap("K", 50);
    game.shows("20x20");
}

#[test]
fn a_full_purse_stays_full() {
    let mut game = Game::run(ZOO);
    game.tap("K", 50);
    game.poke("coins", &59_000u16.to_le_bytes());
    game.poke("income", &32_000u16.to_le_bytes());
    game.session.run_for(3 * SECOND);
    assert_eq!(game.word("coins"), 60_000);
}
