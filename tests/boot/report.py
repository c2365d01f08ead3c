"""Runs checks, and keeps whether each passed."""

import sys
import time
import traceback

LOGS = "sudo journalctl --boot --lines 15 --no-pager --unit 'portcullis*'"


class Report:
    def __init__(self):
        self.passed = {}
        self._began = time.monotonic()

    def check(self, pi, check, *arguments):
        """A check may return a remark, such as what it measured."""
        name = f"{pi.suite}: {check.__name__.replace('_', ' ')}"
        try:
            remark, self.passed[name] = check(pi, *arguments), True
        except Exception:
            remark, self.passed[name] = f"\n{traceback.format_exc()}", False
            remark += pi.run(LOGS, check=False) if pi.is_on else ""
        minutes, verdict = (time.monotonic() - self._began) / 60, "ok" if self.passed[name] else "FAILED"
        print(
            f"{minutes:5.1f} min  {verdict:6}  {name}  {remark or ''}".rstrip(), file=sys.stderr, flush=True
        )
        return self.passed[name]

    def failed(self, name, error):
        self.passed[name] = False
        traceback.print_exception(error)
