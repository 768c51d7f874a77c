//! What the engine says, in each language, and the template syntax that authors may use for it.

use super::{
    Convenience, Direction, Game, Language, Narration, Nature, Piece, Statuses, Trigger, footprints,
};
use crate::diagnostic::{Message, tr};

/// One thing that the engine can say.
#[derive(Debug)]
pub struct EngineMessage {
    /// As `#LIBELLE_MOTEUR` spells it.
    pub name: &'static str,
    pub subject: Subject,
    french: &'static str,
    english: &'static str,
}

/// What a message is about, and so which placeholders it may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Nothing,
    Object,
    TwoObjects,
    Number,
    /// A word that the player typed.
    Word,
    Direction,
    ObjectAndDirection,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Literal(String),
    /// `{OBJET}`: with its definite article.
    TheObject,
    /// `{UN_OBJET}`: with its indefinite article.
    AnObject,
    /// `{OBJET2}`
    TheSecondObject,
    /// `{UN_OBJET2}`
    ASecondObject,
    /// `{NOMBRE}`
    Number,
    /// `{MOT}`
    Word,
    /// `{DIRECTION}`
    Direction,
    /// `{TITRE}`: the game's name.
    Title,
    /// `{singular|plural}` or `{m|f|m plural|f plural}`, which agrees with the first object.
    Agreement([String; 4]),
}

impl EngineMessage {
    pub fn find(name: &str) -> Option<&'static Self> {
        ALL.iter()
            .find(|message| message.name.eq_ignore_ascii_case(name))
    }

    pub fn template(&self, language: Language) -> &'static str {
        match language {
            Language::French => self.french,
            Language::English => self.english,
        }
    }

    /// Whether anything in this game can bring the message about. If not, it takes no memory.
    pub fn may_be_said(&self, game: &Game) -> bool {
        // The engine only narrates the effects of rules that answer a command.
        let is_narrated = |narration| {
            let commands =
                (game.all_rules()).filter(|it| matches!(it.trigger, Trigger::Command(_)));
            footprints(commands).any(|it| it.narration == Some(narration))
        };
        if game.world.is_some() && game.footprints().any(|it| it.tells == Some(self.name)) {
            return true;
        }
        let world = game.world.as_ref();
        let has = |nature| game.world_objects().any(|(_, it)| it.natures.has(nature));
        let has_routes = game.world_objects().any(|(_, it)| !it.route.is_empty());
        let way = self.name.trim_start_matches("VERS_");
        let way = Direction::ALL.into_iter().find(|it| it.keyword() == way);
        let keeps = |convenience| game.conveniences().has(convenience);
        match (self.name, self.name.split_once('_').map(|it| it.0)) {
            _ if way.is_some_and(|way| !game.directions().contains(&way)) => false,
            _ if self.is_among("TROP_SOMBRE", "DEJA_PORTE") => false,
            _ if self.is_among("REFUS_METTRE_DANS", "REFUS_LANCER") => {
                let needs_world = matches!(
                    self.name,
                    "REFUS_METTRE_DANS" | "REFUS_METTRE_SUR" | "PAS_DE_SERRURE"
                );
                world.is_some() || !needs_world && keeps(Convenience::MoreWords)
            }
            _ if self.is_among("REPONSE_MOI", "REPONSE_INUTILE") => keeps(Convenience::MoreWords),
            _ if self.is_among("MENU_METTRE", "MENU_SUJET") => world.is_some(),
            _ if self.is_among("AUCUNE_SORTIE", "TRANSCRIPTION_FIN") => {
                keeps(Convenience::GameCommands)
            }
            _ if self.is_among("CHEMIN_INCONNU", "PAS_ENTRER") => keeps(Convenience::Travel),
            ("PERSONNE" | "PARLER_A_QUI", _) => keeps(Convenience::Senses),
            ("RIEN_A_CORRIGER" | "RIEN_A_POSER", _) => keeps(Convenience::Clauses),
            ("PRONOM", _) => keeps(Convenience::Pronouns),
            ("SANS_IMPORTANCE", _) => keeps(Convenience::ProseNouns),
            ("VOTRE_SCORE", _) => game.own_score().is_some(),
            ("PAS_DE_SCORE", _) => world.is_some() || keeps(Convenience::GameCommands),
            ("DANS_VOUS_VOYEZ", _) => has(Nature::Container),
            ("SUR_VOUS_VOYEZ", _) => has(Nature::Supporter),
            ("SUR_VOUS" | "REPONSE_VAINE", _) => world.is_some(),
            ("IL_FAIT_NOIR" | "NOIR_TOMBE", _) => world.is_some_and(|it| it.darkness.is_some()),
            ("ARRIVE" | "S_EN_VA" | "S_EN_VA_VERS", _) => has_routes,
            (_, Some("SCORE")) => world.is_some_and(|it| it.score.is_some()),
            (_, Some("VERS")) if has_routes => true,
            ("VOUS_VOYEZ" | "SORTIES", _) => !game.describes_by_rules(),
            ("AIDE", _) => game.buttons.is_empty(),
            ("AIDE_SCENARIO", _) => !game.buttons.is_empty(),
            ("MENU_AUTRES" | "BOUTON_GRISE", _) => !game.buttons.is_empty(),
            ("RIEN", _) => game.pieces().any(|it| *it == Piece::Inventory),
            ("SANS_FIN", _) => game.reports_chains(),
            ("APPARAIT", _) => is_narrated(Narration::Appearance),
            ("DISPARAIT" | "DONNE", _) => is_narrated(Narration::Disappearance),
            ("DEVIENT", _) => is_narrated(Narration::Transformation),
            ("DEJA_PRIS", _) => true,
            (_, Some("PASSAGE" | "VERS")) => is_narrated(Narration::Exit),
            (_, Some("EST" | "DEJA" | "RESTE")) => {
                (game.footprints()).any(|it| it.narration == Some(Narration::Status))
                    || (game.things.iter()).any(|it| it.statuses != Statuses::default())
            }
            _ => true,
        }
    }

    /// Whether it is in the run of [`ALL`] that has these first and last names.
    fn is_among(&self, first: &str, last: &str) -> bool {
        let rank = |name| ALL.iter().position(|it| it.name == name);
        (rank(first)..=rank(last)).contains(&rank(self.name))
    }

    /// Reads a template for this message; the error says what is wrong with it.
    pub fn parse(&self, template: &str) -> Result<Vec<Part>, Message> {
        let mut parts = Vec::new();
        let mut rest = template;
        while let Some((before, opened)) = rest.split_once('{') {
            let (inside, after) = opened.split_once('}').ok_or_else(|| {
                tr!(
                    "a `{{` is never closed",
                    "une accolade `{{` n'est jamais fermée"
                )
            })?;
            parts.push(Part::Literal(before.to_owned()));
            parts.push(self.placeholder(inside)?);
            rest = after;
        }
        parts.push(Part::Literal(rest.to_owned()));
        parts.retain(|part| !matches!(part, Part::Literal(text) if text.is_empty()));
        Ok(parts)
    }

    fn placeholder(&self, inside: &str) -> Result<Part, Message> {
        let agrees = matches!(
            self.subject,
            Subject::Object | Subject::TwoObjects | Subject::ObjectAndDirection
        );
        let offered = self.subject.placeholders();
        let named = offered
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(inside.trim()));
        match (named, inside.split('|').collect::<Vec<_>>().as_slice()) {
            (Some((_, part)), _) => Ok(part.clone()),
            (_, &[one, many]) if agrees => {
                Ok(Part::Agreement([one, one, many, many].map(String::from)))
            }
            (_, &[a, b, c, d]) if agrees => Ok(Part::Agreement([a, b, c, d].map(String::from))),
            _ => {
                let mut names: Vec<_> = offered
                    .iter()
                    .map(|(name, _)| format!("{{{name}}}"))
                    .collect();
                names.extend(agrees.then(|| "{est|sont}, {seul|seule|seuls|seules}".to_owned()));
                Err(tr!(
                    "`{}` has no `{{{inside}}}`: it may hold {}",
                    "`{}` n'a pas de `{{{inside}}}` : ce message peut contenir {}",
                    self.name,
                    names.join(", ")
                ))
            }
        }
    }
}

impl Subject {
    fn placeholders(self) -> Vec<(&'static str, Part)> {
        let first = [("OBJET", Part::TheObject), ("UN_OBJET", Part::AnObject)];
        let second = [
            ("OBJET2", Part::TheSecondObject),
            ("UN_OBJET2", Part::ASecondObject),
        ];
        let mut offered = match self {
            Self::Nothing => vec![],
            Self::Object => first.to_vec(),
            Self::TwoObjects => [first, second].concat(),
            Self::Number => vec![("NOMBRE", Part::Number)],
            Self::Word => vec![("MOT", Part::Word)],
            Self::Direction => vec![("DIRECTION", Part::Direction)],
            Self::ObjectAndDirection => [&first[..], &[("DIRECTION", Part::Direction)]].concat(),
        };
        offered.push(("TITRE", Part::Title));
        offered
    }
}

/// The messages that a game's engine may say, in the order of their numbers.
pub fn of(game: &Game) -> impl Iterator<Item = &'static EngineMessage> {
    ALL.iter().filter(|it| it.may_be_said(game))
}

macro_rules! messages {
    ($($name:ident $subject:ident $french:literal $english:literal)*) => {
        &[$(EngineMessage { name: stringify!($name), subject: Subject::$subject, french: $french, english: $english }),*]
    };
}

/// The engine counts on the order within the runs of directions and of states, so a game has each of
/// those runs whole or not at all, but for the last six directions. The messages from `TROP_SOMBRE` to
/// `DEJA_PORTE` are said only by the rules of the standard actions.
pub const ALL: &[EngineMessage] = messages! {
    VOUS_VOYEZ Nothing "Vous voyez" "You see"
    VOUS_PORTEZ Nothing "Vous portez" "You are carrying"
    MAINS_VIDES Nothing "Vous ne portez rien." "You are carrying nothing."
    ET Nothing "et" "and"
    OU Nothing "ou" "or"
    SORTIES Nothing "Sorties :" "Exits:"
    NORD Nothing "nord" "north"
    SUD Nothing "sud" "south"
    EST Nothing "est" "east"
    OUEST Nothing "ouest" "west"
    HAUT Nothing "haut" "up"
    BAS Nothing "bas" "down"
    NORD_EST Nothing "nord-est" "northeast"
    SUD_OUEST Nothing "sud-ouest" "southwest"
    NORD_OUEST Nothing "nord-ouest" "northwest"
    SUD_EST Nothing "sud-est" "southeast"
    DEDANS Nothing "dedans" "in"
    DEHORS Nothing "dehors" "out"
    VERS_NORD Nothing "au nord" "to the north"
    VERS_SUD Nothing "au sud" "to the south"
    VERS_EST Nothing "à l'est" "to the east"
    VERS_OUEST Nothing "à l'ouest" "to the west"
    VERS_HAUT Nothing "vers le haut" "above"
    VERS_BAS Nothing "vers le bas" "below"
    VERS_NORD_EST Nothing "au nord-est" "to the northeast"
    VERS_SUD_OUEST Nothing "au sud-ouest" "to the southwest"
    VERS_NORD_OUEST Nothing "au nord-ouest" "to the northwest"
    VERS_SUD_EST Nothing "au sud-est" "to the southeast"
    VERS_DEDANS Nothing "vers l'intérieur" "inside"
    VERS_DEHORS Nothing "vers l'extérieur" "outside"

    EST_OUVERT Object "{OBJET} {est|sont} ouvert{|e|s|es}." "{OBJET} {is|are} open."
    EST_FERME Object "{OBJET} {est|sont} fermé{|e|s|es}." "{OBJET} {is|are} closed."
    EST_ALLUME Object "{OBJET} {est|sont} allumé{|e|s|es}." "{OBJET} {is|are} lit."
    EST_ETEINT Object "{OBJET} {est|sont} éteint{|e|s|es}." "{OBJET} {is|are} unlit."
    EST_REMPLI Object "{OBJET} {est|sont} rempli{|e|s|es}." "{OBJET} {is|are} full."
    EST_VIDE Object "{OBJET} {est|sont} vide{|s}." "{OBJET} {is|are} empty."
    DEJA_OUVERT Object "{OBJET} {est|sont} déjà ouvert{|e|s|es}." "{OBJET} {is|are} already open."
    DEJA_FERME Object "{OBJET} {est|sont} déjà fermé{|e|s|es}." "{OBJET} {is|are} already closed."
    DEJA_ALLUME Object "{OBJET} {est|sont} déjà allumé{|e|s|es}." "{OBJET} {is|are} already lit."
    DEJA_ETEINT Object "{OBJET} {est|sont} déjà éteint{|e|s|es}." "{OBJET} {is|are} already out."
    DEJA_REMPLI Object "{OBJET} {est|sont} déjà rempli{|e|s|es}." "{OBJET} {is|are} already full."
    DEJA_VIDE Object "{OBJET} {est|sont} déjà vide{|s}." "{OBJET} {is|are} already empty."
    RESTE_OUVERT Object "{OBJET} reste{|nt} ouvert{|e|s|es}." "{OBJET} stay{s|} open."
    RESTE_FERME Object "{OBJET} reste{|nt} fermé{|e|s|es}." "{OBJET} stay{s|} closed."
    RESTE_ALLUME Object "{OBJET} reste{|nt} allumé{|e|s|es}." "{OBJET} stay{s|} lit."
    RESTE_ETEINT Object "{OBJET} reste{|nt} éteint{|e|s|es}." "{OBJET} stay{s|} unlit."
    RESTE_REMPLI Object "{OBJET} reste{|nt} rempli{|e|s|es}." "{OBJET} stay{s|} full."
    RESTE_VIDE Object "{OBJET} reste{|nt} vide{|s}." "{OBJET} stay{s|} empty."

    PRIS Object "Vous prenez {OBJET}." "You take {OBJET}."
    POSE Object "Vous posez {OBJET}." "You put down {OBJET}."
    DONNE Object "Vous donnez {OBJET}." "You hand over {OBJET}."
    APPARAIT Object "Vous découvrez {UN_OBJET}." "You find {UN_OBJET}."
    DISPARAIT Object "{OBJET} {disparaît|disparaissent}." "{OBJET} {is|are} gone."
    DEVIENT TwoObjects "{OBJET} {devient|deviennent} {UN_OBJET2}." "{OBJET} become{s|} {UN_OBJET2}."
    PASSAGE_OUVERT Direction "Un passage s'ouvre {DIRECTION}." "A way opens {DIRECTION}."
    PASSAGE_FERME Direction "Le passage se ferme {DIRECTION}." "The way closes {DIRECTION}."
    FAIT Nothing "C'est fait." "Done."
    ATTENTE Nothing "Le temps passe." "Time passes."
    RIEN_DE_SPECIAL Object "{OBJET} {n'a|n'ont} rien de particulier." "You see nothing special about {OBJET}."

    PAS_DE_SORTIE Nothing "Vous ne pouvez pas aller par là." "You can't go that way."
    PAS_ICI Nothing "Vous ne voyez rien de tel ici." "You see no such thing here."
    PAS_SUR_VOUS Object "Vous n'avez pas {OBJET}." "You don't have {OBJET}."
    DEJA_PRIS Object "Vous avez déjà {OBJET}." "You already have {OBJET}."
    RIEN_A_PRENDRE Nothing "Il n'y a rien à prendre ici." "There is nothing to take here."
    OBJET_MANQUANT Nothing "Il faut préciser quoi." "You need to say what."
    REFUS_OUVRIR Object "{OBJET} ne s'ouvre{|nt} pas." "You can't open {OBJET}."
    REFUS_FERMER Object "{OBJET} ne se ferme{|nt} pas." "You can't close {OBJET}."
    REFUS_SOULEVER Object "Soulever {OBJET} ne vous avance à rien." "Lifting {OBJET} gets you nowhere."
    REFUS_ALLUMER Object "{OBJET} ne s'allume{|nt} pas." "You can't light {OBJET}."
    REFUS_ETEINDRE Object "{OBJET} ne {s'éteint|s'éteignent} pas." "You can't put out {OBJET}."
    REFUS_REMPLIR Object "{OBJET} ne se {remplit|remplissent} pas." "You can't fill {OBJET}."
    REFUS_VIDER Object "{OBJET} ne se vide{|nt} pas." "You can't empty {OBJET}."
    REFUS_MONTER Object "Vous ne pouvez pas monter sur {OBJET}." "You can't climb {OBJET}."
    REFUS_DESCENDRE Object "Vous ne pouvez pas descendre par {OBJET}." "You can't go down {OBJET}."
    REFUS_PRENDRE Object "Vous ne pouvez pas emporter {OBJET}." "You can't take {OBJET}."
    REFUS_LIRE Object "Il n'y a rien à lire sur {OBJET}." "There is nothing to read on {OBJET}."
    REFUS_PARLER Object "{OBJET} ne répond{|ent} pas." "{OBJET} do{es|} not answer."
    REFUS_DONNER Object "Personne ici ne réclame {OBJET}." "Nobody here is asking for {OBJET}."
    REFUS_RECEVOIR Object "{OBJET} n'en {veut|veulent} pas." "{OBJET} do{es|} not want it."
    REFUS_AVEC TwoObjects "Vous n'arrivez à rien avec {OBJET2}." "You get nowhere with {OBJET2}."
    REFUS Nothing "Cela ne donne rien." "Nothing comes of it."

    MOT_INCONNU Word "Je ne connais pas le mot « {MOT} »." "I don't know the word \"{MOT}\"."
    PAS_COMPRIS Nothing "Je ne comprends pas. Essayez AIDE." "I don't understand. Try HELP."
    VERBE_MANQUANT Nothing "Commencez par un verbe, ou tapez AIDE." "Start with a verb, or type HELP."
    TROP_LONG Nothing "Dites-le en moins de mots." "Say it in fewer words."
    UN_A_LA_FOIS Nothing "Une chose à la fois." "One thing at a time."
    ALLER_OU Nothing "Donnez une direction : N, S, E, O, H, B." "Give a direction: N, S, E, W, U or D."
    SANS_IMPORTANCE Nothing "Cela n'a pas d'importance." "That is not important."
    PRONOM Word "Je ne vois pas ce que désigne « {MOT} »." "I can't tell what \"{MOT}\" stands for."
    RIEN_A_CORRIGER Nothing "Il n'y a pas de mot à corriger." "There is no word to correct."
    RIEN_A_POSER Nothing "Vous n'avez rien en main pour cela." "You are holding nothing to do that with."
    REMARQUE Nothing "Noté." "Noted."
    PERSONNE Nothing "Personne ne répond." "Nobody answers."
    PARLER_A_QUI Nothing "Dites à qui vous parlez." "Say who you are talking to."
    CHEMIN_INCONNU Nothing "Vous ne savez pas y aller d'ici." "You don't know the way from here."
    DEJA_ICI Nothing "Vous y êtes déjà." "You are there already."
    PAS_ENTRER Nothing "Vous ne pouvez pas y entrer." "You can't get in there."
    VOTRE_SCORE Number "Votre score est de {NOMBRE}." "Your score is {NOMBRE}."
    AUCUNE_SORTIE Nothing "Aucune direction ne s'offre à vous." "No direction is open to you."
    QUITTER Nothing "Quitter la partie (O/N) ?" "Quit the game (Y/N)?"
    TRANSCRIPTION Nothing "La transcription commence." "The transcript begins."
    TRANSCRIPTION_FIN Nothing "La transcription s'arrête." "The transcript ends."
    REPONSE_MOI Nothing "Vous avez plutôt bonne mine." "You look much as usual."
    REPONSE_DORMIR Nothing "Ce n'est pas le moment de dormir." "This is no time to sleep."
    REPONSE_ASSEOIR Nothing "Vous êtes aussi bien debout." "You are as well off on your feet."
    REPONSE_CRIER Nothing "Votre cri reste sans réponse." "Your shout goes unanswered."
    REPONSE_CHANTER Nothing "Vous fredonnez un petit air." "You hum a little tune."
    REPONSE_SAUTER Nothing "Vous sautez sur place." "You jump on the spot."
    REPONSE_NAGER Nothing "Ce n'est pas le moment de nager." "This is no time to swim."
    REPONSE_JOUER Nothing "Ce n'est pas le moment de s'amuser." "This is no time for fun."
    REPONSE_PRIER Nothing "Le ciel reste muet." "Heaven is silent."
    REPONSE_PENSER Nothing "C'est une bonne idée." "That is a good idea."
    REPONSE_EMBRASSER Nothing "Mieux vaut garder vos distances." "You had better keep your distance."
    REPONSE_REVEILLER Nothing "Cela ne réveille personne." "That wakes nobody."
    REPONSE_ACHETER Nothing "Vous n'êtes pas là pour le commerce." "You are not here to trade."
    REPONSE_CHERCHER Nothing "Regardez autour de vous, et examinez tout." "Look around, and examine things."
    REPONSE_INDICE Nothing "Examinez tout, et parlez à tout le monde." "Examine everything, and talk to everyone."
    REPONSE_MERCI Nothing "C'est aimable à vous." "That is kind of you."
    REPONSE_JURON Nothing "Restons polis." "Let us keep it polite."
    REPONSE_INUTILE Nothing "Cela ne vous avancerait à rien." "That would get you nowhere."
    LEQUEL Nothing "Voulez-vous dire" "Do you mean"
    LEQUEL_NUMERO Number "\u{a0}({NOMBRE})" "\u{a0}({NOMBRE})"
    LEQUEL_FIN Nothing "\u{a0}?" "?"
    AVEC_QUOI Nothing "Avec quoi ?" "With what?"
    A_QUI Nothing "À qui ?" "To whom?"
    DE_QUOI Nothing "De quoi ?" "About what?"
    A_QUEL_ENDROIT Nothing "Où donc ?" "Where?"
    RIEN_A_REFAIRE Nothing "Il n'y a rien à refaire." "There is nothing to repeat."
    ANNULE Nothing "Vous revenez en arrière." "You take that back."
    RIEN_A_ANNULER Nothing "Il n'y a plus rien à annuler." "There is nothing left to undo."
    TROP_A_ANNULER Nothing "Ce tour a trop changé la partie pour être annulé." "That turn changed too much to be undone."
    CONFIRMER Nothing "Vous ne pourrez pas annuler. Continuer (O/N) ?" "You can't undo that. Go on (Y/N)?"
    PAS_LA_PARTIE Nothing
        "Pas ainsi. Pour la partie, tapez seulement SAUVER, CHARGER, ANNULER ou RECOMMENCER."
        "You can't do that. For the game, type just SAVE, LOAD, UNDO or RESTART."
    AIDE Nothing
        "Tapez un verbe et un ou deux objets : OUVRIR PORTE AVEC CLE. Déplacez-vous par N, S, E, O, H, B. Il y a aussi I, REGARDER, ATTENDRE, ENCORE, ANNULER, SAUVER, CHARGER et RECOMMENCER. TAB ou le joystick ouvre la liste des verbes."
        "Type a verb and one or two things: OPEN DOOR WITH KEY. Move with N, S, E, W, U, D. There are also I, LOOK, WAIT, AGAIN, UNDO, SAVE, LOAD and RESTART. TAB or the joystick lists the verbs."

    GAGNE Nothing "Vous avez gagné !" "You have won!"
    PERDU Nothing "Vous avez perdu." "You have lost."
    REJOUER Nothing "Rejouer (O/N), ANNULER ou CHARGER ?" "Play again (Y/N), UNDO or LOAD?"
    REJOUER_SANS_ANNULER Nothing "Rejouer (O/N) ou CHARGER ?" "Play again (Y/N) or LOAD?"
    AU_REVOIR Nothing "Merci d'avoir joué." "Thank you for playing."

    SUITE Nothing "[suite]" "[more]"
    TOUCHES Nothing "ENTRÉE : continuer" "RETURN: go on"
    TOUCHES_DEFILER Nothing "HAUT, BAS : défiler  ENTRÉE : continuer" "UP, DOWN: scroll  RETURN: go on"
    MENU_RETOUR Nothing "(retour)" "(back)"
    MENU_VALIDER Nothing "(c'est tout)" "(that's all)"
    MENU_AVEC Nothing "avec" "with"
    MENU_A Nothing "à" "to"
    MENU_METTRE Nothing "METTRE" "PUT"
    MENU_DANS Nothing "dans" "in"
    MENU_SUR Nothing "sur" "on"
    MENU_SUJET Nothing "de" "about"

    INSERER_FACE Number "Insérez la face {NOMBRE}, puis ENTRÉE." "Insert side {NOMBRE}, then press RETURN."
    AUTRE_FACE Number "Ceci est la face {NOMBRE}." "This is side {NOMBRE}."
    PAS_DE_DISQUETTE Nothing "Il n'y a pas de disquette." "There is no disc in the drive."
    MAUVAISE_DISQUETTE Nothing "Ce n'est pas une disquette de ce jeu." "This disc is not one of this game's."
    DISQUETTE_ILLISIBLE Nothing "La disquette est illisible." "The disc cannot be read."
    DISQUETTE_PROTEGEE Nothing "La disquette est protégée en écriture." "The disc is write-protected."
    INSERER_SAUVEGARDES Nothing "Insérez la disquette de sauvegarde, puis ENTRÉE (ESC pour renoncer)." "Insert the save disc, then press RETURN (ESC gives up)."
    PAS_DE_SAUVEGARDES Nothing "Il faut la disquette de sauvegarde de ce jeu, ou une vierge au format DATA." "This needs the game's save disc, or a blank one in DATA format."
    NUMERO_DE_PARTIE Nothing "Les parties sont numérotées de 1 à 9." "Saved games are numbered 1 to 9."
    SAUVE Number "La partie {NOMBRE} est sauvée." "Game {NOMBRE} is saved."
    CHARGE Number "La partie {NOMBRE} est chargée." "Game {NOMBRE} is loaded."
    ABANDON Nothing "Vous y renoncez." "Given up."
    ECHEC_SAUVEGARDE Nothing "La sauvegarde a échoué." "The save failed."
    PARTIE_VIDE Number "Il n'y a pas de partie {NOMBRE}." "There is no game {NOMBRE}."
    PARTIE_ABIMEE Number "La partie {NOMBRE} est abîmée." "Game {NOMBRE} is damaged."
    COPIE_ABIMEE Nothing "Une de ses deux copies est abîmée : voici l'autre." "One of its two copies is damaged: this is the other."
    AUTRE_VERSION Number "La partie {NOMBRE} vient d'une autre version du jeu." "Game {NOMBRE} is from another version of this game."

    AIDE_SCENARIO Nothing
        "Choisissez un bouton par son numéro, ou avec les flèches ou le joystick. Ou tapez un ordre : ALLER, EXAMINER, PRENDRE, POSER ou un autre verbe, puis un nom. Il y a aussi I, REGARDER, ENCORE, ANNULER, SAUVER, CHARGER et RECOMMENCER."
        "Choose a button by its number, or with the arrows or the joystick. Or type an order: GO, EXAMINE, TAKE, DROP or another verb, then a name. There are also I, LOOK, AGAIN, UNDO, SAVE, LOAD and RESTART."
    MENU_AUTRES Nothing "(autres commandes)" "(other commands)"
    BOUTON_GRISE Nothing "Ce n'est pas possible pour l'instant." "You can't do that just now."
    RIEN Nothing "rien" "nothing"
    SANS_FIN Word "Un enchaînement sans fin a été arrêté à « {MOT} »." "An endless chain was stopped at \"{MOT}\"."

    DANS_VOUS_VOYEZ Object "Dans {OBJET}, vous voyez" "In {OBJET} you see"
    SUR_VOUS_VOYEZ Object "Sur {OBJET}, vous voyez" "On {OBJET} you see"
    SUR_VOUS Nothing "Vous avez sur vous" "You are wearing"
    IL_FAIT_NOIR Nothing "Il fait noir : vous n'y voyez rien." "It is pitch dark, and you can't see a thing."
    NOIR_TOMBE Nothing "Vous voilà dans le noir." "It is now pitch dark."
    ARRIVE Object "{OBJET} arrive{|nt}." "{OBJET} arrive{s|}."
    S_EN_VA Object "{OBJET} s'en {va|vont}." "{OBJET} leave{s|}."
    S_EN_VA_VERS ObjectAndDirection "{OBJET} s'en {va|vont} {DIRECTION}." "{OBJET} go{es|} {DIRECTION}."
    REPONSE_VAINE Nothing "Rien ne se passe." "Nothing happens."
    SCORE_OBTENU Number "Votre score est de {NOMBRE}" "Your score is {NOMBRE}"
    SCORE_SUR Number " sur {NOMBRE}." " out of {NOMBRE}."
    PAS_DE_SCORE Nothing "Ce jeu ne compte pas de points." "This game keeps no score."
    REFUS_METTRE_DANS Object "Vous ne pouvez rien mettre dans {OBJET}." "You can't put anything in {OBJET}."
    REFUS_METTRE_SUR Object "Vous ne pouvez rien poser sur {OBJET}." "You can't put anything on {OBJET}."
    REFUS_ENFILER Object "Vous ne pouvez pas enfiler {OBJET}." "You can't wear {OBJET}."
    PAS_PORTE Object "Vous n'avez pas mis {OBJET}." "You aren't wearing {OBJET}."
    PAS_DE_SERRURE Object "{OBJET} {n'a|n'ont} pas de serrure." "{OBJET} {has|have} no lock."
    REFUS_BOUGER Object "Bouger {OBJET} ne vous avance à rien." "Moving {OBJET} gets you nowhere."
    REFUS_TOUCHER Nothing "Vous ne sentez rien de particulier." "You feel nothing unusual."
    REFUS_SENTIR Nothing "Aucune odeur ne vous frappe." "You smell nothing unusual."
    REFUS_ECOUTER Nothing "Vous n'entendez rien de particulier." "You hear nothing unusual."
    REFUS_MANGER Object "Mieux vaut ne pas manger {OBJET}." "You had better not eat {OBJET}."
    REFUS_BOIRE Object "Mieux vaut ne pas boire {OBJET}." "You had better not drink {OBJET}."
    REFUS_FRAPPER Nothing "Frapper ne sert à rien." "Hitting things gets you nowhere."
    REFUS_UTILISER Object "Dites comment utiliser {OBJET}." "Say how you want to use {OBJET}."
    REFUS_MONTRER Object "{OBJET} ne s'y intéresse{|nt} pas." "{OBJET} show{s|} no interest."
    REFUS_LANCER Object "Lancer {OBJET} ne servirait à rien." "Throwing {OBJET} would do no good."

    TROP_SOMBRE Nothing "Il fait trop sombre pour cela." "It is too dark for that."
    PORTE_FERMEE Object "{OBJET} {est|sont} fermé{|e|s|es}." "{OBJET} {is|are} closed."
    PAS_DEDANS Object "{OBJET} n'y {est|sont} pas." "{OBJET} {is|are} not there."
    REFUS_PERSONNE Object "{OBJET} ne se {laisse|laissent} pas faire." "{OBJET} would not care for that."
    TROP_CHARGE Object "Vous avez déjà les mains pleines. {OBJET} reste{|nt} en place." "Your hands are full. {OBJET} stay{s|} put."
    DANS_LUI_MEME Object "{OBJET} ne {peut|peuvent} pas se contenir {lui-même|elle-même|eux-mêmes|elles-mêmes}." "{OBJET} can't hold {itself|themselves}."
    DEJA_LA Object "{OBJET} y {est|sont} déjà." "{OBJET} {is|are} there already."
    PLUS_DE_PLACE Object "Il n'y a plus de place pour {OBJET}." "There is no room left for {OBJET}."
    MIS_DANS TwoObjects "Vous mettez {OBJET} dans {OBJET2}." "You put {OBJET} in {OBJET2}."
    MIS_SUR TwoObjects "Vous mettez {OBJET} sur {OBJET2}." "You put {OBJET} on {OBJET2}."
    OUVERT Object "Vous ouvrez {OBJET}." "You open {OBJET}."
    FERME Object "Vous fermez {OBJET}." "You close {OBJET}."
    ALLUME Object "Vous allumez {OBJET}." "You light {OBJET}."
    ETEINT Object "Vous éteignez {OBJET}." "You put out {OBJET}."
    VERROUILLE TwoObjects "Vous verrouillez {OBJET} avec {OBJET2}." "You lock {OBJET} with {OBJET2}."
    DEVERROUILLE TwoObjects "Vous déverrouillez {OBJET} avec {OBJET2}." "You unlock {OBJET} with {OBJET2}."
    EST_VERROUILLE Object "{OBJET} {est|sont} verrouillé{|e|s|es}." "{OBJET} {is|are} locked."
    DEJA_VERROUILLE Object "{OBJET} {est|sont} déjà verrouillé{|e|s|es}." "{OBJET} {is|are} already locked."
    PAS_VERROUILLE Object "{OBJET} {n'est|ne sont} pas verrouillé{|e|s|es}." "{OBJET} {is|are} not locked."
    FERMER_D_ABORD Object "Il faut d'abord fermer {OBJET}." "You must close {OBJET} first."
    MAUVAISE_CLE Object "{OBJET} ne {va|vont} pas dans la serrure." "{OBJET} do{es|} not fit the lock."
    PAS_LA_CLE Nothing "Vous n'avez pas la clé qu'il faut." "You don't have the right key."
    ENFILE Object "Vous mettez {OBJET}." "You put on {OBJET}."
    ENLEVE Object "Vous enlevez {OBJET}." "You take off {OBJET}."
    DEJA_PORTE Object "Vous avez déjà mis {OBJET}." "You are already wearing {OBJET}."
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_template_is_well_formed_in_both_languages() {
        for message in ALL {
            for language in [Language::French, Language::English] {
                let parsed = message.parse(message.template(language));
                assert!(parsed.is_ok(), "{}: {parsed:?}", message.name);
            }
        }
    }

    #[test]
    fn the_manual_lists_every_message() {
        let manual = include_str!("../../docs/messages.md");
        for message in ALL {
            assert!(
                manual.contains(&format!("| `{}` |", message.name)),
                "{}",
                message.name
            );
        }
    }

    #[test]
    fn a_placeholder_that_the_message_cannot_fill_is_refused() {
        let refusal = EngineMessage::find("pris")
            .unwrap()
            .parse("{NOMBRE}")
            .unwrap_err();
        assert!(
            refusal.english().contains("it may hold {OBJET}"),
            "{refusal:?}"
        );
    }
}
