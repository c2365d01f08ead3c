"""Records in settings.toml which parts are fitted, and keeps whatever else the builder wrote there."""

import argparse
import sys
from pathlib import Path

from pi_app.documents.editing import with_values
from pi_app.errors import Refusal
from pi_app.files import write_whole
from pi_app.settings import load_settings

FIRST_SETTINGS = "# Every setting is in docs/settings.md. After a change: sudo systemctl restart portcullis\n"


def wanted(stage: int | None, driver: str | None) -> dict[str, bool | str]:
    values: dict[str, bool | str] = {"hardware": True}
    if stage:
        # Stage 3 adds nothing here: the app finds the tower by itself.
        values |= {f"{part}.fitted": stage >= 2 for part in ("screens", "knob", "sound")}
    if driver:
        values["screens.driver"] = driver
    return values


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--stage", type=int)
    parser.add_argument("--screens")
    parser.add_argument("--check", action="store_true", help="write nothing, and exit 1 if a change is due")
    arguments = parser.parse_args()

    path: Path = arguments.home / "settings.toml"
    try:
        load_settings(arguments.home)
        before = path.read_text("utf-8-sig") if path.exists() else FIRST_SETTINGS
        after = with_values(before, wanted(arguments.stage, arguments.screens))
        if arguments.check:
            return int(after != before)
        write_whole(path, after.encode())
    except Refusal as refusal:
        print(f"install: {refusal}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
