"""Write a file so that it holds either its old contents or the new ones, never a part."""

import contextlib
import errno
import os
import stat
import sys

_MAX_LINKS = 40


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Make `data` the contents of `path`.

    The data goes to a temporary file beside the target, reaches the disk, and only then takes
    the target's name, so a full disk or Ctrl-C leaves the old file whole. The file keeps its
    permissions, and a symbolic link keeps pointing at it. What cannot be replaced (a pipe, a
    device, /dev/stdout) is simply written to.
    """
    name = os.fsdecode(path)
    try:
        _write(name, data)
    except OSError as error:
        if error.errno is None:
            raise
        # Name the caller's file, not the temporary one.
        raise OSError(error.errno, error.strerror, name) from None


def _write(path: str, data: bytes) -> None:
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    descriptor = None if old is None else _own_descriptor(path)
    if descriptor is not None:
        if descriptor == 1 and sys.stdout is not None:
            sys.stdout.flush()
        with open(descriptor, "wb", closefd=False) as file:
            file.write(data)
    elif not os.path.basename(path) or (old is not None and not stat.S_ISREG(old.st_mode)):
        with open(path, "wb") as file:
            file.write(data)
    elif old is not None and not os.access(path, os.W_OK):
        # A rename needs no right to the file itself, but read-only should mean read-only.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    else:
        _replace(os.path.realpath(path), data, old)


def _own_descriptor(path: str) -> int | None:
    """Return the descriptor of this process that `path` stands for, as /dev/stdout does for 1.

    After `>> log`, such a path leads to a regular file, which must be neither replaced nor
    opened afresh.
    """
    descriptors = os.path.realpath("/dev/fd")
    for _ in range(_MAX_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == descriptors:
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _replace(path: str, data: bytes, old: os.stat_result | None) -> None:
    temporary = os.path.join(os.path.dirname(path), f".fastsweep-{os.urandom(8).hex()}.tmp")
    # A new file gets its mode from the umask. A replacement is private until it has the old mode.
    mode = 0o666 if old is None else 0o600
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            if old is not None:
                _copy_permissions(old, temporary)
            os.fsync(file.fileno())
        os.replace(temporary, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise


def _copy_permissions(old: os.stat_result, path: str) -> None:
    """Copy as much as is allowed: only root may give a file away, and FAT has no modes."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)
    with contextlib.suppress(PermissionError):
        os.chmod(path, stat.S_IMODE(old.st_mode))
