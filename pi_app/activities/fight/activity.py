from pi_app.activities.fight import controls, offers
from pi_app.activities.fight.calls import remember
from pi_app.activities.fight.rules.verbs import RULES
from pi_app.controls.activity import Activity

FIGHT = Activity(RULES, offers.offers, controls.mode, remember=remember)
