"""Predict, then reveal: asks for each part of the step before the worked step shows it."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFrame,
    QLineEdit,
    QSizePolicy,
    QVBoxLayout,
)

from wine_gui.teaching.predict import Question, questions
from wine_gui.teaching.working import Stage
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import announce, button, restyle, row
from wine_gui.window.widgets.paragraph import Paragraph


class PredictBar(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._about: tuple[object, ...] = ()  # the moment that the questions are about
        self._left: list[Question] = []
        self.setProperty("role", "card")
        self.setAccessibleName("Predict")
        self.prompt, self.reply = Paragraph("heading"), Paragraph()
        self.answer = QLineEdit()
        self.answer.setAccessibleName("Your answer")
        self.answer.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.answer.returnPressed.connect(self._check)
        self.check = button("Check", self._check)
        self.show_me = button("Show me", self._give, "Show me the answer")
        self.go_on = button("Go on", document.forward)
        stop = button("Stop", lambda: document.set_predicting(False), "Stop predicting")
        for pressed in (self.check, self.show_me, self.go_on, stop):
            pressed.setAutoDefault(True)  # so that Enter presses it
        layout = QVBoxLayout(self)
        layout.setContentsMargins(17, 7, 10, 7)
        layout.setSpacing(2)
        layout.addLayout(row(self.prompt, self.answer, self.check, self.show_me, self.go_on, stop))
        layout.addWidget(self.reply)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        document.scene_changed.connect(self._refresh)
        document.mode_changed.connect(self._switch)
        self.hide()
        self._refresh()

    def setVisible(self, visible: bool) -> None:
        appears = visible and self.isHidden()
        super().setVisible(visible)
        if appears:
            self._take_focus()

    def _switch(self) -> None:
        if not self._document.predicting:
            self._about = ()
            self._uncover(0)
        self._refresh()
        if self.parentWidget():
            self.setVisible(self._document.predicting)

    def _refresh(self) -> None:
        document, scene = self._document, self._document.scene
        about = (scene.run, scene.position, scene.stage, document.rows)
        if document.predicting and about != self._about:
            self._about, step = about, scene.step
            self._left = (
                [*questions(scene.lesson, step, scene.stage, document.rows)] if step else []
            )
            self._ask()
            self._uncover(0)
            self._say("Type a number and press Enter." if self._left else "", quiet=True)

    def _uncover(self, changes: int) -> None:
        if changes != self._document.scene.answered:
            self._document.set_view(answered=changes)

    def _ask(self) -> None:
        scene, asking = self._document.scene, bool(self._left)
        more = scene.position < scene.run.end
        if asking:
            prompt = self._left[0].prompt
        elif scene.stage is Stage.CHANGE:
            prompt = "Go on to see what becomes of the changes."
        elif more:
            prompt = (
                f"Go on to the {'next' if scene.position else 'first'} {scene.lesson.words.bottle}."
            )
        else:
            prompt = "There are no steps left to predict."
        self.prompt.setText(prompt)
        if self.answer.text():  # Orca does not introduce a field whose caret moved beforehand
            self.answer.clear()
        focused = QApplication.focusWidget() or self.window()
        # After a click on Step or Back, what is typed next is the answer.
        wants_focus = self.isAncestorOf(focused) or (
            asking and isinstance(focused, QAbstractButton)
        )
        for each in (self.answer, self.check, self.show_me):
            each.setVisible(asking)
        self.go_on.setVisible(more and not asking)
        if wants_focus and self.isVisible():
            self._take_focus()

    def _take_focus(self) -> None:
        (self.answer if self._left else self.go_on if self.go_on.isVisible() else self).setFocus()

    def _say(self, text: str, wrong: bool = False, quiet: bool = False) -> None:
        self.reply.setText(text)
        restyle(self.reply, "role", "problem" if wrong else "quiet" if quiet else "")
        announce(self, self.prompt.text() if quiet else f"{text} {self.prompt.text()}")

    def _check(self) -> None:
        if not self._left:
            return
        currency = self._document.scene.lesson.words.currency
        if hint := self._left[0].objection(self.answer.text(), currency):
            self._say(hint, wrong=True)
            self.answer.setFocus()
            self.answer.selectAll()
        else:
            self._give("Right. ")

    def _give(self, praise: str = "") -> None:
        if not self._left:  # the press finished an edit, and the run now ends here
            return
        question = self._left.pop(0)
        if self._left:
            self._ask()
            self._uncover(self._document.scene.answered + 1)
        else:
            self._document.forward()
        self._say(praise + question.reply)
