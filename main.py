"""Where Android starts the app. Everywhere else, run `tableside`."""

import os

from companion.cli import main

if __name__ == "__main__":
    # The app's own folder is replaced by each update, so games are kept beside it.
    main(["--data", os.path.join(os.environ["ANDROID_PRIVATE"], "tableside")])
