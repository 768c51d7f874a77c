//! A generated game of the world model's largest usual size, played through on a 64K machine.

use crate::generated::world::LargeWorld;
use dedale::internals::session::SECOND;

#[test]
fn a_hundred_rooms_play_in_64k_and_no_answer_waits_for_the_disc() {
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
    let prompt = times.partition_point(|&time| time <= SECOND / 10);
    println!(
        "median {median} µs, worst {slowest} µs; {prompt} of {} within 0.1 s",
        times.len()
    );
    // One turn of the disc takes this long. The benchmark gives the times themselves.
    assert!(slowest < SECOND / 5, "{slowest} µs");
    let mut moves = turns.iter().filter(|turn| turn.changes_room);
    assert!(moves.all(|turn| turn.times.end < 3 * SECOND));
}
