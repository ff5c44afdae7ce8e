//! Finds the stored Howells again, and prints `crates/mitchell-director/src/howell/found.txt`.
//!
//! `cargo run --release --example find_howells` takes a few minutes. Add `TABLES ROUNDS` for one line.

use mitchell_director::howell::Howell;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = std::env::args().skip(1).map(|argument| argument.parse());
    let shapes = match arguments.collect::<Result<Vec<u32>, _>>().as_deref() {
        Ok([]) => Howell::shapes().collect(),
        Ok(&[tables, rounds]) => vec![(tables, rounds)],
        _ => return Err("give TABLES and ROUNDS, or nothing for every shape".into()),
    };
    for (tables, rounds) in shapes {
        let howell = Howell::search(tables, rounds, Howell::STORED_EFFORT)
            .ok_or_else(|| format!("no Howell has {tables} tables and {rounds} rounds"))?;
        println!("{howell}");
    }
    Ok(())
}
