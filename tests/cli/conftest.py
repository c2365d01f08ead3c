import sys

import pytest

from pi_app.cli import main


@pytest.fixture
def challenges(monkeypatch, capsys):
    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["portcullis", "challenges", *map(str, words)])
        assert main() == status
        return capsys.readouterr()

    return run
