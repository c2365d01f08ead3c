"""Why a part does not work."""

INSTALLER = "sudo ~/portcullis/systemd/install"
REINSTALL = f"Run `{INSTALLER}` again, then reboot."


class Fault(Exception):
    """A few words for the table, and the cause and fix for whoever built it."""

    def __init__(self, summary: str, advice: str) -> None:
        super().__init__(advice)
        self.summary, self.advice = summary, advice
