//! The full worker, with the large readers of Parquet files and workbooks.

use gridloom_session::Session;

fn main() {
    gridloom_worker::serve(|clock| Session::with_converter(gridloom_sheets::convert, clock));
}
