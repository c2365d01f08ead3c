"""An adventure's screens."""

from pi_app.activities.adventure.scenes import (
    ChallengeStatus,
    HeroChange,
    HeroList,
    NextRoll,
    Outcome,
    RollResult,
)
from pi_app.activities.adventure.screens.challenge import draw_challenge, draw_outcome
from pi_app.activities.adventure.screens.heroes import draw_hero_change, draw_hero_list
from pi_app.activities.adventure.screens.rolls import draw_next_roll, draw_result

PAINTERS = {
    ChallengeStatus: draw_challenge,
    Outcome: draw_outcome,
    HeroList: draw_hero_list,
    HeroChange: draw_hero_change,
    NextRoll: draw_next_roll,
    RollResult: draw_result,
}
