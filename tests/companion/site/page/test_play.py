"""What a player sees and hears at the site, in real Chromium."""

from PIL import Image

from tests.drivers.access import play_by_keyboard
from tests.drivers.browser import give_voices


def test_a_game_by_taps_has_its_money_its_caller_its_showdown_and_its_recap(device):
    tablet, orjan = device(), "🇩🇰 Ørjan"
    tablet.context.add_init_script(give_voices([{"name": "Own", "lang": "en-GB", "localService": True}]))
    tablet.open()
    tablet.tap("Settings", "cents more", "locale", "Denmark", "Back")
    tablet.start("jacks", [orjan, "Bo"])
    tablet.sees("0,02 kr.")  # the bundled libraries write the money, and find the initial
    assert " Ø " in tablet.text

    tablet.tap("Tap in card", "7H", f"seat {orjan}", "seat Bo", "Confirm", "All check")
    tablet.tap("Tap in a hand", "AC", "AS", "4D", "4S")
    tablet.sees("Best: aces full of fours")
    tablet.tap("pay Bo")
    tablet.page.wait_for_function("() => spoken.some(([, words]) => words.includes('with a full house'))")
    tablet.tap("Tap in card", "3C", "seat Bo", "Confirm")

    tablet.tap("Tonight", "Share")
    tablet.sees("FOR THE GROUP CHAT")
    files = []
    tablet.page.on("download", lambda file: files.append(file))
    tablet.tap("Share")  # Chromium on Linux has no share sheet
    tablet.sees("the picture and the text go to this browser's downloads")
    tablet.until(lambda: len(files) == 2)
    tablet.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tablet.tap("Copy text")
    tablet.sees("The text is copied")
    copied = tablet.run("() => navigator.clipboard.readText()")
    assert "Ørjan pays" in copied and files[1].path().read_text("utf-8") == f"{copied}\n"
    with Image.open(files[0].path()) as picture:
        assert picture.format == "PNG" and len(picture.getcolors(10**6)) > 500
    tablet.run("""() => Object.assign(navigator, {
        canShare: () => true, share: async (shared) => { window.shared = shared } }) && null""")
    tablet.tap("Share")
    tablet.page.wait_for_function("() => window.shared")
    name, text = tablet.run("() => [shared.files[0].name, shared.text]")
    assert name == "tableside-night-1.png" and "Ørjan pays" in text


def test_the_demo_plays_itself_and_leaves_no_game_behind(tablet):
    tablet.tap("Demo", "Fuck the Dealer")
    tablet.sees("51 cards left")
    tablet.tap("Stop the demo", "Past games")
    tablet.sees("No games yet")


def test_a_game_is_played_by_keyboard_alone_and_axe_finds_no_serious_fault(tablet):
    assert play_by_keyboard(tablet) == []
