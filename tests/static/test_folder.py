"""An export touches nothing of anybody else's, and a failed one leaves the last one whole."""

import errno
import json
from pathlib import Path

import pytest

from hatred_nb.i18n import HatredError
from hatred_nb.static.folder import FILE_LIST, write_site

OLD = {"index.html": b"old page", "sw.js": b"old", "files/code-1.zip": b"1", "files/same.js": b"same"}
NEW = {"index.html": b"new page", "sw.js": b"new", "files/code-2.zip": b"2", "files/same.js": b"same"}


def content(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != FILE_LIST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_new_export_replaces_the_old_and_keeps_what_its_owner_added(tmp_path):
    (tmp_path / ".DS_Store").write_bytes(b"")
    write_site(tmp_path, OLD)
    (tmp_path / "CNAME").write_bytes(b"example.org")
    write_site(tmp_path, NEW)
    assert content(tmp_path) == NEW | {"CNAME": b"example.org", ".DS_Store": b""}


def test_an_export_without_the_notebooks_or_the_manual_removes_them(tmp_path):
    write_site(tmp_path, OLD | {"lite/files/a.ipynb": b"", "manual/docs/index.html": b""})
    write_site(tmp_path, NEW)
    assert content(tmp_path) == NEW and [path.name for path in tmp_path.iterdir() if path.is_dir()] == [
        "files"
    ]


def test_a_fresh_clone_for_github_pages_counts_as_empty(tmp_path):
    theirs = {".git/HEAD": b"main", ".gitignore": b"", ".nojekyll": b"\n", "CNAME": b"example.org"}
    (tmp_path / ".git").mkdir()
    for name, text in theirs.items():
        (tmp_path / name).write_bytes(text)
    for site in (OLD, NEW):
        write_site(tmp_path, site | {".nojekyll": b""})
    assert content(tmp_path) == NEW | theirs


@pytest.mark.parametrize(
    "files", [{"index.html": b"mine"}, {"notes.txt": b"mine", FILE_LIST: b"[]"}, {FILE_LIST: b"{"}]
)
def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_bytes(text)
    with pytest.raises(HatredError, match="was not made by this command"):
        write_site(tmp_path, NEW)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_a_file_that_the_owner_added_is_not_written_over(tmp_path):
    write_site(tmp_path, OLD)
    (tmp_path / "manifest.json").write_bytes(b"mine")
    with pytest.raises(HatredError, match=r"manifest\.json is not ours"):
        write_site(tmp_path, NEW | {"manifest.json": b"ours"})
    assert content(tmp_path) == OLD | {"manifest.json": b"mine"}


def test_an_edited_list_of_files_deletes_nothing_outside_the_folder(tmp_path):
    write_site(tmp_path / "site", OLD)
    (tmp_path / "precious").write_bytes(b"kept")
    names = [*OLD, "../precious", "files/../../precious", str(tmp_path / "precious")]
    (tmp_path / "site" / FILE_LIST).write_text(json.dumps({"files": names}))
    write_site(tmp_path / "site", NEW)
    assert (tmp_path / "precious").read_bytes() == b"kept"


@pytest.mark.parametrize("fitting", range(len(NEW)))
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_export_leaves_the_last_one_whole_and_can_be_repeated(tmp_path, monkeypatch, fitting, fault):
    write_site(tmp_path, OLD)
    write_bytes, room = Path.write_bytes, iter(range(fitting))

    def until_full(path, data):
        write_bytes(path, data[:1])
        if next(room, None) is None:
            raise fault
        write_bytes(path, data)

    with monkeypatch.context() as patch, pytest.raises((HatredError, KeyboardInterrupt)):
        patch.setattr(Path, "write_bytes", until_full)
        write_site(tmp_path, NEW)
    assert content(tmp_path) == OLD
    write_site(tmp_path, NEW)
    assert content(tmp_path) == NEW
