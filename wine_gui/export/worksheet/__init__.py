"""A printable worksheet and its answer key."""

import os
from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from wine_gui.export.choices import PAPERS, Asked, usual_paper
from wine_gui.export.worksheet.pages import Pages
from wine_gui.files.atomic import replacing
from wine_gui.model.lesson import Lesson
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal
from wine_gui.teaching.exercises import Exercise, own_exercise
from wine_gui.teaching.versions import check_versions, make_exercises, what_is_drawn
from wine_gui.views.scene import Scene


def files(path: Path, scene: Scene, asked: Asked) -> list[Path]:
    return [path, path.with_stem(f"{path.stem}-key")]


def about(scene: Scene, asked: Asked) -> str:
    check_versions(scene.lesson, asked.versions)
    if asked.seed < 0:
        raise Refusal("The seed must be 0 or more.")
    numbers = "The sheet uses this lesson’s own numbers."
    if asked.versions > 1 or not own_exercise(scene.lesson):
        sheet = "Each version" if asked.versions > 1 else "The sheet"
        numbers = f"{sheet} gets {what_is_drawn(scene.lesson)}; the same seed gives the same again."
    return f"{numbers} The answer key is saved beside it, with “-key” in its name."


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    sheet, key = files(path, scene, asked)
    write_worksheet(
        sheet,
        key,
        scene.lesson,
        versions=asked.versions,
        seed=asked.seed,
        paper=asked.paper,
        progress=progress,
    )


def write_worksheet(
    path: Path,
    key_path: Path | None,
    lesson: Lesson,
    *,
    versions: int = 1,
    seed: int = 0,
    paper: str = "",
    progress: Progress = unwatched,
) -> None:
    """Neither file takes its place until both are whole."""
    paper = paper.lower() or usual_paper()
    if paper not in PAPERS:
        raise Refusal(f"There is no paper “{paper}”. Choose {' or '.join(PAPERS)}.")
    if key_path and _is_same(path, key_path):
        raise Refusal(f"The worksheet and its key cannot both be written to “{path}”.")
    exercises = make_exercises(lesson, versions, seed)
    targets = [path, key_path] if key_path else [path]
    with ExitStack() as drafts:
        for index, target in enumerate(targets):
            share = part(progress, index / len(targets), (index + 1) / len(targets))
            draft = drafts.enter_context(replacing(target))
            draft.write_bytes(_pdf(exercises, seed, paper, index > 0, share))
        progress(1)


def _is_same(one: Path, other: Path) -> bool:
    # Without case, as on Windows and macOS.
    return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


def _pdf(exercises: list[Exercise], seed: int, paper: str, key: bool, progress: Progress) -> bytes:
    # Into memory, since Qt says nothing when a write to a file fails.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId[PAPERS[paper]]))
    writer.setPageMargins(QMarginsF())
    writer.setCreator("Wine Weights")
    writer.setTitle("Answer key" if key else "Worksheet")
    with QPainter(writer) as painter:
        for index, exercise in enumerate(exercises):
            progress(index / len(exercises))
            if index:
                writer.newPage()
            several = len(exercises) > 1
            version = f"Version {index + 1} of {len(exercises)}" if several else ""
            if several and key:  # with the seed, a student could print the key
                version += f" · seed {seed}"
            pages = Pages(writer, painter, exercise, key, version)
            pages.draw()
            # Printed on both sides, no leaf is shared by two students.
            if several and pages.number % 2:
                pages.turn()
    return bytes(buffer.data().data())
