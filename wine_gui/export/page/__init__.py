"""A page for students: one HTML file with everything worked out and drawn beforehand."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from wine_gui.export.choices import Asked
from wine_gui.export.page.frames import Album, Frame
from wine_gui.export.page.markup import join, tag
from wine_gui.export.picture import ensure_app
from wine_gui.files import lesson_file
from wine_gui.files.atomic import replacing
from wine_gui.model.lesson import Lesson
from wine_gui.model.line import is_a_line
from wine_gui.model.rates import find_marks
from wine_gui.model.round_numbers import round_down
from wine_gui.progress import Progress, part
from wine_gui.refusal import Refusal
from wine_gui.resources import resource
from wine_gui.teaching.guides import read_guide
from wine_gui.teaching.numbers import precise
from wine_gui.teaching.pages import Guide
from wine_gui.teaching.shelf import find_guide
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_APART = 1.5  # rates closer than this factor would look alike
_USUAL_FRAMES = 70  # in a run, for the progress bar
_TONES = ("good", "warn", "bad")
_COLOURS = ("page", "card", "ink", "quiet", "grid", "edge", "accent", "chosen", *_TONES)


@dataclass(frozen=True)
class Track:
    """Frames that Back and Next go through."""

    tab: str
    frames: list[Frame]
    rate: str = ""
    first: bool = True  # among those under its tab


def about(scene: Scene, asked: Asked) -> str:
    _check(scene.lesson)
    rates = "at this rate and a few others" if scene.lesson.rule.has_rate else "under this rule"
    guide = " It opens on the guide, which brings its own lesson." if asked.guide else ""
    return (
        "One file for any browser, with no need of a network: the first steps to predict, the "
        f"moments and what it learned, {rates}.{guide}"
    )


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    ensure_app()
    _check(scene.lesson)
    guide = _guide(asked.guide) if asked.guide else None
    with replacing(path) as draft:
        album = Album()
        tracks = _tracks(album, scene, guide, progress)
        draft.write_bytes(_document(scene.lesson, album, tracks).encode())
        progress(1)


def _check(lesson: Lesson) -> None:
    if not len(lesson.bottles):
        raise Refusal(f"There are no {lesson.words.bottles} to put on a page.")


def _guide(name: str) -> Guide:
    return read_guide(find_guide(name), lambda beside: lesson_file.load(beside).lesson)


def _rates(scene: Scene, progress: Progress) -> list[float]:
    """The lesson's own, its pins', and then a timid one, a brisk one and one that blows up."""
    lesson = scene.lesson
    marks = scene.marks or find_marks(lesson, progress)
    if marks is None:
        return [lesson.rate]
    rates = [lesson.rate]
    rates += [pin.lesson.rate for pin in scene.pins if pin.lesson.but(rate=lesson.rate) == lesson]
    timid = round_down(min(lesson.rate or marks.fastest, marks.fastest) / 10)
    brisk = round_down(max(marks.fastest, marks.limit * 0.51))
    for rate in (marks.too_large, timid, brisk):
        if all(max(rate, other) >= min(rate, other) * _APART for other in rates):
            rates.append(rate)
    return sorted({*rates[:4]})


def _gathered(frames: Iterable[Frame], progress: Progress) -> list[Frame]:
    gathered = []
    for frame in frames:
        gathered.append(frame)
        progress(min(len(gathered) / _USUAL_FRAMES, 1))
    return gathered


def _tracks(album: Album, shown: Scene, guide: Guide | None, progress: Progress) -> list[Track]:
    lesson, rates = shown.lesson, _rates(shown, part(progress, 0, 0.1))
    chart = "line" if is_a_line(lesson) else "weights"
    tracks, scenes = [], []
    if guide:
        tracks.append(Track("Guide", _gathered(album.guide(guide), part(progress, 0.1, 0.1))))
    for index, rate in enumerate(rates):
        share = part(progress, 0.1 + 0.9 * index / len(rates), 0.1 + 0.9 * (index + 1) / len(rates))
        scene = Scene.of(lesson.but(rate=rate), progress=part(share, 0, 0))
        is_own = rate == lesson.rate
        frames = _gathered(album.run(scene, chart, rounds=2 if is_own else 1), share)
        name = precise(rate) if len(rates) > 1 else ""
        tracks.append(Track("Step by step", frames, name, first=is_own))
        scenes.append(scene)
    if len(rates) > 1:
        own = scenes[rates.index(lesson.rate)]
        tracks.append(Track("Compare rates", [album.comparison(own, scenes)]))
    return tracks


def _document(lesson: Lesson, album: Album, tracks: list[Track]) -> str:
    def asset(name: str) -> str:
        return resource("page", name).read_text(encoding="utf-8")

    def typeface(weight: str) -> str:
        return b64encode(resource("fonts", f"Inter-{weight}.otf").read_bytes()).decode()

    script, pieces = asset("page.js"), [*album.pieces]
    colours = [f"--{name}:{getattr(LIGHT, name)}" for name in _COLOURS]
    colours += [f"--{name}-wash:{LIGHT.tint(getattr(LIGHT, name), 0.12)}" for name in _TONES]
    run = next(track.frames for track in tracks if track.first and track.frames[0].guide is None)
    # For a preview that runs no script: the start, the first step in full, and the end.
    still = [run[0].card, run[5].card, run[-1].card, run[-1].chart[0], run[0].bottles]
    return Template(asset("page.html")).substitute(
        title=join(lesson.title or "Wine Weights"),
        regular=typeface("Regular"),
        bold=typeface("SemiBold"),
        css=f":root{{{';'.join(colours)}}}\n{asset('page.css')}{album.charts.css}",
        still=join(*(tag("section.card", pieces[index]) for index in still)),
        pieces="\n".join(tag("template", piece) for piece in pieces),
        tracks=msgspec.json.encode(tracks).decode().replace("<", r"\u003c"),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
