"""The site on an iPhone's home screen, as Chromium with stand-ins for what iOS does."""

from tests.companion.site.page.steps import tap_a_turn
from tests.drivers import ios


def test_files_go_by_the_share_sheet_with_a_second_tap_if_need_be_and_a_cancel_is_not_called_saved(device):
    tablet = device()
    tablet.context.add_init_script(ios.system("18.4", is_installed=True) + ios.SHARE_SHEET + ios.CLICKS)
    tablet.open()
    tablet.start("dealer", ["Ann", "Bo"])
    tap_a_turn(tablet, "7H", 51)
    tablet.go_back()
    tablet.tap("Past games", "Save the games")
    tablet.sees("choose Save to Files")
    tablet.until(lambda: len(tablet.run("sheet.files")) == 1)

    tablet.run("sheet.cancels = true")
    tablet.tap("Done", "Save the games")
    tablet.sees("Nothing was saved")

    tablet.run("Object.assign(sheet, { cancels: false, isTapStale: true })")
    tablet.tap("Done", "Save the games")
    tablet.page.get_by_role("button", name="Save or share").tap()
    tablet.tap("Done", "Back", "Tonight", "Share")
    tablet.sees("FOR THE GROUP CHAT")
    tablet.tap("Share")
    tablet.page.get_by_role("button", name="Save or share").tap()
    assert [name[-3:] for name in tablet.run("sheet.files")] == ["zip", "zip", "png"]
    assert not tablet.run("sheet.isStranded")
