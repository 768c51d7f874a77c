//! `site new`, and what `site build` writes, replaces and deletes.

use super::{GAME, all_files, between, site};
use crate::manual::files_below;
use crate::support::{Folder, repository};
use std::fs;

#[test]
fn a_new_site_has_no_fault_and_replaces_nothing() {
    let folder = Folder::new().with("my game/é.avg", GAME);
    for options in [
        &["fr"][..],
        &["en", "--english"],
        &["own", "--game", "my game/é.avg"],
    ] {
        folder
            .dedale(&[&["site", "new"], options].concat())
            .success();
        assert_eq!(
            folder.run(&format!("check {}", options[0])),
            "no error, no warning\n"
        );
    }
    assert!(folder.text("own/index.settings").contains("TITLE=Cellar"));
    let folder = folder.with("used/manuel.page", "mine");
    folder.refuses("site new used", 1, "already exists");
    assert_eq!(all_files(&folder.path("used")).len(), 1);
}

#[test]
fn the_flagship_s_site_uses_every_tag_and_every_link_of_its_build_leads_to_a_file() {
    let pages = String::from_iter(
        files_below("examples/ys", "page")
            .iter()
            .map(|it| fs::read_to_string(it).unwrap()),
    );
    let tags = "TITLE: CHAPTER: SECTION: ARTICLES: IMAGES: IMAGE: SOUNDS: NOTE: TREE: SCREEN: CODE: CONF: CMD: OUTPUT: GAME: MAP: <B> <I> <U> =RECT =CIRCLE =POLY";
    assert_eq!(tags.split(' ').find(|tag| !pages.contains(tag)), None);

    let (folder, site) = (Folder::new(), repository("examples/ys"));
    folder
        .dedale(&["check", site.to_str().unwrap()])
        .stdout("no error, no warning\n");
    folder
        .dedale(&["site", "build", site.to_str().unwrap(), "-o", "out"])
        .success();
    for (name, bytes) in all_files(&folder.path("out"))
        .iter()
        .filter(|(name, _)| name.ends_with("index.html"))
    {
        let html = str::from_utf8(bytes).unwrap();
        assert!(!html.contains("testeurs"), "{name}");
        for link in [
            between(html, "href=\"", "\""),
            between(html, "src=\"", "\""),
        ]
        .concat()
        {
            let file = folder
                .path("out")
                .join(name)
                .with_file_name(link.split('#').next().unwrap());
            assert!(
                link.starts_with("https:") || !link.starts_with('/') && file.is_file(),
                "{name}: {link}"
            );
        }
    }
}

#[test]
fn a_folder_that_becomes_private_leaves_the_build_even_if_links_to_it_break() {
    for (page, status) in [("ARTICLES:\n*\n:", 0), ("ARTICLES:\n*\n:\n[next|beta]", 1)] {
        let folder = site(page)
            .with("www/beta/index.page", "SECRET")
            .with("www/beta/deep/a.txt", "SECRET")
            .with("out/CNAME", "mine");
        assert!(folder.built("index.html").contains("SECRET"));
        fs::rename(folder.path("www/beta"), folder.path("www/_beta")).unwrap();
        folder
            .dedale(&["site", "build", "www", "-o", "out"])
            .code(status);
        let files = all_files(&folder.path("out"));
        assert_eq!(
            Vec::from_iter(files.keys()),
            [
                ".dedale-site",
                "CNAME",
                "dedale.css",
                "dedale.js",
                "index.html"
            ]
        );
        let all = String::from_utf8(files.into_values().flatten().collect()).unwrap();
        assert!(!all.contains("SECRET") && !all.contains("beta"));
    }
}

#[test]
fn a_build_neither_replaces_nor_deletes_what_it_did_not_write() {
    let folder = site("")
        .with("www/a/b.txt", "old")
        .with("www/a/c.txt", "old")
        .with("out/index.html", "mine");
    folder.refuses("site build www -o out", 1, "dedale did not write this");
    assert_eq!(folder.text("out/index.html"), "mine");
    fs::remove_file(folder.path("out/index.html")).unwrap();
    folder.run("site build www -o out");

    let folder = folder
        .with("out/a/b.txt", "edited")
        .with("out/a/mine.txt", "mine");
    fs::remove_dir_all(folder.path("www/a")).unwrap();
    folder.refuses("site build www -o out", 1, "no longer public");
    assert_eq!(
        Vec::from_iter(all_files(&folder.path("out/a")).into_keys()),
        ["b.txt", "mine.txt"]
    );
}

#[test]
fn a_manifest_cannot_lead_outside_its_folder() {
    let manifest = format!(
        r#"{{"files":{{"../kept":[{0}],"link/kept":[{0}]}}}}"#,
        crc32fast::hash(b"mine")
    );
    let folder = site("")
        .with("kept", "mine")
        .with("out/.dedale-site", manifest);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path("out/link")).unwrap();
    folder
        .command(&["site", "build", "www", "-o", "out"])
        .output()
        .unwrap();
    assert_eq!(folder.text("kept"), "mine");
    assert!(folder.path("out/index.html").exists());
}

#[test]
fn a_build_within_the_site_is_not_part_of_it() {
    let folder = site("TREE:\n.\n:").with("www/a/b.txt", "");
    folder.run("site build www -o www/public");
    let first = all_files(&folder.path("www/public"));
    folder.run("site build www -o www/public");
    assert!(all_files(&folder.path("www/public")) == first);
    for output in ["www", ".", "www/a"] {
        folder.refuses(
            &format!("site build www -o {output}"),
            1,
            "the site's own files",
        );
    }
}

#[test]
fn a_mistake_in_a_script_leaves_the_earlier_build_as_it_is() {
    let folder = site("GAME:\ng.avg\n:\nMAP:\ng.avg\n:").with("www/g.avg", GAME);
    folder.run("site build www -o out");
    let first = all_files(&folder.path("out"));
    let folder = folder.with("www/g.avg", "#SALLE 1\n#NORD 9");
    folder
        .dedale(&["site", "build", "www", "-o", "out"])
        .code(1);
    assert!(all_files(&folder.path("out")) == first);
}

#[test]
fn a_file_that_was_there_first_stays_even_if_the_site_had_its_twin() {
    let folder = site("").with("www/CNAME", "same").with("out/CNAME", "same");
    folder.run("site build www -o out");
    fs::remove_file(folder.path("www/CNAME")).unwrap();
    folder.run("site build www -o out");
    assert_eq!(folder.text("out/CNAME"), "same");
}
