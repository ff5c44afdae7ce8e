//! For people: a grid of a whole movement, or a list of a part.

mod cell;
mod grid;
mod list;

use std::io::Write;

use super::Codec;
use super::error::WriteError;
use super::page::Page;
use crate::setup::excerpt::{Excerpt, Selection};
use crate::setup::explain::outline;

pub(super) const CODEC: Codec = Codec { name: "text", claims: |_, _| false, read: None, write };

fn write(movement: Excerpt, out: &mut dyn Write) -> Result<(), WriteError> {
    let mut page = Page::new(out);
    page.text(&format!("{}: {}\n", movement.heading().name, outline(movement)))?;
    match movement.selection {
        Selection::All => grid::write(movement, &mut page)?,
        _ => list::write(movement, &mut page)?,
    }
    Ok(page.finish()?)
}
