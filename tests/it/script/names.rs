//! Names, quoted texts and English keywords, and how they mix with the numbered style.

use super::{alone, game, load};
use dedale::internals::game::{
    Action, Effect, Entity, Expr, Game, Grammar, Language, ObjectId, Piece, RoomId, Trigger,
    Variable, Verb,
};
use dedale::internals::script::avg::keywords::{ArgumentKind, DIRECTIVES, Directive, WORDS, Word};

fn last_text(game: &Game) -> &[Piece] {
    &game.texts.last().unwrap().pieces
}

fn literal(text: &str) -> Piece {
    Piece::Literal(text.into())
}

#[test]
fn each_spelling_finds_its_own_keyword() {
    for directive in DIRECTIVES {
        for spelling in [directive.name, directive.english] {
            assert_eq!(Directive::find(spelling).unwrap().name, directive.name);
        }
        let help = directive.help();
        assert!(help.english().ends_with('.'), "{}", directive.name);
    }
    for word in WORDS {
        for spelling in [word.name, word.english] {
            assert_eq!(Word::find(word.kind, spelling).unwrap().name, word.name);
        }
    }
}

#[test]
fn a_directive_tells_what_its_arguments_are() {
    use ArgumentKind::{Direction, Flag, Nature, Object, Room, State, Text, Verb};
    let kinds = |name, index| Directive::find(name).unwrap().kinds_at(index);
    assert_eq!(kinds("north", 0), [Room, Text]);
    assert_eq!(kinds("NORD", 1), [Object]);
    assert_eq!(kinds("NORD", 2), []);
    assert_eq!(kinds("INSTEAD", 0), [Verb, Direction]);
    assert_eq!(kinds("INSTEAD", 3), [Flag]);
    assert_eq!(kinds("IS", 7), [State, Nature]);
    let usages = Directive::find("DEPLACER")
        .unwrap()
        .usages(Language::English);
    assert_eq!(
        Vec::from_iter(usages),
        ["#MOVE object,place", "#MOVE ALL,place", "#MOVE PLAYER,room"]
    );
}

#[test]
fn a_quoted_text_holds_commas_quotes_and_lines() {
    let script = "#ROOM a\n#ON_ENTER\n#SAY \"One, two; \\\"three\\\"  \n\n  #4{/}\n five\\\\\" ; \"six\n#LOSE";
    assert_eq!(
        last_text(&game(script)),
        [literal("One, two; \"three\" #4\nfive\\")]
    );
    for text in ["“a, “b””", "« a, “b” »"] {
        let game = game(&format!("#SALLE a\n#ENTREE\n#DIRE {text}"));
        assert_eq!(last_text(&game), [literal("a, \"b\"")]);
    }
}

#[test]
fn a_chain_of_conditions_in_a_text_nests() {
    let game = game("#ROOM a\n#DESCRIPTION \"{if 1}a{else if 2}b{sinon}c{end}\\{end}\"");
    let test = |number| Piece::If(Expr::Number(number));
    let expected = [
        test(1),
        literal("a"),
        Piece::Else,
        test(2),
        literal("b"),
        Piece::Else,
        literal("c"),
        Piece::End,
        Piece::End,
        literal("{end}"),
    ];
    assert_eq!(last_text(&game), expected);
    assert!(game.world.is_none());
}

#[test]
fn names_get_numbers_above_the_scripts_own_and_leave_the_start_alone() {
    let game = game("#SALLE cave\n#SALLE 7\n#BAS cave\n#SALLE grenier (1,2,3)");
    assert_eq!(game.room_named("CAVE").unwrap(), RoomId(8));
    assert_eq!(game.rooms[&RoomId(9)].position, Some((1, 2, 3)));
    assert_eq!(game.starts, [RoomId(7)]);
    assert_eq!(game.rooms[&RoomId(8)].outcome, None);
    let rooms = |count| String::from_iter((0..count).map(|n| format!("#ROOM r{n}\n")));
    assert_eq!(super::game(&rooms(221)).rooms.len(), 221);
    assert_eq!(load(&alone(&rooms(222)), false).1[0].code, "too-many");
}

#[test]
fn every_use_of_a_name_is_recorded_even_after_a_broken_line() {
    let script = "#ROOM hall,\"Hall\"\n#NORTH\n#DESCRIPTION \"A\n{if AT(key,hall)}key{end}\"\n\
                  #OBJECT key,\"a key\"\n#INSTEAD FLY,key\n#MOVE KEY,hall";
    let (game, faults) =
        dedale::internals::script::read(super::NAME.as_ref(), &alone(script), false);
    assert!(faults.has_errors());
    let uses = |entity| {
        let uses = game.names[entity].uses.iter();
        Vec::from_iter(uses.map(|it| (it.line(), it.column(), it.text().to_owned())))
    };
    let key = |line, column, text: &str| (line, column, text.to_owned());
    assert_eq!(
        uses(Entity::Object(ObjectId(1))),
        [key(4, 8, "key"), key(6, 14, "key"), key(7, 7, "KEY")]
    );
    assert_eq!(
        uses(Entity::Room(RoomId(1))),
        [key(4, 12, "hall"), key(7, 11, "hall")]
    );
}

#[test]
fn the_article_gives_the_grammar() {
    let read = |language, name| {
        let game = game(&format!(
            "#LANGUE {language}\n#SALLE a\n#OBJET b,\"{name}\""
        ));
        let object = &game.objects[&ObjectId(1)];
        let Grammar {
            feminine,
            plural,
            proper,
            definite,
            aspirated,
            mass,
            silent_h,
        } = object.grammar;
        let marks = [
            (feminine, "F"),
            (plural, "S"),
            (proper, "P"),
            (definite, "D"),
            (aspirated, "H"),
            (mass, "M"),
            (silent_h, "V"),
        ];
        let marks = String::from_iter(marks.iter().filter(|it| it.0).map(|it| it.1));
        format!("{}:{marks}", object.name.text)
    };
    for (language, name, expected) in [
        ("FR", "un arc", "arc:"),
        ("FR", "Une hache", "hache:FH"),
        ("FR", "une horloge", "horloge:F"),
        ("FR", "des allumettes", "allumettes:FS"),
        ("FR", "du gravier", "gravier:M"),
        ("FR", "de l’eau", "eau:FM"),
        ("FR", "la houle", "houle:FDH"),
        ("FR", "Berthe", "Berthe:P"),
        ("EN", "an hourglass", "hourglass:V"),
        ("EN", "a unicorn", "unicorn:H"),
        ("EN", "some water", "water:M"),
        ("EN", "some bags of moss", "bags of moss:S"),
        ("EN", "Anna", "Anna:P"),
    ] {
        assert_eq!(read(language, name), expected);
    }
}

#[test]
fn a_scripts_own_names_win_over_newer_keywords() {
    let game = game(
        "#NOM_JEU \"Or\"\n#VARIABLE score\n#VARIABLE not\n#VARIABLE turns\n#VARIABLE location\n\
         #VERBE CMD_TIRER,tirer\n#VERBE CMD_OPEN,forcer\n#LIBELLE ONCE,\"{SCORE} {TOURS}\"\n#LIBELLE \"A\",b\n\
         #SALLE 1\n#COMMANDE CMD_TIRER,0,0,RES_CMD_AFFLIBELLE,ONCE\n#OU CMD_OPEN\n\
         #RESULTAT RES_CMD_AFFLIBELLE,\"A\"\n#FAIRE location = not - turns",
    );
    assert!(game.world.is_none());
    assert_eq!(game.title, "\"Or\"");
    let variable = |name| game.variable_named(name).unwrap();
    let score = Piece::Value(variable("score"));
    assert_eq!(
        game.texts[0].pieces,
        [literal("\""), score, literal(" {TOURS}\"")]
    );
    let rules = &game.rooms[&RoomId(1)].rules;
    for (rule, rank) in rules.iter().zip(0..) {
        assert!(matches!(rule.trigger, Trigger::Command(it) if it.verb == Verb::Custom(rank)));
        assert_eq!(rule.once, None);
    }
    let [not, turns] = ["not", "turns"].map(|name| Expr::Variable(variable(name)));
    let difference = Expr::binary(dedale::internals::game::Operator::Subtract, not, turns);
    let expected = [
        Effect::Print(0.into()),
        Effect::Print(1.into()),
        Effect::Assign(variable("location"), difference),
    ];
    assert_eq!((rules.len(), &rules[0].effects[..]), (2, &expected[..]));
}

#[test]
fn a_numbered_objects_name_has_no_article() {
    let script = "#LANGUE EN\n#OBJET 1,M,\"The Book\"\n#OBJET 2,M,\"The Moon\",PROPRE\n#OBJET 3,M,\"hourglass\"\n#SALLE a";
    let (game, faults) = load(&alone(script), false);
    let doubled = faults.iter().filter(|it| it.code == "double-article");
    assert_eq!(
        Vec::from_iter(doubled.map(|it| it.span.as_ref().unwrap().line())),
        [2]
    );
    assert!(game.unwrap().objects[&ObjectId(3)].grammar.silent_h);
}

#[test]
fn points_go_to_the_scripts_own_score_and_its_verb_is_the_one_awaited() {
    let game =
        game("#GAME \"A\"\n#VARIABLE Score,3\n#VERB north\n#ROOM a\n#INSTEAD NORTH\n#POINTS 1");
    assert_eq!(game.title, "A");
    let score = game.world.as_ref().unwrap().score.map(Variable::Named);
    assert_eq!(score, game.variable_named("score"));
    let pattern = game.rooms[&RoomId(1)].rules[0].trigger.pattern().unwrap();
    assert_eq!(pattern.action, Action::Verb(Verb::Custom(0)));
}

#[test]
fn only_a_rule_that_can_go_on_may_call_a_routine_that_does() {
    let script = |head| {
        format!("#ROOM a\n#{head} READ\n#CALL b\n#WIN\n#ROUTINE b\n#CALL c\n#ROUTINE c\n#CONTINUE")
    };
    assert_eq!(load(&alone(&script("INSTEAD")), false).1.to_string(), "");
    assert_eq!(
        load(&alone(&script("COMMAND")), false).1[0].code,
        "no-effect"
    );
}

#[test]
fn strict_refuses_each_novelty() {
    let base =
        "#LIBELLE A,A\n#OBJET 1,M,A\n#ARRIVEE 2\n#SALLE 2\n#SALLE 1\n#NORD 2\n#OBJET_VISIBLE 1\n";
    assert_eq!(load(&alone(base), true).1.to_string(), "");
    for line in [
        "#SOUTH 2",
        "#SUD A",
        "#SUD \"Non.\"",
        "#DEDANS 2",
        "#SALLE cave",
        "#SALLE 3,A",
        "#OBJET 2,A",
        "#OBJET 2,M,\"B\"",
        "#VUE 1,A",
        "#COMMANDE LIRE,1,0,0,0,0,0",
        "#COMMANDE CMD_READ,1,0,0,0,0,0",
        "#COMMANDE CMD_POUSSER,1,0,0,0,0,0",
        "#COMMANDE CMD_LIRE,1,0,VANISH,1,0,0",
        "#COMMANDE CMD_LIRE,1,0,RES_CMD_OBJ_DISPARAIT,OBJET1,0,0",
        "#COMMANDE CMD_LIRE,1,0,0,0,0,0,ONCE",
        "#OBJET 2,M,A\n#OBJET_FIXE 2,OUVERT",
        "#OBJET 2,M,A\n#OBJET_FIXE 2,OBJ_VERROUILLE",
    ] {
        let files = alone(&format!("{base}{line}"));
        assert!(load(&files, false).0.is_some(), "{line}");
        let (_, faults) = load(&files, true);
        assert!(faults.iter().any(|it| it.code == "not-strict"), "{line}");
    }
}
