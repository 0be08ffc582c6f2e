fn main() {
    gridloom_worker::serve(gridloom_study::Session::new);
}
