//! Waiting on a standard stream that the parent process left non-blocking. Clearing the flag would
//! change the stream for the parent too.

use std::io::{self, Read, Write};

#[cfg(unix)]
pub use std::os::fd::AsFd as Handle;
#[cfg(windows)]
pub use std::os::windows::io::AsHandle as Handle;

/// A stream that waits where it would report [`io::ErrorKind::WouldBlock`].
pub struct Patient<S>(pub S);

#[derive(Clone, Copy)]
enum Until {
    Readable,
    Writable,
}

impl<S: Handle> Patient<S> {
    fn retry<T>(
        &mut self,
        until: Until,
        mut attempt: impl FnMut(&mut S) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.wait(until)?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    #[cfg(unix)]
    fn wait(&self, until: Until) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, poll};

        let flags = match until {
            Until::Readable => PollFlags::IN,
            Until::Writable => PollFlags::OUT,
        };
        rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&self.0, flags)], None))?;
        Ok(())
    }

    /// Windows cannot poll a pipe.
    #[cfg(windows)]
    fn wait(&self, _: Until) -> io::Result<()> {
        std::thread::sleep(std::time::Duration::from_millis(1));
        Ok(())
    }
}

impl<S: Handle + Read> Read for Patient<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(Until::Readable, |stream| stream.read(buffer))
    }
}

impl<S: Handle + Write> Write for Patient<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Until::Writable, |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(Until::Writable, S::flush)
    }
}
