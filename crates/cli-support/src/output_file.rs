use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::{Failure, Result, Stdout};

/// A file that a command will write. It is checked before the work, and untouched until
/// [`write`](Self::write), so a run that is interrupted meanwhile leaves nothing behind.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    target: Target,
}

#[derive(Debug, PartialEq)]
enum Target {
    Stdout,
    /// A device, a pipe or an inherited descriptor, which must stay what it is.
    Stream,
    /// An ordinary file, by its real path, so that links lead to the new contents.
    File(PathBuf),
}

impl OutputFile {
    /// Checks that `path` can be written. `-` is standard output.
    ///
    /// # Errors
    ///
    /// With status 1, if it is a directory, is read-only, or cannot be created.
    pub fn new(path: &Path) -> Result<Self> {
        let target = Target::of(path).and_then(|target| target.check().map(|()| target));
        Ok(Self { target: target.map_err(|error| unwritable(path, error))?, path: path.into() })
    }

    /// Refuses to overwrite `input`, by whatever name or link. `-` is standard input.
    ///
    /// # Errors
    ///
    /// With status 2, if the two are one file.
    pub fn apart_from(self, input: &Path) -> Result<Self> {
        if writes_to(&self.path, ordinary_file(input, Handle::stdin)) {
            let name = if is_dash(&self.path) { "standard output".as_ref() } else { &*self.path };
            return Err(Failure::Usage(format!(
                "{} is also the input, which would be lost: write to another file",
                name.display()
            )));
        }
        Ok(self)
    }

    /// Whether this is standard output, under any name.
    pub fn is_stdout(&self) -> bool {
        self.target == Target::Stdout
    }

    /// Replaces the file with what `fill` writes or, on any error, leaves it untouched. A device, a
    /// pipe or a name such as `/dev/stdout` is appended to.
    ///
    /// # Errors
    ///
    /// With status 1, if `fill` or the file system fails.
    pub fn write(
        &self,
        out: &mut Stdout,
        fill: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> Result {
        // Made in memory first, so that a draft is on disk only for a moment.
        let mut contents = Vec::new();
        fill(&mut contents).map_err(|error| unwritable(&self.path, error))?;
        let written = match &self.target {
            Target::Stdout => return Ok(out.write_all(&contents)?),
            Target::Stream => append(&self.path).and_then(|mut file| file.write_all(&contents)),
            Target::File(path) => replace(path, &contents),
        };
        written.map_err(|error| unwritable(&self.path, error))
    }
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        if is_dash(path) || writes_to(path, ordinary_file("-".as_ref(), Handle::stdout)) {
            return Ok(Self::Stdout);
        }
        let special = match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(found) => !found.is_file(),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(error) if path.to_string_lossy().ends_with(path::is_separator) => {
                return Err(error);
            }
            Err(_) => false,
        };
        // Link by link, since the last may dangle, or lead through a descriptor to an ordinary
        // file. `metadata` has already refused a loop.
        let mut path = path::absolute(path)?;
        while let (Some(directory), Some(name)) = (path.parent(), path.file_name()) {
            let directory = match fs::canonicalize(directory) {
                // A Windows device, such as `NUL`, has no directory.
                Err(_) if special => break,
                directory => directory?,
            };
            if fs::canonicalize("/dev/fd").is_ok_and(|descriptors| descriptors == directory) {
                fs::metadata(&path)?;
                return Ok(if name == "1" { Self::Stdout } else { Self::Stream });
            }
            match fs::read_link(&path) {
                Ok(target) => path = directory.join(target),
                Err(_) => break,
            }
        }
        Ok(if special { Self::Stream } else { Self::File(path) })
    }

    /// A stream is not tried: opening a named pipe would wait for its reader, and then end its input.
    fn check(&self) -> io::Result<()> {
        if let Self::File(path) = self {
            // Renaming asks only the directory, and would replace a file that is protected.
            if path.exists() {
                append(path)?;
            }
            draft_beside(path)?;
        }
        Ok(())
    }
}

fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

fn writes_to(output: &Path, file: Option<Handle>) -> bool {
    file.is_some() && file == ordinary_file(output, Handle::stdout)
}

/// The identity of an ordinary file. A terminal may well be both input and output.
fn ordinary_file(path: &Path, dash: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle =
        if is_dash(path) { dash() } else { Handle::from_path(path.is_file().then_some(path)?) };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
}

fn unwritable(path: &Path, error: io::Error) -> Failure {
    Failure::Failed(format!("cannot write {}: {error}", path.display()))
}

fn append(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened here so that a new file gets the user's usual permissions.
    tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |draft| File::create_new(draft))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let (mut file, draft) = draft_beside(path)?.into_parts();
    if let Ok(old) = fs::metadata(path) {
        where_supported(file.set_permissions(old.permissions()))?;
    }
    file.write_all(contents)?;
    where_supported(file.sync_all())?;
    drop(file);
    Ok(draft.persist(path)?)
}

/// Excuses what a file system cannot do at all, as a network share on macOS cannot sync.
fn where_supported(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| {
        #[cfg(unix)]
        {
            use rustix::io::Errno;
            // On macOS these have no `ErrorKind`.
            if let Some(Errno::NOTSUP | Errno::NOTTY) = Errno::from_io_error(&error) {
                return Ok(());
            }
        }
        match error.kind() {
            ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
            _ => Err(error),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, contents: &str) -> Result {
        OutputFile::new(path)?.write(&mut Stdout::open()?, |out| out.write_all(contents.as_bytes()))
    }

    #[test]
    fn a_file_is_replaced_whole_or_not_at_all() {
        let dir = tempfile::tempdir().unwrap();
        let files = || fs::read_dir(dir.path()).unwrap().count();
        let path = dir.path().join("cards.html");
        let output = OutputFile::new(&path).unwrap();
        assert_eq!(files(), 0);
        write(&path, "old").unwrap();

        let failed = output.write(&mut Stdout::open().unwrap(), |out| {
            out.write_all(b"half")?;
            assert_eq!(files(), 1);
            Err(io::Error::other("no room"))
        });
        assert!(matches!(failed, Err(Failure::Failed(message)) if message.ends_with("no room")));
        assert_eq!(fs::read(&path).unwrap(), b"old");

        write(&path, "new").unwrap();
        assert_eq!((fs::read(&path).unwrap(), files()), (b"new".into(), 1));
    }

    #[test]
    fn a_hopeless_path_is_refused_before_the_work() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("file"), "").unwrap();
        for name in ["no/such.svg", "", "new/", "file/x.svg", &"x".repeat(300)] {
            let refusal = OutputFile::new(&dir.path().join(name));
            assert!(matches!(refusal, Err(Failure::Failed(_))), "{name}");
        }
    }

    #[test]
    fn an_input_is_known_by_any_name() {
        let dir = tempfile::tempdir().unwrap();
        let path = |name| dir.path().join(name);
        fs::write(path("a"), "same").unwrap();
        fs::write(path("copy"), "same").unwrap();
        fs::hard_link(path("a"), path("hard")).unwrap();
        fs::create_dir(path("sub")).unwrap();
        let apart = |name| OutputFile::new(&path(name)).unwrap().apart_from(&path("a"));
        for name in ["a", "hard", "sub/../a"] {
            assert!(matches!(apart(name), Err(Failure::Usage(_))), "{name}");
        }
        assert!(apart("copy").is_ok() && apart("new").is_ok());
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("a", path("soft")).unwrap();
            assert!(matches!(apart("soft"), Err(Failure::Usage(_))));
            let null = Path::new("/dev/null");
            assert!(OutputFile::new(null).unwrap().apart_from(null).is_ok());
        }
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let dir = tempfile::tempdir().unwrap();
        let (path, link) = (dir.path().join("file"), dir.path().join("link"));
        symlink("file", &link).unwrap();
        write(&link, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();

        write(&link, "new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[cfg(unix)]
    #[test]
    fn a_descriptor_is_appended_to() {
        let mut log = NamedTempFile::new().unwrap();
        log.write_all(b"keep\n").unwrap();
        let descriptor = std::os::fd::AsRawFd::as_raw_fd(&log);
        write(format!("/dev/fd/{descriptor}").as_ref(), "more\n").unwrap();
        assert_eq!(fs::read(log.path()).unwrap(), b"keep\nmore\n");
        for name in ["-", "/dev/stdout", "/dev/fd/1"] {
            assert!(OutputFile::new(name.as_ref()).unwrap().is_stdout(), "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn only_an_unsupported_sync_is_excused() {
        use rustix::io::Errno;

        for errno in [Errno::NOTSUP, Errno::NOTTY, Errno::INVAL, Errno::NOSYS] {
            assert!(where_supported(Err(errno.into())).is_ok(), "{errno}");
        }
        for errno in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
            assert!(where_supported(Err(errno.into())).is_err(), "{errno}");
        }
    }
}
