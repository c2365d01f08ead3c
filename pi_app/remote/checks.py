"""A hero's roll, before it is made. The rules try its line out, so whatever they would refuse is refused."""

from msgspec.structs import replace

from pi_app.errors import Refusal
from pi_app.library import Library
from pi_app.rules.adventure import chart
from pi_app.rules.adventure.terms import HEALING, Check, terms_of
from pi_app.rules.adventure.wording import slug
from pi_app.rules.core import play
from pi_app.rules.game import Game
from pi_app.rules.odds import percent

# Where the GM has not chosen one.
USUAL_AID_DS = 2


def vetted(game: Game, attempt: Check, library: Library) -> Check:
    """The attempt as the rules would read it from its line."""
    if attempt.verb == "aid" and attempt.ds is None:
        attempt = replace(attempt, ds=USUAL_AID_DS)
    play(game, attempt.line(1), library)
    names = [attempt.hero, attempt.target * (attempt.verb != "resist")]
    if attempt.verb != "answer" and not (attempt.hero and {*names} <= {"", *game.adventure.names}):
        raise Refusal("Name each hero just as the game spells them.")
    if attempt.verb == "resist" and (entry := library.get(attempt.target)) and entry.caught:
        return replace(attempt, action=entry.caught.score, ds=entry.caught.ds)
    return replace(
        attempt,
        action=slug(attempt.action),
        target=attempt.target or attempt.hero * (attempt.verb in HEALING),
    )


def preview(game: Game, attempt: Check, library: Library) -> dict[str, object]:
    terms = terms_of(game.adventure, vetted(game, attempt, library))
    odds = chart.odds(terms)
    return {
        "label": f"{terms.who}: {terms.label}" if attempt.verb == "answer" and terms.who else terms.label,
        "base": terms.base,
        "ds": terms.ds,
        "score": terms.score,
        "action_score": terms.action_score,
        "dice": chart.dice_name(chart.dice_of(terms)),
        "chance": odds and percent(odds.success),
        "reasons": [
            *(f"DS {each.amount:+} {each.reason}" for each in terms.drawbacks),
            *(f"AS {each.amount:+} {each.reason}" for each in terms.benefits),
        ],
        # No score, Benefit or Drawback counts on a Death Check or a plain die.
        "fixed": attempt.verb == "answer" and bool(terms.die or not game.adventure.awaited_rolls[0].roll),
    }
