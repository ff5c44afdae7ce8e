use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use clap::ValueEnum;
use serde::Serialize;

use crate::patient::{Handle, Patient};

/// The formats of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    /// For people
    Text,
    /// One JSON document
    Json,
}

/// Writes `value` as one line of JSON.
///
/// # Errors
///
/// If `out` fails.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Buffered standard output.
#[derive(Debug)]
pub struct Stdout(BufWriter<Sink>);

impl Stdout {
    pub(crate) fn open() -> io::Result<Self> {
        let sink = Sink::open()?;
        Ok(Self(BufWriter::with_capacity(sink.piece.min(256 << 10), sink)))
    }

    /// The best number of bytes to make and write at a time. They pass through without a copy.
    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    /// From now on, output that nobody reads any more is dropped, where it would have ended the
    /// command with status 0. A command whose status is a verdict calls this first.
    pub fn ignore_closed_pipe(&mut self) {
        self.0.get_mut().ignores_closed_pipe = true;
    }

    /// Closes the stream without another try at a failed write.
    pub(crate) fn discard(self) {
        let _ = self.0.into_parts();
    }
}

impl Write for Stdout {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Sink {
    stream: Box<dyn Write + Send>,
    /// The most bytes to write at once.
    piece: usize,
    ignores_closed_pipe: bool,
}

impl Sink {
    fn open() -> io::Result<Self> {
        let new = |stream, piece| Self { stream, piece, ignores_closed_pipe: false };
        let stdout = io::stdout();
        // Only `io::Stdout` converts text for a Windows console. Elsewhere its line buffer is waste.
        if stdout.is_terminal() {
            return Ok(new(Box::new(Patient(stdout)), usize::MAX));
        }
        #[cfg(unix)]
        let file = File::from(stdout.as_fd().try_clone_to_owned()?);
        #[cfg(windows)]
        let file = File::from(stdout.as_handle().try_clone_to_owned()?);
        #[cfg(target_os = "linux")]
        if rustix::pipe::fcntl_getpipe_size(&file).is_ok() {
            // A larger pipe makes its writer wait less often; a refusal does no harm.
            let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
            // The kernel recycles two pages of a pipe, and allocates any more while it holds the lock.
            return Ok(new(Box::new(Patient(file)), 8 << 10));
        }
        Ok(new(Box::new(Patient(file)), usize::MAX))
    }

    fn excuse<T>(&self, result: io::Result<T>, success: T) -> io::Result<T> {
        match result {
            Err(e) if e.kind() == ErrorKind::BrokenPipe && self.ignores_closed_pipe => Ok(success),
            result => result,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.stream.write(&bytes[..bytes.len().min(self.piece)]);
        self.excuse(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.stream.flush();
        self.excuse(flushed, ())
    }
}

impl std::fmt::Debug for Sink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sink").finish_non_exhaustive()
    }
}
