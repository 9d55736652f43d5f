"""The app and the demo."""

import sys
from argparse import Namespace

from companion import ui
from companion.commands import Failure, data_folder, explained, in_words, tell
from companion.journal import Journal
from companion.table import Table


def app(options: Namespace) -> None:
    with explained(ui.NoWindow):
        ui.open_window()
    from companion.ui.app import Tableside

    Tableside(Journal(data_folder(options)), options.camera, options.mode).run()


def demo(options: Namespace) -> None:
    from companion.demo import Demo
    from companion.lookout import Lookout
    from vision.networks import ModelError
    from vision.sources import Frame
    from vision.watcher import Watcher

    table, lookout = Table.start(Demo.header(options.game)), Lookout()
    with explained(ModelError):
        watcher = Watcher()

    def see(frame: Frame) -> None:
        lookout.follow(table.match.game)
        if table.match.game.want() and (offer := lookout.see(table.match.game, watcher.see(*frame))):
            table.do(*offer.actions)

    show = Demo(table, see, table.do, pause=0.15)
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
    summary = table.public.summary() | {"cards_read": show.read, "tapped_in": show.tapped}
    tell(options, summary, in_words(summary))
    if show.tapped and not show.read:
        raise Failure("the reader read no card: run tableside doctor")
