//! The table of directives, and the form of their lines.

use crate::diagnostic::{Message, tr};
use Shape::{List, Text, Verbatim, Whole};
use std::ops::RangeInclusive;

pub struct Directive {
    pub name: &'static str,
    pub shape: Shape,
    pub arguments: RangeInclusive<usize>,
    pub is_extension: bool,
    usage: &'static str,
}

/// How the text after the keyword is split into arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// It is split at the commas outside brackets. A comment may follow.
    List,
    /// It is one argument. A comment may follow.
    Whole,
    /// It is split at commas, but the last argument takes all the rest of the line.
    Text,
    /// It is one argument, which keeps its trailing spaces.
    Verbatim,
}

impl Directive {
    pub fn find(name: &str) -> Option<&'static Self> {
        ALL.iter()
            .find(|known| known.name.eq_ignore_ascii_case(name))
    }

    /// A hint that shows how to write the directive.
    pub fn usage(&self) -> Message {
        let forms = self.usage.split(" | ");
        let forms = forms.map(|form| format!("`{}`", format!("#{} {form}", self.name).trim_end()));
        tr!(
            "write {}",
            "écrivez {}",
            Message::join(forms.clone(), tr!(" or ", " ou "))
        )
    }
}

const fn v02(
    name: &'static str,
    shape: Shape,
    arguments: RangeInclusive<usize>,
    usage: &'static str,
) -> Directive {
    Directive {
        name,
        shape,
        arguments,
        is_extension: false,
        usage,
    }
}

const fn extension(
    name: &'static str,
    shape: Shape,
    arguments: RangeInclusive<usize>,
    usage: &'static str,
) -> Directive {
    Directive {
        is_extension: true,
        ..v02(name, shape, arguments, usage)
    }
}

const MANY: usize = usize::MAX;

#[rustfmt::skip]
pub static ALL: &[Directive] = &[
    v02("LIBELLE", Text, 2..=2, "nom,texte"),
    v02("OBJET", List, 3..=6, "numero,M|F,libelle[,PLURIEL][,PROPRE][,H_ASPIRE]"),
    v02("VUE", List, 3..=3, "numero,faces,libelle"),
    v02("SALLE", Whole, 1..=1, "numero [(x,y,niveau)]"),
    v02("NORD", List, 1..=1, "salle"),
    v02("SUD", List, 1..=1, "salle"),
    v02("EST", List, 1..=1, "salle"),
    v02("OUEST", List, 1..=1, "salle"),
    v02("HAUT", List, 1..=1, "salle"),
    v02("BAS", List, 1..=1, "salle"),
    v02("OBJET_FIXE", List, 1..=4, "objet[,etat...]"),
    v02("OBJET_VISIBLE", List, 1..=4, "objet[,etat...]"),
    v02("CHGT_VUE", List, 1..=1, "vue"),
    v02("COMMANDE", List, 1..=8, "verbe,objet1,objet2,resultat1,valeur1,resultat2,valeur2[,UNIQUE]"),
    v02("ACTION", List, 2..=4, "masque,action,parametre[,VAR_GLOBALE]"),
    v02("DEPART_MIN", List, 1..=1, "salle"),
    v02("DEPART_MAX", List, 1..=1, "salle"),
    v02("ARRIVEE", List, 1..=1, "salle"),
    v02("NOM_JEU", Text, 1..=1, "nom"),
    v02("NOM_IMAGE", Text, 1..=1, "fichier"),
    v02("OFFSET_IMAGE", List, 1..=1, "offset"),
    v02("IMAGE", Text, 3..=3, "vue,faces,debut,longueur | vue,faces,fichier"),
    v02("INTRO_AVECIMAGE", List, 0..=0, ""),
    v02("INTRO_OFFSET_IMAGE", List, 1..=1, "offset"),
    v02("INTRO_NOM_IMAGE", Text, 1..=1, "fichier"),
    v02("INTRO_MODEECR", List, 1..=1, "mode"),
    v02("INTRO_COUL", List, 2..=2, "encre,couleur"),
    v02("INTRO_AVECTEXTE", List, 0..=0, ""),
    v02("INTRO_TXTCOULFOND", List, 1..=1, "couleur"),
    v02("INTRO_TXTCOULTEXTE", List, 1..=1, "couleur"),
    v02("INTRO_OFFSET_FONTE", List, 1..=1, "offset"),
    v02("INTRO_TXTFONT", Text, 1..=1, "fichier"),
    v02("INTRO_TEXTE", Verbatim, 1..=1, ">texte"),
    v02("INTRO_AVECMUSIQUE", List, 0..=0, ""),
    v02("FIN_AVECIMAGE", List, 0..=0, ""),
    v02("FIN_OFFSET_IMAGE", List, 1..=1, "offset"),
    v02("FIN_NOM_IMAGE", Text, 1..=1, "fichier"),
    v02("FIN_MODEECR", List, 1..=1, "mode"),
    v02("FIN_COUL", List, 2..=2, "encre,couleur"),
    v02("FIN_AVECTEXTE", List, 0..=0, ""),
    v02("FIN_TXTCOULFOND", List, 1..=1, "couleur"),
    v02("FIN_TXTCOULTEXTE", List, 1..=1, "couleur"),
    v02("FIN_OFFSET_FONTE", List, 1..=1, "offset"),
    v02("FIN_TXTFONT", Text, 1..=1, "fichier"),
    v02("FIN_TEXTE", Verbatim, 1..=1, ">texte"),
    v02("FIN_AVECMUSIQUE", List, 0..=0, ""),
    v02("OFFSET_MUSIQUE", List, 1..=1, "offset"),
    v02("TAILLE_MUSIQUE", List, 1..=1, "taille"),
    v02("NOM_MUSIQUE", Text, 1..=1, "fichier"),
    v02("MUSIQUE_JEU", Text, 2..=2, "numero,offset | numero,fichier"),
    v02("OFFSET_SON", List, 1..=1, "offset"),
    v02("TAILLE_SON", List, 1..=1, "taille"),
    v02("NOM_SON", Text, 1..=1, "fichier"),
    v02("SON_JEU", Text, 2..=2, "numero,offset | numero,fichier"),
    extension("VARIABLE", List, 1..=2, "nom[,valeur]"),
    extension("OU", List, 1..=3, "verbe[,objet1[,objet2]]"),
    extension("SI", Whole, 1..=1, "condition"),
    extension("RESULTAT", List, 1..=4, "resultat,valeur[,valeur]"),
    extension("FAIRE", Whole, 1..=1, "nom = expression"),
    extension("ENTREE", List, 0..=1, "[UNIQUE]"),
    extension("CHAQUE_TOUR", List, 0..=1, "[UNIQUE]"),
    extension("PARTOUT", List, 0..=0, ""),
    extension("DESCRIPTION", List, 2..=2, "objet,libelle"),
    extension("SYNONYME", List, 2..=MANY, "objet|verbe,mot[,mot...]"),
    extension("VERBE", List, 2..=MANY, "CMD_NOM,mot[,mot...]"),
    extension("LANGUE", List, 1..=1, "FR|EN"),
    extension("INCLURE", Text, 1..=1, "fichier"),
    extension("OBJET_CACHE", List, 1..=4, "objet[,etat...]"),
    extension("VAR_SALLE", List, 1..=1, "valeur"),
    extension("COULEURS", List, 3..=3, "fond,texte,accent"),
    extension("TRAME", List, 9..=9, "couleur,o1,o2,o3,o4,o5,o6,o7,o8"),
    extension("LIBELLE_MOTEUR", Text, 2..=2, "NOM,texte"),
    extension("SPRITE", Text, 4..=4, "numero,x,y,fichier"),
    extension("ZONE", List, 3..=5, "vue,forme,direction | vue,forme,verbe[,objet1[,objet2]] | vue,forme,RES_CMD_DEPL,salle"),
    extension("RENDU", List, 2..=3, "image,MODE0|MODE1|MODE2|TRAMAGE|SANS_TRAMAGE[,...]"),
    extension("PALETTE", List, 2..=17, "image,couleur0[,couleur1...]"),
    extension("INTRO_MUSIQUE", List, 1..=1, "musique"),
    extension("FIN_MUSIQUE", List, 1..=1, "musique"),
    extension("FACES", List, 1..=1, "AUTO"),
];
