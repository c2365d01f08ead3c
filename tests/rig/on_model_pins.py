"""The `portcullis` command, on its own pin factory and the real gpiod, with a model of the kernel beneath.

Nothing is imported sooner than the command would import it, since its start is timed.
"""

import os
import sys
import threading
import time
from contextlib import ExitStack
from importlib import import_module

from pi_app import late


def visit(app, kernel):
    while not app.playable:
        time.sleep(0.05)
    import_module(os.environ["GUEST"]).visit(app, import_module("tests.rig.pins").Pins(app.settings, kernel))


def load(name):
    if name != "pi_app.devices.buttons":
        return import_module(name)
    kernel = models.enter_context(import_module("tests.rig.gpio_kernel").GpioKernel())
    module = import_module(name)
    buttons = module.Buttons

    def with_a_guest(settings, app, *more):
        threading.Thread(target=visit, args=(app, kernel), daemon=True).start()
        return buttons(settings, app, *more)

    if os.environ.get("GUEST"):
        module.Buttons = with_a_guest
    return module


late.load = load
with ExitStack() as models:
    sys.exit(import_module("pi_app.cli").main())
