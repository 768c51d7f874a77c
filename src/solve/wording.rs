//! Words a command as a person would. The search tries only one of the commands that do the same,
//! and the phrasebook joins most objects by "with".

use super::act::answer_words;
use crate::compile::{Move, Phrasebook};
use crate::game::interpreter::Interpreter;
use crate::game::{
    Action, Command, Game, Language, Nature, Rule, RuleId, Sentence, State, Trigger, Verb,
    VerbPhrase,
};

/// The verbs that put one thing on another, then those that put it in, as the starts of their words.
const ON: &str = "hang hook place put lay set drop stick pin fix attach mount throw spread \
    accroch pend suspend pos plac mett dépos fix coll attach install lanc jet étal";
const IN: &str = "insert pour slip push plug dip empty load insér vers gliss enfonc introdui tremp \
    plong vid charg rang";

/// The most natural way to give a command, or another that plays exactly the same turn. The parser
/// is not sure to read it as meant, so the caller must try it on the engine.
pub fn natural_move(command: Command, play: &Interpreter, phrasebook: &Phrasebook) -> Option<Move> {
    // The search may let a turn pass by a command that does nothing, as "take all" in a bare room.
    let is_a_wait = (command == Command::TakeAll || play.game.world.is_some())
        && turn(command, play) == turn(Command::Wait, play);
    let plainest = is_a_wait.then_some(Command::Wait);
    let mut wordings = (plainest.into_iter().chain(as_written(command, play))).chain([command]);
    wordings.find_map(
        |command| match (phrasebook.plain(command, &play.state)?, command) {
            (Move::Type(line), Command::Do(phrase)) => {
                Some(Move::Type(with_preposition(line, phrase, play.game)))
            }
            (other, _) => Some(other),
        },
    )
}

/// The line that answers a sentence with a number. `line` says the sentence in its first spelling.
pub fn answer_line(line: &str, sentence: &Sentence, number: i16) -> String {
    let mut words = Vec::from_iter(line.split(' ').map(String::from));
    words.truncate(words.len() - sentence.spellings[0].split_whitespace().count());
    words.push(answer_words(sentence, number));
    words.join(" ")
}

/// The author's rules that a command fires, and the state in which its turn ends.
fn turn(command: Command, play: &Interpreter) -> (Vec<RuleId>, State) {
    let mut play = play.clone();
    play.turn(command);
    let fired = play.fired.iter().filter_map(|it| it.written());
    (fired.collect(), play.state)
}

/// The first of the author's own wordings for the rule that answers a command, among those that do
/// just what the command does.
fn as_written(command: Command, play: &Interpreter) -> Option<Command> {
    let typed = match command {
        Command::Do(typed) => typed,
        // The search may talk to a person by asking about an unknown topic.
        Command::Ask(person, None) => VerbPhrase::with_object(Verb::Talk, person),
        _ => return None,
    };
    let wanted = turn(command, play);
    let is_a_copy = |rule: &&Rule| {
        rule.written()
            .is_some_and(|it| wanted.0.first() == Some(&it))
    };
    let copies = play.game.rules_in(play.state.room).filter(is_a_copy);
    (copies.flat_map(|it| commands(it.trigger, typed))).find(|&it| turn(it, play) == wanted)
}

/// The plainest commands that a trigger awaits. `typed` fills in what it leaves open.
fn commands(trigger: Trigger, typed: VerbPhrase) -> Vec<Command> {
    let verbs = match (trigger, trigger.pattern().map(|it| it.action)) {
        (Trigger::Command(phrase), _) => vec![phrase.verb],
        (_, Some(Action::Verb(verb))) => vec![verb],
        (_, Some(Action::Any)) if trigger.objects()[1].is_some() => vec![Verb::Take, Verb::Use],
        (_, Some(Action::Any)) => vec![Verb::Examine, Verb::Use, Verb::Touch],
        _ => Vec::new(),
    };
    let [first, second] = trigger.objects();
    let objects = [
        (first, second),
        (first.or(typed.first), second),
        (first.or(typed.first), second.or(typed.second)),
    ];
    let phrases = |verb| {
        objects.map(|(first, second)| {
            Command::Do(VerbPhrase {
                verb,
                first,
                second,
            })
        })
    };
    verbs.into_iter().flat_map(phrases).collect()
}

/// Replaces "with" where the verb calls for "on" or "in".
fn with_preposition(line: String, phrase: VerbPhrase, game: &Game) -> String {
    let [with, on, within] = match game.language {
        Language::English => [" with ", " on ", " in "],
        _ => [" avec ", " sur ", " dans "],
    };
    let is_among = |verbs: &str| verbs.split_whitespace().any(|it| line.starts_with(it));
    let natures = phrase
        .second
        .and_then(|it| game.traits(it))
        .map(|it| it.natures);
    let is_a_container = natures.is_some_and(|it| it.has(Nature::Container));
    let preposition = match phrase.verb {
        _ if line.matches(with).count() != 1 => return line,
        // In a world, these words would make it another verb.
        Verb::Drop if game.world.is_some() => return line,
        Verb::Use => on,
        Verb::Custom(_) | Verb::Empty if is_among(IN) => within,
        Verb::Custom(_) | Verb::Drop | Verb::Throw if is_among(ON) && is_a_container => within,
        Verb::Custom(_) | Verb::Drop | Verb::Throw if is_among(ON) => on,
        _ => return line,
    };
    line.replace(with, preposition)
}
