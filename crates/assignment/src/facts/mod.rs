//! What the templates are filled with.

mod referee;
mod ultimate;

use battleship_marking::generate::Recipe;
use battleship_marking::{Course, Version};
use serde_json::{Value, json};

use crate::{Assignment, FOR_STUDENTS, TEACHER_ONLY, changes};

/// The worked example is the first of the `practice` cases.
pub(crate) fn of(Assignment { seed, scheme, .. }: &Assignment, practice: &Recipe) -> Value {
    let version = practice.version();
    let (course, rules) = (version.course(), version.rules());
    let game = match course {
        Course::Referee => referee::of(rules, practice),
        Course::Ultimate => ultimate::of(rules, practice),
    };
    json!({
        "course": course,
        "title": course.to_string(),
        "program": scheme.program_name(),
    "dropped": scheme.dropped,
        "rules": rules.spec(),
        "rules_file": (!version.is_usual()).then_some(Version::FILE_NAME),
        "changes": changes(version),
        "is_ascii": rules.spec().fleet.iter().all(|class| class.name.is_ascii()),
        "ships": rules.ship_count(),
        "kinds": practice.kinds(),
        "game": game,
        "parts": scheme.parts(),
        "out_of": scheme.out_of(),
        "hand_in": scheme.hand_in_rules(),
        "bans": scheme.ban_rules(),
        "late": scheme.late_rules(),
        "seed": seed,
        "for_students": FOR_STUDENTS,
        "teacher_only": TEACHER_ONLY,
    })
}
