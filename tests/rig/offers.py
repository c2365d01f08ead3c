"""Walks the offers, and fills their fields as a careless GM might."""

from pi_app.engine.fields import Choice, Faces, Number, Switch, Text, Ticks
from pi_app.engine.offers import Group
from pi_app.engine.throws import Reading, Throw
from pi_app.errors import Refusal

AWKWARD = ("Jo", "Old Tom", "#4", "O'Brien", "'Tis", 'The "Axe"', "“Zoë”", "hidden", "7", "-", "a # b", "<b>")


def every_offer(group, path=()):
    """Each with its path."""
    keys = [item.key for item in group.items]
    assert len(set(keys)) == len(keys), (path, keys)
    for item in group.items:
        if not isinstance(item, Group):
            yield (*path, item.key), item
        yield from every_offer(item, (*path, item.key))


def _guess(field, rng):
    match field:
        case Number(span=span):
            return rng.choice([span[0], span[-1], field.value, field.value, *rng.choices(span[:12], k=6)])
        case Text():
            return rng.choice([*AWKWARD, *field.suggestions])
        case Switch():
            return rng.random() < 0.5
        case Choice():
            return rng.choice(field.options).value
        case Ticks(options=options):
            return [option.value for option in rng.sample(options, rng.randint(1, min(5, len(options))))]
        case Faces():
            return rng.choices(field.kinds, k=rng.choice(field.count))


def any_values(offer, rng, as_they_stand=False):
    """Values that each field takes. `as_they_stand` keeps those that the knob would not ask for."""
    values = []
    for field in offer.fields:
        if as_they_stand and (not field.asked or (isinstance(field, Number) and field.value is not None)):
            values.append(field.value)
            continue
        for _ in range(200):
            try:
                values.append(field.read(_guess(field, rng)))
                break
            except Refusal:
                continue
        else:
            raise AssertionError(f"{offer.label}: {field.label} takes nothing")
    return values


def lines_of(action, rng):
    """Empty for a change that is no part of the game."""
    if isinstance(action, Throw):
        readings = [
            Reading(rng.choice(hand.faces))
            if hand.faces
            else hand.reading(rng.choice(hand.totals[:16] or [5]))
            for hand in action.hands
        ]
        return (action.line(readings),)
    return () if callable(action) else (action,) if isinstance(action, str) else action


def any_lines(top, rng):
    """Those of one offer. Each level is picked evenly, so that no long list crowds out the rest."""
    item = top
    while isinstance(item, Group) and item.items:
        item = rng.choice(item.items)
    if isinstance(item, Group):
        return ()
    try:
        return lines_of(item.action(*any_values(item, rng)), rng)
    except Refusal:
        return ()
