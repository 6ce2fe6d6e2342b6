"""CPU time of each export, beyond start-up, for the built-in lesson and two prepared tables."""

import tempfile
import time
from pathlib import Path

import numpy as np

from wine_gui import Lesson
from wine_gui.export import formats
from wine_gui.export.choices import Asked
from wine_gui.export.layout import Look
from wine_gui.export.picture import ensure_app
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.views.scene import Scene

BY_SUFFIX = formats.BY_SUFFIX
CASES = {
    "1080p slide": (BY_SUFFIX[".png"], Asked()),
    "4K slide": (BY_SUFFIX[".png"], Asked(Look(size=(3840, 2160)))),
    "SVG slide": (BY_SUFFIX[".svg"], Asked()),
    "PDF slide": (BY_SUFFIX[".pdf"], Asked()),
    "1080p animation": (BY_SUFFIX[".gif"], Asked()),
    "deck": (BY_SUFFIX[".pptx"], Asked()),
    "worksheet and key": (formats.named("worksheet"), Asked()),
    "30 worksheets and keys": (formats.named("worksheet"), Asked(versions=30)),
    "page for students": (BY_SUFFIX[".html"], Asked()),
    "live spreadsheet": (BY_SUFFIX[".xlsx"], Asked()),
    "table as CSV": (BY_SUFFIX[".csv"], Asked()),
}


def table(bottles, traits):
    random = np.random.default_rng(0)
    own = random.uniform(0, 300, (bottles, traits)).round(1)
    prices = own @ random.uniform(-1, 3, traits) + random.normal(500, 60, bottles)
    return prepare(Lesson.from_arrays(own, prices.round(2))).lesson


def measure(path, lesson, kind, asked):
    began = time.process_time()
    kind.write(path, Scene.of(lesson, len(lesson.bottles)), asked)
    return f"{time.process_time() - began:.2f} s, {path.stat().st_size / 1000:,.0f} kB"


def main():
    ensure_app()
    lessons = {"six bottles": built_in(), "1,599 × 11": table(1599, 11)}
    lessons["100,000 × 12"] = table(100_000, 12)
    print("CPU time and size. Each works its run out afresh; the first column also loads the code.")
    print(f"| export | {' | '.join(lessons)} |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for what, (kind, asked) in CASES.items():
            path = Path(folder, f"a{kind.suffix}")
            found = [measure(path, lesson, kind, asked) for lesson in lessons.values()]
            print(f"| {what} | {' | '.join(found)} |", flush=True)


if __name__ == "__main__":
    main()
