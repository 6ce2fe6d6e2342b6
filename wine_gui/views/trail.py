"""The way that a run's weights take, in few enough points to draw every frame."""

from wine_gui.model.run import Run
from wine_gui.model.samples import Samples, trail
from wine_gui.views.weak_cache import WeakCache

_POINTS = 150

_trails: WeakCache[Samples] = WeakCache()


def trail_of(run: Run) -> Samples:
    return _trails.get(run, None, lambda: trail(run, 0, run.end, _POINTS))
