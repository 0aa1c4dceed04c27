"""The report in a real browser, opened from disk, as a reader handles it."""

import os
import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

# The names that each browser goes by, and its driver.
PROGRAMS = {
    "chromium": (("chromium",), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
in_both = pytest.mark.parametrize("browser", PROGRAMS, indirect=True)
_QUIET = "background-networking", "component-update", "sync", "quic", "dev-shm-usage", "gpu"


def programs_of(name):
    """The paths of a browser and its driver, with None for one that is missing."""
    names, driver = PROGRAMS[name]
    return next(filter(None, map(shutil.which, names)), None), shutil.which(driver)


def start_browser(name, downloads):
    binary, driver = programs_of(name)
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = binary
        options.add_argument("--headless")
        options.set_preference("browser.download.folderList", 2)  # the folder below
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        # As users have it: each local file has storage of its own. The driver would turn this off.
        options.set_preference("security.fileuri.strict_origin_policy", True)
        options.set_preference("intl.accept_languages", "en")
        browser = webdriver.Firefox(options, webdriver.FirefoxService(driver))
    else:
        options = webdriver.ChromeOptions()
        options.binary_location = binary
        for flag in ("headless", "accept-lang=en", *(f"disable-{part}" for part in _QUIET)):
            options.add_argument(f"--{flag}")
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # which cannot start as root
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        browser = webdriver.Chrome(options, webdriver.ChromeService(driver))
        behaviour = {"behavior": "allow", "downloadPath": str(downloads)}
        browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    browser.set_window_size(1280, 900)
    browser.downloads = downloads
    return browser


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path
        browser.get("about:blank")
        browser.get(path.as_uri())

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.run(script, selector)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self._press(self.find(selector))

    def press(self, label, within="body"):
        path = f".//button[normalize-space()='{label}']"
        self._press(self.find(within).find_element(By.XPATH, path))

    def choose(self, spelling, label):
        """On the line of a card that has this spelling."""
        control = f"*[self::button or self::label][normalize-space()='{label}']"
        path = f"//*[@role='radiogroup'][@aria-label='{spelling}']/{control}"
        self._press(self.browser.find_element(By.XPATH, path))

    def _press(self, element):
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def type(self, keys):
        webdriver.ActionChains(self.browser, duration=0).send_keys(keys).perform()

    def view(self, name):
        self.click(f"#tab-{name}")

    def search(self, text):
        """Enter leaves the box, so that keys are commands again."""
        self.run("arguments[0].select()", box := self.find("#search"))
        box.send_keys(f"{text or chr(0xE003)}\n")  # backspace

    def select(self, name, label):
        Select(self.find(f"#{name}")).select_by_visible_text(label)

    @property
    def names(self):
        return self.texts("#rows b")

    @property
    def standings(self):
        """Of the spellings that are decided, on all the cards."""
        script = """return [...document.querySelectorAll('#cards :checked')].map(
            box => [box.closest('.verdict').ariaLabel, box.value])"""
        return dict(self.run(script))

    @property
    def unsaved(self):
        """What the buttons count, by file."""
        script = """return [...document.querySelectorAll('.saving .unsaved')].map(
            button => [button.id.slice('save-'.length), Number(button.dataset.size)])"""
        return dict(self.run(script))

    def save(self, file, name=None):
        """Press a file's button, and move the download beside the page."""
        folder = self.browser.downloads
        path = folder / (name or ("glossary.csv" if file == "glossary" else f"{file}.txt"))
        self.click(f"#save-{file}")
        # Firefox makes an empty file first, and then renames the download over it.
        is_empty = file != "glossary" and self.run("return !listFile(arguments[0]).length", file)
        wait_for(lambda: list(folder.iterdir()) == [path] and (is_empty or path.stat().st_size))
        return shutil.move(path, self.path.with_name(path.name))
