"""The lower card: the views' tabs, their few controls, the chart and the timeline."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QTabBar, QVBoxLayout, QWidget

from wine_gui.view_table import CHARTS, VIEW_KINDS
from wine_gui.views.view import chart_title
from wine_gui.window.panels.chart_controls import CONTROLS
from wine_gui.window.panels.chart_widget import ChartWidget
from wine_gui.window.panels.timeline import Timeline
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import guarded, keeps_keys, literal, row


class _Tabs(QTabBar):
    @guarded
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
        self.tabs = _Tabs(expanding=False, drawBase=False, usesScrollButtons=True)
        self.tabs.setAccessibleName("View")
        for _ in CHARTS:
            self.tabs.addTab("")
        self.tabs.currentChanged.connect(lambda index: document.show_chart(CHARTS[index]))
        self.controls = {name: make(document) for name, make in CONTROLS.items()}
        self.head = QWidget(self)
        self._extras = row(None, *(control.widget for control in self.controls.values()))
        self._head = row(self.tabs, self._extras, spacing=2)
        self.head.setLayout(self._head)
        self.head.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.head.installEventFilter(self)
        self.chart = ChartWidget(document)
        self.timeline = Timeline(document)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 7, 12, 6)
        layout.setSpacing(2)
        layout.addWidget(self.head)
        layout.addWidget(self.chart, 1)
        layout.addWidget(self.timeline)
        self._shown: tuple[object, ...] = ()
        for signal in (document.scene_changed, document.chart_changed):
            signal.connect(self._refresh)
        self._refresh()

    def set_zoom(self, zoom: float) -> None:
        self.chart.setMinimumHeight(round(150 * zoom))
        self.chart.set_zoom(zoom)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._wrap()
        return False

    def _wrap(self) -> None:
        """Where they do not fit beside the tabs, the controls go under them."""
        fits = (
            self.tabs.sizeHint().width() + self._extras.sizeHint().width() < self.head.width() - 4
        )
        ways = QBoxLayout.Direction
        self._head.setDirection(ways.LeftToRight if fits else ways.TopToBottom)

    def _refresh(self) -> None:
        scene, chart = self._document.scene, self._document.chart
        states = {name: self.controls[name].state(scene) for name in VIEW_KINDS[chart].controls}
        if (shown := (chart, scene.lesson.words, states)) == self._shown:
            return
        self._shown = shown
        for index, name in enumerate(CHARTS):
            self.tabs.setTabText(index, literal(chart_title(name, scene.lesson)[:24]))
        self.tabs.updateGeometry()  # which a bar that is not yet shown leaves out
        self.tabs.setCurrentIndex(CHARTS.index(chart))
        for name, control in self.controls.items():
            state = states.get(name)
            control.widget.setVisible(state is not None)
            if state is not None:
                control.show(state)
