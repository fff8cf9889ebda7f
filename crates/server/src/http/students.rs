//! The Battle of Ships referee, for files that a student drops on the page. Nothing is stored.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use battleship_classroom::Fault;
use battleship_classroom::check::{self, Companion, Kind};
use battleship_classroom::referee::{Form, Inputs, OUTPUT_NAME, Report, Role};
use battleship_classroom::ships::ShipsFile;
use battleship_core::{BySide, Game, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use super::uploads::{self, Slot, Upload};
use super::{App, guard, shapes};
use crate::limits;
use crate::refusal::Refusal;

const FAULTS_SHOWN: usize = 100;

#[derive(Deserialize)]
pub(super) struct Submission {
    files: Vec<Upload>,
    #[serde(default)]
    handout: bool,
}

pub(super) async fn referee(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Json<Value>, Refusal> {
    // Base64 adds a third, and the names need room.
    let body = axum::body::to_bytes(request.into_body(), limits::UPLOAD_BYTES * 3 / 2).await;
    let body = body.map_err(|_| uploads::TOO_LARGE)?;
    app.positions.run(move || guard::parse::<Submission>(&body)?.judge()).await.map(Json)
}

impl Submission {
    pub(super) fn judge(mut self) -> Result<Value, Refusal> {
        uploads::sort_into_slots(&mut self.files)?;
        let file = |kind, side| self.files.iter().find(|f| f.slot == Some(Slot { kind, side }));
        let mut faults: Vec<Fault> = Vec::new();
        let (mut inputs, mut complete) = (Inputs::default(), true);
        for side in Side::BOTH {
            let [board, moves, ships] =
                [Kind::Board, Kind::Moves, Kind::Ships].map(|k| file(k, side));
            let listed = ships.map(|file| ShipsFile::read(&file.name, &file.contents));
            let companion = listed.as_ref().map_or(Companion::None, Companion::Found);
            let findings = [
                board.map(|file| check::board(&file.name, &file.contents, companion)),
                moves.map(|file| check::moves(&file.name, &file.contents)),
                listed.as_ref().map(check::ships),
            ];
            faults.extend(findings.into_iter().flatten().flat_map(|findings| findings.faults));
            let roles = [Role::Board(side), Role::Moves(side), Role::FoundShips(side)];
            for (role, file) in roles.into_iter().zip([board, moves, ships]) {
                file.inspect(|file| inputs.add(role, &file.name, Ok(&file.contents)));
            }
            complete &= board.is_some() && moves.is_some();
        }
        let form = if self.handout { Form::Handout } else { Form::Graders };
        let report = complete.then(|| inputs.play(form));

        // The cause of a stop comes first. The referee and the checks often find the same fault.
        let notes = report.iter().flat_map(|report| &report.notes);
        let (stops, warnings): (Vec<_>, Vec<_>) = notes.partition(|note| note.is_error());
        let mut seen = std::collections::HashSet::new();
        let all = stops.into_iter().chain(&faults).chain(warnings);
        let distinct: Vec<&Fault> = all.filter(|fault| seen.insert(fault.to_string())).collect();
        Ok(json!({
            "slots": self.files.iter().map(|file| file.slot).collect::<Vec<_>>(),
            "faults": distinct.iter().copied().take(FAULTS_SHOWN).map(quote).collect::<Vec<_>>(),
            "fault_count": distinct.len(),
            "output": report.as_ref().map(|r| json!({"name": OUTPUT_NAME, "text": r.transcript})),
            "game": report.as_ref().and_then(|report| Some(replay(report, report.game.as_ref()?))),
        }))
    }
}

/// A fault with the text around it.
fn quote(fault: &Fault) -> Value {
    let mut quoted = json!(fault);
    if let Some(span) = &fault.span {
        quoted["before"] = json!(span.before);
        quoted["after"] = json!(span.after);
    }
    quoted
}

/// A step for every move that was read, good or bad.
fn replay(report: &Report, game: &Game) -> Value {
    let (view, rules) = (game.view(), game.view().rules());
    let mut fired = BySide::<usize>::default();
    let steps = report.attempts.iter().map(|attempt| {
        let by = attempt.side;
        let mut step = json!({"by": by, "round": fired[by] + 1, "typed": attempt.echo});
        match attempt.cell {
            Err(bad) => step["error"] = json!(format!("{}: {}", bad.class(), bad.explain().0)),
            Ok(cell) => {
                let shot = view.target(by).shots()[fired[by]];
                fired[by] += 1;
                step["shot"] = json!(shapes::shot(rules, shot));
                let sank = matches!(shot.outcome, battleship_core::Outcome::Sunk(_));
                let wreck = game.layout(!by).and_then(|fleet| fleet.ship_at(cell)).filter(|_| sank);
                step["wrecks"] = json!(shapes::ships(rules, wreck.as_slice()));
            }
        }
        step
    });
    let fleet = |side| game.layout(side).map(|layout| shapes::ships(rules, layout.ships()));
    json!({
        "rules": shapes::rules(rules),
        "fleets": BySide::from_fn(fleet),
        "steps": steps.collect::<Vec<_>>(),
        "ending": view.ending(),
    })
}
