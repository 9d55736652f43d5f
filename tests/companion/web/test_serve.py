"""The command, and the Kivy app as a host."""

import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.games import CATALOGUE
from companion.host.link import Role
from companion.web.link import WebLink
from tests.drivers.remote import FROM_SOURCE, Remote
from tests.helpers import eventually


def test_it_prints_the_links_and_a_code_with_no_kivy_and_stops_cleanly(tmp_path):
    script = "import sys; sys.modules['kivy'] = None; from companion.cli import main; sys.exit(main())"
    flags = ("serve", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path)
    command = [FROM_SOURCE[0], "-X", "utf8", "-c", script, *flags]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as served:
        printed = "".join(iter(served.stdout.readline, "Ctrl+C stops.\n"))
        with closing(Remote(printed.split()[1]).join()) as table:
            assert "Tableside" in table.text and served.stdout.readline() == "Joined: table\n"
            served.terminate()
            assert served.communicate(timeout=30)[1] == ""
    assert [line.split()[0] for line in printed.splitlines()[:4]] == list(Role) and printed.count("█") > 100


def test_bad_ports_addresses_and_folders_get_one_line(run, tmp_path, journal, monkeypatch):
    monkeypatch.setattr("companion.commands.serve._run", lambda *_, **__: pytest.fail("it began to serve"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for flags, cause in (
            (("--port", port), f"port {port}"),
            (("--port", port - 1), "cannot listen"),  # HTTPS would be on the next
            (("--port", 70000), "--port must be"),
            (("--host", "not an address", "--port", 0), "cannot listen on not an address"),
            (("--data", tmp_path, "--port", 0), "another copy"),
        ):
            status, printed, error = run("serve", "--host", "127.0.0.1", "--data", tmp_path / "new", *flags)
            assert (status, printed) == (1, "") and cause in error and error.count("\n") == 1


def test_a_port_that_is_taken_on_windows_is_explained_in_the_systems_words(run, tmp_path, monkeypatch):
    words = "Only one usage of each socket address (protocol/network address/port) is normally permitted"

    def taken(*_):
        raise OSError(10048, words)

    monkeypatch.setattr(socket.socket, "bind", taken)
    status, _, error = run("serve", "--host", "127.0.0.1", "--port", 8000, "--data", tmp_path)
    assert status == 1 and error.endswith(f"port 8000: {words}\n")


def test_the_doctor_tries_serving():
    from companion.web.trial import try_serving

    assert try_serving().startswith("HTTP and HTTPS answer")


def meanwhile(driver, work):
    """Runs a device's part, while the app takes its turns on this thread."""
    with ThreadPoolExecutor() as pool:
        result = pool.submit(work)
        eventually(lambda: driver.poll() or result.done())
        return result.result()


@pytest.mark.widgets
def test_a_phone_plays_at_the_apps_table_and_comes_back_after_the_app_restarts(launch):
    def on_loopback(driver):
        driver.host.link = WebLink(driver.host, CATALOGUE, "127.0.0.1")
        driver.host.settings.keep("link port", driver.host.settings.number("link port") or free_port)
        return driver

    with socket.create_server(("127.0.0.1", 0)) as free:
        free_port = free.getsockname()[1]
    app = launch()
    app.host.settings.keep("link secure port", free_port)  # which is then taken, so both give way
    on_loopback(app).start("dealer", ["Ann", "Bo"])
    app.tap("Menu", "Add a device")
    with closing(Remote(app.nodes["code link"].text, (390, 844))) as phone:
        meanwhile(app, lambda: phone.join().tap("I am Ann", "7"))
        eventually(lambda: app.poll() or "Joined: Ann" in app.text)
        app = on_loopback(launch())
        app.host.link.resume()
        meanwhile(app, lambda: phone.join().tap("9"))
    assert app.game.guesses == (7, 9)
