import pytest

from wine_gui import Refusal
from wine_gui.desktop import launcher, windows


@pytest.fixture
def powershell(monkeypatch):
    """Stands in for PowerShell, so that no real Start menu is touched."""
    monkeypatch.setattr(launcher, "_system", lambda: windows)
    return lambda run: monkeypatch.setattr(windows, "_powershell", run)


@pytest.mark.parametrize("remove", [False, True])
def test_a_silent_powershell_is_a_failure(powershell, remove):
    powershell(lambda script, **values: "")
    with pytest.raises(Refusal, match="did not say where the Start menu"):
        launcher.install(remove)


def test_a_shortcut_left_empty_is_a_failure_and_is_taken_away(powershell, tmp_path):
    def run(script, **values):
        if values:
            (tmp_path / values["LINK_NAME"]).touch()
        return str(tmp_path)

    powershell(run)
    with pytest.raises(Refusal, match=r"could not be added.*did not write"):
        launcher.install()
    assert not list(tmp_path.iterdir())
