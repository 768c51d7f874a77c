//! A generated game of the world model's largest usual size, played through on a 64K machine.

use crate::generated::world::LargeWorld;
use dedale::internals::session::SECOND;

#[test]
fn a_hundred_rooms_play_in_64k_and_each_answer_starts_within_a_tenth_of_a_second() {
    let world = LargeWorld::new();
    let count = |keywords: &[&str]| {
        let words = world
            .script
            .lines()
            .filter_map(|line| line.split(' ').next());
        words.filter(|word| keywords.contains(word)).count()
    };
    assert_eq!([count(&["#ROOM"]), count(&["#IMAGE"])], [100, 100]);
    assert_eq!([count(&["#OBJECT"]), count(&["#ROUTE"])], [160, 10]);
    assert_eq!(count(&["#INSTEAD", "#AFTER", "#TOPIC", "#ANSWER"]), 300);

    let turns = world.play();
    let answers = turns.iter().filter(|turn| !turn.changes_room);
    let mut times = Vec::from_iter(answers.map(|turn| turn.times.first_character));
    times.sort_unstable();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("median {median} µs, worst {slowest} µs, of {}", times.len());
    assert!(slowest <= SECOND / 10, "{slowest} µs");
    let mut moves = turns.iter().filter(|turn| turn.changes_room);
    assert!(moves.all(|turn| turn.times.end < 3 * SECOND));
}
