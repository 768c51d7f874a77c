//! What may be written at the cursor in a replay, and the help of its keywords.

use super::{Expected, Keyword, avg, bilingual, is_in_word, split_last_word};
use crate::asm::outline::Role;
use crate::cpc::Key;
use crate::diagnostic::Language;
use crate::lsp::documents::Cursor;
use crate::lsp::symbols::Kind;
use crate::replay::{check_keywords, line_keywords};
use crate::script::avg::keywords::{ArgumentKind, Word};

/// Each way to write a line, with its help in English and in French. Words in capitals stand for
/// arguments, and `|` parts the choices of a word.
#[rustfmt::skip]
const LINES: &[(&str, &str, &str)] = &[
    ("game FILE", "The script to play, from its first prompt.", "Le script à jouer, depuis sa première invite."),
    ("load FILE", "The disc, snapshot or program to start.", "La disquette, l'instantané ou le programme à lancer."),
    ("model 464|664|6128", "The model of CPC.", "Le modèle de CPC."),
    ("crtc 0|1|2|3|4", "The type of video controller.", "Le type de contrôleur vidéo."),
    ("drive A|B", "The drive that takes the discs.", "Le lecteur qui reçoit les disquettes."),
    ("seed N", "Seeds the game's random numbers.", "La graine des tirages au sort du jeu."),
    ("start ROOM", "The first room, instead of the one drawn.", "La salle de départ, à la place de celle qui est tirée au sort."),
    ("autostart yes|no", "Whether the disc is started, under Amstrad's ROMs.", "Dit s'il faut lancer la disquette, avec les ROM d'Amstrad."),
    ("budget N UNIT", "The emulated time that the whole replay may take.", "Le temps émulé que tout le test peut prendre."),
    ("type \"TEXT\"", "Types a text, in which \\n is Return.", "Tape un texte, où \\n est la touche Entrée."),
    ("key KEY", "Presses and releases keys, such as SHIFT+A.", "Appuie sur des touches, comme SHIFT+A, et les relâche."),
    ("hold KEY N UNIT", "Holds keys down for exactly that long.", "Tient des touches enfoncées pendant ce temps exactement."),
    ("insert FILE\ninsert side N\ninsert saves", "Puts a disc in the drive.", "Met une disquette dans le lecteur."),
    ("insert_b FILE", "Puts a disc in drive B.", "Met une disquette dans le lecteur B."),
    ("eject", "Empties the drive.", "Vide le lecteur."),
    ("protect", "Write-protects the discs in the drives.", "Protège en écriture les disquettes des lecteurs."),
    ("unprotect", "Lets the discs be written again.", "Permet de nouveau d'écrire sur les disquettes."),
    ("damage TRACK\ndamage TRACK,SECTOR", "Makes sectors of the disc unreadable.", "Rend illisibles des secteurs de la disquette."),
    ("repair", "Mends the damaged sectors.", "Répare les secteurs abîmés."),
    ("reset", "Presses the reset button.", "Réinitialise la machine."),
    ("restore FILE", "Goes on from a quick save.", "Reprend à partir d'une sauvegarde rapide."),
    ("resume BASE64", "Puts the game in a state that a published page wrote.", "Met le jeu dans un état noté par une page publiée."),
    ("press \"LABEL\"", "Presses the button of a scenario that has this label.", "Presse le bouton d'un scénario qui porte ce libellé."),
    ("click X,Y", "Clicks on the picture, which is 320 by 128.", "Clique sur l'image, qui fait 320 sur 128."),
    ("wait N UNIT\nwait prompt\nwait text \"TEXT\" within N UNIT\nwait mem|word ADDRESS = VALUE within N UNIT\nwait timer VARIABLE\nwait write",
        "Lets emulated time pass.", "Laisse passer du temps émulé."),
    ("poke ADDRESS = VALUE\npoke word ADDRESS = VALUE", "Writes bytes, or words, in memory.", "Écrit des octets, ou des mots, en mémoire."),
    ("set REGISTER = VALUE", "Changes a register of the Z80.", "Modifie un registre du Z80."),
    ("call ADDRESS within N UNIT\ncall ADDRESS with interrupts within N UNIT", "Runs a routine until it returns. The time limit is optional.", "Exécute une routine jusqu'à son retour. La limite de temps est facultative."),
    ("expect CHECK\nexpect not CHECK", "Fails the replay unless this holds.", "Fait échouer le test si ceci n'est pas vrai."),
];

/// The same, for what follows `expect`.
#[rustfmt::skip]
const CHECKS: &[(&str, &str, &str)] = &[
    ("room ROOM", "The player is in that room.", "Le joueur est dans cette salle."),
    ("view N", "The room shows that view.", "La salle montre cette vue."),
    ("has POSSESSION", "The player has that object, or that flag.", "Le joueur a cet objet, visible ou non."),
    ("here OBJECT", "The object is in the room, and not shut away.", "L'objet est dans la salle, sans y être enfermé."),
    ("state OBJECT STATE", "The object has that state.", "L'objet est dans cet état."),
    ("at OBJECT PLACE", "The object is directly in that place.", "L'objet est directement dans ce lieu."),
    ("score N", "The score is N.", "Le score vaut N."),
    ("exit DIRECTION ROOM\nexit DIRECTION none", "The room's exit leads there, or is closed.", "La sortie de la salle mène là, ou est fermée."),
    ("var VARIABLE = N", "The variable has that number or that text.", "La variable vaut ce nombre ou ce texte."),
    ("won", "The game is won.", "La partie est gagnée."),
    ("lost", "The game is lost.", "La partie est perdue."),
    ("playing", "The game goes on.", "La partie continue."),
    ("button \"LABEL\"", "The menu has that button.", "Le menu a ce bouton."),
    ("greyed \"LABEL\"", "That button is greyed.", "Ce bouton est grisé."),
    ("hud \"TEXT\"", "The status line holds that text.", "Le bandeau contient ce texte."),
    ("text \"TEXT\"", "That text was printed since the last input.", "Ce texte a été affiché depuis la dernière saisie."),
    ("shown \"TEXT\"", "The screen's pixels spell that text.", "Les pixels de l'écran forment ce texte."),
    ("mem ADDRESS = VALUE", "The byte in memory has that value.", "L'octet en mémoire a cette valeur."),
    ("word ADDRESS = VALUE", "The two bytes in memory have that value.", "Les deux octets en mémoire ont cette valeur."),
    ("reg REGISTER = VALUE", "The register has that value.", "Le registre a cette valeur."),
    ("time <= N UNIT", "The last call took no longer.", "Le dernier appel n'a pas duré plus longtemps."),
    ("screen FILE", "The screen shows that picture.", "L'écran montre cette image."),
    ("transcript FILE", "The file has all that was typed and printed.", "Le fichier contient tout ce qui a été tapé et affiché."),
];

const UNITS: [&str; 3] = ["s", "frames", "us"];

pub fn expected(cursor: Cursor, language: Language) -> Expected {
    let line = cursor.before.trim_start();
    let (head, word) = split_last_word(line, is_in_word);
    let mut expected = Expected {
        typed: word.len(),
        ..Expected::default()
    };
    let is_in_quotes = head.matches('"').count() % 2 == 1;
    let is_free_text = line.starts_with(['#', '>']) || line.contains(" #");
    if let Some((current, earlier)) = words(line).split_last().filter(|_| !is_free_text) {
        expected.add_line(LINES, line_keywords(), earlier, current, language);
    }
    if is_in_quotes {
        (expected.keywords, expected.names) = (Vec::new(), Vec::new());
    }
    expected
}

/// Splits at the spaces outside quotes. The last word is empty after a space.
fn words(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let mut words = Vec::from_iter(line.split(|it: char| {
        is_quoted ^= it == '"';
        it.is_whitespace() && !is_quoted
    }));
    let last = words.pop();
    words.retain(|word| !word.is_empty());
    words.extend(last);
    words
}

impl Expected {
    /// Adds what may follow the `earlier` words, in a line of `table`. `known` are the parser's keywords.
    fn add_line(
        &mut self,
        table: &[(&str, &str, &str)],
        known: impl Iterator<Item = &'static str>,
        earlier: &[&str],
        current: &str,
        language: Language,
    ) {
        if earlier.is_empty() {
            return self.keywords.extend(known.map(|word| {
                let row = table
                    .iter()
                    .find(|row| row.0.split_whitespace().next() == Some(word));
                let (usage, english, french) = row.copied().unwrap_or_default();
                Keyword {
                    usage: usage.into(),
                    ..Keyword::new(word, bilingual(english, french))
                }
            }));
        }
        let is_argument = |part: &str| part.len() > 1 && part == part.to_uppercase() || part == "N";
        for form in table.iter().flat_map(|row| row.0.lines()) {
            let parts = Vec::from_iter(form.split(' '));
            let fits = |(part, word): (&&str, &&str)| match *part {
                "N" => !word.starts_with(char::is_alphabetic),
                _ => is_argument(part) || part.split('|').any(|it| it.eq_ignore_ascii_case(word)),
            };
            if !parts.iter().zip(earlier).all(fits) {
                continue;
            }
            let last = parts.len() - 1;
            match (parts[last], earlier.get(last..)) {
                ("CHECK", Some(rest)) => {
                    self.add_line(CHECKS, check_keywords(), rest, current, language)
                }
                ("FILE", Some(rest)) => {
                    let name = Vec::from_iter(rest.iter().copied().chain([current])).join(" ");
                    self.file = Some(name.trim_start_matches('"').to_owned());
                }
                _ => parts
                    .get(earlier.len())
                    .into_iter()
                    .for_each(|part| self.add_part(part, language)),
            }
        }
    }

    fn add_part(&mut self, part: &str, language: Language) {
        let (names, kind): (&[Kind], _) = match part {
            "ROOM" => (&[Kind::Room], None),
            "OBJECT" => (&[Kind::Object], None),
            "POSSESSION" => (&[Kind::Object, Kind::Flag], None),
            "PLACE" => (&[Kind::Room, Kind::Object], Some(ArgumentKind::Place)),
            "VARIABLE" => (&[Kind::Variable, Kind::TextVariable], None),
            "ADDRESS" | "VALUE" => (&[Kind::Z80(Role::Label), Kind::Z80(Role::Constant)], None),
            "STATE" => (&[], Some(ArgumentKind::State)),
            "DIRECTION" => (&[], Some(ArgumentKind::Direction)),
            _ => (&[], None),
        };
        self.names.extend(names);
        self.keywords.extend(
            kind.into_iter()
                .flat_map(Word::all)
                .map(|it| avg::keyword(it, language, false)),
        );
        let words = match part {
            "KEY" => Key::all().map(Key::name).collect(),
            "UNIT" => UNITS.to_vec(),
            _ if part.contains('|') || part.starts_with(char::is_lowercase) => {
                part.split('|').collect()
            }
            _ => Vec::new(),
        };
        self.keywords
            .extend(words.into_iter().map(|word| Keyword::new(word, "")));
    }
}
