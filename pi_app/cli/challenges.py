"""`portcullis challenges`"""

from argparse import ArgumentParser, Namespace

from pi_app.cli import challenge_odds
from pi_app.cli.library import Output, add_commands, find, run_command
from pi_app.library.catalogue import Catalogue
from pi_app.library.challenges import CHALLENGES
from pi_app.rules.adventure.definition import Definition


def configure(parser: ArgumentParser) -> None:
    add_command = add_commands(parser)
    odds = add_command("odds", _odds, "a party's chance of winning, and what it will cost")
    odds.add_argument("id", metavar="ID", help="an entry, or a .toml file")
    challenge_odds.configure(odds)


def run(arguments: Namespace) -> int:
    return run_command(CHALLENGES, arguments)


def _odds(library: Catalogue[Definition], arguments: Namespace) -> Output:
    return challenge_odds.report(*find(library, arguments.id), arguments)
