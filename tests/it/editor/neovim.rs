//! `dedale lsp` serves a client that we did not write.

use super::*;

/// Before each name that is asked about stand an accent, which is 2 bytes and 1 unit of UTF-16, and
/// an emoji, which is 4 bytes and 2 units.
const SCRIPT: &str = "\
#NOM_JEU Essai
#INCLURE pièces/déclarations.avg
#SALLE cour,\"La cour\"
    #DESCRIPTION \"Été 🦆 {bouchées} et 🦆 {bouchéez}\"
    #ENTREE
        #GAGNER \"Fini 🦆 {bou}\"
";

#[test]
#[ignore = "needs nvim"]
fn neovim_gets_diagnostics_completion_a_definition_and_a_rename_needs_tools() {
    let manual = std::fs::read_to_string(repository("docs/editors.md")).unwrap();
    let set_up = manual
        .split_once("```lua")
        .unwrap()
        .1
        .split("```")
        .next()
        .unwrap();
    let folder = (Folder::new().with("jeu.avg", SCRIPT))
        .with(
            "pièces/déclarations.avg",
            "; 🦆\r\n#VARIABLE bouche\u{301}es\r\n",
        )
        .with("jeu.replay", "game jeu.avg\nexpect var bouchées = 0 # 🦆\n")
        .with("init.lua", set_up)
        .with("drive.lua", include_str!("neovim.lua"));
    let mut nvim = assert_cmd::Command::new("nvim");
    nvim.args(["--headless", "--clean", "-n", "-u", "init.lua", "jeu.avg"]);
    nvim.args(["-c", "luafile drive.lua", "-c", "cquit"]);
    let programs = Path::new(env!("CARGO_BIN_EXE_dedale")).with_file_name("");
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&path)));
    nvim.current_dir(folder.path("")).env("PATH", path.unwrap());
    nvim.env("XDG_CACHE_HOME", folder.path(".cache"))
        .env("XDG_STATE_HOME", folder.path(".state"));
    nvim.timeout(PATIENCE).assert().success();

    let seen: Value = serde_json::from_slice(&folder.read("seen.json")).unwrap();
    assert_eq!(seen["underlined"], json!(["{bouchéez}", "{bou}"]));
    assert_eq!(seen["completed"], "        #GAGNER \"Fini 🦆 {bouchées}\"");
    assert_eq!(
        seen["definition"],
        json!(["déclarations.avg", "bouche\u{301}es"])
    );
    let text = |name| String::from_utf8(folder.read(name)).unwrap();
    assert_eq!(
        text("jeu.avg"),
        SCRIPT
            .replace("{bouchées}", "{miettes}")
            .replace("{bou}", "{miettes}")
    );
    assert_eq!(
        text("pièces/déclarations.avg"),
        "; 🦆\r\n#VARIABLE miettes\r\n"
    );
    assert_eq!(
        text("jeu.replay"),
        "game jeu.avg\nexpect var miettes = 0 # 🦆\n"
    );
}
