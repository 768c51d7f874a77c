//! The scenarios that come with dedale.

use crate::support::{Folder, dedale, repository, stdout};

#[test]
fn a_new_scenario_is_sound_and_its_replay_wins() {
    let folder = Folder::new();
    for (name, flags) in [("pain", "--yaml"), ("boat", "--yaml --english")] {
        folder.run(&format!("new {name} {flags}"));
        folder
            .dedale(&["check", &format!("{name}/{name}.yaml")])
            .success()
            .stdout("no error, no warning\n");
        assert!(folder.run(&format!("test {name}")).contains("1 passed"));
    }
}

#[test]
fn night_mail_is_sound_and_its_replays_pass() {
    let folder = repository("examples/night-mail");
    let check = dedale()
        .arg("check")
        .arg(folder.join("night-mail.yaml"))
        .assert();
    assert_eq!(stdout(check.success()), "no error, no warning\n");
    dedale()
        .args(["test", "--strict"])
        .arg(folder)
        .assert()
        .success();
}
