"""`portcullis odds`"""

import json
from argparse import ArgumentParser, Namespace

from pi_app.activities.castle.own_dice import known_members
from pi_app.activities.castle.rules.state import BASE_DICE, MOST_HP, Castle
from pi_app.activities.mechanism.odds import Risks, expected_loss, position, rank_pairs
from pi_app.engine.wording import percent
from pi_app.engine.words import find
from pi_app.errors import Refusal, did_you_mean, shown
from pi_app.faces import Die, read_die

SAME_DIE = "These dice differ only in the names of their traits, so only HP makes one pair better."


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("sides", nargs="*", metavar="SIDE", help="a prisoner, or six faces: m,m,c,w,mc,ww")
    parser.add_argument("--hp", nargs=2, type=int, metavar=("L", "R"), help="also give the risk of a death")
    parser.add_argument("--json", action="store_true", help="print JSON, to full precision")


def run(arguments: Namespace) -> int:
    if not arguments.sides and not arguments.hp:
        _print_ranking(arguments)
        return 0
    if len(arguments.sides) != 2:
        raise Refusal("Name two sides, as in: portcullis odds Smith m,m,c,w,mc,ww --hp 3 5")
    dice = [read_side(side, arguments) for side in arguments.sides]
    odds = {"expected_loss": expected_loss(*dice)}
    lines = [f"Expected loss: {odds['expected_loss']:.3f} HP, both sides together, with the best wilds"]
    if hp := arguments.hp:
        if not all(1 <= each <= MOST_HP for each in hp):
            raise Refusal(f"--hp takes two numbers from 1 to {MOST_HP}, not {hp[0]} and {hp[1]}.")
        odds["death_risk"] = Risks(max(hp)).of_chapter(dice, hp)
        lines.append(f"Death risk: {percent(odds['death_risk'])} at {hp[0]} and {hp[1]} HP")
    print(json.dumps(odds) if arguments.json else "\n".join(lines))
    return 0


def read_side(typed: str, arguments: Namespace) -> Die:
    """A base prisoner, an expansion die that the prop remembers, or six faces."""
    if base := find(typed, BASE_DICE):
        return BASE_DICE[base]
    with arguments.read_journal() as journal:
        members = (*known_members(journal), *journal.head.step.game[Castle].party)
    dice = {member.name: member.die for member in members}
    if name := find(typed, dice):
        return dice[name]
    faces = typed.replace(",", " ").split()
    if "," not in typed and len(faces) < 4:
        hint = did_you_mean(typed, dice)
        raise Refusal(f"There is no prisoner {shown(typed)}. {hint} Or give six faces: m,m,c,w,mc,ww")
    return read_die(faces)


def _print_ranking(arguments: Namespace) -> None:
    with arguments.read_journal() as journal:
        party = journal.head.step.game[Castle].party
    if not (ranking := rank_pairs(party)):
        raise Refusal("The saved game has no pair to rank. Name two sides: portcullis odds Smith Tanner")
    if arguments.json:
        print(json.dumps([pair._asdict() for pair in ranking], indent=2))
        return
    names = [f"{pair.left} and {pair.right}" for pair in ranking]
    width = max(map(len, names))
    print(f"{'Pair':{width}}  Death risk  Expected loss")
    for name, pair in zip(names, ranking, strict=True):
        print(f"{name:{width}}  {percent(pair.death_risk):>10}  {pair.expected_loss:>10.3f} HP")
    if len({position(member.die) for member in party if member.hp}) == 1:
        print(SAME_DIE)
