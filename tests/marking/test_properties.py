"""Seeded random classes and random days of a teacher, against plain models of what must hold."""

import itertools
import random
import re
import shutil
from pathlib import Path

import pytest
from classroom import (
    QUICK,
    RIGHT,
    WRONG,
    cells_of,
    hand_in,
    pages_in,
    rows_of,
    score_on,
    type_in,
    write_cells,
)

from tromino.marking import marking, outputs, results_file

pytestmark = pytest.mark.usefixtures("remembered")

NAMES = "kim", "lee", "cho", "han"
COMPUTED = {RIGHT: 100, WRONG: 50}


class PowerCut(BaseException):
    """Nothing in `mark` may clean up after this."""


class Teacher:
    """Do random things to one class, and keep a model of what each student's score should be."""

    def __init__(self, run, monkeypatch, seed):
        self.run, self.monkeypatch = run, monkeypatch
        self.random = random.Random(seed)
        self.serial = itertools.count(1)
        self.sheet = Path("m.csv")
        self.programs = {}
        self.typed = {}  # in the present sheet, by the student and the heading
        self.words = []  # that were typed, and must stay in some file
        Path("r.csv").write_text("\n".join(NAMES))
        self.hand_in()

    def hand_in(self):
        name, program = self.random.choice(NAMES), self.random.choice([RIGHT, WRONG])
        self.programs[name] = program
        for old in Path("class").glob(f"{name}*"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        hand_in({self.random.choice([f"{name}.py", f"{name}/hw.py"]): program})

    def type(self):
        if not self.sheet.exists():
            return
        student = self.random.choice(rows_of(self.sheet))["name"]
        heading = self.random.choice(["score", "adjustment", "comment", "notes"])
        serial = next(self.serial)
        texts = {"score": f"{60 + serial}.37", "adjustment": f"-{serial}.21"}
        text = texts.get(heading, f"word{serial}x")
        old = next(row[heading] for row in rows_of(self.sheet) if row["name"] == student)
        self.words = [word for word in self.words if word != old] + [text]  # typed over by hand
        self.typed[student.removesuffix(".py"), heading] = text
        type_in(student, heading, text, self.sheet)

    def sort(self):
        if self.sheet.exists():
            header, *rows = cells_of(self.sheet)
            write_cells(self.sheet, [header, *self.random.sample(rows, len(rows))])

    def rename(self):
        if self.sheet.exists():
            self.sheet = self.sheet.rename(f"m{next(self.serial)}.csv")

    def mark(self):
        self._command()
        self.typed = {}
        self._check_agreement()

    def update(self):
        self._command("--update")
        self._check_agreement()

    def interrupt(self):
        """Stop an update at a random step, by Ctrl-C or by a power cut."""
        steps, error = itertools.count(), self.random.choice([KeyboardInterrupt, PowerCut])
        last = self.random.randrange(6)

        def stopping(function):
            def stop_or_call(*arguments, **options):
                if next(steps) == last:
                    raise error
                return function(*arguments, **options)

            return stop_or_call

        with self.monkeypatch.context() as patch:
            patch.setattr(marking, "diagnose", stopping(marking.diagnose))
            for module in outputs, results_file:
                patch.setattr(module, "replacing", stopping(module.replacing))
            try:
                self._command("--update", statuses=(0, 130))
            except PowerCut:
                return

    def _command(self, *words, statuses=(0,)):
        files = "--feedback", "notes.zip", "--roster", "r.csv", "--gradebook", "up.csv"
        ran = self.run("mark", "class", *QUICK, "-o", self.sheet, *files, *words)
        assert ran.status in statuses, ran.err

    def _check_agreement(self):
        rows = {row["name"].removesuffix(".py"): row for row in rows_of(self.sheet)}
        pages, grades = pages_in("notes.zip"), dict(cells_of("up.csv"))
        assert len(rows) == len(pages) == len(self.programs)
        for name, program in self.programs.items():
            base = float(self.typed.get((name, "score"), COMPUTED[program]))
            score = round(base + float(self.typed.get((name, "adjustment"), 0)), 2)
            page = pages[f"{name}.html"]
            assert float(rows[name]["score"]) == score_on(page) == float(grades[name]) == score
            comment = self.typed.get((name, "comment"))
            assert re.findall(r"word\d+x", page) == ([comment] if comment else [])

    def check_nothing_is_lost(self):
        saved = "".join(path.read_text(encoding="utf-8") for path in Path().glob("m*.csv"))
        assert [word for word in self.words if word not in saved] == []


@pytest.mark.parametrize("seed", range(20))
def test_nothing_typed_is_lost_and_all_outputs_agree(run, monkeypatch, seed):
    teacher = Teacher(run, monkeypatch, seed)
    deeds = [teacher.hand_in, teacher.type, teacher.update, teacher.interrupt] * 2
    deeds += [teacher.type, teacher.sort, teacher.rename, teacher.mark]
    for deed in [teacher.mark, *teacher.random.choices(deeds, k=25), teacher.update]:
        deed()
        teacher.check_nothing_is_lost()


# Few names and few numbers, shared by students, groups and markers, so that they collide.
WORDS = ["Kim", "Kim Su", "Su Kim", "Kim_Su", "Team_1", "Team 1", "Team_2", "Team:2", "1", "2"]
USERS = ["kim", "su", "su_kim", "kim_su", "1_kim", "kim_1", "1", "2"]


def as_folder(name):
    return name.replace("_", " ").replace(":", "")


def moodle_class(chance):
    """Return a roster's rows, the place of its grades, and the rows of each work's authors."""
    numbers, names = chance.sample(range(1, 8), 5), chance.choices(WORDS, k=5)
    is_teamwork, has_marker = chance.random() < 0.6, chance.random() < 0.5
    groups = dict(zip(chance.sample(WORDS, 3), chance.sample(range(1, 8), 3), strict=True))
    own_groups = chance.choices(list(groups), k=5)
    header = [
        "Identifier",
        "Full name",
        "Status",
        *["Group"] * is_teamwork,
        *["Marker"] * has_marker,
    ]
    rows = [[*header, "Grade", "Maximum Grade"]]
    works = {}
    for row, (number, name, group) in enumerate(zip(numbers, names, own_groups, strict=True), 1):
        between = [group] * is_teamwork + [chance.choice(WORDS)] * has_marker
        rows.append([f"Participant {number}", name, "", *between, "", "100"])
        owner = (
            f"{as_folder(group)}_{groups[group]}" if is_teamwork else f"{as_folder(name)}_{number}"
        )
        works.setdefault(f"{owner}_assignsubmission_file/hw.py", set()).add(row)
    return rows, len(header), works


def canvas_class(chance):
    numbers, names = chance.sample(range(5001, 5008), 5), chance.choices(WORDS[:4], k=5)
    rows = [
        ["Student", "ID", "SIS User ID", "Section", "HW (1)"],
        ["Points Possible", *[""] * 3, 100],
    ]
    works = {}
    for row, (number, name) in enumerate(zip(numbers, names, strict=True), 2):
        rows.append([name, number, chance.choice(numbers), "A", ""])
        squeezed = re.sub("[ _]", "", name).lower()
        works[f"{squeezed}_{number}_{chance.choice(numbers)}_hw.py"] = {row}
    return rows, 4, works


def blackboard_class(chance):
    users = chance.sample(USERS, 5)
    rows = [["Last Name", "First Name", "Username", "HW [Total Pts: 100] |1"]]
    rows += [[*chance.choices(USERS, k=2), user, ""] for user in users]
    at = "_attempt_2026-03-01-10-52-33_hw.py"
    return rows, 3, {f"HW_1_{user}{at}": {row} for row, user in enumerate(users, 1)}


def github_class(chance):
    users = [user.replace("_", "-") for user in chance.sample(USERS, 5)]
    rows = [["identifier", "github_username", "github_id", "name"]]
    rows += [[chance.choice(USERS), user, chance.randint(1, 2), ""] for user in users]
    return rows, 4, {f"hw-1-{user}/hw.py": {row} for row, user in enumerate(users, 1)}


def brightspace_class(chance):
    names = chance.choices([("Kim", "Su"), ("Su", "Kim"), ("Kim", "Su Min"), ("Lee", "Su")], k=4)
    numbers = chance.sample(range(40001, 40006), 4)
    heading = "HW Points Grade <Numeric MaxPoints:100>"
    rows = [["OrgDefinedId", "Last Name", "First Name", heading, "End-of-Line Indicator"]]
    rows += [[f"#{chance.choice(numbers)}", *name, "", "#"] for name in names]
    works = {
        f"{number}-7 - {first} {last} - Oct 4, 2026 1140 PM/hw.py": {row}
        for row, (number, (last, first)) in enumerate(zip(numbers, names, strict=True), 1)
    }
    return rows, 3, works


def plain_class(chance):
    names = chance.choices(["Kim Su", "Su Kim", "Kim Su Min", "김민", "김민수", "Kim"], k=5)
    numbers = chance.sample(range(20231, 20238), 5)
    rows = [["id", "name"], *map(list, zip(numbers, names, strict=True))]
    forms = "{name}", "hw2_{name}", "{number}", "{number}_{name}", "{name} 과제 {number}"
    works = {}
    for row, (number, name) in enumerate(rows[1:], 1):
        work = chance.choice(forms).format(name=name, number=number)
        works.setdefault(f"{work}/hw.py", {row})
    return rows, 2, works


CLASSES = moodle_class, canvas_class, blackboard_class, github_class, brightspace_class, plain_class


@pytest.mark.parametrize("make_class", CLASSES)
def test_no_grade_reaches_anyone_else(run, monkeypatch, tmp_path, make_class):
    given = due = 0
    for seed in range(60 if make_class is moodle_class else 20):
        monkeypatch.chdir((tmp_path / str(seed)).mkdir() or tmp_path / str(seed))
        chance = random.Random(seed)
        rows, place, works = make_class(chance)
        works = dict(chance.sample(sorted(works.items()), max(len(works) - 1, 1)))
        hand_in(dict.fromkeys(works, RIGHT))
        write_cells("r.csv", rows)
        words = "mark", "class", *QUICK, "-o", "m.csv"
        run(*words)
        authors = {}  # by the score, which is another for each work
        for score, (work, own_rows) in enumerate(works.items(), 1):
            type_in(work.partition("/")[0], "score", str(score))
            authors[score] = own_rows
        ran = run(
            *words, "--update", "--roster", "r.csv", "--gradebook", "up.csv", "--feedback", "n.zip"
        )
        assert ran.status == 0, ran.err
        for row, cells in enumerate(cells_of("up.csv")):
            if cells[place].isdecimal() and cells[0] != "Points Possible":
                assert row in authors[int(cells[place])], seed
                given += 1
        due += sum(map(len, works.values()))
        if make_class is moodle_class:
            check_moodles_pages(rows, works, authors)
    assert given >= due * (0.2 if make_class in (brightspace_class, plain_class) else 0.75)


def check_moodles_pages(rows, works, authors):
    """Read each page's number as a participant's, and as that of an exported folder."""
    participants = {row[0].split()[-1]: {at} for at, row in enumerate(rows)}
    folders = {work.split("_")[1]: own_rows for work, own_rows in works.items()}
    for name, page in pages_in("n.zip").items():
        if "_assignsubmission_" in name:
            for readers in participants, folders:
                assert readers.get(name.split("_")[1], set()) <= authors[score_on(page)]
