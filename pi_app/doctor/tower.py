"""Greets the dice tower, and runs its gates and motors."""

from pi_app.devices.tower.diagnosis import diagnose
from pi_app.devices.tower.ports import is_off
from pi_app.doctor.checkup import Checkup


def check(checkup: Checkup) -> None:
    port = checkup.settings.tower.port
    if is_off(port):
        checkup.skip('The settings turn the tower off, with `tower.port = "off"`.')
        return
    findings = diagnose(port, exercise=False)
    answers, why_not = findings[0]
    if not (answers or port or checkup.settings.table.dice == "tower"):
        checkup.skip(f"The prop plays without a tower. If you have built one: {why_not}")
        return
    if answers and checkup.asking:
        checkup.pause("Put a die in each hopper and keep your fingers clear: the gates and motors will run.")
        findings = diagnose(port, exercise=True)
    for works, sentence in findings:
        (checkup.ok if works else checkup.fail)(sentence)
