"""Drives the viewer in headless Chromium, with real mouse, touch and key events."""

import base64
import os
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from tests.end_to_end.harness import rgba

PATIENCE_SECONDS = 180  # Only so that a hang ends.

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),  # Chromium does not start as root with one.
]


@contextmanager
def keys_held(actions, keys):
    """Performs the actions that are added meanwhile."""
    for key in keys:
        actions.key_down(key)
    yield
    for key in keys:
        actions.key_up(key)
    actions.perform()


class Browser:
    def __init__(self, downloads: Path) -> None:
        options = webdriver.ChromeOptions()
        for flag in FLAGS:
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.downloads = downloads
        self.driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)

    def resize(self, width, height, phone=False, scale=1):
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": phone}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.find(selector).text

    def click(self, selector):
        self.find(selector).click()

    def choose(self, selector, value):
        Select(self.find(selector)).select_by_value(value)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < give_up, f"the page still shows: {self.text('body')}"
            time.sleep(0.05)
        return result

    def settle(self):
        """Until the page waits for nothing. Returns the kind of picture that it shows."""
        self.until(lambda: self.all("#status[data-busy=false]"))
        return self.find("#picture").get_attribute("data-kind")

    def open(self, url):
        self.driver.get(url)
        return self.settle()

    def query(self):
        return dict(parse_qsl(urlsplit(self.driver.current_url).query))

    def requests(self):
        return self.run("return performance.getEntriesByType('resource').map(({name}) => name)")

    def errors(self):
        """Those on the console since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def actions(self):
        return ActionChains(self.driver, duration=0)

    def at(self, selector, right=0, down=0):
        """Actions that start this many pixels from an element's middle."""
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'nearest'})", element)
        return self.actions().move_to_element_with_offset(element, int(right), int(down))

    def drag(self, start, *steps, holding=()):
        """On the stage, from a point that is given from its middle, by steps of pixels."""
        actions = self.at("#stage", *start)
        with keys_held(actions, holding):
            actions.click_and_hold()
            for step in steps:
                actions.move_by_offset(*step)
            actions.release()

    def wheel(self, point, *notches):
        """At a point that is given from the stage's middle. A negative notch zooms in."""
        actions = self.actions()
        for pixels in notches:
            actions.scroll_from_origin(ScrollOrigin.from_element(self.find("#stage"), *point), 0, pixels)
        actions.perform()

    def drop(self, *paths):
        """As when files are dragged from the desktop."""
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            event = {"type": kind, "x": 150, "y": 200, "data": data}
            self.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)

    def shows(self, selector):
        return self.find(selector).is_displayed()

    def value(self, selector):
        return self.find(selector).get_attribute("value")

    def box(self, selector):
        """In the window's pixels, after any transform."""
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", self.find(selector))

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def swipe(self, start, end, steps=6):
        self.touch("touchStart", start)
        for step in range(1, steps + 1):
            self.touch("touchMove", [one + (other - one) * step / steps for one, other in zip(start, end)])
        time.sleep(0.2)  # A finger that lifts while it moves would leave the page scrolling on by itself.
        self.touch("touchEnd")

    def slow_double_click(self, selector, between):
        """The second click waits until `between` holds, but its clock says that it came at once."""
        box, now = self.box(selector), time.time()
        where = {"x": box["x"] + 10, "y": box["y"] + box["height"] / 2, "button": "left"}
        for count in 1, 2:
            for kind in "mousePressed", "mouseReleased":
                event = {"type": kind, "clickCount": count, "timestamp": now + 0.1 * count}
                self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", where | event)
            self.until(between)

    def press(self, *keys, holding=()):
        actions = self.actions()
        with keys_held(actions, holding):
            actions.send_keys(*keys)

    def tab_to(self, selector):
        for _ in range(50):
            self.press(Keys.TAB)
            if self.driver.switch_to.active_element == self.find(selector):
                return
        raise AssertionError(f"Tab does not reach {selector}")

    def clipboard(self):
        area = self.run("return document.body.appendChild(document.createElement('textarea'))")
        area.send_keys(Keys.CONTROL, "v")
        return self.run("arguments[0].remove(); return arguments[0].value", area)

    def take_download(self, name):
        path = self.downloads / name
        self.until(lambda: path.exists() and path.stat().st_size)
        data = path.read_bytes()
        path.unlink()
        return data

    def picture(self, selector="#picture"):
        """The pixels of the page's picture, without what floats over it."""
        script = """const picture = arguments[0];
            const canvas = document.createElement("canvas");
            [canvas.width, canvas.height] = [picture.naturalWidth, picture.naturalHeight];
            canvas.getContext("2d").drawImage(picture, 0, 0);
            return canvas.toDataURL().split(",")[1];"""
        return rgba(base64.b64decode(self.run(script, self.find(selector))))
