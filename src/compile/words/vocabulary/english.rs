//! The engine's English.

use super::*;
use crate::compile::codes::{direction, *};
use crate::game::Direction;

#[rustfmt::skip]
pub const ENGLISH: Vocabulary = Vocabulary {
    verbs: &[
        (Verb::Open, "OPEN", "REOPEN*, UNCOVER*, UNWRAP*, UNFOLD*, UNPACK*; FORCE, PRY*, PRISE*, JEMMY*, WRENCH*"),
        (Verb::Close, "CLOSE, SHUT", "SLAM*, SEAL*"),
        (Verb::Lift, "LIFT, RAISE, MOVE, LIFT UP, LOOK UNDER", "SHIFT*"),
        (
            Verb::Examine,
            "EXAMINE, X, EX, LOOK, L, INSPECT, SEARCH",
            "CHECK, STUDY, DESCRIBE*, WATCH, OBSERVE*, VIEW*, SEE, PEER*, PEEK*, INVESTIGATE*, RUMMAGE*, EXPLORE*, \
             SCAN*, SURVEY*, ADMIRE*, GAZE*, STARE*, GLANCE*, FRISK*, RIFLE*, SIFT*, LEAN*, HAVE A LOOK*, \
             TAKE A LOOK*, WHAT'S*, WHO'S*, WHAT IS, WHO IS",
        ),
        (Verb::Light, "LIGHT, IGNITE, TURN ON, SWITCH ON", "RELIGHT*, KINDLE*; BURN"),
        (Verb::Extinguish, "EXTINGUISH, DOUSE, PUT OUT, BLOW OUT, TURN OFF, SWITCH OFF", "SNUFF*"),
        (Verb::Fill, "FILL, FILL UP, REFILL", ""),
        (Verb::Empty, "EMPTY, POUR, POUR OUT", "SPILL*, TIP*, DRAIN*"),
        (Verb::Climb, "CLIMB, CLIMB UP, ASCEND, SCALE, UP", "MOUNT*, CLAMBER*, SCRAMBLE*, BOARD*, RIDE*, STAND ON"),
        (Verb::Descend, "DESCEND, CLIMB DOWN, DOWN", "DISMOUNT*"),
        (
            Verb::Take,
            "TAKE, GET, GRAB, PICK, PICK UP",
            "CARRY, HOLD, COLLECT*, FETCH*, RETRIEVE*, CATCH, SEIZE*, ACCEPT*, GATHER*, GRASP*, GRIP*, SNATCH*, \
             REACH*, BORROW*, UNHOOK*; STEAL, PINCH*, NICK*, SWIPE*",
        ),
        (Verb::Drop, "DROP, PUT, PUT DOWN, DISCARD", "PLACE, SET, SET DOWN*, REPLACE*, DUMP*, THROW AWAY"),
        (Verb::Read, "READ", "REREAD*, CONSULT*, PERUSE*, BROWSE*, SKIM*, DECIPHER*"),
        (
            Verb::Talk,
            "TALK, SPEAK, ASK",
            "TELL, CHAT, QUESTION, INTERROGATE*, CONVERSE*, DISCUSS*, INFORM*, WARN*, EXPLAIN*, REQUEST*, INQUIRE*, \
             ENQUIRE*, INTRODUCE*, WHY*, HOW*; BEG*, PLEAD*, PERSUADE*, CONVINCE*, COMFORT*; ACCUSE*, CHALLENGE*, \
             ARGUE*; GREET, HELLO, HI, SAY HELLO, SAY HI; CALL",
        ),
        (Verb::Give, "GIVE, OFFER, HAND", "LEND*, DELIVER*, PASS*, BRING*; FEED"),
        (Verb::PutIn, "PUT IN, INSERT", "STOW*, STUFF*, SLIP*, SLIDE*, STICK*, FIT*, DIP*"),
        (Verb::PutOn, "PUT ONTO, HANG", ""),
        (Verb::Wear, "WEAR, PUT ON", "DON*"),
        (Verb::Remove, "TAKE OFF", "DOFF*"),
        (Verb::Lock, "LOCK", ""),
        (Verb::Unlock, "UNLOCK", "UNBOLT*, UNLATCH*"),
        (Verb::Push, "PUSH", "SHOVE*, NUDGE*, PRESS"),
        (Verb::Pull, "PULL", "DRAG, TUG*, HAUL, YANK*, HEAVE*, REEL*, DRAW*; LOWER*"),
        (Verb::Turn, "TURN", "ROTATE, TWIST*, WIND*, CRANK*, ADJUST*, FLIP*, SPIN; UNSCREW*; SCREW*"),
        (Verb::Touch, "TOUCH", "FEEL, POKE, PROD*, TAP; STROKE, PET, PAT*, TICKLE*"),
        (Verb::Smell, "SMELL", "SNIFF, INHALE*, BREATHE*"),
        (Verb::Listen, "LISTEN", "HEAR"),
        (Verb::Eat, "EAT", "BITE, CHEW*, NIBBLE*, DEVOUR*; TASTE, LICK*"),
        (Verb::Drink, "DRINK", "SIP, SWALLOW*, GULP*"),
        (
            Verb::Hit,
            "HIT",
            "STRIKE, BANG*, BASH, WHACK*, THUMP*, SMACK*, BEAT*, HAMMER*, POUND*, PUNCH, SLAP, KICK; KNOCK; BREAK, \
             SMASH, DESTROY*, CRUSH*, SHATTER*; ATTACK, FIGHT, KILL",
        ),
        (Verb::Use, "USE", "APPLY, OPERATE*, ACTIVATE*, WORK*, ENGAGE*, START*, TRY"),
        (Verb::Show, "SHOW", "PRESENT*, DISPLAY*"),
        (Verb::Throw, "THROW", "TOSS, HURL*, FLING*, CHUCK*, CAST*, ROLL"),
    ],
    commands: &[
        (direction(Direction::North), "NORTH, N", ""),
        (direction(Direction::South), "SOUTH, S", ""),
        (direction(Direction::East), "EAST, E", ""),
        (direction(Direction::West), "WEST, W", ""),
        (direction(Direction::Up), "UP, U", "UPSTAIRS*"),
        (direction(Direction::Down), "DOWN, D", "DOWNSTAIRS*"),
        (direction(Direction::NorthEast), "NORTHEAST, NE, NORTH EAST", ""),
        (direction(Direction::SouthWest), "SOUTHWEST, SW, SOUTH WEST", ""),
        (direction(Direction::NorthWest), "NORTHWEST, NW, NORTH WEST", ""),
        (direction(Direction::SouthEast), "SOUTHEAST, SE, SOUTH EAST", ""),
        (direction(Direction::In), "IN, INSIDE", ""),
        (direction(Direction::Out), "OUT, OUTSIDE", "GET OUT, ESCAPE, FLEE*"),
        (
            CMD_GO,
            "GO, WALK",
            "HEAD, PROCEED*, CONTINUE, APPROACH, VISIT*, TRAVEL*, STEP*, ADVANCE*, KEEP GOING*, CARRY ON*, HURRY*, \
             SNEAK*, WANDER*, CROSS; RUN; FOLLOW",
        ),
        (CMD_BACK, "BACK, RETURN", "RETREAT*"),
        (CMD_TAKE_ALL, "TAKE ALL", ""),
        (
            CMD_INVENTORY,
            "INVENTORY, INV, I",
            "CHECK INVENTORY, TAKE INVENTORY, WHAT AM I CARRYING*, WHAT AM I HOLDING*, WHAT DO I HAVE*, \
             WHAT HAVE I GOT*",
        ),
        (CMD_LOOK, "LOOK, L, LOOK AROUND", "WHERE AM I"),
        (CMD_WAIT, "WAIT, Z", "STAY*, PAUSE*, HOLD ON*, HANG ON*"),
        (CMD_AGAIN, "AGAIN, G", "REPEAT*"),
        (CMD_UNDO, "UNDO", ""),
        (CMD_SAVE, "SAVE", ""),
        (CMD_LOAD, "LOAD, RESTORE", ""),
        (CMD_RESTART, "RESTART", ""),
        (CMD_HELP, "HELP", "COMMANDS, VERBS*, INSTRUCTIONS*, INFO*"),
        (CMD_YES, "YES, Y", ""),
        (CMD_NO, "NO", ""),
        (CMD_SCORE, "SCORE", "POINTS"),
        (CMD_EXITS, "EXITS", "DIRECTIONS*"),
        (CMD_TRANSCRIPT, "TRANSCRIPT", "SCRIPT"),
        (CMD_QUIT, "QUIT", "Q"),
        (CMD_SPELL, "(spell)", ""),
    ],
    two_senses: &[(Verb::Remove, Verb::Take, "REMOVE")],
    replies: &[
        ("REPONSE_MOI", ""),
        ("REPONSE_DORMIR", "SLEEP, NAP*, REST"),
        ("REPONSE_ASSEOIR", "SIT, SIT DOWN; LIE, LIE DOWN, LAY, DUCK; KNEEL*, CROUCH*, BOW*; STAND, GET UP"),
        ("REPONSE_CRIER", "SHOUT, YELL, SCREAM"),
        ("REPONSE_CHANTER", "SING, HUM*; WHISTLE"),
        ("REPONSE_SAUTER", "JUMP, LEAP, HOP*, VAULT*"),
        ("REPONSE_NAGER", "SWIM, DIVE"),
        ("REPONSE_JOUER", "PLAY, GAMBLE*, BET, WAGER*, CHEAT*; DANCE; LAUGH*, SMILE*, CRY*"),
        ("REPONSE_PRIER", "PRAY"),
        ("REPONSE_PENSER", "THINK, PONDER*"),
        ("REPONSE_EMBRASSER", "KISS, HUG, EMBRACE*"),
        ("REPONSE_REVEILLER", "WAKE, AWAKEN*, REVIVE*, WAKEN*, ROUSE"),
        ("REPONSE_ACHETER", "BUY, PURCHASE*, ORDER; PAY; SELL*, TRADE*, BRIBE*"),
        ("REPONSE_CHERCHER", "FIND, SEEK*, LOOK FOR, SEARCH FOR, WHERE IS, WHERE ARE"),
        ("REPONSE_INDICE", "HINT, CLUE, HINTS*, HELP ME*, WHAT NOW*, WHAT DO I DO*, WHAT SHOULD I DO*"),
        ("REPONSE_MERCI", "THANKS, THANK; SORRY, APOLOGISE*, APOLOGIZE*; GOODBYE, BYE, SAY GOODBYE*"),
        ("REPONSE_JURON", "DAMN, SHIT, FUCK, CURSE*, INSULT*"),
        (
            "REPONSE_INUTILE",
            "DIG; CUT, SLICE*, CHOP*, TEAR; RUB, CLEAN, WIPE*, WASH, POLISH*; TIE, ATTACH, FASTEN*; UNTIE, DETACH*, \
             RELEASE; FIX, REPAIR, MEND*; HELP THE*, ASSIST*, RESCUE*; SHAKE; WAVE, SWING; SQUEEZE*; BLOW; HIDE; \
             WRITE; COUNT; CRAWL; RING; STOP; SOLVE; THREATEN*; REFUSE*; SORT*; SIGNAL*; DRIVE*; SLOW*; SHOOT*; AIM*, \
             POINT*; MAKE*, BUILD*; MIX*; FOLD*, BEND*; COVER*; SMOKE*; WARM*; DRY*; WIN*",
        ),
    ],
    speaking: "SAY, ANSWER, REPLY, WHISPER, GUESS",
    dialling: "DIAL, TYPE, INPUT",
    entering: ["ENTER", "EXIT"],
    leaving: (Verb::Drop, "LEAVE"),
    everything: "ALL, EVERYTHING",
    all_of_them: "BOTH",
    helping: "",
    harmless: "I, PLEASE",
    the_game: "GAME",
    slot: "SLOT",
    short_yes: CMD_YES,
    joiners: &[
        (JOINER_WITH, "WITH, USING"),
        (JOINER_UNDER, "UNDER"),
        (JOINER_IN, "IN, INTO"),
        (JOINER_ON, "ON, ONTO"),
        (JOINER_ABOUT, "ABOUT"),
        (JOINER_TO, "TO, AT"),
        (JOINER_FROM, "OF, FROM"),
    ],
    specials: &[
        (SPECIAL_AND, "AND"),
        (SPECIAL_THEN, "THEN"),
        (SPECIAL_EXCEPT, "EXCEPT, BUT, EXCEPT FOR, APART FROM"),
        (SPECIAL_SELF, "ME, MYSELF, SELF, YOURSELF"),
        (
            SPECIAL_PARTICLE,
            "UP, DOWN, OFF, OUT, BACK, AWAY, OVER, AROUND, INSIDE, FOR, AGAIN, ALONG, ACROSS, HIS, ITS, THEIR, YOUR, \
             S",
        ),
        (SPECIAL_OOPS, "OOPS"),
    ],
    rewrites: &[
        (
            "",
            "ON THE FLOOR, ON THE GROUND, HERE, THERE, NOW, JUST, OK, ALSO, TOO, QUICKLY, SLOWLY, CAREFULLY, CLOSELY, \
             CLOSER, GENTLY, HARD, HARDER, TRY TO, WANT TO, LET'S, FIRMLY*, QUIETLY*, LOUDLY*, POLITELY*, REALLY*, \
             VERY*, ONCE MORE*, A BIT*, INSTEAD*, ANYWAY*, FIRST*, WOULD LIKE TO*, ATTEMPT TO*",
        ),
        ("in", "WITHIN, THROUGH, AMONG*, AMONGST*"),
        ("on", "UPON, ON TOP OF"),
        ("under", "BENEATH, UNDERNEATH, BELOW, BEHIND"),
        ("all", ""),
        ("everything from", "ALL FROM"),
        ("to", "TOWARD, TOWARDS, AGAINST, NEAR, BESIDE, NEXT TO"),
        ("about", "REGARDING, CONCERNING"),
    ],
    pronouns: &[
        (thing(SINGULAR), "IT"),
        (thing(ANY_FORM), "THAT, THIS"),
        (thing(PLURAL), "THEM"),
        (person(MASCULINE), "HIM"),
        (person(FEMININE), "HER"),
    ],
    articles: "THE, A, AN",
    surroundings: "FLOOR, GROUND, WALL, CEILING, SKY, AIR, ROOM, PLACE, SURROUNDINGS, PATH, HAND, FEET, POCKET, \
        LEFT, RIGHT, ARM, FINGER, HEAD, EYE, EAR, NOSE, FACE, MOUTH, CLOTHES, THING, SOMETHING, ANYTHING, PEOPLE, \
        NOISE, SOUND, VOICE, SIDE, CORNER, TOP, BOTTOM, WAY, OTHER, LITTLE, SMALL, BIG, OLD, MORE",
    thesaurus: include_str!("english_thesaurus.txt"),
    common_words: include_str!("english_common.txt"),
};
