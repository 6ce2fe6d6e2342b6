"""The lower card: the views' tabs, their few controls, the chart and the timeline."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QSizePolicy,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from wine_gui.views.view import CHARTS, chart_title
from wine_gui.window.panels.chart_widget import ChartWidget
from wine_gui.window.panels.timeline import Timeline
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, guarded, keeps_keys, literal, row


class _Tabs(QTabBar):
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:  # it scrolls the page, and leaves the view alone
            event.ignore()
            return False
        return keeps_keys(event) or super().event(event)


class ChartPanel(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "card")
        self.tabs = _Tabs(expanding=False, drawBase=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("View")
        for _ in CHARTS:
            self.tabs.addTab("")
        self.tabs.currentChanged.connect(lambda index: document.show_chart(CHARTS[index]))
        self.unzoom = button("Zoom out", lambda: document.set_view(zoom=None))
        self.log = button(
            "Log", lambda: document.set_view(log_error=self.log.isChecked()), "Log scale"
        )
        self.across, self.up = QComboBox(), QComboBox()
        for chooser, name in ((self.across, "Weight across"), (self.up, "Weight up")):
            chooser.setAccessibleName(name)
            chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            chooser.activated.connect(self._choose_pair)
        self.unpin = button("Unpin", lambda: document.set_pins(()))
        self.pin = button("Pin this run", document.pin)
        self.best_fit = button(
            "Best fit", lambda: document.set_view(best_fit=self.best_fit.isChecked())
        )
        for toggle in (self.log, self.best_fit):
            toggle.setCheckable(True)
        self.head = QWidget(self)
        self._extras = row(
            None, self.unzoom, self.log, self.across, self.up, self.unpin, self.pin, self.best_fit
        )
        self._head = row(self.tabs, self._extras, spacing=2)
        self.head.setLayout(self._head)
        self.head.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chart = ChartWidget(document)
        self.timeline = Timeline(document)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 7, 12, 2)
        layout.setSpacing(2)
        layout.addWidget(self.head)
        layout.addWidget(self.chart, 1)
        layout.addWidget(self.timeline)
        self._shown: tuple[object, ...] = ()
        for signal in (document.scene_changed, document.chart_changed):
            signal.connect(self._refresh)
        self._refresh()

    def set_zoom(self, zoom: float) -> None:
        self.chart.zoom = zoom
        self.chart.setMinimumHeight(round(150 * zoom))
        self.chart.refresh()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def _wrap(self) -> None:
        """Where they do not fit beside the tabs, the controls go under them."""
        fits = self.tabs.sizeHint().width() + self._extras.sizeHint().width() < self.width() - 34
        ways = QBoxLayout.Direction
        self._head.setDirection(ways.LeftToRight if fits else ways.TopToBottom)

    def _refresh(self) -> None:
        scene, chart = self._document.scene, self._document.chart
        lesson = scene.lesson
        shown = (chart, lesson.words, lesson.traits, lesson.bottles, scene.pair, bool(scene.zoom))
        shown_too = (scene.log_error, scene.best_fit, len(scene.pins))
        if (shown, shown_too) == self._shown:
            return
        self._shown = (shown, shown_too)
        for index, name in enumerate(CHARTS):
            self.tabs.setTabText(index, literal(chart_title(name, lesson)[:24]))
        self.tabs.setCurrentIndex(CHARTS.index(chart))
        timed, paired = (
            chart in ("weights", "error"),
            chart == "landscape" and len(lesson.traits) > 2,
        )
        for control, visible in (
            (self.unzoom, timed and scene.zoom is not None),
            (self.log, chart == "error"),
            (self.across, paired),
            (self.up, paired),
            (self.unpin, timed and bool(scene.pins)),
            (self.pin, timed or chart == "landscape"),
            (self.best_fit, chart == "weights"),
        ):
            control.setVisible(visible)
        self.log.setChecked(scene.log_error)
        self.best_fit.setChecked(scene.best_fit)
        if paired:
            from wine_gui.views.landscape import pair_of

            # Short enough for two side by side.
            names = [
                name if len(name) <= 22 else f"{name[:10]}…{name[-11:]}" for name in lesson.traits
            ]
            for chooser, trait in zip((self.across, self.up), pair_of(scene), strict=True):
                chooser.clear()
                chooser.addItems(names)
                chooser.setCurrentIndex(trait)
        self._extras.invalidate()
        self._wrap()

    def _choose_pair(self) -> None:
        from wine_gui.views.landscape import pair_of

        across, up = self.across.currentIndex(), self.up.currentIndex()
        # Choosing the other axis's trait swaps the two.
        pair = pair_of(self._document.scene)[::-1] if across == up else (across, up)
        self._document.set_view(pair=pair)
