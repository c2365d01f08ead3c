"""`portcullis doctor`: test each part of a built prop."""

import sys
from argparse import ArgumentParser, Namespace

from pi_app.doctor import CHECKS, examine
from pi_app.doctor.checkup import Checkup
from pi_app.doctor.machine import Machine
from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.settings import home


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"test only these: {', '.join(CHECKS)}")
    parser.add_argument("--report", action="store_true", help="ask nothing, and print facts for a bug report")


def run(arguments: Namespace) -> int:
    parts = [part.casefold() for part in arguments.parts]
    for part in parts:
        if part not in CHECKS:
            raise Refusal(f"There is no part {shown(part)}. {did_you_mean(part, CHECKS)}")
    asking = not arguments.report and bool(sys.stdin) and sys.stdin.isatty()
    return examine(Checkup(home(), Machine(), input if asking else None), parts)
