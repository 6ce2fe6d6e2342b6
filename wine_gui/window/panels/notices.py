"""What floats over the window: a passing message, and progress in the background."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import announce, guarded, label


class Notices(QObject):
    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.message = label(role="notice", wrap=True)
        self.message.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Working out the run")
        for widget in (self.message, self.bar):
            widget.setParent(window)
            widget.hide()
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.message.hide)
        # Work that ends at once should not flash a bar.
        self._patience = QTimer(self, singleShot=True, interval=100)
        self._patience.timeout.connect(self._show_bar)
        document.said.connect(self._say)
        document.appearance.changed.connect(self._place)
        window.installEventFilter(self)
        document.progressed.connect(self._progressed)

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self._place()
        self.message.show()
        self.message.raise_()
        announce(self.message, text)
        self._fade.start(3000 + 50 * len(text))

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        message, window, text = self.message, self._window, self.message.text()
        message.ensurePolished()
        wide = min(
            message.fontMetrics().horizontalAdvance(text) + self._document.appearance.px(48),
            self._document.appearance.px(680),  # longer lines are hard to read
            window.width() - 80,
        )
        message.resize(wide, message.heightForWidth(wide))
        message.move((window.width() - wide) // 2, window.height() - message.height() - 70)

    def _progressed(self, share: float) -> None:
        self.bar.setValue(round(share * 100))
        if share >= 1:
            self._patience.stop()
            self.bar.hide()
        elif self.bar.isHidden() and not self._patience.isActive():
            self._patience.start()

    def _show_bar(self) -> None:
        if self._document.busy:
            self.bar.setGeometry(0, self._window.height() - 6, self._window.width(), 6)
            self.bar.show()
            self.bar.raise_()
