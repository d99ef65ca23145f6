import os

import pytest

from life.plumbing.files import create, replacing
from tests.support import NEEDS_POSIX


def write_and_fail(path):
    with replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt


def test_a_failure_leaves_the_old_file_and_no_litter(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_and_fail(str(tmp_path / "a"))
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("a", "old")]


@NEEDS_POSIX
def test_replacing_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    with replacing(str(link)) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


@NEEDS_POSIX
def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with replacing(str(tmp_path / "pipe")) as file:
        file.write(b"new")
    assert os.read(reader, 9) == b"new"
    os.close(reader)


def test_create_writes_all_or_none(tmp_path):
    (tmp_path / "b").write_text("old")
    with pytest.raises(FileExistsError):
        create({str(tmp_path / "a"): [b"new"], str(tmp_path / "b"): [b"new"]})
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("b", "old")]
