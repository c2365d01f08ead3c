"""Greets the dice tower, and runs its gates and motors."""

from pi_app.devices.tower.diagnosis import diagnose
from pi_app.devices.tower.ports import is_off
from pi_app.doctor.visit import Visit


def check(visit: Visit) -> None:
    port = visit.settings.tower.port
    if is_off(port):
        visit.skip('The settings turn the tower off, with `tower.port = "off"`.')
        return
    findings = diagnose(port, exercise=False)
    answers, why_not = findings[0]
    if not (answers or port or visit.settings.table.dice == "tower"):
        visit.skip(f"The prop plays without a tower. If you have built one: {why_not}")
        return
    if answers and visit.asking:
        visit.pause("Put a die in each hopper and keep your fingers clear: the gates and motors will run.")
        findings = diagnose(port, exercise=True)
    for works, sentence in findings:
        (visit.ok if works else visit.fail)(sentence)
