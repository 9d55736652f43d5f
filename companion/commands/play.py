"""The commands that open a window: the app itself, and the demo."""

import sys
from argparse import Namespace

from companion import ui
from companion.commands import Failure, data_folder, explained, in_words, tell, usual_folder
from companion.storage.journal import Journal
from companion.storage.recorded_game import RecordedGame


def app(options: Namespace) -> None:
    with explained(ui.NoWindow):
        ui.open_window()
    from companion.ui.app import Tableside

    tableside = Tableside(Journal(data_folder(options)), options.camera, options.mode)
    tableside.host.saving.usual_folder = usual_folder()
    tableside.run()


def demo(options: Namespace) -> None:
    from companion.demo import Demo
    from companion.session.session import Session
    from vision.capture.sources import Frame
    from vision.reading.backends import ModelError
    from vision.watcher import Watcher

    recorded = RecordedGame.start(Demo.header(options.game))
    session = Session(recorded)
    with explained(ModelError):
        watcher = Watcher()

    def see(frame: Frame) -> None:
        session.see(watcher.see(*frame))

    show = Demo(session, see, lambda tap: tap(), pause=0.15)
    try:
        if not options.no_window:
            ui.open_window()
            from companion.ui.demo import DemoApp

            DemoApp(show, options.fast).run()
    except ui.NoWindow as error:
        print(f"tableside: {error}; playing without one", file=sys.stderr)
        options.no_window = True
    if options.no_window:
        for _ in show.play():
            pass
    summary = recorded.public.summary() | {"cards_read": show.read, "tapped_in": show.tapped}
    tell(options, summary, in_words(summary))
    if show.tapped and not show.read:
        raise Failure("the reader read no card: run tableside doctor")
