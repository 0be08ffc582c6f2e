//! The worker that has just enough for the first view, at a fraction of the size.

fn main() {
    gridloom_worker::serve(gridloom_session::Session::light);
}
