"""A plain static host on loopback, with the site under a sub-path as GitHub Pages has it."""

import threading
import time
from pathlib import Path

from companion.site.building import build
from companion.site.building.archives import Contents
from companion.site.building.serving import server_for

SUB_PATH = "someone/tableside"


class Hosting:
    """It can be stopped, and started again at the same address. With no `files`, the folder has them."""

    def __init__(self, folder: Path, files: Contents | None = None, port: int = 0) -> None:
        self._root, self.folder, self._port = folder, folder / SUB_PATH, port
        if files:
            self.publish(files)
        self.start()
        self.address = f"http://127.0.0.1:{self._port}/{SUB_PATH}/"

    def publish(self, files: Contents) -> None:
        """It waits for a new second, or a browser would be told that nothing has changed."""
        time.sleep(1.05 - time.time() % 1)
        build.write(files, self.folder)

    def start(self) -> None:
        self._server = server_for(self._root, self._port)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
