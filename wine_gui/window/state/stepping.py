"""Where Step and Back lead: by a whole step or, if `staged`, by one of its stages."""

from wine_gui.teaching.working import Stage
from wine_gui.views.scene import Scene


def following(scene: Scene, staged: bool) -> tuple[int, Stage]:
    if not staged or scene.stage is Stage.CHANGE:
        return scene.position + 1, Stage.NEW_WEIGHT
    return scene.position, Stage((scene.stage + 1) % len(Stage))


def preceding(scene: Scene, staged: bool) -> tuple[int, Stage]:
    if scene.stage is not Stage.NEW_WEIGHT:
        return scene.position, Stage((scene.stage - 1) % len(Stage))
    return scene.position - 1, Stage.CHANGE if staged and scene.position else Stage.NEW_WEIGHT
