"""A death, and the debrief after the gate has risen."""

from pi_app.rules.game import Side
from pi_app.scenes.chapter import Death, Debrief
from pi_app.show.kit import gateway
from pi_app.show.kit.palette import ASH, BONE, EMBER
from pi_app.show.kit.pictures import candle, illustration
from pi_app.show.kit.screen import Screen


def draw_death(death: Death, screen: Screen) -> None:
    """The gate falls on the last of the light. Then a skull rises for the dead, or a candle for the other."""
    seconds = 1.4 if screen.calm else 0.5
    fallen = screen.phase(seconds) ** 2
    if fallen < 1:
        gateway.draw_light(screen)
    if death.own or not screen.after(seconds + 0.5):
        gateway.draw_gate(screen, 52 * (1 - fallen))
    gateway.draw_arch(screen)
    if death.own:
        gateway.draw_name(screen, death.name, ASH)
    if screen.after(seconds + 0.5):
        y, size = gateway.free_space(screen)
        screen.put(illustration("skull", size) if death.own else candle(size), y=y - 2)
    elif death.own:
        gateway.draw_number(screen, "0", EMBER)
    gateway.below_floor(screen)
    if not death.own:
        screen.prompt(death.prompt, ASH)
        screen.text(f"{death.name} is dead. The party is lost", screen.top, screen.bottom, 30)
    elif death.code:
        screen.headline(f"Dead: {death.reason}", lines=1)
        screen.headline(f"Death Book: {death.code}", EMBER)
        screen.prompt(death.prompt, ASH, screen.lines_free())
    else:
        screen.prompt(death.prompt, ASH)
        screen.text(f"Dead: {death.reason}", screen.top, screen.bottom, 30, weight="Bold")


def draw_debrief(debrief: Debrief, screen: Screen) -> None:
    gateway.draw_light(screen, 0)
    gateway.draw_gate(screen, gateway.OPEN)
    gateway.draw_arch(screen, sunlit=1)
    gateway.draw_name(screen, debrief.name)
    gateway.draw_number(screen, str(debrief.hp))
    if debrief.own_loss:
        gateway.draw_change(screen, -debrief.own_loss, left=screen.side == Side.RIGHT)
    gateway.below_floor(screen)
    screen.prompt(debrief.prompt)
    verdict = f"Together: {debrief.loss} HP lost" if debrief.loss else "Flawless: 0 HP lost"
    expected = "" if debrief.expected_loss is None else f"{debrief.expected_loss:.1f} HP expected. "
    attempts = f"{debrief.attempts} attempt{'s' * (debrief.attempts != 1)}"
    screen.statement(verdict, BONE, expected + attempts, ASH)
