"""The `portcullis` command. Each subcommand is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import gc
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from importlib import import_module
from keyword import iskeyword
from typing import NoReturn

from pi_app.cli.output import Output
from pi_app.errors import Refusal, did_you_mean, shown

COMMANDS = {
    "replay": "play a transcript through the rules, and save nothing",
    "status": "print the saved game's present state",
    "history": "print the saved game as a transcript",
    "import": "make a transcript the present game, and keep the one before",
    "backup": "write the games, settings and own files to one file",
    "restore": "bring back a backup, and keep aside what it replaces",
    "odds": "exact odds for a pair at the mechanism, or for the saved party",
    "challenges": "list, show and check challenges, and give their odds",
    "tower": "flash the dice tower, or print stickers for its dice",
    "phone": "print the phone page's pairing code, for a prop with no screens",
    "doctor": "test each part of a built prop",
}


class _Helped(Exception):
    pass


class Parser(argparse.ArgumentParser):
    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        raise _Helped

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See: {self.prog} --help")


def main() -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    # Otherwise SDL swallows SIGTERM, and stopping the service takes a SIGKILL.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    with Output(sys.stdout) as output, Output(sys.stderr) as errors:
        with redirect_stdout(output), redirect_stderr(errors):
            status = _run(sys.argv[1:])
        output.flush()
        # A reader that stops early, such as `head`, has had what it wanted.
        if output.error and not isinstance(output.error, BrokenPipeError):
            print(f"portcullis: The output cannot be written: {output.error.strerror}.", file=errors)
            return 2
    return status


def _run(words: list[str]) -> int:
    try:
        return _dispatch(words)
    except Refusal as refusal:
        print(f"portcullis: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except _Helped:
        return 0


def _dispatch(words: list[str]) -> int:
    if not words or words[0].startswith("-"):
        name = "prop"
        # Starting makes no garbage worth looking for. The app collects again once it has started.
        gc.disable()
        listing = "\n".join(f"  {command:12}{summary}" for command, summary in COMMANDS.items())
        parser = Parser(
            "portcullis",
            description="Run the prop: on its hardware if the settings say so, otherwise in a window.",
            epilog=f"other commands:\n{listing}",
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=100),
        )
    else:
        name, *words = words
        if name not in COMMANDS:
            raise Refusal(f"There is no command {shown(name)}. {did_you_mean(name, COMMANDS)}")
        parser = Parser(f"portcullis {name}", description=COMMANDS[name])
    command = import_module(f"{__name__}.{name}{'_' * iskeyword(name)}")
    command.configure(parser)
    status: int = command.run(parser.parse_args(words))
    return status
