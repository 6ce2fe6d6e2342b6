"""CPU time of each export of the built-in lesson, beyond start-up."""

import tempfile
import time
from pathlib import Path

from wine_gui.export import formats
from wine_gui.export.animation import write_animation
from wine_gui.export.choices import Asked
from wine_gui.export.picture import Look, ensure_app, write_picture
from wine_gui.model.record import built_in
from wine_gui.views.scene import Scene

# What is written, its file, the step shown, the writer, and the seconds it aims to stay under.
CASES = [
    ("1080p slide, step 6", "a.png", 6, lambda *to: write_picture(*to, Look()), 0.3),
    ("1080p slide, whole run", "a.png", 1200, lambda *to: write_picture(*to, Look()), 0.3),
    ("4K slide", "a.png", 6, lambda *to: write_picture(*to, Look(size=(3840, 2160))), None),
    ("SVG slide", "a.svg", 6, lambda *to: write_picture(*to, Look()), None),
    ("PDF slide", "a.pdf", 6, lambda *to: write_picture(*to, Look()), None),
    ("deck", "a.pptx", 0, lambda *to: formats.named("deck").write(*to, Asked()), 3),
    ("1080p animation", "a.gif", 0, lambda *to: write_animation(*to, Look()), None),
]


def main():
    ensure_app()
    print("CPU time, with the run worked out afresh each time")
    print("| export | first | best of 3 | aim | size |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for what, name, step, write, aim in CASES:
            path, seconds = Path(folder, name), []
            for _ in range(3):
                began = time.process_time()
                write(path, Scene.of(built_in(), step))
                seconds.append(time.process_time() - began)
            print(
                f"| {what} | {seconds[0]:.2f} s | {min(seconds):.2f} s "
                f"| {f'{aim} s' if aim else 'none'} | {path.stat().st_size / 1000:,.0f} kB |"
            )


if __name__ == "__main__":
    main()
