"""`portcullis encounters`"""

from argparse import ArgumentParser, Namespace

from pi_app.activities.adventure.encounter_files import ENCOUNTERS, KINDS
from pi_app.library.command import add_commands, run_command


def configure(parser: ArgumentParser) -> None:
    add_commands(parser)


def run(arguments: Namespace) -> int:
    return run_command(ENCOUNTERS, arguments, KINDS)
