import os

import pytest

from wine_gui import Refusal
from wine_gui.files.atomic import replacing

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "chart.png"
    path.write_text("old")
    return path


def test_the_file_changes_only_at_the_end(old):
    with replacing(old) as draft:
        draft.write_text("new")
        assert (draft.suffix, old.read_text()) == (".png", "old")
    assert old.read_text() == "new"
    assert list(old.parent.iterdir()) == [old]


def test_an_interruption_leaves_only_the_old_file(old):
    with pytest.raises(KeyboardInterrupt), replacing(old) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


@posix
def test_links_and_permissions_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.png")
    link.symlink_to(old)
    with replacing(link) as draft:
        draft.write_text("new")
    assert link.is_symlink()
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o640)


def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("n" * 250 + ".csv")
    with replacing(path) as draft:
        draft.write_text("new")
    assert path.read_text() == "new"


def test_a_missing_folder_and_a_folder_are_refused(tmp_path):
    with pytest.raises(Refusal, match=r"a\.csv.*does not exist"), replacing(tmp_path / "no/a.csv"):
        pass
    with pytest.raises(Refusal, match="is a folder"), replacing(tmp_path):
        pass


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Refusal, match="not an ordinary file"), replacing(tmp_path / "pipe"):
        pass


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    if os.access(old, os.W_OK):
        pytest.skip("this user may write anything")
    with pytest.raises(Refusal, match="read-only"), replacing(old):
        pass


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks a file that is open")
def test_a_file_that_is_open_elsewhere_is_said_to_be(old):
    with old.open(), pytest.raises(Refusal, match="open in another program"), replacing(old):
        pass
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]
