//! The engine's French.

use super::*;
use crate::compile::codes::{direction, *};
use crate::game::Direction;

#[rustfmt::skip]
pub const FRENCH: Vocabulary = Vocabulary {
    verbs: &[
        (Verb::Open, "OUVRIR", "ROUVRIR*, ENTROUVRIR*, DESSERRER*, DÉPLIER*, DÉBALLER*; DÉBOUCHER*; FORCER, CROCHETER*"),
        (Verb::Close, "FERMER, REFERMER", "RABATTRE*, CLAQUER*; BOUCHER*, REBOUCHER*"),
        (Verb::Lift, "SOULEVER, LEVER, DÉPLACER, REGARDER SOUS", "RELEVER*, SOUPESER*, CHERCHER SOUS; BOUGER, REMUER*"),
        (
            Verb::Examine,
            "EXAMINER, REGARDER, OBSERVER, INSPECTER, FOUILLER, VOIR, X, EX, R",
            "ÉTUDIER*, CONTEMPLER*, ANALYSER*, DÉTAILLER*, SURVEILLER*, GUETTER*, DÉVISAGER*, PENCHER*, SONDER*, \
             FOUINER*, FARFOUILLER*, VISITER*, ADMIRER*, SCRUTER*, DÉCRIRE*, EXPLORER*, VÉRIFIER*, CHERCHER DANS, \
             CHERCHER SUR*, QUI EST, QU'EST-CE QUE, C'EST QUOI*, JETER UN ŒIL*",
        ),
        (Verb::Light, "ALLUMER, ENFLAMMER, ALUMER", "RALLUMER, EMBRASER*; BRÛLER, METTRE LE FEU*"),
        (Verb::Extinguish, "ÉTEINDRE", "; SOUFFLER, ÉTOUFFER*, MOUCHER*"),
        (Verb::Fill, "REMPLIR, EMPLIR, REMPLI", "RECHARGER*, BOURRER*, ALIMENTER*"),
        (Verb::Empty, "VIDER, VERSER", "RENVERSER*, RÉPANDRE*, DÉVERSER*, TRANSVASER*"),
        (Verb::Climb, "MONTER, GRIMPER, ESCALADER, GRAVIR", "REMONTER, ENJAMBER*, ENFOURCHER*, CHEVAUCHER*, EMBARQUER*"),
        (Verb::Descend, "DESCENDRE, DECENDRE", "REDESCENDRE*, DÉVALER*"),
        (
            Verb::Take,
            "PRENDRE, RAMASSER, SAISIR, ATTRAPER, EMPORTER",
            "REPRENDRE, RÉCUPÉRER, EMMENER*, EMPARER*, ACCEPTER*, EMPOCHER*, EMPOIGNER*, AGRIPPER*, CHOPER*, \
             GARDER*, TENIR*, RÉCOLTER*, CAPTURER*, ATTEINDRE*, REPÊCHER*, PUISER*; CUEILLIR*; DÉCROCHER, ARRACHER*; \
             VOLER*, DÉROBER*, PIQUER*, CHIPER*, SUBTILISER*",
        ),
        (
            Verb::Drop,
            "POSER, DÉPOSER, LÂCHER, LAISSER, JETER, METTRE",
            "REPOSER, REPLACER*, DÉBARRASSER*, PLACER, REMETTRE, LAISSER TOMBER*; INSTALLER*, FIXER*",
        ),
        (Verb::Read, "LIRE, DÉCHIFFRER, CONSULTER", "RELIRE*, FEUILLETER*, PARCOURIR*, DÉCRYPTER*"),
        (
            Verb::Talk,
            "PARLER, DISCUTER, INTERROGER, QUESTIONNER",
            "DEMANDER, COMMANDER, REPARLER*, BAVARDER*, CAUSER*, RACONTER*, ADRESSER*, RÉCLAMER*, EXPLIQUER*, \
             ANNONCER*, INFORMER*, RENSEIGNER*, DIALOGUER*, CONVERSER*, ABORDER*, INSISTER*, QUE SAIS-TU*, \
             SAIS-TU*, CONNAIS-TU*, AS-TU*, POURQUOI*, COMMENT*, SE PRÉSENTER*; SUPPLIER*, NÉGOCIER*, MARCHANDER*, \
             PROMETTRE*, CONSOLER*, RASSURER*, CALMER*; ACCUSER*, DÉFIER*; SALUER, BONJOUR, BONSOIR, SALUT, \
             DIRE BONJOUR; APPELER, INTERPELLER*, HÉLER*",
        ),
        (
            Verb::Give,
            "DONNER, OFFRIR",
            "TENDRE, RENDRE, REDONNER*, APPORTER*, PROPOSER*, PRÊTER*, CONFIER*, RAPPORTER*, AMENER*",
        ),
        (
            Verb::PutIn,
            "METTRE DANS, INSÉRER",
            "INTRODUIRE*, FOURRER*, ENFOURNER*, TREMPER*, AJOUTER*, EMBOÎTER*, GLISSER, RANGER*",
        ),
        (Verb::PutOn, "METTRE SUR, ACCROCHER", "SUSPENDRE*, RACCROCHER*, PENDRE*"),
        (Verb::Wear, "ENFILER", "REVÊTIR*, ENDOSSER*, PORTER, CHAUSSER*"),
        (Verb::Remove, "ÔTER", "DÉSHABILLER*"),
        (Verb::Lock, "VERROUILLER", ""),
        (Verb::Unlock, "DÉVERROUILLER", "DÉBLOQUER*"),
        (Verb::Push, "POUSSER", "REPOUSSER*, BOUSCULER*, BASCULER*, ÉCARTER*; APPUYER, PRESSER, ENFONCER"),
        (Verb::Pull, "TIRER", "TRAÎNER*, HISSER*, HALER*; ABAISSER*"),
        (
            Verb::Turn,
            "TOURNER",
            "PIVOTER*, ORIENTER*, BRAQUER*, POINTER*, RÉGLER*, AJUSTER*; VISSER*; DÉVISSER*",
        ),
        (
            Verb::Touch,
            "TOUCHER",
            "TÂTER*, PALPER*, EFFLEURER*, TAPOTER*; CARESSER, CÂLINER*, CHATOUILLER*, GRATTOUILLER*",
        ),
        (Verb::Smell, "SENTIR", "RENIFLER*, HUMER*, FLAIRER*, RESPIRER*"),
        (Verb::Listen, "ÉCOUTER", "ENTENDRE*"),
        (Verb::Eat, "MANGER", "CROQUER*, AVALER*, DÉVORER*, MORDRE*, GRIGNOTER*, DÉGUSTER*, DÎNER*; GOÛTER*, LÉCHER*"),
        (Verb::Drink, "BOIRE", "SIROTER*, TRINQUER*"),
        (
            Verb::Hit,
            "FRAPPER",
            "COGNER*, TAPER SUR, TOQUER*, HEURTER*, GIFLER*, DONNER UN COUP*; CASSER, BRISER*, DÉFONCER*, DÉTRUIRE*, \
             FRACASSER*, ÉCRASER*, DÉMOLIR*, PERCER*, CREVER*; ATTAQUER*, COMBATTRE*, BATTRE*, TUER*, ASSOMMER*, \
             AFFRONTER*",
        ),
        (
            Verb::Use,
            "UTILISER",
            "EMPLOYER*, SERVIR, ESSAYER; ACTIONNER, ACTIVER*, MANIPULER*, MANŒUVRER*, DÉCLENCHER*, ENCLENCHER*, DÉMARRER*",
        ),
        (Verb::Show, "MONTRER", "PRÉSENTER*, BRANDIR*"),
        (Verb::Throw, "LANCER", "RELANCER*, BALANCER*, ENVOYER*, PROJETER*"),
    ],
    commands: &[
        (direction(Direction::North), "NORD, N", ""),
        (direction(Direction::South), "SUD, S", ""),
        (direction(Direction::East), "EST, E", ""),
        (direction(Direction::West), "OUEST, O", ""),
        (direction(Direction::Up), "HAUT, H", ""),
        (direction(Direction::Down), "BAS, B", ""),
        (direction(Direction::NorthEast), "NORD-EST, NE", ""),
        (direction(Direction::SouthWest), "SUD-OUEST, SO", ""),
        (direction(Direction::NorthWest), "NORD-OUEST, NO", ""),
        (direction(Direction::SouthEast), "SUD-EST, SE", ""),
        (direction(Direction::In), "DEDANS", "RENTRER, PÉNÉTRER*"),
        (direction(Direction::Out), "DEHORS", "RESSORTIR*, PARTIR, FUIR*, ENFUIR*, ÉCHAPPER*, REPARTIR*"),
        (
            CMD_GO,
            "ALLER, VA, VAS, VAIS, MARCHER",
            "AVANCER, CONTINUER, DIRIGER*, APPROCHER, REJOINDRE*, PASSER, TRAVERSER, FRANCHIR*, EMPRUNTER*, \
             REGAGNER*, SE RENDRE*, LONGER*, CONTOURNER*, POURSUIVRE*, FILER*, FONCER*, PROMENER*, ENGAGER*, \
             AVENTURER*, FAUFILER*; COURIR*; SUIVRE",
        ),
        (CMD_BACK, "RETOUR, REVENIR, RETOURNER", "RECULER, ARRIÈRE, DEMI-TOUR, REBROUSSER*"),
        (CMD_TAKE_ALL, "TOUT PRENDRE", ""),
        (CMD_INVENTORY, "INVENTAIRE, INV, I", "REGARDER INVENTAIRE*, VOIR INVENTAIRE*, QU'AI-JE*, QU'EST-CE QUE J'AI*"),
        (CMD_LOOK, "REGARDER, VOIR, R", "OBSERVER, DÉCRIRE*, EXPLORER*, OÙ SUIS-JE"),
        (CMD_WAIT, "ATTENDRE, PATIENTER, Z", "RESTER*"),
        (CMD_AGAIN, "ENCORE, G", "RÉPÉTER*, REFAIRE*"),
        (CMD_UNDO, "ANNULER", ""),
        (CMD_SAVE, "SAUVER, SAUVEGARDER", "ENREGISTRER*"),
        (CMD_LOAD, "CHARGER, RESTAURER", ""),
        (CMD_RESTART, "RECOMMENCER", ""),
        (CMD_HELP, "AIDE", "COMMANDES, VERBES*, INSTRUCTIONS*, HELP*"),
        (CMD_YES, "OUI", ""),
        (CMD_NO, "NON", ""),
        (CMD_SCORE, "SCORE", "POINTS"),
        (CMD_EXITS, "SORTIES", "SORTIE, ISSUES*, DIRECTIONS*, OÙ ALLER*"),
        (CMD_TRANSCRIPT, "TRANSCRIPTION", "SCRIPT*"),
        (CMD_QUIT, "QUITTER", "Q, ABANDONNER*"),
        (CMD_SPELL, "(épeler)", ""),
    ],
    two_senses: &[
        (Verb::Wear, Verb::Drop, "METTRE, REMETTRE"),
        (Verb::Throw, Verb::Drop, "JETER"),
        (Verb::Remove, Verb::Take, "ENLEVER, RETIRER"),
    ],
    replies: &[
        ("REPONSE_MOI", ""),
        ("REPONSE_DORMIR", "DORMIR, ENDORMIR*, RÊVER*, SE REPOSER*"),
        (
            "REPONSE_ASSEOIR",
            "ASSEOIR; COUCHER, ALLONGER*, ÉTENDRE*; AGENOUILLER*, ACCROUPIR*, BAISSER*, INCLINER*; SE LEVER*, DEBOUT*",
        ),
        ("REPONSE_CRIER", "CRIER, HURLER*"),
        ("REPONSE_CHANTER", "CHANTER, FREDONNER*; SIFFLER"),
        ("REPONSE_SAUTER", "SAUTER, BONDIR*"),
        ("REPONSE_NAGER", "NAGER, PLONGER, BAIGNER*"),
        ("REPONSE_JOUER", "JOUER, PARIER*, REJOUER*, MISER*; TRICHER*; DANSER; RIRE*, SOURIRE*, PLEURER*"),
        ("REPONSE_PRIER", "PRIER, RECUEILLIR*"),
        ("REPONSE_PENSER", "PENSER, RÉFLÉCHIR"),
        ("REPONSE_EMBRASSER", "EMBRASSER, ENLACER*, SERRER*, DRAGUER*, SÉDUIRE*"),
        ("REPONSE_REVEILLER", "RÉVEILLER"),
        ("REPONSE_ACHETER", "ACHETER; PAYER; VENDRE*, ÉCHANGER*"),
        ("REPONSE_CHERCHER", "CHERCHER, TROUVER, OÙ EST, OÙ SONT*"),
        (
            "REPONSE_INDICE",
            "INDICE, ASTUCE*, SOLUTION*, QUE FAIRE*, AIDE-MOI*, DONNE UN INDICE*, DEMANDER UN INDICE*, SUIS BLOQUÉ*, \
             SUIS PERDU*",
        ),
        (
            "REPONSE_MERCI",
            "MERCI, REMERCIER, DIRE MERCI*, FÉLICITER*; PARDON, EXCUSER*; AU REVOIR, ADIEU*, DIRE AU REVOIR*",
        ),
        ("REPONSE_JURON", "MERDE, ZUT, PUTAIN*, INSULTER*"),
        (
            "REPONSE_INUTILE",
            "CREUSER; COUPER, TRANCHER*, DÉCHIRER*, DÉCOUPER*, SCIER*, TAILLER*; FROTTER, NETTOYER, LAVER*, \
             GRATTER*, ESSUYER*, ASTIQUER*, BROSSER*; ATTACHER, NOUER*, LIER*, COLLER*; DÉTACHER, LIBÉRER, \
             DÉLIVRER*, DÉGAGER*; RÉPARER, BRICOLER*; DÉMONTER*; SECOUER, AGITER; CACHER; ÉCRIRE*; COMPTER*; RAMPER*; \
             RAMER*; PÊCHER; SONNER; ÉCLAIRER; NOURRIR; AIDER, AIDE LE*, AIDE LA*, AIDE L'*, SOIGNER*, SECOURIR*; \
             ARRÊTER; MENACER*; REFUSER*; CHASSER*; ARROSER*, MOUILLER*, ASPERGER*; CHAUFFER*, RÉCHAUFFER*; \
             SÉCHER*; FUMER*; VISER*; ROULER*; PLIER*; PLANTER*; MÉLANGER*; COMPARER*; DESSINER*; \
             PEIGNER*; BLOQUER*; CHANGER*; FABRIQUER*; GAGNER*",
        ),
    ],
    speaking: "DIRE, RÉPONDRE, PRONONCER, MURMURER, CHUCHOTER",
    dialling: "COMPOSER, TAPER",
    entering: ["ENTRER", "SORTIR"],
    leaving: (Verb::Take, "SORTIR"),
    everything: "TOUT",
    all_of_them: "TOUS, TOUTE, TOUTES",
    helping: "FAIRE",
    harmless: "JE, J', J, VEUX",
    the_game: "PARTIE, JEU",
    slot: "EMPLACEMENT",
    short_yes: direction(Direction::West),
    joiners: &[
        (JOINER_WITH, "AVEC"),
        (JOINER_UNDER, "SOUS"),
        (JOINER_IN, "DANS"),
        (JOINER_ON, "SUR"),
        (JOINER_TO, "A, AU, AUX, VERS, CONTRE"),
        (JOINER_FROM, "DE, D', D, DU, DES, EN, PAR"),
    ],
    specials: &[
        (SPECIAL_AND, "ET"),
        (SPECIAL_THEN, "PUIS, ENSUITE"),
        (SPECIAL_EXCEPT, "SAUF, EXCEPTÉ, HORMIS, À PART"),
        (SPECIAL_SELF, "MOI, ME, M', TOI, TE, T', SE, S'"),
        (SPECIAL_OOPS, "OUPS, OOPS"),
    ],
    rewrites: &[
        (
            "",
            "S'IL TE PLAÎT, S'IL VOUS PLAÎT, STP, SVP, PAR TERRE, À TERRE, AU SOL, SUR LE SOL, AUTOUR, AUTOUR DE MOI, \
             AUTOUR DE TOI, AUTOUR DE VOUS, ALENTOUR*, ALENTOURS*, PARTOUT*, ICI, MAINTENANT, ALORS, DONC*, BON, OK, BIEN, \
             VITE, FORT, DOUCEMENT, LENTEMENT*, ATTENTIVEMENT*, PRUDEMMENT*, DE PRÈS, DE PLUS PRÈS*, UN PEU, À NOUVEAU, \
             DE NOUVEAU, AUSSI*, MÊME, À PROPOS, AU SUJET, À CLÉ, À CLEF, VOUDRAIS, ESSAYER DE, ESSAYE DE, ESSAIE DE, \
             ESSAYER D', ESSAYE D', ESSAIE D', TON, TA, TES, VOTRE*, VOS*, QUELQUE*, QUELQUES*, TRÈS*, D'ABORD*, \
             ENFIN*, PLUTÔT*, MIEUX*, RAPIDEMENT*, DÉLICATEMENT*, DISCRÈTEMENT*, SOIGNEUSEMENT*, GENTIMENT*, \
             POLIMENT*, AVEC SOIN*, EN DÉTAIL*, SUR MOI*, SUR TES PAS*, SUR MES PAS*, DE PIED*, GORGÉE*, MORCEAU*, \
             GOUTTE*, AIMERAIS*, PEUX*, TENTE DE*, TENTE D'*",
        ),
        ("dans", "À L'INTÉRIEUR DE, À L'INTÉRIEUR DU, AU FOND DE, AU FOND DU, PARMI"),
        ("sur", "AU-DESSUS, PAR-DESSUS*"),
        ("sous", "DERRIÈRE, EN DESSOUS DE, EN DESSOUS DU"),
        ("tout", ""),
        ("avec", "À L'AIDE DE, À L'AIDE DU, À L'AIDE DES, À L'AIDE D', GRÂCE, EN UTILISANT*"),
        ("a", "DEVANT, PRÈS, AUPRÈS*, À CÔTÉ, JUSQU', CHEZ, EN DIRECTION, POUR, JUSQUE*"),
        ("de", "CONCERNANT*, DEPUIS, À TRAVERS"),
        ("regarde", "QU'Y A-T-IL*, QU'EST-CE QU'IL Y A*"),
        ("oeil", "COUP D'ŒIL*"),
    ],
    pronouns: &[
        (thing(MASCULINE), "LE"),
        (thing(FEMININE), "LA, ELLE"),
        (thing(SINGULAR), "L'"),
        (thing(PLURAL), "LES, EUX, ELLES"),
        (thing(ANY_FORM), "ÇA, CELA, CECI, EN"),
        (person(SINGULAR), "LUI"),
        (person(PLURAL), "LEUR"),
        (held(ANY_FORM, 1), "DEDANS, Y"),
        (held(ANY_FORM, 2), "DESSUS"),
        (held(ANY_FORM, 3), "DESSOUS, EN DESSOUS"),
    ],
    articles: "LE, LA, LES, L', UN, UNE",
    surroundings: "SOL, TERRE, MUR, PLAFOND, CIEL, AIR, PIÈCE, SALLE, LIEU, ENDROIT, PAYSAGE, CHEMIN, MAIN, PIED, \
        POCHE, NORD, SUD, EST, OUEST, HAUT, BAS, GAUCHE, DROITE, BRAS, DOIGT, CHOSE, BRUIT, CHANT, ODEUR, AUTRE, \
        ENCORE, TOUR, REVOIR",
    thesaurus: include_str!("french_thesaurus.txt"),
    common_words: include_str!("french_common.txt"),
};
