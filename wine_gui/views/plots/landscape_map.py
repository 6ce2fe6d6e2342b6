"""What the landscape is a map of: its two weights, its edges and its ground."""

import numpy as np

from wine_gui.model.ground import Ground, Pair, telling_pair
from wine_gui.model.run import Run
from wine_gui.model.samples import Samples, trail
from wine_gui.model.values import Floats
from wine_gui.views.hand_card import is_by_hand
from wine_gui.views.plots.axis import Axis, padded
from wine_gui.views.scene import Scene
from wine_gui.views.weak_cache import WeakCache

_POINTS = 150  # of a run's trail: few enough to draw every frame
_pairs: WeakCache[Pair] = WeakCache()
_grounds: WeakCache[Ground] = WeakCache()
_trails: WeakCache[Samples] = WeakCache()
_axes: WeakCache[tuple[Axis, Axis]] = WeakCache()


def trail_of(run: Run) -> Samples:
    return _trails.get(run, None, lambda: trail(run, 0, run.end, _POINTS))


def pair_of(scene: Scene) -> Pair:
    """The traits across and up. A lesson with one trait gives (0, 0)."""
    lesson, pair = scene.lesson, scene.pair
    if pair and pair[0] != pair[1] and all(0 <= trait < len(lesson.traits) for trait in pair):
        return pair
    if len(lesson.traits) == 1 or not scene.run.count:
        return 0, min(1, len(lesson.traits) - 1)
    fit, base_price = lesson.bottles.fit, lesson.base_price
    return _pairs.get(fit, base_price, lambda: telling_pair(fit, base_price))


class Map:
    """With one trait, the ground is seen from the side: the miss against that weight."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.lesson, self.pair = scene, scene.lesson, pair_of(scene)
        self.fit = self.lesson.bottles.fit
        self.traits = list(dict.fromkeys(self.pair))
        self.side_on = len(self.traits) == 1
        self.start = scene.hand.origin if scene.hand else self.lesson.start
        # By hand the rings must show the student's own miss, so the other weights are theirs.
        self.holds_others = is_by_hand(scene) and len(self.lesson.traits) > 2

    def places(self, weights: Floats) -> Floats:
        """Where some weights, or a stack of them, stand on the two axes."""
        if self.side_on:
            return np.stack([weights[..., 0], self.fit.miss(weights)], axis=-1)
        return weights[..., list(self.pair)]

    @property
    def ground(self) -> Ground:
        """Not for a map that is seen from the side."""
        fit, pair, weights = self.fit, self.pair, self.scene.weights
        if self.holds_others:
            key = pair, np.delete(weights, pair).tobytes(), "held"
            count = self.scene.run.count
            return _grounds.get(fit, key, lambda: Ground.holding(fit, pair, weights, count))
        key = pair, self.start.tobytes(), "best"
        return _grounds.get(fit, key, lambda: Ground.at_best(fit, pair, self.start))

    @property
    def bottom(self) -> Floats:
        return self.places(self.fit.best(self.start)) if self.side_on else self.ground.bottom

    def pinned(self) -> list[tuple[int, Run, Floats]]:
        """Each pinned run that has these traits, with its number and its places."""
        names, found = [self.lesson.traits[trait] for trait in self.traits], []
        for number, pin in enumerate(self.scene.pins):
            if all(name in pin.lesson.traits for name in names):
                weights = trail_of(pin).values[:, [pin.lesson.traits.index(name) for name in names]]
                found.append((number, pin, self.places(weights) if self.side_on else weights))
        return found

    def axes(self) -> tuple[Axis, Axis]:
        """They suit the whole run, so they stand still whatever the position or the horizon."""
        scene = self.scene
        if is_by_hand(scene):  # each try is another run, and none of them is drawn
            best = self.fit.best(self.start)
            room = np.array([scene.weights, 0 * best, 1.5 * np.maximum(best, self.start)])
            return self._around([self.places(room)])
        paths = [self.places(trail_of(scene.run).values)]
        paths += [places for _, pin, places in self.pinned() if not pin.unstable]
        if scene.pins:
            return self._around(paths)
        return _axes.get(scene.run, (self.pair, self.start.tobytes()), lambda: self._around(paths))

    def _around(self, paths: list[Floats]) -> tuple[Axis, Axis]:
        fit, run, currency = self.fit, self.scene.run, self.lesson.words.currency
        best, start = self.places(fit.best(self.start)), self.places(self.start)
        home = np.array([start, best * 0.6, best * 1.4, best + (best - start) * 0.3])
        if self.side_on:
            home[3, 0] = 2 * best[0] - start[0]
        # A wild run leaves the map rather than shrink it to a speck.
        sizes = fit.typical_units[list(self.pair)]
        usual = float(fit.miss(self.start)) / np.where(sizes > 0, sizes, np.inf)
        slack = np.maximum(np.ptp(home, axis=0), usual) * (1.5 if run.unstable else 4)
        seen = np.clip(
            np.vstack([home, *paths]), home.min(axis=0) - slack, home.max(axis=0) + slack
        )
        low, high = seen.min(axis=0), seen.max(axis=0)
        air = (high - low) * 0.05
        across, up = (
            padded(*ends) for ends in zip((low - air).tolist(), (high + air).tolist(), strict=True)
        )
        if self.side_on:
            up = 0, padded(0, float(fit.miss(np.array(across)[:, None]).max()))[1]
        return Axis(*across, currency, grid=self.side_on), Axis(*up, currency, grid=self.side_on)

    def caption(self) -> str:
        lesson, fit = self.lesson, self.fit
        if not fit.used[self.traits].all():
            return f"The ground is level along a trait that no {lesson.words.bottle} has."
        if self.side_on:
            return "The curve is the typical miss at each weight."
        if self.holds_others:
            return "Rings show the typical miss, with your other weights as they are."
        if not self.ground.form.any():
            return "The ground is level: the other weights can make up for these two."
        if set(self.pair) & set(fit.twins()):
            return "Many weights fit equally well, so the valley has a level floor."
        if len(lesson.traits) > 2:
            return "Rings show the typical miss, with the other weights at their best."
        return "Rings show the typical miss."
