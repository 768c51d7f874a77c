//! What may be written at the cursor in Z80 source, and the help of its keywords.

use super::{Expected, Keyword, bilingual, is_in_word, split_last_word};
use crate::asm::DRIVERS;
use crate::asm::outline::{self, Role, WordClass};
use crate::lsp::documents::Cursor;
use crate::lsp::symbols::Kind;

/// Keywords, their operands, and their help in English and in French.
#[rustfmt::skip]
const HELP: &[(&str, &str, &str, &str)] = &[
    ("ld", "to,from", "Copies a byte or a word.", "Copie un octet ou un mot."),
    ("push", "pair", "Puts a register pair on the stack.", "Empile une paire de registres."),
    ("pop", "pair", "Takes a register pair from the stack.", "Dépile une paire de registres."),
    ("ex", "one,other", "Swaps DE with HL, AF with AF', or the top of the stack with HL, IX or IY.", "Échange DE et HL, AF et AF', ou le sommet de la pile et HL, IX ou IY."),
    ("exx", "", "Swaps BC, DE and HL with their shadows.", "Échange BC, DE et HL avec leurs doubles."),
    ("add", "to,value", "Adds.", "Additionne."),
    ("adc", "to,value", "Adds, with the carry.", "Additionne, avec la retenue."),
    ("sub", "value", "Subtracts from A.", "Soustrait de A."),
    ("sbc", "from,value", "Subtracts, with the carry.", "Soustrait, avec la retenue."),
    ("and or xor", "value", "Combines the bits with those of A, and clears the carry.", "Combine les bits avec ceux de A, et efface la retenue."),
    ("cp", "value", "Compares with A: Z if they are equal, C if A is lower.", "Compare à A : Z s'ils sont égaux, C si A est plus petit."),
    ("inc", "place", "Adds 1, and leaves the carry. On a pair, it changes no flag.", "Ajoute 1, sans toucher à la retenue. Sur une paire, aucun indicateur ne change."),
    ("dec", "place", "Subtracts 1, and leaves the carry. On a pair, it changes no flag.", "Retire 1, sans toucher à la retenue. Sur une paire, aucun indicateur ne change."),
    ("neg", "", "Changes the sign of A.", "Change le signe de A."),
    ("cpl", "", "Inverts the bits of A.", "Inverse les bits de A."),
    ("daa", "", "Corrects A after a sum or a difference in BCD.", "Corrige A après une somme ou une différence en BCD."),
    ("scf", "", "Sets the carry.", "Met la retenue à 1."),
    ("ccf", "", "Inverts the carry.", "Inverse la retenue."),
    ("rlca rrca", "", "Rotates the 8 bits of A, left or right.", "Fait tourner les 8 bits de A, à gauche ou à droite."),
    ("rla rra", "", "Rotates A through the carry, left or right.", "Fait tourner A à travers la retenue, à gauche ou à droite."),
    ("rlc rrc", "place", "Rotates 8 bits, left or right.", "Fait tourner 8 bits, à gauche ou à droite."),
    ("rl rr", "place", "Rotates through the carry, left or right.", "Fait tourner à travers la retenue, à gauche ou à droite."),
    ("sla srl", "place", "Shifts left or right, and brings in a 0.", "Décale à gauche ou à droite, et fait entrer un 0."),
    ("sra", "place", "Shifts right, and keeps the sign.", "Décale à droite, et garde le signe."),
    ("sll sli sl1", "place", "Shifts left, and brings in a 1.", "Décale à gauche, et fait entrer un 1."),
    ("rld rrd", "", "Rotates the two digits at HL with the low digit of A.", "Fait tourner les deux chiffres en HL avec le chiffre bas de A."),
    ("bit", "n,place", "Tests a bit: Z if it is 0.", "Teste un bit : Z s'il vaut 0."),
    ("set res", "n,place", "Sets a bit, or clears it.", "Met un bit à 1, ou à 0."),
    ("jp", "[condition,]address", "Jumps.", "Saute."),
    ("jr", "[condition,]address", "Jumps to an address within about 128 bytes.", "Saute à une adresse distante d'environ 128 octets au plus."),
    ("djnz", "address", "Subtracts 1 from B, and jumps unless it is 0.", "Retire 1 de B, et saute s'il ne vaut pas 0."),
    ("call", "[condition,]address", "Calls a routine.", "Appelle une routine."),
    ("ret", "[condition]", "Returns from a routine.", "Revient d'une routine."),
    ("reti retn", "", "Returns from an interrupt.", "Revient d'une interruption."),
    ("rst", "address", "Calls a multiple of 8, from 0 to &38, in one byte.", "Appelle un multiple de 8, de 0 à &38, en un octet."),
    ("ldi ldd", "", "Copies a byte from HL to DE, moves both up or down, and counts BC down.", "Copie un octet de HL vers DE, les avance ou les recule, et décompte BC."),
    ("ldir lddr", "", "Copies BC bytes from HL to DE, upwards or downwards.", "Copie BC octets de HL vers DE, en montant ou en descendant."),
    ("cpi cpd", "", "Compares A with the byte at HL, moves HL, and counts BC down.", "Compare A à l'octet en HL, déplace HL, et décompte BC."),
    ("cpir cpdr", "", "Looks for A among BC bytes, from HL.", "Cherche A parmi BC octets, à partir de HL."),
    ("in", "register,(c)", "Reads the port BC.", "Lit le port BC."),
    ("out", "(c),register", "Writes to the port BC.", "Écrit sur le port BC."),
    ("ini ind inir indr", "", "Reads a port into the memory at HL. B counts down, which changes a CPC's port.", "Lit un port vers la mémoire en HL. B est décompté, ce qui change de port sur un CPC."),
    ("outi outd otir otdr", "", "Writes the memory at HL to a port. B counts down first, which changes a CPC's port.", "Écrit la mémoire en HL sur un port. B est d'abord décompté, ce qui change de port sur un CPC."),
    ("di ei", "", "Disables interrupts, or enables them.", "Interdit les interruptions, ou les permet."),
    ("im", "mode", "Chooses the interrupt mode.", "Choisit le mode d'interruption."),
    ("halt", "", "Waits for an interrupt.", "Attend une interruption."),
    ("nop", "", "Does nothing, for one microsecond.", "Ne fait rien, pendant une microseconde."),

    ("org", "address[,stored]", "The address at which the code runs, and where its bytes go.", "L'adresse où le code s'exécute, et celle où vont ses octets."),
    ("equ", "value", "Defines the name before it as a constant.", "Fait une constante du nom qui précède."),
    ("defl let", "", "Defines a name that can be set again.", "Définit un nom dont la valeur peut changer."),
    ("db defb dm defm byte text", "values", "Bytes and strings.", "Des octets et des chaînes."),
    ("str", "values", "Strings, with bit 7 set at the end of each.", "Des chaînes, dont le dernier octet a son bit 7 à 1."),
    ("dw defw word", "values", "Words.", "Des mots de 16 bits."),
    ("ds defs rmem", "count[,value]", "A run of bytes.", "Une suite d'octets."),
    ("align", "step[,value]", "Fills up to the next multiple.", "Remplit jusqu'au prochain multiple."),
    ("include read", "\"file\"", "Assembles another file, or a driver named dedale:FILE.", "Assemble un autre fichier, ou un pilote nommé dedale:FICHIER."),
    ("incbin", "\"file\"[,offset[,length]]", "A file's bytes.", "Les octets d'un fichier."),
    ("defpal", "mode,colour,...", "A palette for the Gate Array, and for the pictures below.", "Une palette pour le Gate Array, et pour les images qui suivent."),
    ("incpic", "\"file\"[,x,y,width,height]", "The screen bytes of a picture.", "Les octets d'écran d'une image."),
    ("incpacked", "\"file\"[,x,y,width,height]", "The screen bytes of a picture, packed with ZX0.", "Les octets d'écran d'une image, compressés par ZX0."),
    ("incsong", "\"file\"", "A song, for the engine's player.", "Une musique, pour le lecteur du moteur."),
    ("deffont", "[\"characters\"]", "The font, with these characters after ASCII.", "La police, avec ces caractères après l'ASCII."),
    ("assert", "condition[,\"text\"]", "Fails unless the condition holds.", "Échoue si la condition n'est pas remplie."),
    ("error fail", "\"text\"", "Fails with this text.", "Échoue avec ce texte."),
    ("limit", "address", "Storing beyond this address is an error.", "Écrire au-delà de cette adresse est une erreur."),
    ("run ent", "address", "The entry address.", "L'adresse de lancement."),
    ("end", "[address]", "Ends the file.", "Termine le fichier."),
    ("nocode code", "", "Between nocode and code, addresses advance and nothing is stored.", "Entre nocode et code, les adresses avancent sans que rien soit écrit."),
    ("local", "names", "Makes names new in each expansion of the macro.", "Rend des noms propres à chaque appel de la macro."),
    ("list nolist", "", "Accepted, and ignored.", "Accepté, et sans effet."),
    ("if ifnot elseif", "condition", "Assembles what follows, depending on the condition.", "Assemble ce qui suit, selon la condition."),
    ("ifdef ifndef", "name", "Assembles what follows, depending on whether the name is defined above.", "Assemble ce qui suit, selon que le nom est défini plus haut ou non."),
    ("else endif", "", "Divides a conditional, or closes it.", "Partage un bloc conditionnel, ou le ferme."),
    ("macro", "name [parameters]", "Defines a macro, up to endm.", "Définit une macro, jusqu'à endm."),
    ("rept repeat", "count[,name]", "Repeats the lines up to endr.", "Répète les lignes jusqu'à endr."),
    ("while", "condition", "Repeats the lines up to wend, while the condition holds.", "Répète les lignes jusqu'à wend, tant que la condition est remplie."),
    ("endm mend endr rend wend", "", "Closes a macro or a loop.", "Ferme une macro ou une boucle."),
];

/// The routines that the source of a `#Z80` line may call, and their help in English and in French.
#[rustfmt::skip]
const GAME_ROUTINES: &[(&str, &str, &str)] = &[
    ("game_set", "Sets the variable at HL to DE, so that undo can take it back.", "Donne la valeur DE à la variable en HL, de façon qu'on puisse l'annuler."),
    ("game_print", "Prints the ASCII text at HL, which ends with 0.", "Affiche le texte ASCII en HL, qui finit par 0."),
    ("game_print_number", "Prints the signed number HL.", "Affiche le nombre signé HL."),
    ("game_end_line", "Ends the line, unless it is empty.", "Termine la ligne, si elle n'est pas vide."),
    ("game_random", "Draws into HL a number from 0 to HL - 1.", "Tire dans HL un nombre de 0 à HL - 1."),
    ("game_sound", "Plays the sound HL, which is sound_N or sound_NAME.", "Joue le son HL, qui est sound_N ou sound_NOM."),
];

pub fn game_routines() -> impl Iterator<Item = Keyword> {
    (GAME_ROUTINES.iter())
        .map(|&(name, english, french)| Keyword::new(name, bilingual(english, french)))
}

pub fn expected(cursor: Cursor) -> Expected {
    let (mut start, mut quote) = (0, None);
    for (at, character) in cursor.before.char_indices() {
        match (quote, character) {
            (Some(_), '"') => quote = None,
            (None, '"') => quote = Some(at + 1),
            (None, ':') => start = at + 1,
            (None, ';') => return Expected::default(),
            _ => {}
        }
    }
    let (head, word) = split_last_word(&cursor.before[start..], |it| {
        is_in_word(it) || ".@".contains(it)
    });
    let is_operation = |word: &str| {
        outline::keywords()
            .any(|(known, class)| class != WordClass::Register && known.eq_ignore_ascii_case(word))
    };
    // A word in the first column is a label, unless it is a keyword.
    let mut words = head.split_whitespace().peekable();
    words.next_if(|first| start == 0 && head.starts_with(first) && !is_operation(first));
    let operation = words.next().map(str::to_lowercase);
    let mut expected = Expected {
        typed: word.len(),
        ..Expected::default()
    };
    match (quote, operation.as_deref()) {
        (Some(at), Some(operation)) if operation.starts_with("inc") || operation == "read" => {
            let name = &cursor.before[at..];
            expected.file = Some(name.to_owned());
            if ["include", "read"].contains(&operation) {
                expected.typed = name.len();
                expected.keywords.extend(
                    DRIVERS
                        .iter()
                        .map(|(name, _)| Keyword::new(format!("dedale:{name}"), "")),
                );
            }
        }
        (Some(_), _) => {}
        (None, operation) => {
            let roles: &[Role] = match operation {
                Some(_) => &[Role::LocalLabel, Role::Label, Role::Constant],
                None => &[Role::Macro],
            };
            expected.names.extend(roles.iter().copied().map(Kind::Z80));
            let fitting = outline::keywords()
                .filter(|it| (it.1 == WordClass::Register) == operation.is_some());
            expected
                .keywords
                .extend(fitting.map(|(word, _)| keyword(word)));
        }
    }
    expected
}

fn keyword(word: &str) -> Keyword {
    let row = HELP
        .iter()
        .find(|row| row.0.split(' ').any(|it| it == word));
    let (_, operands, english, french) = row.copied().unwrap_or_default();
    Keyword {
        usage: format!("{word} {operands}").trim_end().to_owned(),
        ..Keyword::new(word, bilingual(english, french))
    }
}
