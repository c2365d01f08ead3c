from pi_app.activities.fight.rules.verbs import RULES
from pi_app.controls.activity import Activity

FIGHT = Activity(RULES, lambda situation: (), lambda game: None)
