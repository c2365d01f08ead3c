"""Who is in the party, the GM's word on their HP, and the start and end of a chapter."""

from functools import partial

from msgspec.structs import replace

from pi_app.activities.castle.rules.state import (
    BASE_DICE,
    MOST_HP,
    MOST_MEMBERS,
    STARTING_HP,
    Castle,
    Chapter,
    EventKind,
    Member,
    chapter_in,
    fatal_death,
)
from pi_app.engine.game import Game
from pi_app.engine.move import NEW_GAME, Move, Verb
from pi_app.engine.rulebook import Rules
from pi_app.engine.wording import listed
from pi_app.engine.words import find
from pi_app.errors import Refusal
from pi_app.faces import read_die


def start_party(move: Move) -> None:
    names = [move.words.choice("base prisoner", BASE_DICE) for _ in range(len(move.words))]
    if len(names) not in STARTING_HP:
        raise move.words.refusal("A party has two to four prisoners; a solo player runs two.")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal(f"{twice} is named twice. Each prisoner joins once.")
    hp = STARTING_HP[len(names)]
    move.game = type(move.game)().put(Castle(tuple(Member(n, hp, BASE_DICE[n], joined_hp=hp) for n in names)))
    move.tell(NEW_GAME, f"A new game begins: {listed(names)}, with {hp} HP each.")


def rematch(move: Move) -> None:
    """The heroes stay, so it goes on in the same saved game."""
    castle = require_party(move.game)
    if not castle.prisoners:
        raise Refusal("There is no prisoner to play again. Write: party Smith Tanner")
    party = tuple(replace(each, hp=(hp := castle.full_hp(each)), joined_hp=hp) for each in castle.prisoners)
    _put_chapter_away(move)
    move.put(Castle(party, castle.begun))
    move.tell(EventKind.REMATCH, f"A new game begins for {listed([each.name for each in party])}.")


def join_party(move: Move, companion: bool) -> None:
    castle, words = move.game[Castle], move.words
    name = words.new_name(move.game.names)
    name = find(name, BASE_DICE) or name
    hp = words.number("HP", 1, MOST_HP)
    die = read_die(" ".join(words.text("face") for _ in range(len(words))).replace(",", " ").split())
    if len(castle.party) == MOST_MEMBERS:
        raise Refusal(f"The party is full: it holds {MOST_MEMBERS}, Companions included.")
    _change_party(move, replace(castle, party=(*castle.party, Member(name, hp, die, companion, hp))))
    move.tell(EventKind.JOINED, f"{name} joins{' as a Companion' if companion else ''}, with {hp} HP.", name)


def leave(move: Move) -> None:
    castle = require_party(move.game)
    name = move.words.choice("party member", castle.names)
    if why := why_must_stay(move.game, name):
        raise Refusal(why)
    _change_party(move, replace(castle, party=tuple(each for each in castle.party if each.name != name)))
    move.tell(EventKind.LEFT, f"{name} leaves the party.", name)


def why_must_stay(game: Game, name: str) -> str:
    if (fatal := fatal_death(game)) and fatal.name == name:
        return f"{name}'s death has lost the game. Heal them with hp, undo, or play a rematch."
    if (chapter := chapter_in(game)) and name in chapter.members:
        return f"{name} is in this chapter. End it first: reset castle"
    return ""


def rename(move: Move, old: str, new: str) -> None:
    castle = move.game[Castle]
    party = tuple(replace(each, name=new) if each.name == old else each for each in castle.party)
    move.put(replace(castle, party=party, unreplaced=new if castle.unreplaced == old else castle.unreplaced))
    if chapter := chapter_in(move.game):
        move.put(chapter.renamed(old, new))
    move.tell(EventKind.RENAMED, f"{old} is now called {new}.", new)


def set_hp(move: Move, name: str) -> None:
    castle = move.game[Castle]
    before = castle.member(name).hp
    hp = move.words.amount("HP", before, MOST_HP)
    if hp != before:
        _change_party(move, castle.with_hp(name, hp))
    move.tell(EventKind.HP, f"The GM sets {name} from {before} to {hp} HP.", name, amount=hp - before)


def require_party(game: Game) -> Castle:
    if not game[Castle].party:
        raise Refusal("There is no party yet. Write first: party Smith Tanner")
    return game[Castle]


def require_not_lost(game: Game) -> None:
    if fatal := fatal_death(game):
        raise Refusal(
            f"The game is lost: {fatal.name} is dead. Heal them with hp, undo, or start a new party."
        )


def begin_chapter(move: Move, chapter: Chapter) -> None:
    require_not_lost(move.game)
    if (before := chapter_in(move.game)) and not before.won:
        raise Refusal("A chapter is under way. Finish it, or end it first: reset castle")
    _put_chapter_away(move)
    move.put(replace(move.game[Castle], begun=move.game[Castle].begun + 1))
    move.put(chapter)


def end_chapter(move: Move) -> None:
    if chapter := chapter_in(move.game):
        fatal = fatal_death(move.game)
        _put_chapter_away(move)
        move.put(replace(move.game[Castle], unreplaced=fatal.name if fatal and fatal.companion else ""))
        move.tell(EventKind.RESET, f"The chapter is {'over' if chapter.won or fatal else 'abandoned'}.")


def tell_consequences(move: Move, before: Game) -> None:
    """Deaths and endings follow from the facts, whichever command brought them about."""
    game, fatal = move.game, None
    if dead := [member.name for member in game[Castle].party if not member.hp]:
        for member in before[Castle].party:
            if member.hp and member.name in dead:
                move.tell(EventKind.DEATH, f"{member.name} is dead.", member.name)
        if (fatal := fatal_death(game)) and not fatal_death(before):
            reason = f"Nobody is free to step in for {fatal.name}. " if fatal.companion else ""
            move.tell(EventKind.LOST, f"{reason}The game is lost.", fatal.name)
    if not fatal and (chapter := chapter_in(game)) and chapter.won:
        earlier = chapter_in(before)
        if not (earlier and earlier.won) or fatal_death(before):
            move.tell(*chapter.victory)


def _change_party(move: Move, castle: Castle) -> None:
    move.put(castle)
    if chapter := chapter_in(move.game):
        move.put(chapter.party_changed())


def _put_chapter_away(move: Move) -> None:
    if chapter := chapter_in(move.game):
        move.game = move.game.without(chapter)


def _summary(game: Game) -> list[str]:
    party, fatal = game[Castle].party, fatal_death(game)
    lines = ["Party: " + ", ".join(f"{member.name} {member.hp} HP" for member in party)] if party else []
    return lines + ([f"The game is lost: {fatal.name} is dead."] if fatal else [])


def _progress(game: Game) -> str:
    if fatal := fatal_death(game):
        return f"Lost: {fatal.name} died."
    party = game[Castle].party
    return f"{listed([str(member.hp) for member in party])} HP left." if party else ""


RULES = Rules(
    "castle",
    Castle,
    Castle(),
    {
        "party": Verb(start_party, "party Smith Tanner Cook"),
        "prisoner": Verb(partial(join_party, companion=False), "prisoner Hunter 14 m mm c c cc w"),
        "companion": Verb(partial(join_party, companion=True), "companion Hound 3 m m mm c w w"),
        "leave": Verb(leave, "leave Hound"),
        "rematch": Verb(rematch, "rematch"),
    },
    report=lambda game: {"party": {member.name: {"hp": member.hp} for member in game[Castle].party}},
    summary=_summary,
    progress=_progress,
    reset=end_chapter,
    set_points=set_hp,
    rename=rename,
    follow=tell_consequences,
)
