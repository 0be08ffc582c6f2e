//! The market's tables of tasks and resources.

use std::io::Cursor;

use gridloom_formats::Source;
use gridloom_formats::market::{read_resources, read_tasks};
use gridloom_schema::scenario::Resource;

fn source(text: &str) -> Source {
    Source::open("table", Cursor::new(text.to_owned())).unwrap()
}

/// The length and the data of each task.
fn tasks(text: &str) -> Result<Vec<(f64, f64)>, String> {
    read_tasks(source(text))
        .map(|file| file.tasks.iter().map(|task| (task.length, task.data)).collect())
        .map_err(|error| error.to_string())
}

#[test]
fn tasks_read_the_same_however_they_are_saved() {
    for text in [
        "length,data\n1500.5,3\n20,0\n",
        "\u{feff}My tasks, by length\r\n\r\nID;Length (MI);Input;Output\r\n\"a;\r\nb\";1500,5;1;2\r\n;;;\r\nb;20;;",
        "LENGTH   DATA\r 1500.5  3\r 20",
        "name,length,data\na,1500.5,3\nb,20,0\nTotal,1521,3",
        "data\tlength\n3\t\"1500,5\"\n\n0\t2e1",
    ] {
        assert_eq!(tasks(text), Ok(vec![(1500.5, 3.0), (20.0, 0.0)]), "{text}");
    }
}

#[test]
fn a_wrong_row_is_refused_with_its_line() {
    for (text, cause) in [
        ("length\n5\n-2", "line 3: A task's length must be above 0"),
        ("length\n10,500", "could mark decimals or thousands"),
        ("id,length\n1,10,5", "line 2: the row has more cells"),
        ("length,input,output\n1,-1,5", "cannot be negative"),
        ("name,length\nmap,5\nsum,7", "line 3: \"sum\" could be a row of totals"),
        ("length\nten", "\"ten\" is not a number"),
        ("id,length\n\"1,5\n2,6", "line 2: a quotation mark"),
        ("length\n", "no tasks"),
        ("5\n6", "\"length\" column"),
        ("name,pes,mips,price\na,1,2,3", "--resources"),
    ] {
        let message = tasks(text).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn resources_need_their_columns_and_sound_values() {
    let read = |text| read_resources(source(text)).map_err(|error| error.to_string());
    let expected =
        Resource { name: "A, B".into(), pes: 2, mips: 377.5, price: 0.0, bandwidth: None };
    assert_eq!(read("Price,Name,PEs,MIPS\n0,\"A, B\",2,377.5"), Ok(vec![expected]));
    let message = read("name,pes,mips,price\nA,1,2,-3").unwrap_err();
    assert!(message.contains("line 2: The price of A cannot be negative"), "{message}");
    assert!(read("name,pes,mips\nA,1,2").unwrap_err().contains("no \"price\" column"));
}
