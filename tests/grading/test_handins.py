"""Whose each file is, and which of a student's files is entered. No bot runs here."""

import unicodedata

import pytest

import hatred_nb as hn
from hatred_nb.grading.contest.entrants import Entrant, file_notes
from hatred_nb.grading.gradebooks import Student
from hatred_nb.grading.handins import handins_of
from hatred_nb.i18n import say
from hatred_nb.usercode import folders
from tests.grading.files import BOT, notebook, write, zipped

USES_HELPER = "from helper import pick\nWEIGHTS = open('data/weights.csv').read()\n" + BOT
HELPER = "def pick(view, rng):\n    return view.legal_moves[0]\n"
HOMEWORK = notebook("def chance(cards, aces):\n    return aces / cards")

LAYOUTS = {
    "Moodle, in folders": (
        {
            "Анна Йорданова_101_assignsubmission_file_/мой бот.py": USES_HELPER,
            "Анна Йорданова_101_assignsubmission_file_/helper.py": HELPER,
            "Анна Йорданова_101_assignsubmission_file_/data/weights.csv": "1,2",
            "Анна Йорданова_101_assignsubmission_onlinetext_/onlinetext.html": "<p>Вот.</p>",
            "Борис Ли_102_assignsubmission_file/Untitled3.ipynb": notebook(BOT),
            "Борис Ли_102_assignsubmission_file/.ipynb_checkpoints/Untitled3-checkpoint.ipynb": notebook(BOT),
            "Vera O'Neil_103_assignsubmission_file/work.zip": zipped(
                {"work/bot.py.txt": BOT, "work/.DS_Store": "", "__MACOSX/work/._bot.py.txt": "\0"}
            ),
            "Gleb_104_assignsubmission_file/essay.docx": "PK",
        },
        {
            "Анна Йорданова": "мой бот.py",
            "Борис Ли": "Untitled3.ipynb",
            "Vera O'Neil": "work/work/bot.py.txt",
            "Gleb": None,
        },
    ),
    "Moodle, flat": (
        {
            "Anna Smith_101_assignsubmission_file_my_bot.py": USES_HELPER,
            "Anna Smith_101_assignsubmission_file_helper.py": HELPER,
            "Participant_102_assignsubmission_file_bot.ipynb": notebook(BOT),
            "Participant_103_assignsubmission_file_bot (1).py": BOT,
        },
        {"Anna Smith": "my_bot.py", "Participant (102)": "bot.ipynb", "Participant (103)": "bot (1).py"},
    ),
    "Canvas": (
        {
            "smithanna_40101_9000001_bot-2.py": USES_HELPER,
            "smithanna_40101_9000002_helper-1.py": HELPER,
            "liboris_LATE_40102_9000003_week_3.ipynb": notebook(BOT),
            "oneilvera_40103_9000004_bot.zip": zipped({"bot.py": BOT}),
            "orlovgleb_40104_text.html": "<p>Sorry</p>",
        },
        {"smithanna": "bot-2.py", "liboris": "week_3.ipynb", "oneilvera": "bot/bot.py", "orlovgleb": None},
    ),
    "nbgrader, the whole course": (
        {
            "nbgrader_config.py": "c = get_config()",
            "source/week3/week3.ipynb": notebook(BOT),
            **{f"submitted/{name}/week1/week1.ipynb": HOMEWORK for name in ("anna", "boris")},
            **{f"submitted/{name}/week3/week3.ipynb": notebook(BOT) for name in ("anna", "boris")},
            **{f"submitted/{name}/week3/timestamp.txt": "2026-03-01" for name in ("anna", "boris")},
        },
        {"anna": "week3/week3.ipynb", "boris": "week3/week3.ipynb"},
    ),
    "nbgrader, one student": (
        {
            "anna/week1/week1.ipynb": HOMEWORK,
            "anna/week3/week3.ipynb": notebook(BOT),
            "anna/week3/timestamp.txt": "",
        },
        {"anna": "week3/week3.ipynb"},
    ),
    "a folder for each, zipped on a Mac": (
        {
            "9Б/Аня/bot.py": BOT,
            "9Б/Аня/bot.ipynb": notebook(BOT),
            "9Б/Аня/old.py": BOT,
            "9Б/Боря.zip": zipped({"main.py": "from mine import *\nbot = pick\n", "mine.py": HELPER}),
            "9Б/Вера/mine.py": BOT,
            "9Б/Вера/test_mine.py": "from mine import bot",
            "9Б/Вера/trials.ipynb": notebook("import mine", HELPER),
            "9Б/.DS_Store": "",
            "__MACOSX/9Б/Аня/._bot.py": "\0",
        },
        {"Аня": "bot.py", "Боря": "main.py", "Вера": "mine.py"},
    ),
    "flat, as released": (
        {
            "anna.py": "import _tools, cards\n" + BOT,
            "bot_2026_03_01.py": BOT,
            "Boris Li.PY": BOT,
            "_tools.py": BOT,
            "cards.py": "ACE = 1\n",
            "__pycache__/anna.cpython-311.pyc": "",
        },
        {"anna": "anna.py", "bot_2026_03_01": "bot_2026_03_01.py", "Boris Li": "Boris Li.PY"},
    ),
}


def read(path, scratch):
    files = folders.files_of(path, scratch)
    entrants = [Entrant.of(each, []) for each in handins_of(files)]
    fates = {note.name: say(note.fate) for note in file_notes(files, entrants)}
    return sorted((each.name, each.files and str(each.files.main)) for each in entrants), fates


@pytest.mark.parametrize("packing", ["folder", "decomposed", "zip", "utf-8", "cp866", "cp1251"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_is_entered_by_name_and_every_file_is_accounted_for(layout, packing, tmp_path):
    files, expected = LAYOUTS[layout]
    if packing in ("folder", "decomposed"):
        form = "NFC" if packing == "folder" else "NFD"
        path = write(tmp_path / "class", {unicodedata.normalize(form, name): x for name, x in files.items()})
    else:
        path = (
            write(tmp_path, {"class.zip": zipped(files, None if packing == "zip" else packing)}) / "class.zip"
        )
    entries, fates = read(path, tmp_path)
    assert entries == sorted(expected.items())
    assert [name for name in files if not any(name.startswith(x) or x.startswith(name) for x in fates)] == []
    assert list(fates.values()).count("It is the main file.") == sum(map(bool, expected.values()))


UUID = "0b9d6c1e-5f0a-4c57-9c0e-3d2b1a4f6e7d"


@pytest.mark.parametrize(
    "expected",
    [
        {"Smith, Anna_101_assignsubmission_file/hw_2026_10_week1.ipynb": ("Smith, Anna", "moodle", "101")},
        {"team_1_40101_9000001_2_bot.py": ("team_1", "canvas", "40101")},
        {"lee_7_12_bot.py": ("lee", "canvas", "7"), "kim_LATE_8_13_bot.py": ("kim", "canvas", "8")},
        {"LATE_anon_Ab3Xy_9000001_bot.py": ("anon", "anonymous canvas", "Ab3Xy")},
        {"anon_12345_9000001_bot.py": ("anon", "anonymous canvas", "12345")},
        {"hw_2026_10_week1.ipynb": ("hw_2026_10_week1", "", "")},
        {f"{name}_2026_1015_bot.py": (f"{name}_2026_1015_bot", "", "") for name in "ab"},
    ],
)
def test_each_student_keeps_her_id(expected, tmp_path):
    handins = handins_of(folders.files_of(write(tmp_path, dict.fromkeys(expected, BOT)), tmp_path))
    found = {str(file.name): each.student for each in handins for file in each.files.values()}
    assert found == {name: Student(*student) for name, student in expected.items()}


def test_of_repeated_uploads_the_latest_counts(tmp_path):
    names = ["bot.py", "bot-8.py", f"bot-{UUID}.py", "helper-2.py", "helper-3.py", "w-1.csv"]
    write(tmp_path, {f"lee_40101_900000{number}_{name}": BOT for number, name in enumerate(names)})
    [entrant] = (Entrant.of(each, []) for each in handins_of(folders.files_of(tmp_path, tmp_path)))
    paths = {str(name): path.name for name, path in entrant.files.paths.items()}
    assert str(entrant.files.main) == f"bot-{UUID}.py"
    assert paths["helper.py"].endswith("helper-3.py") and paths["w.csv"].endswith("w-1.csv")


def test_in_a_flat_folder_helpers_and_data_are_shared_and_bots_are_not(tmp_path):
    files = {
        "anna.py": "import boris, cards, kit.tools\n" + BOT,
        "boris.py": BOT,
        "cards.py": "",
        "kit/tools.py": "",
        "data/w.csv": "",
    }
    anna, _ = handins_of(folders.files_of(write(tmp_path, files), tmp_path))
    assert set(map(str, anna.paths())) == files.keys() - {"boris.py"}


@pytest.mark.parametrize(
    ("name", "code_page"), [("José Müller", "cp850"), ("Zoë Núñez", "cp1252"), ("ЁЖ", "cp866")]
)
def test_names_in_a_zip_from_windows(name, code_page, tmp_path):
    write(tmp_path, {"class.zip": zipped({f"{name}/bot.py": BOT, "x/bot.py": BOT}, code_page)})
    assert (name, "bot.py") in read(tmp_path / "class.zip", tmp_path)[0]


def test_nothing_in_a_zip_is_written_outside_its_folder(tmp_path):
    names = ["../up.py", "a/../../../up.py", f"{tmp_path.as_posix()}/absolute.py", "..\\up.py", "C:/drive.py"]
    write(tmp_path, {"class.zip": zipped(dict.fromkeys([*names, "anna.py"], BOT))})
    (scratch := tmp_path / "one" / "two").mkdir(parents=True)
    entries, fates = read(tmp_path / "class.zip", scratch)
    assert entries == [("anna", "anna.py")]
    assert set(fates.values()) == {"It is the main file.", "Its name leads outside the zip file."}
    assert [path.name for path in tmp_path.rglob("*") if path.is_file() and path.parent != scratch] == [
        "class.zip"
    ]


def test_a_zip_past_a_limit_is_refused_and_one_students_spoils_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 50)
    monkeypatch.setattr(folders, "MAX_UNPACKED", 2 * folders.MB)
    large = zipped({"bot.py": BOT, "zeros.bin": bytes(3 * folders.MB)})
    many = zipped({f"{number}.py": BOT for number in range(51)})
    write(tmp_path, {"large.zip": large, "many.zip": many, "cut.zip": many[:-40]})
    for name, cause in [
        ("large", "more than 2 MB"),
        ("many", "more than 50 files"),
        ("cut", "not a folder or a zip"),
    ]:
        with pytest.raises(ValueError, match=cause):
            hn.tournament("quick", tmp_path / f"{name}.zip")
    write(tmp_path, {"class/anna/work.zip": large, "class/boris/bot.py": BOT})
    entries, fates = read(tmp_path / "class", tmp_path)
    assert entries == [("anna", None), ("boris", "bot.py")] and "more than 2 MB" in fates["anna/work.zip"]
