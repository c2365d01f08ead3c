"""The play that forecasts assume, made of whole lines through `play()`, with nothing shared or forgotten."""

from collections import defaultdict
from functools import cache, partial

import msgspec
from msgspec.structs import replace

from pi_app.activities.adventure.rules import chart
from pi_app.activities.adventure.rules.checks import missing_condition
from pi_app.activities.adventure.rules.protection import protection
from pi_app.activities.adventure.rules.terms import REDUCE, Check, terms_of
from pi_app.errors import Refusal
from tests.rig.rules import play


@cache
def totals(sizes, plain):
    chances = [0, *[1 / sizes[0]] * sizes[0]] if plain else chart.chances(sizes, 120)
    return [(total, chance) for total, chance in enumerate(chances) if chance]


def worth(challenge, check, terms):
    action = challenge.definition.actions.get(check.action)
    if check.verb == "recover" or missing_condition(challenge, action, check.hero):
        return 0
    shield = protection(challenge.definition, check.action)
    if action and (challenge.definition.one_shot or not challenge.points):
        return max(1, challenge.points) * sum(
            chance
            for total, chance in totals(chart.dice_of(terms), False)
            if total >= terms.ds and not chart.is_fumble(terms, total) and not shield.immunity
            if shield.leaves(total - terms.ds) >= challenge.points
        )
    return sum(
        chance
        * (min(challenge.points, shield.leaves(effect)) if action else min(challenge.escalation, effect))
        for total, chance in totals(chart.dice_of(terms), False)
        if (effect := total - terms.ds) > 0 and not chart.is_fumble(terms, total)
    )


def next_roll(adventure):
    if adventure.awaited_rolls:
        return Check("answer"), terms_of(adventure, Check("answer"))
    challenge = adventure.challenges[-1]
    actions = [name for name, action in challenge.definition.actions.items() if action.takes_points]
    for hero in (hero for hero in adventure.heroes if hero.name not in adventure.acted):
        checks = [
            Check("check", hero.name, action=name) for name in actions + [REDUCE] * bool(challenge.escalation)
        ]
        options = []
        empty = [pool for pool in ("body", "mind", "spirit") if getattr(hero, pool) == 0]
        for check in [Check("recover", hero.name, hero.name, pool=empty[0])] if empty else checks:
            try:
                options.append((check, terms_of(adventure, check)))
            except Refusal:
                continue
        if options := [(check, terms) for check, terms in options if chart.dice_of(terms)]:
            return max(options, key=lambda option: round(worth(challenge, *option), 9))
    if challenge.definition.rival and not challenge.acted:
        return Check("rival"), terms_of(adventure, Check("rival"))
    return None


def next_lines(game):
    """What writes each line that may come next, with its chance, from the lowest total up."""
    if not (roll := next_roll(game.adventure)):
        return [(lambda: "round", 1.0)]
    check, terms = roll
    chances = totals(chart.dice_of(terms), bool(terms.die))
    return ((partial(check.line, total, chart.is_fumble(terms, total)), chance) for total, chance in chances)


def draw(lines, left):
    return next(line for line, chance in lines if (left := left - chance) < 0)


def follow(game, line):
    """The next game, and the BP lost on the way."""
    step = play(game, line, {})
    return step.game, -sum(event.amount for event in step.events if event.kind == "harm")


def ending(game):
    """Once it is over or given up: whether it was won, the rounds begun, and whether anyone is lost."""
    now = game.adventure
    challenge = now.challenges[-1]
    if now.awaited_rolls or (
        challenge.open and challenge.rounds < 100 and not all(h.dead for h in now.heroes)
    ):
        return None
    rounds = max(1, challenge.rounds + bool(now.acted or challenge.acted))
    return challenge.status == "overcome", rounds, any(hero.dead or hero.dying for hero in now.heroes)


def play_out(game, luck):
    """One game: won, rounds, BP lost, and a death. Each line takes one number from `luck`."""
    body_lost = 0
    while not (end := ending(game)):
        game, lost = follow(game, draw(next_lines(game), luck())())
        body_lost += lost
    return end[0], end[1], body_lost, end[2]


def solve(game, luck, least=4e-5):
    """The same four, summed over all games. One line, drawn by luck, stands for all under `least`."""
    sums, games = [0.0] * 4, [(game, 1.0)]
    while games:
        chances, found = defaultdict(float), {}
        for game, chance in games:
            if end := ending(game):
                sums = [sum + chance * value for sum, value in zip(sums, (*end[:2], 0, end[2]), strict=True)]
                continue
            lines = [(line, chance * share) for line, share in next_lines(game)]
            unlikely = [each for each in lines if each[1] < least]
            lines = [each for each in lines if each[1] >= least]
            if pooled := sum(share for _, share in unlikely):
                lines.append((draw(unlikely, luck() * pooled), pooled))
            for line, share in lines:
                after, lost = follow(game, line())
                key = msgspec.msgpack.encode(replace(after.adventure, last=None, rolls=0))
                found[key] = after
                chances[key] += share
                sums[2] += share * lost
        games = [(found[key], chance) for key, chance in chances.items()]
    return sums
