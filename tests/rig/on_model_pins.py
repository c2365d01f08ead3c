"""The `portcullis` command, on its own pin factory and the real gpiod, with a model of the kernel beneath."""

import os
import sys
import threading
import time
from importlib import import_module

from pi_app import cli
from pi_app.cli import prop
from tests.rig.gpio_kernel import GpioKernel
from tests.rig.pins import Pins


def with_a_guest(app):
    stop_on_signals(app)

    def visit():
        while not app.playable:
            time.sleep(0.05)
        import_module(os.environ["GUEST"]).visit(app, Pins(app.settings, kernel))

    if os.environ.get("GUEST"):
        threading.Thread(target=visit, daemon=True).start()


stop_on_signals, prop.stop_on_signals = prop.stop_on_signals, with_a_guest
with GpioKernel() as kernel:
    sys.exit(cli.main())
