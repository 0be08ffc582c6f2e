//! The worker that has every model and every reader of text.

fn main() {
    gridloom_worker::serve(gridloom_session::Session::new);
}
