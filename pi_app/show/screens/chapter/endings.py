"""A death, and the reckoning after the gate has risen."""

from pi_app.scenes.chapter import Death, Debrief
from pi_app.show.kit.arch import FLOOR
from pi_app.show.kit.gateway import OPEN, draw_arch, draw_gate, draw_light, draw_name
from pi_app.show.kit.palette import ASH, EMBER
from pi_app.show.kit.pictures import candle, woodcut
from pi_app.show.kit.screen import Screen
from pi_app.show.screens.chapter.lane import draw_hp, draw_loss, hp_height


def draw_death(death: Death, screen: Screen) -> None:
    """The gate falls on the last of the light. Then a skull rises for the dead, or a candle for the other."""
    seconds = 1.4 if screen.calm else 0.5
    fallen = screen.phase(seconds) ** 2
    if fallen < 1:
        draw_light(screen)
    if death.own or not screen.after(seconds + 0.5):
        draw_gate(screen, 52 * (1 - fallen))
    draw_arch(screen)
    if death.own:
        draw_name(screen, death.name, ASH)
    if screen.after(seconds + 0.5):
        y = hp_height(screen)
        size = 2 * (FLOOR - 4 - y)
        screen.put(woodcut("skull", size) if death.own else candle(size), y=y)
    elif death.own:
        draw_hp(screen, 0, EMBER)
    screen.prompt(death.prompt, ASH)
    top = FLOOR + 5
    if not death.own:
        screen.text(f"{death.name} is dead. The party is lost", top, screen.bottom, 22)
        return
    middle = top + (screen.bottom - top) * 11 // 20 if death.code else screen.bottom
    screen.text(f"Dead: {death.reason}", top, middle, 22)
    if death.code:
        screen.text(f"Death Book: {death.code}", middle, screen.bottom, 18, EMBER, weight="Bold")


def draw_debrief(debrief: Debrief, screen: Screen) -> None:
    draw_light(screen, 0)
    draw_gate(screen, OPEN)
    draw_arch(screen, sunlit=1)
    draw_name(screen, debrief.name)
    draw_hp(screen, debrief.hp)
    if debrief.own_loss:
        draw_loss(screen, debrief.own_loss)
    screen.prompt(debrief.prompt)
    top, middle = (146, 171) if screen.round else (151, 181)
    verdict = f"Together: {debrief.loss} HP lost" if debrief.loss else "Flawless: 0 HP lost"
    screen.text(verdict, top, middle, 22 if screen.round else 24, weight="Black")
    expected = "…" if debrief.expected_loss is None else f"{debrief.expected_loss:.1f}"
    attempts = f"{debrief.attempts} attempt{'s' * (debrief.attempts != 1)}"
    screen.text(f"{expected} HP expected · {attempts}", middle, middle + 20, 16, ASH)
