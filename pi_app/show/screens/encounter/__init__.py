"""An adventure's screens."""

from pi_app.scenes.encounter import ChallengeStatus, HeroChange, HeroList, NextRoll, Outcome, RollResult
from pi_app.show.screens.encounter.challenge import draw_outcome, draw_standing
from pi_app.show.screens.encounter.heroes import draw_company, draw_hurt
from pi_app.show.screens.encounter.rolls import draw_prospect, draw_throw

PAINTERS = {
    ChallengeStatus: draw_standing,
    Outcome: draw_outcome,
    HeroList: draw_company,
    HeroChange: draw_hurt,
    NextRoll: draw_prospect,
    RollResult: draw_throw,
}
