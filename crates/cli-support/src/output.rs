use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::ValueEnum;
use serde::Serialize;

use crate::Failure;

/// Standard output, without the line buffer of [`io::Stdout`].
pub type Stdout = BufWriter<File>;

/// The formats of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    /// For people
    Text,
    /// One JSON document
    Json,
}

pub(crate) fn stdout() -> io::Result<Stdout> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    #[cfg(target_os = "linux")]
    if rustix::pipe::fcntl_getpipe_size(&handle).is_ok() {
        // A larger pipe makes its writer wait less often; a refusal does no harm.
        let _ = rustix::pipe::fcntl_setpipe_size(&handle, 1 << 20);
        // The kernel recycles two pages of a pipe, and allocates any more while it holds the lock.
        return Ok(BufWriter::with_capacity(8 << 10, handle.into()));
    }
    Ok(BufWriter::with_capacity(256 << 10, handle.into()))
}

/// Writes `value` as one line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Replaces the file at `path` with what `write` writes or, on any error, leaves it untouched.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> crate::Result {
    replace(path, write).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::Write(error),
        _ => Failure::Failed(format!("cannot write {}: {error}", path.display())),
    })
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.into_inner().map_err(io::Error::from)
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must stay what it is.
        return fill(File::create(path)?).map(drop);
    }

    // Resolving links keeps them pointing at the new contents.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let (file, draft) = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?
        .into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    fill(file)?.sync_all()?;
    Ok(draft.persist(path)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_whole_or_not_at_all() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("cards.html");
        replace_file(&path, |out| out.write_all(b"old")).unwrap();

        let failed = replace_file(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::Error::other("no room"))
        });
        assert!(matches!(failed, Err(Failure::Failed(message)) if message.ends_with("no room")));
        assert_eq!(fs::read(&path).unwrap(), b"old");

        replace_file(&path, |out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let dir = tempfile::tempdir().unwrap();
        let (path, link) = (dir.path().join("file"), dir.path().join("link"));
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&path, &link).unwrap();

        replace_file(&link, |out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
