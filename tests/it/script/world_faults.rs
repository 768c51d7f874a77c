//! What a new author reads about the mistakes that are easy to make with rooms, objects and rules.

use super::{alone, load};

const BASE: &str = "\
#LANGUAGE EN
#VARIABLE count
#OBJECT lamp,\"a lamp\"
#AT PLAYER
#ROOM hall,\"Hall\"
";

macro_rules! snapshots {
    ($($name:ident: $lines:literal)*) => {$(
        #[test]
        fn $name() {
            let (_, diagnostics) = load(&alone(&format!("{BASE}{}", $lines)), false);
            let text = format!("...\n{}\n-----\n{diagnostics}", $lines);
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(text);
            });
        }
    )*};
}

snapshots! {
    quotes: r#"#DESCRIPTION A hall, all in marble.
#ON_ENTER
#SAY Hello there
#SAY "Hello, and
      welcome.
#SAY "She says "hello, you" to me."
#SAY "One."
     "Two."
#SAY "{if count}Odd{else}even{else}, {cuont}"
#SAY "{if RANDOM(0,1)}Heads{endif}{end}{end} {count""#
    rooms_and_objects: r#"#NORTH hal
#SOUTH lamp
#WORDS lobby
#ROOM great hall,"Great hall"
#OBJECT count,"a count"
#OBJECT box,"a box",CONTAINER
#IS CONTAINR,OPEN,LOCKED
#SCENERY
#AT lamp
#KEY box
#EAST hall
#TOPIC weather
#OBJECT bag,"bag"
#IS CONTAINER
#AT sack
#OBJECT sack,"un sac"
#IS CONTAINER
#AT bag"#
    heads_and_branches: r#"#INSTEAD EXAMIN,lamp
#IF lamp
#IF LOCATION == lamp OR count == LIT
#MOVE lamp,PLAYR
#MOVE lamp,WORN
#ELSE
#END
#INSTEAD LOOK,lamp
#WHEN HAS(lmap) && count
#WHEN DARKNES
#PRINT "Dark."
#END
#AFTER TAKE
#CONTINUE
#DO TURNS = 0
#CALL tock
#ROUTINE tick
#OR HAS(lamp)
#CALL tick"#
    world_warnings: r#"#NORTH vault,door
#SOUTH pit
#INSTEAD *,lamp
#INSTEAD DROP,lamp
#AFTER LIGHT,lamp
#AFTER PUSH
#OBJECT door,"a door"
#KEY key
#OBJECT guard,"a guard"
#IS PERSON
#INSTEAD GIVE
#OBJECT ghost,"a ghost"
#AT NOWHERE
#ROOM vault,"Vault"
#SOUTH hall,door
#DARK
#OBJECT key,"a key"
#ROOM pit,"Pit"
#VERB take,steal
#ROUTINE idle"#
}

#[test]
fn a_first_guess_at_the_language_gets_a_hint_that_works() {
    for (lines, hint) in [
        ("#OBJECT x,\"an axe\"\n#IS PORTABLE", "unless it is `FIXED`"),
        ("#OBJECT x,\"an axe\"\n#SYNONYM hatchet", "`#WORDS hatchet`"),
        ("#OBJECT x,\"an axe {count}\"", "swap two objects"),
        ("#INSTEAD EXAMINE,PLAYER", "`#MESSAGE REPONSE_MOI,text`"),
        ("#ON_ENTER\n#SET lamp,FIXED", "this is a nature"),
        ("#ON_ENTER\n#STOP lamp", "`#ROUTE room,room`"),
        ("#ON_ENTER\n#GOTO hall", "`#MOVE`"),
        (
            "#OBJECT x,\"a desk\"\n#IS SUPPORTER,CONTAINER",
            "a desk and its drawer",
        ),
        (
            "#NORTH hall,x\n#OBJECT x,\"a door\"\n#AT NOWHERE",
            "for a secret passage",
        ),
        (
            "#NORTH hall,x\n#OBJECT x,\"a door\"\n#ROUTE hall",
            "this object is a door",
        ),
    ] {
        let (_, diagnostics) = load(&alone(&format!("{BASE}{lines}")), false);
        assert!(diagnostics.to_string().contains(hint), "{diagnostics}");
    }
}

#[test]
fn a_room_cannot_be_dark_according_to_the_darkness() {
    let (_, diagnostics) = load(&alone(&format!("{BASE}#DARK NOT DARKNESS")), false);
    let text = diagnostics.to_string();
    assert!(text.contains("cannot depend on `DARKNESS`"), "{text}");
}
