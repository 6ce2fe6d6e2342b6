"""Each weight over time."""

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats
from wine_gui.teaching.working import place
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.time_chart import TimeChart


class WeightsChart(TimeChart):
    def measure(self, lesson: Lesson, weights: Floats) -> Floats:
        return weights

    def names(self, lesson: Lesson) -> tuple[str, ...]:
        return lesson.traits

    def ink(self, theme: Theme, lesson: Lesson, line: int) -> str:
        return theme.trait(lesson, line)

    def targets(self, scene: Scene) -> Floats | None:
        return scene.lesson.bottles.fit.best(scene.lesson.start) if scene.best_fit else None

    def describe(self, scene: Scene) -> str:
        where = place(scene.lesson, scene.position)
        return f"Each weight over time. At {where}: {self.reading(scene, scene.position)}."


VIEW = WeightsChart()
