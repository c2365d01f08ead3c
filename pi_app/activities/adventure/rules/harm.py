"""Body Points, Wounds and dying."""

from pi_app.activities.adventure.rules.events import EventKind
from pi_app.activities.adventure.rules.state import AwaitedRoll, Result
from pi_app.activities.adventure.rules.update import Update
from pi_app.engine.wording import counted


def lose(update: Update, name: str, amount: int, reason: str) -> None:
    hero = update.now.hero(name)
    if amount <= 0 or hero.dead:
        return
    body = max(0, hero.body - amount)
    update.change_hero(name, body=body)
    text = f"{name} loses {amount} BP ({reason}): {body} left."
    update.tell(EventKind.HARM, text, name, body - hero.body, reason=reason)
    if not body:
        wound(update, name, "is hurt again at 0 BP" if not hero.body else "falls, Incapacitated,")


def wound(update: Update, name: str, how: str) -> None:
    wounds = update.change_hero(name, wounds=update.now.hero(name).wounds + 1).wounds
    update.tell(EventKind.WOUND, f"{name} {how} and takes a Wound: {wounds} in all.", name, 1)
    update.await_roll(AwaitedRoll(name, wounds))


def heal(update: Update, name: str, amount: int, reason: str) -> None:
    hero = update.now.hero(name)
    body = update.change_hero(name, body=min(hero.max_body, hero.body + amount)).body
    text = f"{name} regains {body - hero.body} BP ({reason}): now {body}."
    update.tell(EventKind.HEALED, text, name, body - hero.body, reason=reason)


def death_check(update: Update, name: str, result: Result) -> None:
    hero = update.now.hero(name)
    if hero.dying:
        update.tell(
            EventKind.DYING, f"{name} is still Dying, with {counted(hero.dying, 'round')} left.", name
        )
    elif result.success:
        update.tell(EventKind.SURVIVED, f"{name} clings to life.", name)
    else:
        update.change_hero(name, dying=hero.toughness, unconscious=False)
        left = counted(hero.toughness, "round")
        update.tell(EventKind.DYING, f"{name} is Dying, and will be dead in {left} unless stabilised.", name)


def count_down_dying(update: Update) -> None:
    """A round's end, for the Dying."""
    for name, left in [(hero.name, hero.dying - 1) for hero in update.now.heroes if hero.dying]:
        update.change_hero(name, dying=left, dead=not left)
        if left:
            update.tell(EventKind.DYING, f"{name} is Dying, with {counted(left, 'round')} left.", name)
        else:
            update.tell(EventKind.DIED, f"{name} is dead.", name)
