//! The words that the engine knows of itself. Commas part them, and the first of a list names it in
//! the menus. A French infinitive stands for all its forms.

use crate::compile::codes::{self, *};
use crate::game::{Direction, Language, Verb};

pub struct Vocabulary {
    pub verbs: &'static [(Verb, &'static str)],
    pub commands: &'static [(u8, &'static str)],
    pub everything: &'static str,
    /// The small words that may stand with SAVE and leave it a command, as in PLEASE SAVE.
    pub harmless: &'static str,
    /// The small words that name the game itself.
    pub the_game: &'static str,
    /// The word that may come before the number of a saved game.
    pub slot: &'static str,
    /// What "yes" in one letter reads as.
    pub short_yes: u8,
}

impl Vocabulary {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::French => &FRENCH,
            Language::English => &ENGLISH,
        }
    }
}

pub fn list(words: &str) -> impl Iterator<Item = &str> {
    words.split(", ")
}

const FRENCH: Vocabulary = Vocabulary {
    verbs: &[
        (Verb::Open, "OUVRIR, DÉVERROUILLER"),
        (Verb::Close, "FERMER, REFERMER, VERROUILLER"),
        (Verb::Lift, "SOULEVER, LEVER, DÉPLACER, REGARDER SOUS"),
        (
            Verb::Examine,
            "EXAMINER, REGARDER, OBSERVER, INSPECTER, FOUILLER, VOIR, X, EX, R",
        ),
        (Verb::Light, "ALLUMER, ENFLAMMER, ALUMER"),
        (Verb::Extinguish, "ÉTEINDRE"),
        (Verb::Fill, "REMPLIR, EMPLIR, REMPLI"),
        (Verb::Empty, "VIDER, VERSER"),
        (Verb::Climb, "MONTER, GRIMPER, ESCALADER, GRAVIR"),
        (Verb::Descend, "DESCENDRE, DECENDRE"),
        (Verb::Take, "PRENDRE, RAMASSER, SAISIR, ATTRAPER, EMPORTER"),
        (Verb::Drop, "POSER, DÉPOSER, LÂCHER, LAISSER, JETER, METTRE"),
        (Verb::Read, "LIRE, DÉCHIFFRER, CONSULTER"),
        (Verb::Talk, "PARLER, DISCUTER, INTERROGER, QUESTIONNER"),
        (Verb::Give, "DONNER, OFFRIR"),
    ],
    commands: &[
        (codes::direction(Direction::North), "NORD, N"),
        (codes::direction(Direction::South), "SUD, S"),
        (codes::direction(Direction::East), "EST, E"),
        (codes::direction(Direction::West), "OUEST, O"),
        (codes::direction(Direction::Up), "HAUT, H"),
        (codes::direction(Direction::Down), "BAS, B"),
        (CMD_GO, "ALLER, VA, VAS, VAIS, MARCHER, ENTRER, SORTIR"),
        (CMD_TAKE_ALL, "TOUT PRENDRE"),
        (CMD_INVENTORY, "INVENTAIRE, INV, I"),
        (CMD_LOOK, "REGARDER, VOIR, R"),
        (CMD_WAIT, "ATTENDRE, PATIENTER, Z"),
        (CMD_AGAIN, "ENCORE, G"),
        (CMD_UNDO, "ANNULER"),
        (CMD_SAVE, "SAUVER, SAUVEGARDER"),
        (CMD_LOAD, "CHARGER, RESTAURER"),
        (CMD_RESTART, "RECOMMENCER, REJOUER"),
        (CMD_HELP, "AIDE"),
        (CMD_YES, "OUI"),
        (CMD_NO, "NON"),
    ],
    everything: "TOUT",
    harmless: "JE, J', J, VEUX",
    the_game: "PARTIE, JEU",
    slot: "EMPLACEMENT",
    short_yes: codes::direction(Direction::West),
};

const ENGLISH: Vocabulary = Vocabulary {
    verbs: &[
        (Verb::Open, "OPEN, UNLOCK"),
        (Verb::Close, "CLOSE, SHUT, LOCK"),
        (Verb::Lift, "LIFT, RAISE, MOVE, LIFT UP, LOOK UNDER"),
        (Verb::Examine, "EXAMINE, X, EX, LOOK, L, INSPECT, SEARCH"),
        (Verb::Light, "LIGHT, IGNITE, TURN ON, SWITCH ON"),
        (
            Verb::Extinguish,
            "EXTINGUISH, DOUSE, PUT OUT, BLOW OUT, TURN OFF, SWITCH OFF",
        ),
        (Verb::Fill, "FILL, FILL UP, REFILL"),
        (Verb::Empty, "EMPTY, POUR, POUR OUT"),
        (Verb::Climb, "CLIMB, CLIMB UP, ASCEND, SCALE, UP"),
        (Verb::Descend, "DESCEND, CLIMB DOWN, DOWN"),
        (Verb::Take, "TAKE, GET, GRAB, PICK, PICK UP"),
        (Verb::Drop, "DROP, PUT, PUT DOWN, DISCARD"),
        (Verb::Read, "READ"),
        (Verb::Talk, "TALK, SPEAK, ASK"),
        (Verb::Give, "GIVE, OFFER, HAND"),
    ],
    commands: &[
        (codes::direction(Direction::North), "NORTH, N"),
        (codes::direction(Direction::South), "SOUTH, S"),
        (codes::direction(Direction::East), "EAST, E"),
        (codes::direction(Direction::West), "WEST, W"),
        (codes::direction(Direction::Up), "UP, U"),
        (codes::direction(Direction::Down), "DOWN, D"),
        (CMD_GO, "GO, WALK, ENTER, EXIT"),
        (CMD_TAKE_ALL, "TAKE ALL"),
        (CMD_INVENTORY, "INVENTORY, INV, I"),
        (CMD_LOOK, "LOOK, L, LOOK AROUND"),
        (CMD_WAIT, "WAIT, Z"),
        (CMD_AGAIN, "AGAIN, G"),
        (CMD_UNDO, "UNDO"),
        (CMD_SAVE, "SAVE"),
        (CMD_LOAD, "LOAD, RESTORE"),
        (CMD_RESTART, "RESTART"),
        (CMD_HELP, "HELP"),
        (CMD_YES, "YES, Y"),
        (CMD_NO, "NO"),
    ],
    everything: "ALL, EVERYTHING",
    harmless: "I, PLEASE",
    the_game: "GAME",
    slot: "SLOT",
    short_yes: CMD_YES,
};
