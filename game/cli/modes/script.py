"""Playing the file given as --moves, and printing what came of it."""

import json
import sys
from argparse import Namespace

from game.cli.moves_file import play_and_record
from game.formats.json_data import event_data, state_data
from game.view.terminal import why_unusable
from game.view.text import summary


def play(options: Namespace) -> None:
    manager, events = play_and_record(options)
    if options.watch:  # --watch comes here only if the terminal cannot show the full screen
        reason = why_unusable()
        print(f"Printing the moves, not playing them back, because {reason}.", file=sys.stderr)
    if options.json:
        events_data = [event_data(line, event) for line, event in events.items()]
        print(json.dumps(state_data(manager.session, events_data)))
    else:
        sys.stdout.writelines(f"{event.move}: {event.message}\n" for event in events.values())
        print(summary(manager.session))
