//! Drawn versions, and the texts that are written for them.

use battleship_assignment::{Assignment, changes, vary};
use battleship_core::Rules;
use battleship_marking::generate::Recipe;
use battleship_marking::{Course, Version};

fn handout(version: Version, name: &str) -> String {
    let [students, _] = Assignment::new(version, 1, None).unwrap().folders();
    String::from_utf8(students.files.into_iter().find(|file| file.0 == name).unwrap().1).unwrap()
}

#[test]
fn a_drawn_version_changes_the_board_the_fleet_and_two_rules() {
    for (course, seed) in (0..40).flat_map(|seed| Course::ALL.map(|course| (course, seed))) {
        let (version, usual) = (vary(course, seed), Version::from(course));
        let rules = version.rules();
        assert!(rules.rows() != rules.columns() && changes(&version).len() >= 2, "{version:?}");
        assert!(rules.classes().all(|(_, class)| usual.rules().class_named(&class.name).is_none()));
        assert!(version == vary(course, seed) && version != vary(course, seed + 1));
    }
}

#[test]
fn a_handout_has_every_fixed_error_and_message_of_the_cases() {
    for course in Course::ALL {
        let version = vary(course, 1);
        let (text, recipe) = (handout(version.clone(), "handout.md"), Recipe::new(version, 2));
        let outputs =
            String::from_iter((0..recipe.kinds()).map(|it| recipe.case(it).expected().to_owned()));
        let is_fixed = |line: &&str| {
            ["AssertionError", "kaBOOM", "try again", "another target"]
                .iter()
                .any(|it| line.contains(it))
        };
        let messages = Vec::from_iter(outputs.lines().filter(is_fixed));
        assert!(messages.len() > 8);
        for line in messages {
            // It may follow a prompt, and start with a ship's name.
            let (_, end) = line.rsplit(" : ").next().unwrap().split_once(' ').unwrap();
            assert!(text.contains(end), "{line}");
        }
    }
}

#[test]
fn the_smallest_game_gets_a_handout_in_which_names_stay_text() {
    let rules =
        Rules::from_toml(b"rows = 2\ncolumns = 2\nfleet = [{ name = 'A<b>|*c*', length = 1 }]")
            .unwrap();
    for course in Course::ALL {
        let page = handout(Version::new(course, &rules).unwrap(), "handout.html");
        assert!(page.contains("<td>A&lt;b&gt;|*c*</td>") && !page.contains("<b>"), "{page}");
    }
}
