"""`portcullis challenges odds`"""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from math import isinf
from random import Random

from pi_app.activities.adventure.forecast import Forecast
from pi_app.activities.adventure.forecast.estimates import Estimate, Odds
from pi_app.activities.adventure.forecast.opening import opening, victims
from pi_app.activities.adventure.rules.chart import LEAST_SCORE, MOST_SCORE
from pi_app.activities.adventure.rules.definition import Definition
from pi_app.activities.adventure.rules.hero_verbs import MOST_BODY, MOST_HEROES
from pi_app.activities.adventure.rules.state import Adventure, Hero
from pi_app.engine.wording import listed, slug
from pi_app.engine.words import Words
from pi_app.errors import Refusal

# Each option that goes with `--scores`: its default, least and most.
_HERO_OPTIONS = {
    "bp": (8, 1, MOST_BODY),
    "toughness": (2, 1, MOST_SCORE),
    "reaction": (2, 0, MOST_SCORE),
    "armor": (0, 0, MOST_SCORE),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--scores", nargs="+", metavar="5,6,6,8", help="each hero's Action Score; or else, the saved heroes"
    )
    for option, (default, _, _) in _HERO_OPTIONS.items():
        parser.add_argument(
            f"--{option}", nargs="+", metavar="N", help=f"for all or each; {default} unless given"
        )
    parser.add_argument("--linked", metavar="HERO", help="the Linked hero's name or number; or else, each")
    parser.add_argument("--action", action="append", default=[], help="take CP off only with this action")
    for setting in ("on", "off"):
        parser.add_argument(
            f"--{setting}", action="append", default=[], metavar="CONDITION", help=f"start it {setting}"
        )


def report(challenge_id: str, definition: Definition, arguments: Namespace) -> tuple[object, list[str]]:
    """As JSON, and as lines."""
    adventure, party = _described_party(arguments) if arguments.scores else _saved_party(arguments)
    conditions = {
        slug(name): setting == "on" for setting in ("on", "off") for name in getattr(arguments, setting)
    }
    only = [slug(name) for name in arguments.action]
    odds: dict[str, Odds] = {}
    assumed: dict[str, None] = {}
    for victim in _victims(adventure, definition, arguments.linked):
        start = opening(adventure, challenge_id, definition, victim, only, conditions)
        forecast = Forecast(start, Random(0).random)
        while forecast.advance():
            pass
        odds[victim] = forecast.odds
        assumed = (assumed if definition.solo else {}) | dict.fromkeys(start.assumes)
    assumes = [party, *assumed]
    # No one hero's figures are the party's.
    first = {} if definition.solo and len(odds) > 1 else _data(next(iter(odds.values())))
    data = {"id": challenge_id, **first, "confidence": 0.95, "assumes": assumes}
    if definition.linked or definition.solo:
        data["solo" if definition.solo else "linked"] = [
            {"hero": victim, **_data(each)} for victim, each in odds.items()
        ]
    lines, whose = [], "that hero's" if definition.solo else "the whole party's"
    for victim, each in odds.items():
        lines += [f"{definition.name} ({victim})" if victim else definition.name, *_lines(each), ""]
    return data, [
        *lines,
        *_method(list(odds.values())),
        f"The last round counts even if it is cut short, and the BP are {whose}.",
        "",
        "The play assumed",
        *(f"  {line}" for line in assumes),
    ]


def _data(odds: Odds) -> dict[str, object]:
    figures = {
        "win_chance": odds.win,
        "expected_rounds": odds.rounds,
        "expected_bp_lost": odds.body_lost,
        "death_risk": odds.death,
    }
    return {
        **{key: each.value for key, each in figures.items()},
        "errors": {key: None if isinf(each.error) else each.error for key, each in figures.items()},
        "undecided": odds.undecided.value,
        "games": odds.games,
        "exact": odds.exact,
        "settled": odds.settled,
    }


def _lines(odds: Odds) -> list[str]:
    rows: list[tuple[str, Estimate, Callable[[Estimate], tuple[str, str]]]] = [
        ("Chance of winning", odds.win, _chance),
        ("Expected rounds", odds.rounds, _mean),
        ("Expected BP lost", odds.body_lost, _mean),
        ("Someone dying or dead", odds.death, _chance),
    ]
    if odds.undecided.value >= 0.001:
        rows.append(("Given up", odds.undecided, _chance))
    lines = []
    for label, estimate, form in rows:
        value, error = form(estimate)
        margin = "" if odds.exact else f" ± {error}" if estimate.settled else f" ± {error}  rough"
        lines.append(f"  {label:23}" + ("unknown" if isinf(estimate.error) else f"{value:>6}{margin}"))
    return lines


def _chance(estimate: Estimate) -> tuple[str, str]:
    """It never claims a certainty."""
    chance = estimate.value
    value = "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
    return value, f"{max(0.001, estimate.error):.1%}"


def _mean(estimate: Estimate) -> tuple[str, str]:
    return f"{estimate.value:.2f}", f"{max(0.01, estimate.error):.2f}"


def _method(odds: list[Odds]) -> list[str]:
    if all(each.exact for each in odds):
        return ["Worked out exactly, by the rules."]
    lines = ["Only the likeliest games are summed exactly. Each ± is the sampling error, at 95% confidence."]
    if not all(each.settled for each in odds):
        lines.append("This can go too many ways to work out closely, so some figures are rough.")
    return lines


def _victims(adventure: Adventure, definition: Definition, typed: str | None) -> list[str]:
    names = victims(adventure, definition)
    if typed is None:
        return names
    if not (definition.linked or definition.solo):
        raise Refusal(f"{definition.name} is not Linked, so it takes no --linked.")
    words = Words([typed], "--linked 1 or --linked Ada")
    if typed.isdecimal() and typed not in names:
        return [names[words.number("value of --linked", 1, len(names)) - 1]]
    return [words.choice("living hero", names)]


def _saved_party(arguments: Namespace) -> tuple[Adventure, str]:
    for option in _HERO_OPTIONS:
        if getattr(arguments, option):
            raise Refusal(f"--{option} goes with --scores. The saved heroes are taken as they are.")
    with arguments.read_journal() as journal:
        adventure: Adventure = journal.head.step.game[Adventure]
    if not (living := [hero.name for hero in adventure.heroes if not hero.dead]):
        raise Refusal("The saved game has no living hero. Give each hero's Action Score: --scores 5,6,6,8")
    return adventure, f"For {listed(living)}, as they are in the saved game."


def _described_party(arguments: Namespace) -> tuple[Adventure, str]:
    scores = _numbers("scores", arguments.scores, LEAST_SCORE, MOST_SCORE)
    if len(scores) > MOST_HEROES:
        raise Refusal(f"--scores takes at most {MOST_HEROES} heroes, not {len(scores)}.")
    columns, told = [], []
    for option, (default, least, most) in _HERO_OPTIONS.items():
        given = _numbers(option, getattr(arguments, option) or [str(default)], least, most)
        if len(given) not in (1, len(scores)):
            raise Refusal(
                f"--{option} takes one number for all, or one for each of the {len(scores)} heroes."
            )
        columns.append(given * (len(scores) // len(given)))
        told.append(f"{'BP' if option == 'bp' else option.title()} {'/'.join(map(str, given))}")
    heroes = [
        Hero(f"Hero {number}", body, body, toughness, reaction, armor, usual=score)
        for number, (score, body, toughness, reaction, armor) in enumerate(
            zip(scores, *columns, strict=True), 1
        )
    ]
    return Adventure(
        tuple(heroes)
    ), f"Scores {'/'.join(map(str, scores))} for every action, with {listed(told)}."


def _numbers(option: str, typed: list[str], least: int, most: int) -> list[int]:
    words = Words(re.findall(r"[^\s,]+", " ".join(typed)), f"--{option} 5,6,6,8")
    return [words.number(f"value of --{option}", least, most) for _ in range(max(1, len(words)))]
