import base64
import json
import os
import subprocess

import pytest

from wine_gui.system_libraries import find_browser

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --remote-debugging-pipe"""
KEY_CODES = {"Enter": 13, "Tab": 9, "End": 35, "ArrowDown": 40, "ArrowLeft": 37, "ArrowRight": 39}


class Browser:
    """Headless Chromium, driven by real clicks, taps and keys over its DevTools pipe."""

    def __init__(self, program, profile):
        flags = [*FLAGS.split(), f"--user-data-dir={profile}"]
        if os.geteuid() == 0:  # where it will not start otherwise
            flags.append("--no-sandbox")
        # The pipe is descriptors 3 and 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null', "sh", program, *flags]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.events, self.touch = [], False
        self._unread, self._sent, self._session = b"", 0, {}
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.send(f"{domain}.enable")
        self.send("Page.setLifecycleEventsEnabled", enabled=True)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)

    def _read(self):
        while b"\0" not in self._unread:
            more = self.process.stdout.read1(1 << 20)
            assert more, "Chromium has gone"
            self._unread += more
        text, _, self._unread = self._unread.partition(b"\0")
        self.events.append(message := json.loads(text))
        return message

    def send(self, method, **params):
        self._sent += 1
        message = {"id": self._sent, "method": method, "params": params, **self._session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self._read()).get("id") != self._sent:
            pass
        self.events.pop()
        assert "error" not in reply, reply
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, width=1366, height=700, touch=False):
        self.touch = touch
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        self.send("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.events.clear()
        # The blank page that came before may report its own load only now.
        loaded = self.send("Page.navigate", url=path.as_uri())["loaderId"], "load"
        while all((e["loaderId"], e["name"]) != loaded for e in self.heard("Page.lifecycleEvent")):
            self._read()

    def ask(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def text(self, selector="body"):
        """Only what can be seen."""
        return " ".join(self.ask(f"document.querySelector('{selector}').innerText").split())

    def click(self, name):
        x, y = self.ask(f"""(() => {{
            const found = [...document.querySelectorAll("button, label")].find(
                (each) => each.checkVisibility() && each.innerText.trim() === {json.dumps(name)});
            found.scrollIntoView({{block: "nearest"}});
            const box = found.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})()""")
        if self.touch:
            self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
            self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            return
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, key, times=1):
        which = {"key": key, "windowsVirtualKeyCode": KEY_CODES[key]}
        for _ in range(times):
            text = "\r" if key == "Enter" else ""
            self.send("Input.dispatchKeyEvent", type="keyDown", text=text, **which)
            self.send("Input.dispatchKeyEvent", type="keyUp", **which)

    def enter(self, text):
        """To wherever the focus is."""
        self.send("Input.insertText", text=text)
        self.press("Enter")

    def picture(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def close(self):
        self._session = {}
        self.send("Browser.close")
        self.process.communicate(timeout=30)


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if os.name != "posix" or not (program := find_browser()):
        pytest.skip("needs Chromium")
    browser = Browser(program, tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.heard("Runtime.exceptionThrown") == []
    assert chromium.heard("Log.entryAdded") == []  # such as a load that the page's policy stopped
    asked = [each["request"]["url"] for each in chromium.heard("Network.requestWillBeSent")]
    assert len([url for url in asked if not url.startswith("data:")]) == 1
