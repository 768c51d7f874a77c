//! Editing a running game on disc, and the aids for play-testing.

mod aids;
mod front_end;
mod matching;
mod past;
mod random_edits;
mod reload;
mod saves;
mod scenario;
mod worlds;

use crate::support::Folder;
use dedale::internals::game::Place;
use dedale::internals::host::HostStudio;
use dedale::internals::session::{Session, Setup};
use dedale::internals::studio::Reload;
use std::time::Duration;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

const SCRIPT: &str = "#NOM_JEU Essai
#DEPART_MIN 1
#ARRIVEE 9
#VARIABLE coups
#VARIABLE tours,5
#LIBELLE CLE,CLÉ
#OBJET 1,F,CLE
#LIBELLE PORTE,PORTE
#OBJET 2,F,PORTE
#LIBELLE LAMPE,LAMPE
#OBJET 3,F,LAMPE
#LIBELLE COUR,Une cour pavée.
#VUE 1,1,COUR
#LIBELLE CAVE,Une cave humide.
#VUE 2,1,CAVE
#LIBELLE TOIT,Un toit.
#VUE 3,1,TOIT
#LIBELLE BONJOUR,Bonjour.
#LIBELLE TRESOR,Un écu brille.
#SALLE 1
#CHGT_VUE 1
#SUD 2
#OBJET_VISIBLE 1
#OBJET_FIXE 2,OBJ_FERME
#COMMANDE CMD_OUVRIR,2,1,RES_CMD_OBJ_OUVRE,2,RES_CMD_HAUT_OK,9
#SALLE 2
#CHGT_VUE 2
#NORD 1
#OBJET_VISIBLE 3
#ENTREE
#FAIRE coups = coups + 1
#RESULTAT RES_CMD_AFFLIBELLE,BONJOUR
#COMMANDE CMD_SOULEVER,3,UNIQUE
#RESULTAT RES_CMD_AFFLIBELLE,TRESOR
#SALLE 9
#CHGT_VUE 3
";

/// Opens the door, then spends the cellar's command, with the key in hand.
const OPENING: [&str; 4] = [
    "prendre cle",
    "ouvrir porte avec cle",
    "sud",
    "soulever lampe",
];

struct Author {
    folder: Folder,
    studio: HostStudio,
}

impl Author {
    fn new() -> Self {
        Self::of(Folder::new().with("game.avg", SCRIPT), None)
    }

    fn of(folder: Folder, engine: Option<&str>) -> Self {
        let engine = engine.map(|name| folder.path(name));
        let studio = HostStudio::of_script(
            &folder.path("game.avg"),
            engine.as_deref(),
            &Setup::default(),
        );
        let studio = studio.unwrap_or_else(|faults| panic!("{faults}"));
        Self { folder, studio }
    }

    fn in_the_cellar() -> Self {
        let mut author = Self::new();
        OPENING.iter().for_each(|line| _ = author.says(line));
        author
    }

    fn session(&mut self) -> &mut Session {
        &mut self.studio.session
    }

    fn says(&mut self, line: &str) -> String {
        self.session().command(line).unwrap()
    }

    /// Saves a file as many editors do: under another name, which then replaces it.
    fn writes(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path("draft"), contents).unwrap();
        std::fs::rename(self.folder.path("draft"), self.folder.path(name)).unwrap();
    }

    fn reloads(&mut self) -> Reload {
        // A build that changes nothing may come first.
        let mut tries = (0..3).map(|_| self.studio.reload(PATIENCE));
        tries.find_map(|reload| reload).expect("the change is seen")
    }

    /// Returns what could not be carried.
    fn takes_up(&mut self) -> Vec<String> {
        match self.reloads() {
            Reload::Done { notes, .. } => notes,
            other => panic!("{}", dedale::internals::terminal::account(&other)),
        }
    }

    fn edits(&mut self, edits: &[(&str, &str)]) -> Vec<String> {
        self.writes("game.avg", edited(SCRIPT, edits));
        self.takes_up()
    }

    fn room(&self) -> u8 {
        self.studio.session.state().room.0
    }

    fn carried(&self) -> Vec<u8> {
        let things = self.studio.session.state().things.into_iter();
        let carried = things.filter(|thing| thing.place == Place::Carried);
        carried.map(|thing| thing.object.0).collect()
    }

    fn variable(&self, name: &str) -> i16 {
        let session = &self.studio.session;
        let variable = session.compiled().unwrap().game.variable_named(name);
        session.state().variable(variable.unwrap())
    }

    /// The words on the screen, read from its pixels.
    fn sees(&self) -> String {
        self.studio.session.screen_text()
    }
}

fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}
