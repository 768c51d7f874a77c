//! A game's web site: its markup, its static build, and its server.

mod accounts;
mod build;
mod faults;
mod fuzz;
mod http;
mod markup;
mod media;
mod privacy;
mod reports;

use crate::support::Folder;
use std::collections::BTreeMap;
use std::path::Path;

const GAME: &str = "#NOM_JEU Cellar\n#LANGUE EN\n#SALLE 1\n#NORD 2\n#SALLE 2\n#SUD 1\n";

/// A folder that holds a site in English, in `www`, with this first page.
fn site(page: &str) -> Folder {
    Folder::new()
        .with("www/index.settings", "TITLE=Home\nLANGUAGE=en\n")
        .with("www/index.page", page)
}

impl Folder {
    /// Builds the site into `out`, and returns what one of its pages has in its `main`.
    fn built(&self, page: &str) -> String {
        self.run("site build www -o out");
        main_of(&self.text(&format!("out/{page}")))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn add_user(&self, name: &str) {
        self.command(&["site", "user", "www", name])
            .write_stdin(format!("{}\n", password(name)))
            .assert()
            .success();
    }
}

fn password(name: &str) -> String {
    format!("the secret of {name}")
}

fn main_of(html: &str) -> String {
    between(html, "<main>", "</main>")[0].trim().to_owned()
}

/// Each text that lies between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start)
        .skip(1)
        .map(|rest| rest.split(end).next().unwrap())
        .collect()
}

/// The contents of every file below a folder, by its path from there.
fn all_files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.file_type().unwrap().is_dir() {
            files.insert(format!("{name}/"), Vec::new());
            files.extend(
                all_files(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            files.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// A picture of many colours, in the format that the extension names.
fn photograph(width: u32, height: u32, extension: &str) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let pixels = image::RgbImage::from_fn(width, height, |x, y| image::Rgb([x as u8, y as u8, 0]));
    pixels
        .write_to(
            &mut file,
            image::ImageFormat::from_extension(extension).unwrap(),
        )
        .unwrap();
    file.into_inner()
}
