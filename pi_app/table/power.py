"""Shutting the Pi down."""

from collections.abc import Callable

from pi_app.controls.feedback import Feedback
from pi_app.engine.offers import Offer, always, effect


def shut_down(feedback: Feedback, power_off: Callable[[], None]) -> None:
    power_off()
    feedback.cue("confirm")
    feedback.say("Shutting down", 30)


def power_offers(feedback: Feedback, action: Callable[[], None]) -> list[Offer]:
    saved = "The game is NOT saved yet." if feedback.unsaved else "The game is saved."
    detail = f"{saved} Unplug once the Pi's green light has stopped."
    return [effect("Shut down", action, detail=detail, warning=always(detail))]
