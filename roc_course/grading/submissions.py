"""Sort the files of a notebook, folder or zip by student. Nothing is ever unpacked to disk."""

import hashlib
import lzma
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from roc_course import CourseError
from roc_course.grading.folder import OUTPUTS
from roc_course.grading.homework import Homework
from roc_course.grading.notebook import printable

MAX_FILES = 20_000
MAX_FILE_BYTES = 50 * 2**20
MAX_FILES_PER_STUDENT = 10

MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_")
CANVAS = re.compile(
    r"(?!hw\d|homework)(?:(?P<name>[\w\x80-\U0010ffff]*?)_)??(?P<late>LATE_)?"
    r"(?P<id>anon_[^\W_]+|(?<=_)[1-9]\d*)_(?:(?P<upload>[1-9]\d*)_.+|(?:text|link)\.html"
    r"|email\.ipynb)"
)
# Outside Canvas and Moodle, other kinds of file are taken not to be anybody's homework.
HANDED_IN = {".ipynb", ".pdf", ".html", ".docx", ".zip", ".py", ".json", ".txt"}


@dataclass(frozen=True)
class File:
    """A file's bytes, or the `problem` that kept them from being read."""

    name: str
    data: bytes = b""
    problem: str = ""


Opener = Callable[[], IO[bytes]]


@dataclass
class Submission:
    """One student's files, not yet read. If `nameless`, their names do not say whose they are."""

    student: str
    platform: str = ""
    platform_id: str = ""
    late: bool = False
    nameless: bool = False
    openers: list[tuple[str, Opener]] = field(default_factory=list)

    def read(self) -> list[File]:
        """The files, notebooks first and the latest upload foremost."""

        def rank(entry: tuple[str, Opener]) -> tuple[bool, int, str]:
            return not entry[0].lower().endswith(".ipynb"), -_upload(entry[0]), entry[0]

        return [_read(*entry) for entry in sorted(self.openers, key=rank)[:MAX_FILES_PER_STUDENT]]


def fingerprint(files: list[File]) -> str:
    """Changes if a file's name or content does. The folders around a file do not count."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(PurePosixPath(file.name).name.encode() + hashlib.sha256(file.data).digest())
    return digest.hexdigest()


def latest_upload(files: list[File]) -> int:
    """The highest of Canvas's attachment ids, which rise with time. Other files have 0."""
    return max(_upload(file.name) for file in files)


def _upload(name: str) -> int:
    canvas = not MOODLE.search(name) and CANVAS.fullmatch(PurePosixPath(name).name)
    return int(canvas["upload"] or 0) if canvas else 0


@contextmanager
def open_submissions(
    source: Path, homework: Homework, skip: Sequence[Path]
) -> Iterator[list[Submission]]:
    """The submissions in `source`, leaving out anything under the paths in `skip`."""
    if not source.exists():
        raise CourseError(f"{source} does not exist.")
    if source.is_dir():
        skip = [path for path in skip if path.is_relative_to(source.resolve())]
        files = (
            path
            for path in source.resolve().rglob("*")
            if (path.is_symlink() or path.is_file()) and not any(map(path.is_relative_to, skip))
        )
        named = ((path.relative_to(source.resolve()).as_posix(), path) for path in files)
        yield _by_student(source, ((name, partial(_open, path)) for name, path in named), homework)
    elif source.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, UnicodeError) as error:
            raise CourseError(f"{source} is damaged ({error}). Download it again.") from None
        with archive:
            members = (
                (
                    _member_name(member).removeprefix(f"{source.stem}/"),
                    partial(archive.open, member),
                )
                for member in archive.infolist()
                if not member.is_dir()
            )
            yield _by_student(source, members, homework)
    else:
        in_moodle_folder = MOODLE.search(source.resolve().parent.name)
        name = f"{source.resolve().parent.name}/{source.name}" if in_moodle_folder else source.name
        yield _by_student(source, iter([(name, partial(_open, source.resolve()))]), homework)


def _by_student(
    source: Path, entries: Iterator[tuple[str, Opener]], homework: Homework
) -> list[Submission]:
    files = list(islice(entries, MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise CourseError(f"{source} holds more than {MAX_FILES:,} files.")
    from_grading = tuple(
        name.removesuffix("state/folder.json") + output
        for name, _ in files
        if f"/{name}".endswith("/state/folder.json")
        for output in (*OUTPUTS, "state/", "backups/")
    )
    students: dict[str, Submission] = {}
    for name, opener in files:
        if name.startswith(from_grading):
            continue
        name = " ".join(unicodedata.normalize("NFC", printable(name)).split())
        if found := _owner(PurePosixPath(name), homework):
            students.setdefault(found.student, found).openers.append((name, opener))
    if not students:
        raise CourseError(f"{source} holds no submissions.")
    names = [name for one in students.values() for name, _ in one.openers]
    if all(name.lower().endswith(".zip") for name in names) and not any(
        one.platform for one in students.values()
    ):
        raise CourseError(
            f"{source} holds no notebook, but a zip ({names[0]!r}). Give that zip, or unpack it."
        )
    return [students[student] for student in sorted(students)]


def _owner(path: PurePosixPath, homework: Homework) -> Submission | None:
    """Whose file this is, or None if it is clutter."""
    clutter = {"__MACOSX", ".ipynb_checkpoints", ".DS_Store", ".git", ".venv", "__pycache__"}
    if clutter.intersection(path.parts) or path.name.startswith("._"):
        return None
    if moodle := MOODLE.search(str(path)):
        return Submission(f"{moodle['name']} ({moodle['id']})", "Moodle", moodle["id"])
    if canvas := CANVAS.fullmatch(path.name):
        id = canvas["id"]
        student = f"{canvas['name']} ({id})" if canvas["name"] else id
        return Submission(student, "Canvas", id, late=bool(canvas["late"]))
    if path.suffix.lower() not in HANDED_IN:
        return None
    # A file that still has the homework's own name says nothing of its owner: its folder does.
    own_name = rf"({homework.name}|{Path(homework.file_name).stem})( ?\(\d+\)|-Copy\d+)?"
    has_own_name = bool(re.fullmatch(own_name, path.stem, re.IGNORECASE))
    if path.parent.name and has_own_name:
        return Submission(str(path.parent)[-200:].strip())
    return Submission(str(path.with_suffix(""))[-200:].strip(), nameless=has_own_name)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & 0x800:  # many archivers write UTF-8 without saying so
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _open(path: Path) -> IO[bytes]:
    if path.is_symlink():  # unpacked from a student's zip, it could point at the solutions
        raise OSError("it is a link to another file")
    return path.open("rb")


def _read(name: str, opener: Opener) -> File:
    try:
        with opener() as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except (
        OSError,
        EOFError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
    ) as error:
        return File(name, problem=f"could not be read ({error})")
    if len(data) > MAX_FILE_BYTES:
        return File(name, problem=f"is larger than {MAX_FILE_BYTES // 2**20} MB")
    return File(name, data)
