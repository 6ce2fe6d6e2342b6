"""Outside programs that check our files. A test that needs one skips where it is missing."""

import shutil
import subprocess

import pytest


def output(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    return subprocess.check_output([program, *arguments], encoding="utf-8")
