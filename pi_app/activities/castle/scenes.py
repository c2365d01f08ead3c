"""The party between chapters, and a death."""

from msgspec import Struct

from pi_app.scenes import Scene


class Health(Struct, frozen=True):
    # 44/31 alone on a screen, 30/29 as one of two, and 18/15 as one of six.
    name: str
    hp: int
    companion: bool = False


class Roster(Scene, frozen=True):
    """Between chapters: this screen's half of the party, one to six members."""

    members: tuple[Health, ...]
    cursor: int | None = None
    # The knob is changing the HP under the cursor, by this much so far.
    change: int | None = None
    prompt: str = ""


class Death(Scene, frozen=True):
    name: str
    # Why, such as "lagged 1 to 3". 16/20 with a code.
    reason: str
    # The dead prisoner's own side; the other one mourns.
    own: bool
    # The Death Book's code, if the mechanism did it.
    code: str
    # 23/30 with a code.
    prompt: str
