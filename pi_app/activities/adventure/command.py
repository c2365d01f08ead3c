"""`portcullis challenges`"""

from argparse import ArgumentParser, Namespace

from pi_app.activities.adventure.challenge_files import CHALLENGES
from pi_app.activities.adventure.encounter_files import KINDS
from pi_app.activities.adventure.forecast import command as challenge_odds
from pi_app.activities.adventure.rules.definition import Definition
from pi_app.library.catalogue import Catalogue
from pi_app.library.command import Output, add_commands, find, run_command


def configure(parser: ArgumentParser) -> None:
    add_command = add_commands(parser)
    odds = add_command("odds", _odds, "a party's chance of winning, and what it will cost")
    odds.add_argument("id", metavar="ID", help="an entry, or a .toml file")
    challenge_odds.configure(odds)


def run(arguments: Namespace) -> int:
    return run_command(CHALLENGES, arguments, KINDS)


def _odds(library: Catalogue[Definition], arguments: Namespace) -> Output:
    return challenge_odds.report(*find(library, arguments.id), arguments)
