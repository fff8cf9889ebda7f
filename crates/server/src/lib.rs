//! The browser game: HTTP, WebSockets, storage and the page.
