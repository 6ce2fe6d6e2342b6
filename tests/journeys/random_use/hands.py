"""Random clicks, drags and keys, on whatever a user could reach."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT = Qt.MouseButton.LeftButton


def within_reach(parent, kind):
    return [each for each in parent.findChildren(kind) if each.isVisible() and each.isEnabled()]


def named(parent, kind, name):
    return next((one for one in within_reach(parent, kind) if one.accessibleName() == name), None)


class Hands:
    def __init__(self, random):
        self.random = random
        self.did = []  # for the report of a failure

    def maybe(self, chance):
        return self.random.random() < chance

    def any(self, things):
        return self.random.choice(things) if len(things) else None

    def somewhere(self, widget):
        return QPoint(*(self.random.randrange(max(side, 1)) for side in widget.size().toTuple()))

    def click(self, widget, at=None):
        if widget and widget.isVisible():
            self.did.append(f"click {widget.accessibleName() or getattr(widget, 'text', str)()}")
            QTest.mouseClick(widget, LEFT, pos=at or QPoint(8, widget.height() // 2))

    def drag(self, widget, start=None, meanwhile=lambda: None):
        if not (widget and widget.isVisible()):
            return
        points = [start or self.somewhere(widget), self.somewhere(widget), self.somewhere(widget)]
        self.did.append(f"drag {widget.accessibleName()} {[each.toTuple() for each in points]}")
        self.stroke(widget, points, meanwhile)

    def stroke(self, widget, points, meanwhile=lambda: None):
        QTest.mousePress(widget, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
        meanwhile()
        QTest.mouseRelease(widget, LEFT, pos=points[-1])

    def press(self, window, keys):
        """To whatever has the focus, unless a shortcut takes it."""
        self.did.append(f"press {QKeySequence(keys).toString()}")
        if not window.isActiveWindow():
            window.activateWindow()
            QApplication.processEvents()
        QTest.keySequence(window.windowHandle(), QKeySequence(keys))

    def type(self, field, text, *then):
        if field and field.isVisible() and field.isEnabled():
            self.did.append(f"type {text!r} in {field.accessibleName()}")
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, text)
            for key in then:
                QTest.keyClick(field, key)

    def choose(self, box, index=None):
        """As the keys do it, since an open list takes its time to unroll."""
        if box and box.count():
            index = self.random.randrange(box.count()) if index is None else index
            self.did.append(f"choose {box.itemText(index)} in {box.accessibleName()}")
            box.setCurrentIndex(index)
            box.activated.emit(index)
