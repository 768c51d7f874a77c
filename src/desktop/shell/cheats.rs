//! Going to a room, giving an object and setting a variable.

use crate::desktop::runner::Request;
use crate::desktop::scene::Scene;
use crate::game::{Entity, Game, Room};
use crate::session::{Cheat, words};
use crate::studio::Command;
use egui::{ComboBox, TextEdit, Ui};

const LABEL_CHARACTERS: usize = 48;
const LIST_HEIGHT: f32 = 400.0;

#[derive(Default)]
pub struct Cheats {
    variable: String,
    value: String,
}

impl Cheats {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, requests: &mut Vec<Request>) {
        let Some(game) = scene.game.as_ref().map(|compiled| &compiled.0.game) else {
            ui.label("Rooms, objects and variables need a script: use dedale play.");
            return;
        };
        ui.horizontal_wrapped(|ui| {
            let rooms =
                (game.rooms.iter()).map(|(id, room)| (game.room_name(*id), label(game, room)));
            let room = choose(ui, "Go to a room", rooms);
            let portable = game.objects.iter().filter(|&(&id, _)| {
                (game.things.iter()).any(|thing| thing.object == id && thing.portable)
            });
            let objects = portable.map(|(&id, it)| match game.names.word(Entity::Object(id)) {
                Some(word) => (word.to_owned(), String::new()),
                None => (id.to_string(), it.name.text.clone()),
            });
            let flags = game.names.flags();
            let objects = objects.chain(flags.map(|(_, name)| (name.text.clone(), String::new())));
            let object = choose(ui, "Give an object", objects);
            ui.separator();
            let setting = self.show_variable(ui, game);
            let cheats = [room.map(Cheat::Go), object.map(Cheat::Give), setting];
            let commands = cheats.into_iter().flatten().map(Command::Cheat);
            requests.extend(commands.map(Request::Command));
        });
    }

    fn show_variable(&mut self, ui: &mut Ui, game: &Game) -> Option<Cheat> {
        let texts = game.names.text_variables().map(|(_, name)| &name.text[..]);
        let names = (game.names.public_variables().map(|(_, name)| name)).chain(texts);
        let names = names.map(|name| (name.into(), String::new()));
        let title = match &self.variable[..] {
            "" => "Set a variable",
            chosen => chosen,
        };
        let chosen = choose(ui, title, names);
        let field = TextEdit::singleline(&mut self.value).hint_text("value");
        let field = ui.add(field.desired_width(50.0));
        if let Some(name) = chosen {
            self.variable = name;
            field.request_focus();
        }
        let is_entered = field.lost_focus() && ui.input(|keys| keys.key_pressed(egui::Key::Enter));
        let is_set = (ui.button("Set").clicked() || is_entered) && !self.variable.is_empty();
        is_set.then(|| Cheat::Set(self.variable.clone(), self.value.trim().into()))
    }
}

/// A list of names, each with a few words about it.
fn choose(
    ui: &mut Ui,
    title: &str,
    items: impl Iterator<Item = (String, String)>,
) -> Option<String> {
    let list = ComboBox::from_id_salt(ui.next_auto_id()).selected_text(title);
    let shown = list.height(LIST_HEIGHT).show_ui(ui, |ui| {
        let clicked = items.filter(|(name, about)| {
            (ui.selectable_label(false, format!("{name}  {about}"))).clicked()
        });
        clicked.last().map(|(name, _)| name)
    });
    shown.inner.flatten()
}

fn label(game: &Game, room: &Room) -> String {
    let view = room.view.and_then(|view| game.views.get(&view));
    let words = view.map_or_else(String::new, |view| words(game, view.label));
    let line = words.lines().next().unwrap_or_default();
    line.chars().take(LABEL_CHARACTERS).collect()
}
