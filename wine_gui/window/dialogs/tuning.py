"""Tune for me: preparing the open lesson, as one edit."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wine_gui.model.preparing import tune_for_me
from wine_gui.teaching.preparation import summary
from wine_gui.window.state.document import Document
from wine_gui.window.state.jobs import wait_for


def tune(window: QWidget, document: Document) -> None:
    lesson = document.lesson
    if not len(lesson.bottles):
        document.say(f"There are no {lesson.words.bottles} to tune for.")
        return
    document.stop()
    prepared = wait_for(window, "Tuning…", partial(tune_for_me, lesson))
    if prepared is None:
        return
    said = "It is tuned already." if prepared.lesson == lesson else summary(prepared)
    if prepared.shortfall:
        said += f" {prepared.shortfall.value}"
    if prepared.lesson != lesson:
        document.edit(prepared.lesson, "Tune for me")
        document.seek(0)
        document.select(0)
    document.say(said)
