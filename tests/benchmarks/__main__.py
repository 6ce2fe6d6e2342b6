"""Every benchmark, each in a process of its own; or only those named."""

import subprocess
import sys

for name in sys.argv[1:] or ("starting", "frames", "training", "tables", "exports", "limits"):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
