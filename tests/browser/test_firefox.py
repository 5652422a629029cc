"""One whole piece of work in Firefox, which is driven through its own protocol."""

import shutil
import socket
import subprocess

import pytest

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [
    pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed"),
    pytest.mark.filterwarnings("ignore"),  # of the driver's own dependencies
]


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port)
            driver.start_session()
            driver.timeout.implicit = 60
            yield driver
        finally:
            process.terminate()


def test_typing_learning_trying_and_reloading(firefox, served):
    from marionette_driver import Wait
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element("css selector", selector)

    def wait_for(selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        Wait(firefox, 60).until(lambda _: text in firefox.execute_script(script, [selector]))

    firefox.navigate(served.address)
    find(".tabulator-row [tabulator-field=c0]").click()
    typed = "kat kats,map maps,dog dogz,bed bedz,".replace(" ", Keys.TAB).replace(",", Keys.ENTER)
    firefox.actions.sequence("key", "keyboard").send_keys(typed).perform()
    wait_for("#read", "4 pairs")
    find("#run").click()
    wait_for("#reports", "add [s] at the right edge")
    wait_for("#word-answers", "%")
    find("#word").clear()
    find("#word").send_keys("pod")
    wait_for("#word-answers", "podz")
    wait_for("#saving", "Saved")
    firefox.refresh()
    wait_for("#word-answers", "podz")
    wait_for("#grid", "bedz")
