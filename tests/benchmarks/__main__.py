"""Every benchmark, each in a process of its own; or only those named."""

import os
import subprocess
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the app does; the peers get the same

for name in sys.argv[1:] or (
    "starting",
    "frames",
    "training",
    "preparing",
    "tables",
    "exports",
    "limits",
):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
