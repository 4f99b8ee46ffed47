"""Opens the pages in headless Chromium. It needs `revenant` on PATH, and writes to its folder."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

LIBRARY = Path(__file__).resolve().parents[3] / "scenarios/library"


def revenant(*words):
    done = subprocess.run(["revenant", *map(str, words), "--json"], capture_output=True, check=False)
    assert done.returncode < 2, done.stdout + done.stderr
    return json.loads(done.stdout)


class BrowserTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
        flags += " disable-component-update disable-sync disable-dev-shm-usage window-size=1280,1400"
        for flag in flags.split() + (["no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument("--" + flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, page):
        self.browser.get(Path(page).resolve().as_uri())

    def open_replay(self, scenario, *words):
        result = revenant("replay", LIBRARY / scenario, "--html=page.html", *words)
        self.open("page.html")
        return result

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [each.text for each in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def evaluate(self, expression):
        self.browser.execute_async_script("requestAnimationFrame(arguments[0])")
        return self.browser.execute_script("return " + expression)

    def picture(self):
        return self.evaluate("canvas.toDataURL()")

    def click(self, place):
        """Clicks the diagram where the script `place` says, and returns the details."""
        x, y = self.evaluate(place)
        diagram = self.find("#diagram")
        x, y = x - diagram.size["width"] / 2, y - diagram.size["height"] / 2
        ActionChains(self.browser).move_to_element_with_offset(diagram, x, y).click().perform()
        return self.find("#details").text
