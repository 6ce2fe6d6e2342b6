"""Where a student answers a guide's question: a number to type, or choices to click."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from wine_gui.teaching import quiz
from wine_gui.teaching.guides import CHOICES
from wine_gui.teaching.pages import Quiz
from wine_gui.teaching.predict import Question, not_yet
from wine_gui.window.widgets.controls import button, label, row


class _Choice(QPushButton):
    """A button whose words wrap."""

    def __init__(self) -> None:
        super().__init__()
        self.words = label(wrap=True)
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._inside = QVBoxLayout(self)
        self._inside.setContentsMargins(12, 7, 12, 7)
        self._inside.addWidget(self.words)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAutoDefault(True)  # so that Enter presses it
        self.setProperty("role", "aside")  # the one with the focus must not look recommended

    def sizeHint(self) -> QSize:
        return self._inside.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._inside.minimumSize()


class AnswerBox(QWidget):
    right = Signal()
    wrong = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._question: Question | None = None
        self._choices: list[quiz.Choice] = []
        self._currency = ""
        self.field = QLineEdit(placeholderText="Type a number")
        self.field.setAccessibleName("Your answer")
        self.field.returnPressed.connect(self._check)
        self._check_button = button("Check", self._check)
        self._check_button.setAutoDefault(True)
        self._buttons = [_Choice() for _ in range(CHOICES)]
        self._layout = layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(5)
        layout.addLayout(row(self.field, self._check_button))
        for index, choice in enumerate(self._buttons):
            choice.clicked.connect(partial(self._choose, index))
            layout.addWidget(choice)

    @property
    def start(self) -> QWidget:
        return self._buttons[0] if self._choices else self.field

    def set_wide(self, wide: bool) -> None:
        ways = QVBoxLayout.Direction
        self._layout.setDirection(ways.LeftToRight if wide else ways.TopToBottom)

    def ask(self, task: Quiz, prompt: str) -> None:
        self._choices = quiz.choices(task)
        self._question = None if self._choices else quiz.question(task)
        self._currency = task.goal.lesson.words.currency
        if self.field.text():  # Orca does not introduce a field whose caret moved beforehand
            self.field.clear()
        self.field.setVisible(not self._choices)
        self._check_button.setVisible(not self._choices)
        for index, pressed in enumerate(self._buttons):
            text = self._choices[index].text if index < len(self._choices) else ""
            pressed.words.setText(text)
            pressed.setAccessibleName(text)
            pressed.setVisible(bool(text))
        self.start.setAccessibleDescription(prompt)

    def _check(self) -> None:
        if self._question is None:
            return
        if objection := self._question.objection(self.field.text(), self._currency):
            self.wrong.emit(objection)
            self.field.setFocus()
            self.field.selectAll()
        else:
            self.right.emit()

    def _choose(self, index: int) -> None:
        if hint := self._choices[index].hint:
            self.wrong.emit(not_yet(hint))
        else:
            self.right.emit()
