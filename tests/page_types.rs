//! The page's `types.d.ts` is made from the Rust types, so the two cannot drift apart.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use battleship_coursework as coursework;
use battleship_wasm_games::{Call, CallResult};
use battleship_web::messages::Message;
use battleship_web::{Request, Response, TicketedCommand};
use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// What the page is told and may ask. Made from the Rust types by\n\
    // `UPDATE_TYPES=1 cargo test --workspace --test page_types`.\n";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let declaration =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            match self.by_name.insert(T::ident(&self.config), declaration.clone()) {
                Some(other) => assert_eq!(other, declaration, "two types have one name"),
                None => T::visit_dependencies(self),
            }
        }
        T::visit_generics(self);
    }
}

#[test]
fn the_page_has_the_types_of_the_messages() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, by_name: BTreeMap::new() };
    all.visit::<(Request, Response, TicketedCommand, Message, Call, CallResult)>();
    all.visit::<(coursework::Request, coursework::Response, coursework::Ran)>();
    all.visit::<(coursework::ClassRequest, coursework::ClassResponse)>();
    let text = all.by_name.values().fold(HEADER.to_owned(), |text, next| text + "\n" + next);
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("browser/page/types.d.ts");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "types.d.ts is out of date:\n{HEADER}");
}
