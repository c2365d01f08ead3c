"""Installing the firmware, through mpremote."""

import subprocess
import sys

from pi_app.devices.tower.diagnosis import why_not_open
from pi_app.devices.tower.firmware import FOLDER
from pi_app.devices.tower.ports import PORT_ERRORS, candidates, open_port
from pi_app.errors import Refusal

PATIENCE_SECONDS = 90
NO_PICO = (
    "No Pico with MicroPython is plugged in. Hold its BOOTSEL button while you plug it in, copy the UF2 file "
    "from https://micropython.org/download/RPI_PICO/ to the drive that appears, and run this again."
)


def find_pico(port: str) -> str:
    names = candidates(port)
    if not names:
        raise Refusal(NO_PICO)
    if len(names) > 1:
        raise Refusal(f"Several Picos are plugged in: {', '.join(names)}. Name the tower's with --port.")
    name = names[0]
    try:
        open_port(name).close()
    except PORT_ERRORS as error:
        raise Refusal(why_not_open(name, error)) from None
    return name


def flash(name: str) -> None:
    """What the tower was taught stays."""
    # main.py goes last, so that a first install that is cut short starts nothing.
    files = sorted((path.name for path in FOLDER.glob("*.py")), key=lambda file: (file == "main.py", file))
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{name}", "cp", *files, ":", "+", "reset"]
    try:
        done = subprocess.run(command, cwd=FOLDER, capture_output=True, timeout=PATIENCE_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"The device on {name} does not answer. Plug it in again, and run this again."
        ) from None
    if done.returncode:
        reason = (done.stderr or done.stdout).decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal(f"Flashing {name} failed ({reason}). Plug the Pico in again, and run this again.")
