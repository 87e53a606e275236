import errno
import os
import stat
import subprocess
import sys

import pytest

from fastsweep._files.atomic import write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(b"old contents")
    return path


def test_replaces_and_leaves_nothing_behind(old):
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("name", ["1", "n" * 250])
def test_creates_a_file_by_relative_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_atomically(name, b"new")
    assert (tmp_path / name).read_bytes() == b"new"


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failure_leaves_the_old_file_whole(old, monkeypatch, step, failure):
    def fail(*_):
        raise failure

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(type(failure)):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old contents"
    assert list(old.parent.iterdir()) == [old]


def test_an_error_names_the_target(tmp_path):
    path = tmp_path / "missing" / "game.json"
    with pytest.raises(FileNotFoundError) as caught:
        write_atomically(path, b"new")
    assert caught.value.filename == str(path)


@posix_only
@pytest.mark.parametrize("ending", ["", "/missing/"])
def test_a_folder_is_no_target(tmp_path, ending):
    with pytest.raises((IsADirectoryError, FileNotFoundError)):
        write_atomically(f"{tmp_path}{ending}", b"new")
    assert not list(tmp_path.iterdir())


@posix_only
def test_keeps_permissions(old):
    old.chmod(0o640)
    write_atomically(old, b"new")
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


@posix_only
def test_a_new_file_has_the_usual_permissions(old):
    new = old.with_name("new")
    write_atomically(new, b"new")
    assert new.stat().st_mode == old.stat().st_mode


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    if os.access(old, os.W_OK):
        pytest.skip("root may write to any file")
    with pytest.raises(PermissionError):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old contents"


@posix_only
@pytest.mark.parametrize("name", ["game.json", "not yet there"])
def test_follows_a_symlink(old, name):
    link = old.with_name("link")
    link.symlink_to(name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert old.with_name(name).read_bytes() == b"new"


@posix_only
def test_writes_into_a_fifo(tmp_path):
    path = tmp_path / "fifo"
    os.mkfifo(path)
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(path, b"new")
        assert reader.read() == b"new"
    assert path.is_fifo()


@posix_only
def test_standard_output_may_be_a_pipe_or_an_appended_file(old):
    program = (
        "from fastsweep._files.atomic import write_atomically\n"
        "print(1); write_atomically('/dev/stdout', b'2'); print(3)"
    )
    command = [sys.executable, "-c", program]
    assert subprocess.check_output(command) == b"1\n23\n"
    with old.open("ab") as log:
        subprocess.run(command, stdout=log, check=True)
    assert old.read_bytes() == b"old contents1\n23\n"
