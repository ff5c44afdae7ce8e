//! Follows one pair through a Mitchell of eight and a half tables.

use mitchell_core::Settings;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let movement = Settings { phantom: Some("NS9".parse()?), ..Settings::new(9) }.build()?;
    for sitting in movement.pair("EW3".parse()?)? {
        println!("{sitting}");
    }
    Ok(())
}
