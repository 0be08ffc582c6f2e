//! Replaces a plain file whole or not at all, even on Ctrl-C.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::folder_of;

/// Holds back the signals that end the program, for as long as a partial file exists.
struct Signals {
    ends_at_once: Arc<AtomicBool>,
    /// The number of the signal that was held back, or 0.
    caught: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { ends_at_once: Arc::new(true.into()), caught: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&signals.ends_at_once))
            .and_then(|_| {
                flag::register_usize(signal, Arc::clone(&signals.caught), signal as usize)
            })
            .expect("every system lets a program catch these two signals");
    }
    signals
});

pub(super) fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    SIGNALS.ends_at_once.store(false, Ordering::SeqCst);
    let written = write_beside_and_rename(path, fill);
    SIGNALS.ends_at_once.store(true, Ordering::SeqCst);
    let caught = SIGNALS.caught.load(Ordering::SeqCst);
    if caught != 0 {
        low_level::emulate_default_handler(caught as i32)?;
    }
    written
}

fn write_beside_and_rename(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // It is opened as any new file is, so that it gets the usual permissions and not a secret's.
    let partial =
        tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(path) {
        take_over_access(partial.as_file(), &old)?;
    }
    let mut out = BufWriter::new(UntilSignal(partial.as_file()));
    fill(&mut out)?;
    out.flush()?;
    drop(out);
    partial.persist(path)?;
    Ok(())
}

fn take_over_access(new: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may give it a group, so either may fail.
        let _ = fchown(new, Some(old.uid()), None);
        let _ = fchown(new, None, Some(old.gid()));
    }
    // Some file systems give every file one mode, and refuse to set any.
    if new.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    new.set_permissions(old.permissions())
}

/// Fails once a signal has been held back, so that a long write ends at once and is cleaned up.
struct UntilSignal<'a>(&'a File);

impl Write for UntilSignal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if SIGNALS.caught.load(Ordering::SeqCst) != 0 {
            return Err(io::Error::other("stopped by a signal"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
