"""The run as a looping GIF: the first round slowly, then the rest of it."""

from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

from wine_gui.export.aside import aside
from wine_gui.export.layout import Look, footnote_lines, prepared
from wine_gui.export.picture import ensure_app, render
from wine_gui.export.sequence import watched
from wine_gui.files.atomic import replacing
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal
from wine_gui.teaching.working import Stage
from wine_gui.views.scene import Scene

_SLOW, _QUICK = 12, 40  # frames, at most
_READ, _GLIMPSE, _HOLD = 1200, 140, 3000  # milliseconds
_LARGEST = (3840, 2160)  # Pillow holds every frame in memory


def check(look: Look) -> None:
    if look.size[0] * look.size[1] > _LARGEST[0] * _LARGEST[1]:
        raise Refusal(
            f"An animation of {look.size[0]:,} × {look.size[1]:,} is past the limit of "
            f"{_LARGEST[0]:,} × {_LARGEST[1]:,} pixels in all."
        )
    if look.transparent:
        raise Refusal("A GIF cannot be transparent: the edges of its text would be ragged.")


def storyboard(scene: Scene, last: int) -> list[tuple[Scene, int]]:
    """Each frame and its milliseconds. The axes hold still in each of the two parts."""
    count = max(scene.run.count, 1)
    scene = scene.but(zoom=None, stage=Stage.NEW_WEIGHT)
    slow = min(last, _SLOW if last <= _SLOW else min(count, _SLOW))
    frames = [(scene.but(position=at, horizon=slow), _READ) for at in range(slow + 1)]
    # Gathering speed, since most of the learning is early. Whole rounds keep the lines steady.
    stride = count if last >= count * _QUICK // 2 else 1
    later = slow + (last - slow) * np.linspace(0, 1, _QUICK + 1) ** 2
    positions = {min(last, round(at / stride) * stride) for at in later[:-1].tolist()} | {last}
    frames += [
        (scene.but(position=at, horizon=last), _GLIMPSE) for at in sorted(positions) if at > slow
    ]
    frames[-1] = frames[-1][0], _HOLD
    return frames


def write_animation(
    path: Path, scene: Scene, look: Look, last: int | None = None, progress: Progress = unwatched
) -> None:
    """From the start to position `last`, or to the end of the run."""
    check(look)
    ensure_app()
    with replacing(path) as draft:
        scene = prepared(scene, look, part(progress, 0, 0.05))
        board = storyboard(scene, scene.run.end if last is None else last)
        scenes = [each for each, _ in board]
        lines = footnote_lines(watched(scenes, part(progress, 0.05, 0.15)), look)
        some = watched(scenes[:3] + scenes[-1:], part(progress, 0.15, 0.2))
        samples = [_frame(each, look, lines) for each in some]
        palette = aside(partial(_palette, samples, look), part(progress, 0.2, 0.25))
        first, *rest = (
            _frame(each, look, lines).quantize(palette=palette, dither=Image.Dither.NONE)
            for each in watched(scenes, part(progress, 0.25, 0.85))
        )
        durations = [milliseconds for _, milliseconds in board]
        options = {"save_all": True, "duration": durations, "loop": 0, "optimize": False}
        save = partial(first.save, draft, "GIF", append_images=rest, **options)
        aside(save, part(progress, 0.85, 1))
        progress(1)


def _frame(scene: Scene, look: Look, lines: int) -> Image.Image:
    image = render(scene, look, lines)
    image = image.convertToFormat(image.Format.Format_RGB888)
    pixels = bytes(image.constBits())
    return Image.frombytes("RGB", look.size, pixels, "raw", "RGB", image.bytesPerLine())


def _palette(samples: list[Image.Image], look: Look) -> Image.Image:
    """One for all frames, so that nothing flickers, with the theme's own colours exact."""
    theme = look.theme
    exact = np.array(
        [
            ImageColor.getrgb(name)
            for name in (theme.card, theme.ink, theme.quiet, theme.bad, theme.good, *theme.traits)
        ]
    )
    pixels = np.concatenate([np.asarray(each)[::2, ::2].reshape(-1, 3) for each in samples])
    inked = np.vstack([pixels[(pixels != exact[0]).any(axis=1)], pixels[:1]])
    found = Image.fromarray(inked[None]).quantize(256 - len(exact), Image.Quantize.FASTOCTREE)
    shades = np.array(found.getpalette()).reshape(-1, 3)
    # Pillow matches colours coarsely, and would take a near neighbour for an exact one.
    apart = np.linalg.norm(shades[:, None] - exact, axis=2).min(axis=1) > 11
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.vstack([exact, np.unique(shades[apart], axis=0)]).ravel().tolist())
    return palette
