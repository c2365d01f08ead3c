"""`portcullis restore`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pi_app.activities.registry import RULEBOOK
from pi_app.cli.saved import STANDARD_STREAM, while_stopped
from pi_app.settings import home
from pi_app.storage.backup import MOST_BYTES
from pi_app.storage.restore import claimed, restore, unpack


def configure(parser: ArgumentParser) -> None:
    what = "a backup, a copy of the prop's folder, or a journal; - for standard input"
    parser.add_argument("file", type=Path, help=what)


def run(arguments: Namespace) -> int:
    source = sys.stdin.buffer.read(MOST_BYTES + 1) if arguments.file == STANDARD_STREAM else arguments.file
    with while_stopped("restore"), claimed(home()):
        unpacked = unpack(source, home(), RULEBOOK.new_game, "The input")
        kept = restore(unpacked)
    print(f"Restored. Games: {unpacked.games}. Own files: {unpacked.own_files}.", *unpacked.remarks, sep="\n")
    if kept:
        print(f"What was here is kept. To go back: portcullis restore {kept}")
    return 0
