"""A stretch of the run as numbered pictures or one PDF, to be flipped through."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from wine_gui.export.frames import clear_stale_frames, marked
from wine_gui.export.layout import Look, footnote_lines, prepared
from wine_gui.export.picture import encode, ensure_app, pdf
from wine_gui.files.atomic import replacing
from wine_gui.model.run import Run
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal
from wine_gui.teaching.working import Stage
from wine_gui.views.scene import Scene

MOST = 5_000
Frame = tuple[int, Stage]  # a scene's position and stage
_EARLY = (Stage.GUESS, Stage.ERROR, Stage.CHANGE)


@dataclass(frozen=True)
class Stretch:
    first: int  # 0 is the start, before any step
    last: int
    every: str = "step"  # or "round": what `first` and `last` count
    stages: bool = False  # four pictures a step

    def frames(self, run: Run) -> list[Frame]:
        if not 0 <= self.first <= self.last:
            raise Refusal(
                f"A sequence cannot go from {self.every} {self.first:,} to {self.last:,}."
            )
        stride = max(run.count, 1) if self.every == "round" else 1
        end = -(-run.end // stride)
        # A run that blows up ends its sequence early, as it does its trace.
        if (self.first if run.blew_up else self.last) > end:
            raise Refusal(
                f"The run ends at {self.every} {end:,}, so the sequence cannot reach {self.last:,}."
            )
        numbers = range(self.first, min(self.last, end) + 1)
        early = _EARLY if self.stages else ()
        count = len(numbers) + len(early) * (len(numbers) - (self.first == 0))
        if count > MOST:
            raise Refusal(f"{count:,} pictures is past the limit of {MOST:,} in a sequence.")
        frames: list[Frame] = []
        for position in (min(number * stride, run.end) for number in numbers):
            frames += [(position - 1, stage) for stage in early if position]
            frames.append((position, Stage.NEW_WEIGHT))
        return frames


def file_names(path: Path, count: int) -> list[Path]:
    """One PDF; or name-01.png, name-02.png and so on, which sort in order."""
    if path.suffix.lower() == ".pdf":
        return [path]
    digits = max(2, len(str(count)))
    return [path.with_stem(f"{path.stem}-{number:0{digits}}") for number in range(1, count + 1)]


def watched(scenes: Sequence[Scene], progress: Progress) -> Iterator[Scene]:
    for index, scene in enumerate(scenes):
        progress(index / len(scenes))
        yield scene
    progress(1)


def write_sequence(
    path: Path, scene: Scene, look: Look, stretch: Stretch, progress: Progress = unwatched
) -> list[Path]:
    """Returns the files written. None takes its place until all are drawn."""
    ensure_app()
    frames = stretch.frames(scene.run)
    paths = file_names(path, len(frames))
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(each)) for each in paths]
        scene = prepared(scene, look, part(progress, 0, 0.05))
        scene = scene.but(zoom=None, horizon=frames[-1][0])
        scenes = [scene.but(position=position, stage=stage) for position, stage in frames]
        lines = footnote_lines(watched(scenes, part(progress, 0.05, 0.2)), look)
        progress = part(progress, 0.2, 1)
        if path.suffix.lower() == ".pdf":
            drafts[0].write_bytes(pdf(watched(scenes, progress), look, lines))
        else:
            for index, each in enumerate(watched(scenes, progress)):
                here = part(progress, index / len(scenes), (index + 1) / len(scenes))
                content = encode(path.suffix, each, look, lines, here)
                drafts[index].write_bytes(marked(paths[index], content))
    clear_stale_frames(path, paths)
    return paths
