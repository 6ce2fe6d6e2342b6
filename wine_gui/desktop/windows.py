"""Shortcuts in the Start menu and on the desktop."""

import os
import shutil
import subprocess
from pathlib import Path

from wine_gui.desktop.common import NAME, SUMMARY, delete
from wine_gui.resources import resource

# The system is asked, because OneDrive and school networks move these folders.
_FOLDERS = """
[Console]::OutputEncoding = [Text.Encoding]::UTF8
[Environment]::GetFolderPath('Programs'), [Environment]::GetFolderPath('Desktop')
"""
# Shell.Application takes any letters in a path, which WScript.Shell does not.
_SHORTCUT = """
[IO.File]::WriteAllBytes((Join-Path $env:LINK_FOLDER $env:LINK_NAME), [byte[]]@())
$folder = (New-Object -ComObject Shell.Application).NameSpace($env:LINK_FOLDER)
$link = $folder.ParseName($env:LINK_NAME).GetLink
$link.Path = $env:LINK_TARGET
$link.Arguments = [string]$env:LINK_ARGUMENTS
$link.Description = $env:LINK_SUMMARY
$link.WorkingDirectory = $env:USERPROFILE
$link.SetIconLocation($env:LINK_ICON, 0)
$link.Save()
"""
_NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def add(command: list[str]) -> list[str]:
    shortcuts = _shortcuts()
    for shortcut in shortcuts:
        try:
            _powershell(
                _SHORTCUT,
                LINK_FOLDER=str(shortcut.parent),
                LINK_NAME=shortcut.name,
                LINK_TARGET=command[0],
                LINK_ARGUMENTS=subprocess.list2cmdline(command[1:]),
                LINK_SUMMARY=SUMMARY,
                LINK_ICON=str(resource("icons", "app.ico")),
            )
        finally:
            if shortcut.exists() and not shortcut.stat().st_size:  # begun, and never filled in
                shortcut.unlink()
        if not shortcut.exists():
            raise OSError(f"PowerShell did not write {shortcut}.")
    return [f"Added {shortcut}." for shortcut in shortcuts]


def remove() -> list[str]:
    return delete(_shortcuts())


def _shortcuts() -> list[Path]:
    folders = list(filter(None, _powershell(_FOLDERS).splitlines()))
    if not folders:
        raise OSError("PowerShell did not say where the Start menu and the desktop are.")
    return [Path(folder, f"{NAME}.lnk") for folder in folders]


def _powershell(script: str, **values: str) -> str:
    """Values travel in the environment, so that no path is ever read as code."""
    if not shutil.which("powershell"):
        raise OSError("This computer has no PowerShell.")
    result = subprocess.run(
        ["powershell", "-NoProfile", "-Command", "$ErrorActionPreference = 'Stop'" + script],
        env=os.environ | values,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8-sig",
        errors="replace",
        creationflags=_NO_CONSOLE,
    )
    if result.returncode:
        raise OSError(result.stderr.strip().partition("\n")[0] or "PowerShell refused.")
    return result.stdout
