"""The questions that are asked before work could be lost, and after a crash."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from wine_gui.files.lesson_file import Saved, load
from wine_gui.refusal import Refusal
from wine_gui.window.state.jobs import wait_for
from wine_gui.window.state.recovery import Copy, changed_at
from wine_gui.window.widgets.controls import ask

APP = "Wine Weights"
Role = QMessageBox.ButtonRole


def lesson_name(saved: Saved, path: Path | None) -> str:
    return path.stem if path else saved.lesson.title or "Untitled"


def may_replace(window: QWidget, why: str) -> bool:
    choices = {Role.RejectRole: "Cancel", Role.DestructiveRole: "&Replace"}
    return ask(window, f"{why} Replace it?", choices) == Role.DestructiveRole


def ask_to_save(window: QWidget, question: str) -> Role:
    choices = {
        Role.AcceptRole: "&Save",
        Role.DestructiveRole: "&Discard",
        Role.RejectRole: "Cancel",
    }
    return ask(window, question, choices)


def offer_copy(window: QWidget, copy: Copy) -> Saved | None:
    try:
        saved = wait_for(window, "Reading unsaved work…", partial(load, copy.path))
    except Refusal as refusal:
        choices = {Role.RejectRole: "&Keep it", Role.DestructiveRole: "&Discard"}
        if ask(window, f"Unsaved work was found. {refusal}", choices) == Role.DestructiveRole:
            copy.remove()
        return None
    if saved is None:
        return None
    origin, kept = copy.origin(), changed_at(copy.path)
    answer = ask(
        window,
        f"{APP} stopped before “{lesson_name(saved, origin.path if origin else None)}” was saved. "
        f"Restore the work as it was on {datetime.fromtimestamp(kept / 1e9):%d %B at %H:%M}?",
        {
            Role.AcceptRole: "&Restore",
            Role.DestructiveRole: "&Discard",
            Role.RejectRole: "&Later",
        },
    )
    if answer == Role.DestructiveRole:
        copy.remove()
    return saved if answer == Role.AcceptRole else None
