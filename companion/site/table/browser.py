"""The site's own page, as a browser at the table. It needs no key, and its camera is read in the page."""

from collections.abc import Callable

from companion.host.host import Host
from companion.host.link import Role
from companion.pages.shell.device import Device, Page
from companion.site.table.camera import PageCamera
from companion.site.table.lens import RememberedLens
from companion.web.browser import CAMERA_TROUBLES, Browser
from companion.web.roster import Ticket


class OwnBrowser(Browser):
    def __init__(self, host: Host, home: Callable[[Device], Page], page_camera: PageCamera) -> None:
        self.lens, self._page_camera = RememberedLens(host.settings), page_camera
        super().__init__(host, Ticket("", Role.TABLE, self.lens.front, self.lens.mode), home)

    def camera_failed(self, cause: str) -> None:
        """Show the cause as the fault of the table's camera, which this one always is."""
        self._page_camera.lose(cause)
        self.camera.trouble = CAMERA_TROUBLES[cause]
        if cause == "missing" and self.camera.lens:  # it may be only the chosen one that has gone
            self.lens.give_up(self.camera)
        self.device.request_redraw()
