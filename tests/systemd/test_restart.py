"""The start that follows a power cut."""

from argparse import ArgumentParser

import pytest

from pi_app.cli import prop
from pi_app.errors import Refusal


def test_the_prop_starts_on_the_settings_of_a_restore_that_was_cut_off(home):
    """They have a mistake, so that reading them ends the start."""
    (home / ".restoring-1").mkdir(parents=True)
    (home / ".restoring-1/settings.toml").write_text("restored = true")
    prop.configure(parser := ArgumentParser())
    with pytest.raises(Refusal, match="restored"):
        prop.run(parser.parse_args(["--headless", "--port", "-1"]))
