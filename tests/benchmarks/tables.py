"""CPU time and peak memory to open 100,000 rows of 12 columns: `python tests/benchmarks/tables.py`.

Each file is read in a new process, so the figures include starting Python and every import.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROWS, TRAITS = 100_000, 10
FILES = ("plain.csv", "decimal-commas.csv", "workbook.xlsx")


def write(folder):
    import numpy as np
    import openpyxl

    random = np.random.default_rng(0)
    units = random.uniform(0, 100, (ROWS, TRAITS)).round(4)
    prices = (units @ random.uniform(1, 9, TRAITS) + random.normal(0, 5, ROWS)).round(2)
    rows = [["name", *(f"trait {n}" for n in range(TRAITS)), "price"]]
    rows += [[f"Wine {n}", *row] for n, row in enumerate(np.c_[units, prices].tolist())]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    (folder / FILES[0]).write_text(text, "utf-8")
    (folder / FILES[1]).write_text(text.replace(",", ";").replace(".", ","), "utf-8")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(folder / FILES[2])


def read(path):
    from wine_gui.files.tables import read_lesson, with_safe_rate

    lesson, _ = with_safe_rate(read_lesson(path).lesson)
    assert lesson.units.shape == (ROWS, TRAITS)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"100,000 × 12, {path.name}: {time.process_time():.2f} s of CPU, {megabytes:.0f} MB")


def main():
    # Writing has its own process too, since a child starts with its parent's peak memory.
    with tempfile.TemporaryDirectory() as folder:
        for job in (["write", folder], *(["read", Path(folder, name)] for name in FILES)):
            subprocess.run([sys.executable, __file__, *job], check=True)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    if sys.argv[1:]:
        {"write": write, "read": read}[sys.argv[1]](Path(sys.argv[2]))
    else:
        main()
